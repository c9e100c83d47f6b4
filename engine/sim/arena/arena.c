#include "sim/arena/arena.h"

#include "nav/bake/markers.h"
#include "world/teams.h"

/* A message can bring no name that isn't known here already. */
static void intern_names(const CwCatalog *catalog) {
  static const char *const kinds[] = {"emitter", "sound"}, *const causes[] = {"fall", "abyss",
                                                                              "health", "key",
                                                                              "metal"};
  for (size_t i = 0; i < G_N_ELEMENTS(causes); i++)
    g_intern_static_string(causes[i]);
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    for (size_t j = 0; j < cw_value_count(cw_catalog_list(catalog, kinds[i])); j++)
      g_intern_string(cw_value_key(cw_catalog_list(catalog, kinds[i]), j));
}

static void read_weapons(CwArena *arena) {
  const CwValue *weapons = cw_catalog_list(arena->level->catalog, "weapon");
  g_array_set_size(arena->weapons, cw_value_count(weapons));
  for (guint i = 0; i < arena->weapons->len; i++)
    cw_weapon_read(&g_array_index(arena->weapons, CwWeapon, i), arena->level->catalog,
                   cw_value_key(weapons, i), cw_value_item(weapons, i));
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
  g_autoptr(GArray) starts = cw_level_parts(arena->source, &cw_player_start_type);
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

static void add_passage(CwArena *arena, CwPartRef ref) {
  CwPassage there = {cw_part_at(ref), cw_marker_to(ref), ref.entity->id},
            back = {there.to, there.from, there.entity};
  if (ref.part->type->link == CW_LINK_LADDER) {
    g_array_append_vals(arena->ladders, there.from.y <= there.to.y ? &there : &back, 1);
    return;
  }
  g_array_append_val(arena->teleporters, there);
  if (cw_link_is_two_way(ref.part))
    g_array_append_val(arena->teleporters, back);
}

static bool read_logic(CwArena *arena, GError **error) {
  for (int i = 0; i < (int)arena->parts->len; i++) {
    CwPartRef ref = cw_arena_part(arena, i);
    const CwEntityType *type = ref.part->type;
    if (type->link == CW_LINK_LADDER || type->link == CW_LINK_TELEPORTER)
      add_passage(arena, ref);
    if (type == &cw_goal_type && cw_part_concerns(ref.part, CW_DEFAULT_AGENT))
      g_array_append_val(arena->goals, i);
    if (type == &cw_spawner_type && !cw_spawner_is_ally(arena->source->catalog, ref.part))
      g_array_append_val(arena->spawners, i);
    if (type == &cw_message_type)
      g_intern_string(cw_part_text(ref.part, CW_KEY_TEXT));
  }
  for (const CwEntityType *const *type = cw_entity_types; *type; type++) {
    for (const CwPort *port = (*type)->events; port && port->name; port++)
      g_intern_static_string(port->name);
    for (const CwPort *port = (*type)->actions; port && port->name; port++)
      g_intern_static_string(port->name);
  }
  if (arena->wiring->wires->len > CW_MAX_WIRES)
    return cw_fail(error, CW_ERROR_LIMIT, _("the level passes the limit of a million wires"));
  return arena->wiring->keys->len <= CW_MAX_KEYS ||
         cw_fail(error, CW_ERROR_LIMIT, _("the level passes the limit of %d different keys"),
                 CW_MAX_KEYS);
}

CwArena *cw_arena_new(const CwLevel *level, const CwSetup *setup, GError **error) {
  g_autoptr(CwValue) settings = cw_fields_complete(cw_level_fields, level->settings);
  g_autoptr(CwLevel) empty = setup->crowd ? cw_level_new_like(level, level->terrain.grid) : NULL;
  g_autoptr(CwArena) arena = g_atomic_rc_box_new(CwArena);
  *arena = (CwArena){.source = cw_level_copy(level),
                     .level = cw_level_copy(level),
                     .setup = *setup,
                     .tick_seconds = 1.0 / setup->tick_rate,
                     .kill_height = cw_value_get_number(settings, CW_KEY_KILL_HEIGHT),
                     .weapons = g_array_new(FALSE, FALSE, sizeof(CwWeapon)),
                     .loadout = g_ptr_array_new(),
                     .wiring = cw_wiring_new(empty ? empty : level),
                     .ladders = g_array_new(FALSE, FALSE, sizeof(CwPassage)),
                     .teleporters = g_array_new(FALSE, FALSE, sizeof(CwPassage)),
                     .goals = g_array_new(FALSE, FALSE, sizeof(int)),
                     .spawners = g_array_new(FALSE, FALSE, sizeof(int))};
  arena->parts = arena->wiring->parts;
  arena->wiring->is_logic |= setup->is_driven;
  arena->setup.state = cw_value_ref(setup->state);
  intern_names(level->catalog);
  read_weapons(arena);
  if (read_start(arena, error) && read_logic(arena, error))
    arena->roster =
        cw_roster_new(&(CwRosterSource){arena->source, arena->level, setup, arena->weapons}, error);
  if (!arena->roster)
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
  cw_wiring_free(arena->wiring);
  g_array_unref(arena->ladders);
  g_array_unref(arena->teleporters);
  g_array_unref(arena->goals);
  g_array_unref(arena->spawners);
}

void cw_arena_unref(CwArena *arena) {
  if (arena)
    g_atomic_rc_box_release_full(arena, clear_arena);
}

const CwWeapon *cw_arena_weapon(const CwArena *arena, const char *name) {
  return cw_weapon_among(arena->weapons, name);
}

bool cw_arena_next(const CwArena *arena, const CwEntityType *type, int *index) {
  while (++*index < (int)arena->parts->len)
    if (cw_arena_part(arena, *index).part->type == type)
      return true;
  return false;
}

static bool same_entity(const CwEntity *a, const CwEntity *b) {
  return a == b || (a->id == b->id && cw_entity_equal(a, b));
}

bool cw_arena_acts_like(const CwArena *a, const CwArena *b) {
  const GArray *props = a->roster->pushables, *others = b->roster->pushables;
  bool alike = (a->setup.crowd || a->level->catalog == b->level->catalog) &&
               a->tick_seconds == b->tick_seconds && a->parts->len == b->parts->len &&
               props->len == others->len && a->roster->types->len == b->roster->types->len &&
               a->setup.surveyed == b->setup.surveyed;
  for (int i = 0; alike && i < (int)a->roster->types->len; i++) {
    const CwNpcType *one = cw_roster_type(a->roster, i), *other = cw_roster_type(b->roster, i);
    alike = one->agent_mesh == other->agent_mesh && one->team == other->team &&
            !one->weapon == !other->weapon;
  }
  for (int i = 0; alike && i < (int)a->parts->len; i++)
    alike = same_entity(cw_arena_part(a, i).entity, cw_arena_part(b, i).entity);
  for (guint i = 0; alike && i < props->len; i++)
    alike = same_entity(g_array_index(props, CwPushable, i).entity,
                        g_array_index(others, CwPushable, i).entity);
  return alike;
}

int cw_arena_ticks(const CwArena *arena, double seconds) {
  return (int)floor(seconds * arena->setup.tick_rate + 0.5);
}
