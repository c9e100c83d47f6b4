/* The NPCs of a run, and the battle positions round the player. All of this may be read between
 * ticks; only the simulation changes it. docs/swarm.md tells how it works. */
#pragma once

#include "nav/crowd/flow.h"
#include "sim/arena/roster.h"
#include "sim/sim.h"

G_BEGIN_DECLS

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
} CwStuckReason;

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

#define CW_MOST_SLOTS 18
#define CW_NEIGHBOURS 8
#define CW_SOUNDINGS 32

extern const int cw_ring_sizes[CW_RINGS];

typedef struct {
  CwSpot spot;
  bool open;
} CwSlotPlace;

/* Where one type's slots are. */
typedef struct {
  double radii[CW_RINGS];
  CwSlotPlace places[CW_RINGS][CW_MOST_SLOTS];
  CwFlow *flows[CW_MOST_SLOTS]; /* to those of the ranged ring; NULL until wanted */
  bool engaged;                 /* one of the type is near enough to claim a slot */
} CwFormation;

/* What a swarm keeps for each of the roster's agent meshes. */
typedef struct {
  const CwCrowdMesh *mesh;
  bool *shut;
  CwSpot foot;              /* the player's */
  CwFlow *chase, *approach; /* the second is for those to whom the first has no route */
  CwFlow *distant; /* for those who are far off; aimed less often, since it must reach far */
  bool approach_aimed;
  double soundings[CW_SOUNDINGS]; /* how far one can walk from the foot, by bearing */
  GHashTable *patrol_flows;       /* the CwValue of a route's point -> CwFlow */
  GHashTable *leaps;              /* CwCrowdPortal -> the tick of the last leap from it */
} CwTerritory;

typedef struct {
  CwPartRef placed;
  int type;
  const CwPart *patrol; /* may be NULL */
  bool dormant, alert;
  int waves, spawned, wait; /* the waves that it has begun, and the ticks until it next spawns */
} CwSpawner;

typedef struct {
  CwSpot spot;
  CwVec2 velocity, wish, facing;
  const CwNpcType *type;
  int actor, spawner, kind; /* `kind` is the index of its type */
  CwNpcState state;
  CwStuckReason reason;
  bool hunting;
  bool settled; /* it has got as far as it wants to */

  CwFlow *flow; /* that it follows; NULL if it has nowhere to go */
  CwRoute route;
  CwVec2 aim;                     /* what it heads for now */
  uint32_t routed_on;             /* a polygon */
  bool reroute, direct, hopeless; /* `direct`: it can walk straight to the player */
  double remaining;               /* in metres */

  CwRingKind ring, failed_ring;
  int slot, shun;    /* the ticks for which it leaves `failed_ring` alone */
  bool moving_along; /* it gave up a slot for this one, to let another in */
  int post;          /* the far slot, plus one, that it has taken to where it stands; or 0 */
  int trying;        /* the ticks for which it has made for a slot that stands still */
  int round; /* 1 or -1 while it walks round the player toward a greater or lesser bearing */
  int side;  /* likewise, round a neighbour */
  int leg;   /* of its patrol */

  CwVec2 anchor;
  int still;     /* the ticks since it was last half a metre from there */
  int unqueued;  /* the ticks since it was last behind one who is not stuck */
  double least;  /* that has lately remained */
  int futile;    /* the ticks since that last fell */
  bool resigned; /* it has found that it gets no farther into the crowd */
  bool queued, at_prop;
  int swing, leap, leap_ticks;
  CwVec3 leap_from;
  double walked;
  bool right_foot;
  uint8_t index;
  uint32_t died;

  int near_count;
  uint32_t near[CW_NEIGHBOURS]; /* peers, nearest first */
} CwNpc;

typedef enum {
  CW_PEER_ABSENT, /* dead, or in the air */
  CW_PEER_NPC,
  CW_PEER_FIXED,
  CW_PEER_PUSHABLE,
} CwPeerKind;

/* A body as the others see it: as it was when the tick began. */
typedef struct {
  CwVec2 at, velocity, wish;
  float y, radius, height;
  float rank; /* the higher gives way */
  uint8_t kind;
  bool standing, in_crowd, stuck;
} CwPeer;

/* The player, a dummy or a movable prop. */
typedef struct {
  int actor;              /* may be CW_NOBODY */
  const CwPushable *prop; /* may be NULL */
  CwSpot spot;            /* on the first agent mesh, for a prop that moves */
  int jammed;             /* the ticks for which NPCs go round it, since it would not move */
} CwObstacle;

typedef struct {
  CwSim *sim;
  const CwRoster *roster;
  CwNpc *npcs;
  int count, room;
  CwPeer *peers; /* the obstacles, of which the player is the first, and then the NPCs */
  GArray *obstacles, *spawners;
  CwTerritory *territories;
  CwFormation *formations;              /* by type */
  int holders[CW_RINGS][CW_MOST_SLOTS]; /* an NPC's index plus one, or 0 */
  int posts[CW_MOST_SLOTS]; /* likewise, for the far slots that are taken into the crowd */
  CwVec2 bearings[CW_RINGS][CW_MOST_SLOTS], sounding_bearings[CW_SOUNDINGS];
  double melee_edge, crowd_edge; /* from the player to the backs of the melee and the last ring */
  CwVec3 target;                 /* the player's feet, or under them in a jump */
  CwVec2 target_velocity;
  double seconds;       /* since the run began, across edits */
  double first_contact; /* when an NPC first attacked; negative until then */

  /* The rest is private. */
  GArray *triggers, *doors, *claimants;
  bool doors_changed, neighbours_stale;
  /* Slots that someone failed to get to, while the player stays about there. */
  bool abandoned[CW_RINGS][CW_MOST_SLOTS];
  CwVec3 abandoned_at;
  int neighbour_ticks;
  double loudness; /* of the player in this tick; 1 is a shot */
} CwSwarm;

extern const CwSystem cw_swarm_system;

static inline const CwSwarm *cw_sim_swarm(const CwSim *sim) {
  return cw_sim_state(sim, &cw_swarm_system);
}

typedef enum {
  CW_SLOT_FREE,
  CW_SLOT_HELD,
  CW_SLOT_BLOCKED,
  CW_SLOT_ABSENT, /* no type in the level uses the ring */
} CwSlotState;

/* A slot is blocked if it is for every type that uses its ring. `at` may be NULL. */
CwSlotState cw_swarm_slot(const CwSwarm *swarm, CwRingKind ring, int slot, CwVec3 *at);

/* idle, chasing and so on. */
const char *cw_npc_state_name(CwNpcState state);
/* Translated, and without a capital or a full stop. */
const char *cw_stuck_reason_text(CwStuckReason reason);
/* What it is doing and why, as a sentence. */
char *cw_npc_describe(const CwSwarm *swarm, const CwNpc *npc);

/* How many of a spawner's first wave find room, in a swarm that has just begun and is of no use
 * afterwards. A dormant one has the ground to itself. */
int cw_spawner_try(CwSwarm *swarm, guint index);

G_END_DECLS
