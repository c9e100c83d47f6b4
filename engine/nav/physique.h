/* The body that an NPC type walks with: one of the level's agents, perhaps at another size. Each
 * has a navmesh, which play, the checks and packages share. Plain data; any thread may call. */
#pragma once

#include "nav/agent.h"

G_BEGIN_DECLS

#define CW_LEAST_NPC_RADIUS 0.1

typedef struct {
  const char *npc, *agent; /* interned */
  double radius, height;
  bool resized; /* the size is not the agent's own */
} CwPhysique;

/* A type or an agent that the level doesn't know gives the default agent's. */
CwPhysique cw_physique_of(const CwLevel *level, const char *npc);
CwPhysique cw_spawner_physique(const CwLevel *level, const CwPart *spawner);
/* The resized CwPhysique of the level's spawners, one for each agent and size. */
GArray *cw_resized_physiques(const CwLevel *level);

/* Whether a navmesh that was baked for `agent`, or read from a file, is the physique's. */
bool cw_physique_fits(CwPhysique physique, const CwAgent *agent);
/* A copy of the level in which the agent has the physique's size, to be baked. */
CwLevel *cw_physique_level(const CwLevel *level, CwPhysique physique);

G_END_DECLS
