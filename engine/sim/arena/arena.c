#include "sim/arena/arena.h"

#include "schema/schemas.h"
#include "sim/arena/roster.h"

static void list_parts(uint64_t id, const void *value, void *placed) {
  const CwEntity *entity = value;
  for (size_t i = 0; i < entity->part_count; i++)
    if (entity->parts[i].type != &cw_prop_type)
      g_array_append_vals(placed, &(CwPartRef){entity, &entity->parts[i]}, 1);
}

static void read_weapons(CwArena *arena) {
  const CwValue *weapons = cw_catalog_list(arena->level->catalog, "weapon");
  g_array_set_size(arena->weapons, cw_value_count(weapons));
  for (guint i = 0; i < arena->weapons->len; i++)
    cw_weapon_read(&g_array_index(arena->weapons, CwWeapon, i), cw_value_key(weapons, i),
                   cw_value_item(weapons, i));
}

static bool add_to_loadout(CwArena *arena, const char *name, GError **error) {
  if (!cw_catalog_require(arena->level->catalog, "weapon", name, error))
    return false;
  const CwWeapon *weapon = cw_arena_weapon(arena, g_intern_string(name));
  if (!g_ptr_array_find(arena->loadout, weapon, NULL))
    g_ptr_array_add(arena->loadout, (void *)weapon);
  return true;
}

static bool read_start(CwArena *arena, GError **error) {
  const CwSetup *setup = &arena->setup;
  g_autoptr(GArray) starts = cw_arena_find(arena, &cw_player_start_type);
  const CwPart *start = NULL;
  for (guint i = 0; !start && i < starts->len; i++)
    if (!setup->start || g_array_index(starts, CwPartRef, i).entity->id == setup->start)
      start = g_array_index(starts, CwPartRef, i).part;
  if (!start && setup->start)
    return cw_fail(error, CW_ERROR_INVALID, _("entity %u is no player start"), setup->start);
  if (!start && !setup->elsewhere)
    return cw_fail(error, CW_ERROR_INVALID, _("the level has no player start"));

  g_autoptr(CwValue) values =
      cw_fields_complete(cw_player_start_type.schema.fields, start ? start->values : NULL);
  arena->rules = cw_body_rules(arena->level->catalog, cw_value_get_text(values, CW_KEY_PLAYER));
  arena->start = setup->elsewhere ? setup->at : start->transform.origin;
  arena->start_yaw = setup->elsewhere ? setup->yaw : cw_yaw_of(cw_scale(start->transform.z, -1));
  if (setup->weapon && !add_to_loadout(arena, setup->weapon, error))
    return false;
  g_auto(GStrv) names = cw_names_split(cw_value_get_text(values, CW_KEY_LOADOUT));
  for (size_t i = 0; names[i]; i++)
    if (!add_to_loadout(arena, names[i], error)) {
      g_prefix_error(error, _("the player start's loadout: "));
      return false;
    }
  return arena->loadout->len <= CW_MAX_CARRIED ||
         cw_fail(error, CW_ERROR_LIMIT, _("a player can carry at most %d weapons"), CW_MAX_CARRIED);
}

CwArena *cw_arena_new(const CwLevel *level, const CwSetup *setup, GError **error) {
  g_autoptr(CwValue) settings = cw_fields_complete(cw_level_fields, level->settings);
  g_autoptr(CwArena) arena = g_atomic_rc_box_new(CwArena);
  *arena = (CwArena){.source = cw_level_copy(level),
                     .level = cw_level_copy(level),
                     .setup = *setup,
                     .tick_seconds = 1.0 / setup->tick_rate,
                     .kill_height = cw_value_get_number(settings, CW_KEY_KILL_HEIGHT),
                     .weapons = g_array_new(FALSE, FALSE, sizeof(CwWeapon)),
                     .loadout = g_ptr_array_new(),
                     .placed = g_array_new(FALSE, FALSE, sizeof(CwPartRef))};
  arena->setup.state = cw_value_ref(setup->state);
  cw_tree_each(&arena->level->entities, 0, UINT64_MAX, list_parts, arena->placed);
  read_weapons(arena);
  if (!read_start(arena, error) || !cw_roster_fill(arena, error))
    return NULL;
  arena->setup.bakes = arena->setup.navmeshes = NULL;
  arena->setup.progress = NULL;
  arena->setup.brief = false;
  return g_steal_pointer(&arena);
}

CwArena *cw_arena_ref(const CwArena *arena) {
  return g_atomic_rc_box_acquire((void *)arena);
}

static void clear_arena(void *data) {
  CwArena *arena = data;
  cw_roster_free(arena->roster);
  cw_level_free(arena->source);
  cw_level_free(arena->level);
  cw_value_unref((CwValue *)arena->setup.state);
  g_array_unref(arena->weapons);
  g_ptr_array_unref(arena->loadout);
  g_array_unref(arena->placed);
}

void cw_arena_unref(CwArena *arena) {
  if (arena)
    g_atomic_rc_box_release_full(arena, clear_arena);
}

const CwWeapon *cw_arena_weapon(const CwArena *arena, const char *name) {
  for (guint i = 0; i < arena->weapons->len; i++)
    if (g_array_index(arena->weapons, CwWeapon, i).name == name)
      return &g_array_index(arena->weapons, CwWeapon, i);
  return NULL;
}

GArray *cw_arena_find(const CwArena *arena, const CwEntityType *type) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(CwPartRef));
  for (guint i = 0; i < arena->placed->len; i++)
    if (g_array_index(arena->placed, CwPartRef, i).part->type == type)
      g_array_append_val(found, g_array_index(arena->placed, CwPartRef, i));
  return found;
}

int cw_arena_ticks(const CwArena *arena, double seconds) {
  return (int)floor(seconds * arena->setup.tick_rate + 0.5);
}
