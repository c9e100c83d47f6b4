#include "nav/bake/agent_size.h"

static double size_of(const CwValue *type, const CwValue *agent, const char *field) {
  double own = cw_value_get_number(type, field);
  return own > 0 ? MAX(own, CW_LEAST_NPC_RADIUS) : cw_value_get_number(agent, field);
}

CwAgentSize cw_agent_size_of(const CwLevel *level, const char *npc) {
  const CwValue *type = cw_catalog_find(level->catalog, "npc", npc);
  const char *name = cw_value_get_text(type, CW_KEY_AGENT);
  if (!cw_catalog_find(level->catalog, "agent", name)) {
    type = NULL;
    name = CW_DEFAULT_AGENT;
  }
  const CwValue *agent = cw_catalog_find(level->catalog, "agent", name);
  CwAgentSize size = {g_intern_string(npc), g_intern_string(name), size_of(type, agent, "radius"),
                      size_of(type, agent, "height")};
  size.resized = size.radius != cw_value_get_number(agent, CW_KEY_RADIUS) ||
                 size.height != cw_value_get_number(agent, CW_KEY_HEIGHT);
  return size;
}

CwAgentSize cw_spawner_size(const CwLevel *level, const CwPart *spawner) {
  return cw_agent_size_of(level, cw_part_text(spawner, CW_KEY_NPC));
}

static void add_once(GArray *found, CwAgentSize size) {
  CwAgent agent = {size.agent, size.radius, size.height};
  for (guint i = 0; i < found->len; i++)
    if (cw_agent_size_fits(g_array_index(found, CwAgentSize, i), &agent))
      return;
  g_array_append_val(found, size);
}

GArray *cw_resized_agents(const CwLevel *level) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(CwAgentSize));
  g_autoptr(GArray) spawners = cw_level_parts(level, &cw_spawner_type);
  CW_EACH_PART (spawner, spawners) {
    CwAgentSize size = cw_spawner_size(level, spawner->part);
    if (size.resized)
      add_once(found, size);
  }
  return found;
}

/* A file keeps the sizes as floats. */
bool cw_agent_size_fits(CwAgentSize size, const CwAgent *agent) {
  return size.agent == agent->name && (float)size.radius == (float)agent->radius &&
         (float)size.height == (float)agent->height;
}

CwLevel *cw_agent_size_level(const CwLevel *level, CwAgentSize size) {
  CwLevel *sized = cw_level_copy(level);
  if (!size.resized)
    return sized;
  g_autoptr(CwValue) agent =
      cw_value_copy(cw_value_get(cw_value_get(level->definitions, CW_KEY_AGENT), size.agent));
  cw_value_set_number(agent, "radius", size.radius);
  cw_value_set_number(agent, "height", size.height);
  cw_level_define(sized, "agent", size.agent, agent);
  return sized;
}
