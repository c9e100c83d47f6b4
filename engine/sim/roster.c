#include "sim/roster.h"

#include "world/schemas.h"

#define LEAST_RADIUS 0.1

#define NUMBER(field) .field = cw_value_get_number(values, #field)
#define NAME(field) .field = g_intern_string(cw_value_get_text(values, #field))

static bool is_baked_for(const CwBake *bake, const CwAgent *agent) {
  return bake->agent.name == agent->name && bake->agent.radius == agent->radius &&
         bake->agent.height == agent->height;
}

/* The level as a type's bake sees it: its agent has the type's size. */
static CwLevel *level_for(const CwArena *arena, const CwValue *type) {
  static const char *const sizes[] = {"radius", "height"};
  const char *name = cw_value_get_text(type, "agent");
  CwLevel *level = cw_level_copy(arena->source);
  for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
    if (cw_value_get_number(type, sizes[i]) <= 0)
      continue;
    g_autoptr(CwValue) agent =
        cw_value_copy(cw_value_get(cw_value_get(level->definitions, "agent"), name));
    cw_value_set_number(agent, sizes[i], MAX(cw_value_get_number(type, sizes[i]), LEAST_RADIUS));
    cw_level_define(level, "agent", name, agent);
  }
  return level;
}

/* Its index, or -1. */
static int find_ground(const CwArena *arena, const CwValue *type, GError **error) {
  const char *name = cw_value_get_text(type, "agent");
  g_autoptr(CwLevel) level = level_for(arena, type);
  GArray *grounds = arena->roster->grounds;
  CwAgent agent;
  if (!cw_agent_resolve(level, name, 0, &agent, error))
    return -1;
  for (guint i = 0; i < grounds->len; i++)
    if (is_baked_for(g_array_index(grounds, CwGround, i).bake, &agent))
      return (int)i;
  CwBakeOptions options = {.threads = arena->setup.threads};
  const GPtrArray *bakes = arena->setup.bakes;
  for (guint i = 0; bakes && i < bakes->len; i++)
    if (is_baked_for(bakes->pdata[i], &agent))
      options.previous = bakes->pdata[i];
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, name, &options, error);
  if (!navmesh)
    return -1;
  CwGround ground = {cw_bake_ref(cw_navmesh_source(navmesh)), cw_walkways_new(navmesh)};
  g_array_append_val(grounds, ground);
  return (int)grounds->len - 1;
}

static bool add_type(const CwArena *arena, const char *name, GError **error) {
  const CwCatalog *catalog = arena->level->catalog;
  const CwValue *values = cw_catalog_require(catalog, "npc", name, error);
  if (!values)
    return false;
  const char *weapon = g_intern_string(cw_value_get_text(values, "weapon"));
  if ((*weapon && !cw_catalog_require(catalog, "weapon", weapon, error)) ||
      !cw_catalog_require(catalog, "agent", cw_value_get_text(values, "agent"), error))
    return false;
  CwNpcType type = {
      g_intern_string(name), NAME(model),         NAME(emitter),
      NAME(strike_sound),    NAME(cheer_sound),   cw_arena_weapon(arena, weapon),
      NUMBER(speed),         NUMBER(health),      NUMBER(reach),
      NUMBER(damage),        NUMBER(attack_time), NUMBER(sight),
      NUMBER(hearing),       NUMBER(strength),    .ground = find_ground(arena, values, error)};
  if (type.ground < 0)
    return false;
  if (type.weapon && type.weapon->melee) {
    type.damage = type.weapon->damage;
    type.weapon = NULL;
  }
  const CwAgent *agent = &g_array_index(arena->roster->grounds, CwGround, type.ground).bake->agent;
  type.radius = MAX(agent->radius, LEAST_RADIUS);
  type.height = agent->height;
  g_array_append_val(arena->roster->types, type);
  return true;
}

typedef struct {
  CwArena *arena;
  double strength;
} LoadSearch;

static void add_loads(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  const LoadSearch *search = data;
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++) {
    const CwMesh *shape =
        part->model && !part->is_marker && cw_value_get_bool(part->model->values, "movable")
            ? cw_model_collision_mesh(part->model)
            : NULL;
    if (!shape)
      continue;
    CwBox box = cw_transform_box(&part->mesh_transform, shape->bounds);
    CwVec3 size = cw_subtract(shape->bounds.high, shape->bounds.low), centre = cw_box_centre(box);
    CwLoad load = {cw_entity_ref(entity), cw_vec3(centre.x, box.low.y, centre.z),
                   MAX(size.x * cw_length(part->mesh_transform.x),
                       size.z * cw_length(part->mesh_transform.z)) /
                       2,
                   box.high.y - box.low.y, cw_value_get_number(part->model->values, "mass")};
    /* The members of a prefab keep together. */
    load.light = load.mass < search->strength && entity->part_count == 1;
    g_array_append_val(search->arena->roster->loads, load);
    if (load.light)
      cw_level_set_entity(search->arena->level, entity->id, NULL);
  }
}

bool cw_roster_fill(CwArena *arena, GError **error) {
  CwRoster *roster = arena->roster = g_new(CwRoster, 1);
  *roster = (CwRoster){g_array_new(FALSE, FALSE, sizeof(CwNpcType)),
                       g_array_new(FALSE, FALSE, sizeof(CwGround)),
                       g_array_new(FALSE, FALSE, sizeof(CwLoad))};
  g_autoptr(GArray) spawners = cw_arena_find(arena, "spawner");
  if (arena->setup.still || spawners->len == 0)
    return true;
  double count = 0;
  for (guint i = 0; i < spawners->len; i++)
    count += cw_value_number(cw_part_get(g_array_index(spawners, CwPlaced, i).part, "count"));
  if (count > CW_MAX_NPCS)
    return cw_fail(error, CW_ERROR_LIMIT, _("the spawners have %.0f NPCs, and the limit is %d"),
                   count, CW_MAX_NPCS);
  for (guint i = 0; i < spawners->len; i++) {
    CwPlaced spawner = g_array_index(spawners, CwPlaced, i);
    if (cw_roster_type_of(roster, spawner.part) < 0 &&
        !add_type(arena, cw_value_text(cw_part_get(spawner.part, "npc")), error)) {
      g_prefix_error(error, _("spawner %u: "), spawner.entity->id);
      return false;
    }
  }
  LoadSearch search = {arena};
  for (guint i = 0; i < roster->types->len; i++)
    search.strength = MAX(search.strength, cw_roster_type(roster, (int)i)->strength);
  cw_tree_each(&arena->source->entities, 0, UINT64_MAX, add_loads, &search);
  return true;
}

void cw_roster_free(CwRoster *roster) {
  if (!roster)
    return;
  for (guint i = 0; i < roster->grounds->len; i++) {
    cw_bake_unref(g_array_index(roster->grounds, CwGround, i).bake);
    cw_walkways_free(g_array_index(roster->grounds, CwGround, i).ways);
  }
  for (guint i = 0; i < roster->loads->len; i++)
    cw_entity_unref(g_array_index(roster->loads, CwLoad, i).entity);
  g_array_unref(roster->types);
  g_array_unref(roster->grounds);
  g_array_unref(roster->loads);
  g_free(roster);
}

int cw_roster_type_of(const CwRoster *roster, const CwPart *spawner) {
  const char *name = cw_value_text(cw_part_get(spawner, "npc"));
  for (int i = 0; i < (int)roster->types->len; i++)
    if (g_str_equal(cw_roster_type(roster, i)->name, name))
      return i;
  return -1;
}
