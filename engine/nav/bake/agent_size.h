/* The body that an NPC type walks with: one of the level's agents, perhaps at another size. Each
 * has a navmesh, which play, the checks and packages share. Plain data; any thread may call. */
#pragma once

#include "nav/bake/agent.h"

G_BEGIN_DECLS

#define CW_LEAST_NPC_RADIUS 0.1

typedef struct {
  const char *npc, *agent; /* interned */
  double radius, height;
  bool resized; /* the size is not the agent's own */
} CwAgentSize;

/* A type or an agent that the level doesn't know gives the default agent's. */
CwAgentSize cw_agent_size_of(const CwLevel *level, const char *npc);
CwAgentSize cw_spawner_size(const CwLevel *level, const CwPart *spawner);
/* The resized CwAgentSize of the level's spawners, one for each agent and size. */
GArray *cw_resized_agents(const CwLevel *level);

/* Whether a navmesh that was baked for `agent`, or read from a file, is the size's. */
bool cw_agent_size_fits(CwAgentSize size, const CwAgent *agent);
/* A copy of the level in which the agent has the size's size, to be baked. */
CwLevel *cw_agent_size_level(const CwLevel *level, CwAgentSize size);

G_END_DECLS
