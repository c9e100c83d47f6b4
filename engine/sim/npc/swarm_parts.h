/* The stages of the swarm's tick, in their order. Private to the swarm's files. */
#pragma once

#include "sim/npc/swarm.h"

G_BEGIN_DECLS

static inline CwTerritory *cw_territory_of(const CwSwarm *swarm, const CwNpc *npc) {
  return &swarm->territories[npc->type->agent_mesh];
}
static inline CwSpawner *cw_spawner_of(const CwSwarm *swarm, const CwNpc *npc) {
  return &g_array_index(swarm->spawners, CwSpawner, npc->spawner);
}
static inline CwPeer *cw_peer_of(const CwSwarm *swarm, const CwNpc *npc) {
  return &swarm->peers[swarm->obstacles->len + (npc - swarm->npcs)];
}
static inline int cw_swarm_ticks(const CwSwarm *swarm, double seconds) {
  return MAX(1, (int)(seconds * swarm->sim->arena->setup.tick_rate + 0.5));
}
static inline bool cw_npc_walks(const CwNpc *npc) {
  return npc->state != CW_NPC_DEAD && npc->spot.polygon != CW_NO_POLYGON && npc->leap == 0;
}
/* For a point of a saved state, which may come from a file. */
static inline bool cw_is_within_limits(CwVec3 point) {
  return MAX(fabs(point.x), fabs(point.z)) <= CW_MAX_COORDINATE &&
         fabs(point.y) <= 2 * CW_MAX_HEIGHT;
}
/* Names a part from one run to the next. */
char *cw_placed_key(CwPartRef placed);

/* triggers.c: doors, triggers, and what NPCs notice. */
void cw_triggers_start(CwSwarm *swarm, const CwValue *saved);
void cw_triggers_step(CwSwarm *swarm);
CwValue *cw_triggers_save(const CwSwarm *swarm);
void cw_npc_watch(CwSwarm *swarm, const CwNpc *npc);
/* Whether nothing of the level is between two points. */
bool cw_swarm_sees(const CwSwarm *swarm, CwVec3 from, CwVec3 to);

/* spawners.c */
void cw_spawners_start(CwSwarm *swarm, const CwValue *saved);
void cw_spawners_step(CwSwarm *swarm);
CwValue *cw_spawners_save(const CwSwarm *swarm);

/* routes.c: the first two extend the flows. The third may run for many NPCs at once. */
void cw_routes_follow_target(CwSwarm *swarm);
void cw_npc_choose_flow(CwSwarm *swarm, CwNpc *npc);

typedef struct {
  CwVec2 at;
  bool last; /* it stops there */
} CwSteeringGoal;

CwSteeringGoal cw_npc_aim(const CwSwarm *swarm, CwNpc *npc);

/* neighbours.c */
void cw_neighbours_find(CwSwarm *swarm);
/* Calls `job` for every NPC, on the setup's threads. It may change only that NPC. */
void cw_swarm_each(CwSwarm *swarm, void (*job)(const CwSwarm *, CwNpc *, const void *),
                   const void *data);

/* slots.c, claims.c and posts.c */
void cw_slots_start(CwSwarm *swarm);
void cw_slots_survey(CwSwarm *swarm);
void cw_slots_assign(CwSwarm *swarm);
void cw_posts_assign(CwSwarm *swarm);
/* Whether one of a type that stood there could see the player. */
bool cw_npc_has_line(const CwSwarm *swarm, const CwNpcType *type, CwVec3 from);
bool cw_npc_may_claim(const CwSwarm *swarm, const CwNpc *npc);
/* False if a slot that it would cover is another's. */
bool cw_npc_take_slot(CwSwarm *swarm, CwNpc *npc, CwRingKind ring, int slot);
void cw_npc_release(CwSwarm *swarm, CwNpc *npc);
/* The flow to a ranged slot, aimed at about where that is. */
CwFlow *cw_slot_flow(const CwSwarm *swarm, int type, int slot);
/* Where to head for next, on the way round the player to its slot. */
CwSteeringGoal cw_npc_go_round(const CwSwarm *swarm, CwNpc *npc);
/* The metres round the player to a slot, the better way; INFINITY if both are barred. */
double cw_way_round(const CwSwarm *swarm, const CwNpc *npc, CwRingKind ring, int slot, int *round);

/* steering.c */
void cw_npc_move(const CwSwarm *swarm, CwNpc *npc, const void *unused);

/* conduct.c: states, blows, leaps, footsteps and cheers. */
void cw_swarm_conduct(CwSwarm *swarm);
void cw_npc_show(const CwSwarm *swarm, const CwNpc *npc);

/* loads.c */
void cw_obstacles_start(CwSwarm *swarm, const CwValue *saved);
void cw_obstacles_show(CwSwarm *swarm);
void cw_pushables_push(CwSwarm *swarm);
CwValue *cw_pushables_save(const CwSwarm *swarm);

G_END_DECLS
