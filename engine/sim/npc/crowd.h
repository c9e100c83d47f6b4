/* A game's own crowd: the swarm, with agents that the game adds and orders about, in place of
 * spawners. The simulation's setup has `crowd`. Its players stand for the game's own actors, which
 * the game moves itself. */
#pragma once

#include "sim/npc/swarm.h"

G_BEGIN_DECLS

typedef enum {
  CW_ERRAND_STAND,
  CW_ERRAND_GO,    /* to `goal` */
  CW_ERRAND_CHASE, /* `quarry`, which is an agent or an actor */
  CW_ERRAND_FIGHT, /* the nearest foe */
} CwErrandKind;

typedef struct {
  CwErrandKind kind;
  CwVec3 goal;
  CwActorId quarry;
} CwErrand;

/* It begins with no one in it. */
CwSim *cw_crowd_new(const CwArena *arena);
void cw_crowd_step(CwSim *sim);

/* `type` is an index among the roster's. Gives CW_NOBODY off the navmesh, and at the limit. */
CwActorId cw_crowd_add(CwSim *sim, int type, CwVec3 at, GError **error);
void cw_crowd_place_actor(CwSim *sim, CwActorId id, CwVec3 at);
/* Whether that agent or actor is still there. The calls below need it to be. */
bool cw_crowd_has(const CwSim *sim, CwActorId id);
void cw_crowd_remove(CwSim *sim, CwActorId id);
/* False if that was its errand already. */
bool cw_crowd_send(CwSim *sim, CwActorId agent, CwErrand errand);

typedef struct {
  CwNpcInfo npc;
  CwVec3 velocity;
  double remaining;
  bool is_moving, has_arrived;
  int slot;           /* its battle position, or -1 */
  CwLinkKind crosses; /* or CW_LINK_NONE */
  CwId link;
  CwVec3 landing;
} CwCrowdMember;

CwCrowdMember cw_crowd_member(const CwSim *sim, CwActorId agent);

G_END_DECLS
