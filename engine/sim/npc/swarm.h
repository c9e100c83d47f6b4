/* The NPCs of a run, and the battle positions round the players. All of this may be read between
 * ticks. docs/swarm.md tells how it works. */
#pragma once

#include "sim/sim.h"

G_BEGIN_DECLS

typedef struct CwSwarm CwSwarm;

extern const CwSystem cw_swarm_system;

static inline const CwSwarm *cw_sim_swarm(const CwSim *sim) {
  return cw_sim_state(sim, &cw_swarm_system);
}

/* Since the run began, across edits. */
double cw_swarm_seconds(const CwSwarm *swarm);
/* When an NPC first attacked; negative until then. */
double cw_swarm_first_contact(const CwSwarm *swarm);

typedef enum {
  CW_NPC_IDLE,
  CW_NPC_CHASING,
  CW_NPC_ATTACKING,
  CW_NPC_WAITING,
  CW_NPC_STUCK,
  CW_NPC_DEAD,
  CW_NPC_STATES,
} CwNpcState;

typedef enum {
  CW_STUCK_OFF_MESH,
  CW_STUCK_CUT_OFF,
  CW_STUCK_SHUT_OUT,
  CW_STUCK_PROP,
  CW_STUCK_JAM,
  CW_STUCK_BODY,
  CW_STUCK_LANDING,
  CW_STUCK_NO_SLOT,
} CwStuckReason;

typedef struct {
  CwActorId actor, target;
  const CwNpcType *type;
  CwNpcState state;
  CwStuckReason reason; /* while it is stuck */
  const char *team;
  CwId culprit; /* the entity by which it is stuck, or 0 */
} CwNpcInfo;

int cw_swarm_count(const CwSwarm *swarm);
CwNpcInfo cw_swarm_npc(const CwSwarm *swarm, int index);

/* What a client is told of an NPC, in its actor's `state`. */
typedef struct {
  CwNpcState state;
  bool leaping, shoots;
  double swing; /* from 0 to 1, where the blow lands */
} CwNpcPose;

CwNpcPose cw_npc_pose(const CwActor *actor);

/* The better a ring, the lower its number. */
typedef enum {
  CW_RING_MELEE,
  CW_RING_RANGED,
  CW_RING_FRONT, /* these two are for those who wait */
  CW_RING_BACK,
  CW_RINGS,
  CW_NO_RING = CW_RINGS,
} CwRingKind;

extern const int cw_ring_sizes[CW_RINGS];

typedef enum {
  CW_SLOT_FREE,
  CW_SLOT_HELD,
  CW_SLOT_BLOCKED,
  CW_SLOT_ABSENT, /* no type in the level uses the ring */
} CwSlotState;

/* A slot is blocked if it is for every type that uses its ring. `at` may be NULL. */
CwSlotState cw_swarm_slot(const CwSwarm *swarm, CwActorId player, CwRingKind ring, int slot,
                          CwVec3 *at);

/* idle, chasing and so on. */
const char *cw_npc_state_name(CwNpcState state);
/* Translated, and without a capital or a full stop. */
const char *cw_stuck_reason_text(CwStuckReason reason);
/* What it is doing and why, as a sentence. */
char *cw_npc_describe(const CwSwarm *swarm, int index);

/* How many of a spawner's first wave find room, in a swarm that has just begun and is of no use
 * afterwards. Spawners are counted in the order of their keys. A dormant one has the ground to
 * itself. */
int cw_spawner_try(CwSwarm *swarm, guint index);

G_END_DECLS
