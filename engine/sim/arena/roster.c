#include "sim/arena/roster.h"

#include "nav/bake/agent_size.h"
#include "schema/schemas.h"
#include "world/teams.h"

#define SURVEY_REACH 16.0 /* metres */

#define NUMBER(field) .field = cw_value_get_number(values, #field)
#define NAME(field) .field = g_intern_string(cw_value_get_text(values, #field))

static CwNavmesh *stored_navmesh(const CwSetup *setup, CwAgentSize size, const CwAgent *agent) {
  for (guint i = 0; setup->navmeshes && i < setup->navmeshes->len; i++)
    if (cw_agent_size_fits(size, cw_navmesh_agent(setup->navmeshes->pdata[i])) &&
        cw_crowd_mesh_can_use(setup->navmeshes->pdata[i], agent))
      return setup->navmeshes->pdata[i];
  return NULL;
}

static CwNavmesh *bake_navmesh(const CwSetup *setup, const CwLevel *level, CwAgentSize size,
                               GError **error) {
  CwBox near = cw_box_grow((CwBox){setup->at, setup->at}, SURVEY_REACH);
  CwBakeOptions options = {.threads = setup->threads,
                           .progress = setup->progress,
                           .only = setup->surveyed ? &near : NULL,
                           .brief = setup->brief};
  for (guint i = 0; setup->bakes && i < setup->bakes->len; i++)
    if (cw_agent_size_fits(size, &((const CwBake *)setup->bakes->pdata[i])->agent))
      options.previous = setup->bakes->pdata[i];
  return cw_navmesh_bake(level, size.agent, &options, error);
}

static bool shoots_on(const CwLevel *level, const char *npc, const CwAgent *agent) {
  const CwValue *values = cw_catalog_require(level->catalog, "npc", npc, NULL);
  return values && *cw_value_get_text(values, CW_KEY_WEAPON) &&
         cw_agent_size_fits(cw_agent_size_of(level, npc), agent);
}

/* Those that the setup names in place of the spawners'; or NULL. */
static GStrv named_types(const CwSetup *setup) {
  return setup->crowd || setup->surveyed
             ? cw_names_split(setup->crowd ? setup->crowd : setup->surveyed)
             : NULL;
}

static bool has_shooters(const CwRosterSource *from, const CwAgent *agent) {
  g_auto(GStrv) names = named_types(from->setup);
  g_autoptr(GArray) spawners = cw_level_parts(from->source, &cw_spawner_type);
  bool has = false;
  for (size_t i = 0; names && names[i]; i++)
    has |= shoots_on(from->source, names[i], agent);
  for (guint i = 0; !names && i < spawners->len; i++)
    has |= shoots_on(from->source,
                     cw_part_text(g_array_index(spawners, CwPartRef, i).part, CW_KEY_NPC), agent);
  return has;
}

/* Its index, or -1. */
static int find_mesh(CwRoster *roster, const CwRosterSource *from, const char *npc,
                     GError **error) {
  CwAgentSize size = cw_agent_size_of(from->source, npc);
  GArray *meshes = roster->meshes;
  for (guint i = 0; i < meshes->len; i++)
    if (cw_agent_size_fits(size, &g_array_index(meshes, CwAgentMesh, i).agent))
      return (int)i;
  g_autoptr(CwLevel) level = cw_agent_size_level(from->source, size);
  CwAgentMesh agent_mesh = {0};
  if (!cw_agent_resolve(level, size.agent, 0, &agent_mesh.agent, error))
    return -1;
  CwNavmesh *stored = stored_navmesh(from->setup, size, &agent_mesh.agent);
  g_autoptr(CwNavmesh) baked = stored ? NULL : bake_navmesh(from->setup, level, size, error);
  if (!stored && !baked)
    return -1;
  agent_mesh.bake = baked ? cw_bake_ref(cw_navmesh_source(baked)) : NULL;
  agent_mesh.mesh = cw_crowd_mesh_new(baked ? baked : stored);
  if (has_shooters(from, &agent_mesh.agent))
    agent_mesh.cover =
        cw_cover_new(baked ? baked : stored, from->source, NULL, from->setup->threads);
  g_array_append_val(meshes, agent_mesh);
  return (int)meshes->len - 1;
}

static int find_team(CwRoster *roster, const char *name) {
  guint index = roster->teams->len;
  if (!g_ptr_array_find(roster->teams, g_intern_string(name), &index))
    g_ptr_array_add(roster->teams, (char *)g_intern_string(name));
  return (int)index;
}

static bool add_type(CwRoster *roster, const CwRosterSource *from, const char *name,
                     GError **error) {
  const CwCatalog *catalog = from->level->catalog;
  const CwValue *values = cw_catalog_require(catalog, "npc", name, error);
  if (!values)
    return false;
  const char *weapon = g_intern_string(cw_value_get_text(values, CW_KEY_WEAPON));
  if ((*weapon && !cw_catalog_require(catalog, "weapon", weapon, error)) ||
      !cw_catalog_require(catalog, "agent", cw_value_get_text(values, CW_KEY_AGENT), error))
    return false;
  CwNpcType type = {g_intern_string(name),
                    NAME(model),
                    NAME(emitter),
                    NAME(strike_sound),
                    NAME(cheer_sound),
                    cw_weapon_among(from->weapons, weapon),
                    NUMBER(speed),
                    NUMBER(health),
                    NUMBER(reach),
                    NUMBER(damage),
                    NUMBER(attack_time),
                    NUMBER(sight),
                    NUMBER(hearing),
                    NUMBER(strength),
                    .agent_mesh = find_mesh(roster, from, name, error)};
  if (type.agent_mesh < 0)
    return false;
  type.team = find_team(roster, cw_value_get_text(values, CW_KEY_TEAM));
  if (type.team >= CW_MOST_TEAMS)
    return cw_fail(error, CW_ERROR_LIMIT, _("the level has more than the limit of %d teams"),
                   CW_MOST_TEAMS);
  if (type.weapon && type.weapon->melee) {
    type.damage = type.weapon->damage;
    type.weapon = NULL;
  }
  const CwAgent *agent = &g_array_index(roster->meshes, CwAgentMesh, type.agent_mesh).agent;
  type.radius = MAX(agent->radius, CW_LEAST_NPC_RADIUS);
  type.height = agent->height;
  g_array_append_val(roster->types, type);
  return true;
}

typedef struct {
  CwRoster *roster;
  CwLevel *level;
  double strength;
} PushableSearch;

static void add_pushables(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  const PushableSearch *search = data;
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++) {
    const CwMesh *shape = part->model && !part->is_marker && part->type != &cw_lift_type &&
                                  cw_value_get_bool(part->model->values, CW_KEY_MOVABLE)
                              ? cw_model_collision_mesh(part->model)
                              : NULL;
    if (!shape)
      continue;
    CwBox box = cw_transform_box(&part->mesh_transform, shape->bounds);
    CwVec3 size = cw_subtract(shape->bounds.high, shape->bounds.low), centre = cw_box_centre(box);
    CwPushable prop = {cw_entity_ref(entity), cw_vec3(centre.x, box.low.y, centre.z),
                       MAX(size.x * cw_length(part->mesh_transform.x),
                           size.z * cw_length(part->mesh_transform.z)) /
                           2,
                       box.high.y - box.low.y,
                       cw_value_get_number(part->model->values, CW_KEY_MASS)};
    /* The members of a prefab keep together. */
    prop.light =
        prop.mass < search->strength && entity->part_count == 1 && part->type != &cw_live_prop_type;
    prop.member = (uint32_t)(part - entity->parts);
    g_array_append_val(search->roster->pushables, prop);
    if (prop.light)
      cw_level_set_entity(search->level, entity->id, NULL);
  }
}

static bool add_spawned_types(CwRoster *roster, const CwRosterSource *from, GError **error) {
  g_autoptr(GArray) spawners = cw_level_parts(from->source, &cw_spawner_type);
  double count = 0;
  for (guint i = 0; i < spawners->len; i++)
    count += cw_part_number(g_array_index(spawners, CwPartRef, i).part, CW_KEY_COUNT);
  if (count > CW_MAX_NPCS)
    return cw_fail(error, CW_ERROR_LIMIT, _("the spawners have %.0f NPCs, and the limit is %d"),
                   count, CW_MAX_NPCS);
  for (guint i = 0; i < spawners->len; i++) {
    CwPartRef spawner = g_array_index(spawners, CwPartRef, i);
    if (cw_roster_type_of(roster, spawner.part) < 0 &&
        !add_type(roster, from, cw_part_text(spawner.part, CW_KEY_NPC), error)) {
      g_prefix_error(error, _("spawner %u: "), spawner.entity->id);
      return false;
    }
  }
  return true;
}

static bool fill(CwRoster *roster, const CwRosterSource *from, GError **error) {
  if (from->setup->still)
    return true;
  g_auto(GStrv) names = named_types(from->setup);
  for (size_t i = 0; names && names[i]; i++)
    if (!add_type(roster, from, names[i], error))
      return false;
  if (!names && !add_spawned_types(roster, from, error))
    return false;
  if (from->setup->crowd)
    return true;
  PushableSearch search = {roster, from->level};
  for (guint i = 0; i < roster->types->len; i++)
    search.strength = MAX(search.strength, cw_roster_type(roster, (int)i)->strength);
  cw_tree_each(&from->source->entities, 0, UINT64_MAX, add_pushables, &search);
  return true;
}

CwRoster *cw_roster_new(const CwRosterSource *from, GError **error) {
  CwRoster *roster = g_new(CwRoster, 1);
  *roster = (CwRoster){g_array_new(FALSE, FALSE, sizeof(CwNpcType)),
                       g_array_new(FALSE, FALSE, sizeof(CwAgentMesh)),
                       g_array_new(FALSE, FALSE, sizeof(CwPushable)), g_ptr_array_new()};
  find_team(roster, cw_players_team(from->source->catalog));
  if (!fill(roster, from, error))
    g_clear_pointer(&roster, cw_roster_free);
  return roster;
}

void cw_roster_free(CwRoster *roster) {
  if (!roster)
    return;
  for (guint i = 0; i < roster->meshes->len; i++) {
    g_clear_pointer(&g_array_index(roster->meshes, CwAgentMesh, i).bake, cw_bake_unref);
    cw_crowd_mesh_free(g_array_index(roster->meshes, CwAgentMesh, i).mesh);
    cw_cover_free(g_array_index(roster->meshes, CwAgentMesh, i).cover);
  }
  for (guint i = 0; i < roster->pushables->len; i++)
    cw_entity_unref(g_array_index(roster->pushables, CwPushable, i).entity);
  g_array_unref(roster->types);
  g_ptr_array_unref(roster->teams);
  g_array_unref(roster->meshes);
  g_array_unref(roster->pushables);
  g_free(roster);
}

int cw_roster_type_of(const CwRoster *roster, const CwPart *spawner) {
  const char *name = cw_part_text(spawner, CW_KEY_NPC);
  for (int i = 0; i < (int)roster->types->len; i++)
    if (g_str_equal(cw_roster_type(roster, i)->name, name))
      return i;
  return -1;
}
