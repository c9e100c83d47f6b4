#include "nav/physique.h"

static double size_of(const CwValue *type, const CwValue *agent, const char *field) {
  double own = cw_value_get_number(type, field);
  return own > 0 ? MAX(own, CW_LEAST_NPC_RADIUS) : cw_value_get_number(agent, field);
}

CwPhysique cw_physique_of(const CwLevel *level, const char *npc) {
  const CwValue *type = cw_catalog_find(level->catalog, "npc", npc);
  const char *name = cw_value_get_text(type, "agent");
  if (!cw_catalog_find(level->catalog, "agent", name)) {
    type = NULL;
    name = CW_DEFAULT_AGENT;
  }
  const CwValue *agent = cw_catalog_find(level->catalog, "agent", name);
  CwPhysique physique = {g_intern_string(npc), g_intern_string(name),
                         size_of(type, agent, "radius"), size_of(type, agent, "height")};
  physique.resized = physique.radius != cw_value_get_number(agent, "radius") ||
                     physique.height != cw_value_get_number(agent, "height");
  return physique;
}

CwPhysique cw_spawner_physique(const CwLevel *level, const CwPart *spawner) {
  return cw_physique_of(level, cw_value_text(cw_part_get(spawner, "npc")));
}

typedef struct {
  const CwLevel *level;
  GArray *found;
} Search;

static void add_once(GArray *found, CwPhysique physique) {
  CwAgent agent = {physique.agent, physique.radius, physique.height};
  for (guint i = 0; i < found->len; i++)
    if (cw_physique_fits(g_array_index(found, CwPhysique, i), &agent))
      return;
  g_array_append_val(found, physique);
}

static void add_resized(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  const Search *search = data;
  for (size_t i = 0; i < entity->part_count; i++) {
    if (!g_str_equal(entity->parts[i].type, "spawner"))
      continue;
    CwPhysique physique = cw_spawner_physique(search->level, &entity->parts[i]);
    if (physique.resized)
      add_once(search->found, physique);
  }
}

GArray *cw_resized_physiques(const CwLevel *level) {
  Search search = {level, g_array_new(FALSE, FALSE, sizeof(CwPhysique))};
  cw_tree_each(&level->entities, 0, UINT64_MAX, add_resized, &search);
  return search.found;
}

/* A file keeps the sizes as floats. */
bool cw_physique_fits(CwPhysique physique, const CwAgent *agent) {
  return physique.agent == agent->name && (float)physique.radius == (float)agent->radius &&
         (float)physique.height == (float)agent->height;
}

CwLevel *cw_physique_level(const CwLevel *level, CwPhysique physique) {
  CwLevel *sized = cw_level_copy(level);
  if (!physique.resized)
    return sized;
  g_autoptr(CwValue) agent =
      cw_value_copy(cw_value_get(cw_value_get(level->definitions, "agent"), physique.agent));
  cw_value_set_number(agent, "radius", physique.radius);
  cw_value_set_number(agent, "height", physique.height);
  cw_level_define(sized, "agent", physique.agent, agent);
  return sized;
}
