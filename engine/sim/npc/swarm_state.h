/* The inside of a swarm, and the stages of its tick in their order. Private to the swarm's files.
 */
#pragma once

#include "nav/crowd/flow.h"
#include "sim/logic/doors.h"
#include "sim/npc/swarm.h"

G_BEGIN_DECLS

#define CW_MOST_SLOTS 18
#define CW_NEIGHBOURS 8
#define CW_SOUNDINGS 32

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

/* One of the roster's agent meshes, as it leads to one target. */
typedef struct {
  const CwCrowdMesh *mesh;
  const bool *shut;         /* the swarm's */
  CwSpot foot;              /* the player's */
  CwFlow *chase, *approach; /* the second is for those to whom the first has no route */
  CwFlow *distant; /* for those who are far off; aimed less often, since it must reach far */
  bool approach_aimed;
  double soundings[CW_SOUNDINGS]; /* how far one can walk from the foot, by bearing */
} CwTerritory;

/* A player, with the ways there and the battle positions round it. */
typedef struct {
  CwTerritory *territories; /* by agent mesh */
  CwFormation *formations;  /* by type */
  GArray *claimants;        /* the indices of the NPCs that are near enough, in this tick */

  /* From here on it is plain data. */
  CwActorId player; /* its number */
  CwVec3 at;        /* its feet, or under them in a jump */
  CwVec2 velocity;
  double loudness;                      /* in this tick; 1 is a shot */
  int holders[CW_RINGS][CW_MOST_SLOTS]; /* an NPC's index plus one, or 0 */
  int posts[CW_MOST_SLOTS]; /* likewise, for the far slots that are taken into the crowd */
  /* Slots that someone failed to get to, while the player stays about there. */
  bool abandoned[CW_RINGS][CW_MOST_SLOTS];
  CwVec3 abandoned_at;
} CwFoe;

/* A route, for those who walk it on one agent mesh. */
typedef struct {
  int part, agent_mesh;
  GPtrArray *flows; /* to each point; NULL until wanted */
} CwPatrol;

typedef struct {
  int part, type;
  int patrol; /* or -1 */
  bool dormant, alert;
  int waves, spawned, wait; /* the waves that it has begun, and the ticks until it next spawns */
  int alive;
} CwSpawner;

typedef struct {
  CwSpot spot;
  CwVec2 velocity, wish, facing;
  const CwNpcType *type;
  CwFoe *target;
  CwActorId actor;
  int spawner, kind; /* `kind` is the index of its type */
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
  CwLinkKind leap_kind;
  int lift; /* its index among the arena's parts */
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
  bool standing, in_crowd, stuck, is_player;
} CwPeer;

/* A player, a dummy or a movable prop. */
typedef struct {
  CwActorId actor; /* may be CW_NOBODY */
  int pushable;    /* its index in the roster, or -1 */
  CwSpot spot;     /* on the first agent mesh, for a prop that moves */
  int jammed;      /* the ticks for which NPCs go round it, since it would not move */
} CwObstacle;

/* No one leaps from a link's end before a tick. */
typedef struct {
  int agent_mesh;
  uint32_t portal, until;
} CwLeapTurn;

struct CwSwarm {
  CwSim *sim;
  const CwRoster *roster;
  CwNpc *npcs;
  int room;
  CwPeer *peers;      /* the obstacles and then the NPCs */
  GPtrArray *targets; /* by player */
  GPtrArray *shut;    /* by agent mesh: a flag for each polygon */
  GArray *obstacles, *spawners, *patrols, *leaps;
  GArray *door_changes; /* by door, as `shut` has them */
  CwVec2 bearings[CW_RINGS][CW_MOST_SLOTS], sounding_bearings[CW_SOUNDINGS];
  double melee_edge, crowd_edge; /* from a player to the backs of the melee and the last ring */
  double front_edge, back_edge;  /* and to the fronts of the two where NPCs wait */
  int neighbour_ticks;

  /* From here on it is plain data. */
  int count;
  double seconds;       /* since the run began, across edits */
  double first_contact; /* when an NPC first attacked; negative until then */
  bool doors_changed, neighbours_stale;
};

static inline CwFoe *cw_target_at(const CwSwarm *swarm, guint index) {
  return swarm->targets->pdata[index];
}
static inline const CwPlayer *cw_player_of(const CwSwarm *swarm, const CwFoe *target) {
  return cw_sim_player(swarm->sim, target->player);
}
/* For its mesh and doors, which all targets share. */
static inline const CwTerritory *cw_any_territory(const CwSwarm *swarm, int agent_mesh) {
  return &cw_target_at(swarm, 0)->territories[agent_mesh];
}
static inline CwTerritory *cw_territory_of(const CwNpc *npc) {
  return &npc->target->territories[npc->type->agent_mesh];
}
static inline CwFormation *cw_formation_of(const CwNpc *npc) {
  return &npc->target->formations[npc->kind];
}
static inline CwSpawner *cw_spawner_of(const CwSwarm *swarm, const CwNpc *npc) {
  return &g_array_index(swarm->spawners, CwSpawner, npc->spawner);
}
static inline CwPeer *cw_peer_of(const CwSwarm *swarm, const CwNpc *npc) {
  return &swarm->peers[swarm->obstacles->len + (npc - swarm->npcs)];
}
/* NULL unless the obstacle is a prop. */
static inline const CwPushable *cw_pushable_of(const CwSwarm *swarm, guint obstacle) {
  int index = g_array_index(swarm->obstacles, CwObstacle, obstacle).pushable;
  return index < 0 ? NULL : &g_array_index(swarm->roster->pushables, CwPushable, index);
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

/* swarm_state.c: the functions of cw_swarm_system that look after the state. */
void *cw_swarm_create(CwSim *sim);
void cw_swarm_free(void *state);
void cw_swarm_transfer(void *state, CwStateStream *stream);
/* Adds a target for each player who has none. */
void cw_swarm_add_targets(CwSwarm *swarm);
/* Makes room for so many NPCs, and for their peers and the obstacles'. */
void cw_swarm_reserve(CwSwarm *swarm, int count);
/* Forgets all that it knows of the agent meshes and their doors. */
void cw_swarm_reset_meshes(CwSwarm *swarm);

/* senses.c: what NPCs notice, and whom they go for. */
void cw_targets_listen(CwSwarm *swarm);
void cw_npc_watch(CwSwarm *swarm, const CwNpc *npc);
void cw_npc_choose_target(CwSwarm *swarm, CwNpc *npc);

/* spawners.c */
void cw_spawners_create(CwSwarm *swarm);
/* The ground may have risen, sunk or been walled over. */
CwSpot cw_npc_find_again(const CwCrowdMesh *mesh, CwVec3 at, double height);
void cw_spawners_start(CwSwarm *swarm, const CwValue *saved);
void cw_spawners_step(CwSwarm *swarm);
CwValue *cw_spawners_carry(const CwSwarm *swarm);

/* spawner_signals.c */
void cw_spawners_obey(CwSwarm *swarm);
void cw_spawners_report(CwSwarm *swarm);

/* routes.c: the first two extend the flows. The third may run for many NPCs at once. */
void cw_routes_follow_target(CwSwarm *swarm, CwFoe *target);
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
CwFormation *cw_formations_new(const CwSwarm *swarm);
void cw_slots_survey(CwSwarm *swarm, CwFoe *target);
void cw_slots_assign(CwSwarm *swarm, CwFoe *target);
void cw_posts_assign(CwSwarm *swarm);
/* Whether one of a type that stood there could see the player. */
bool cw_npc_has_line(const CwSwarm *swarm, const CwFoe *target, const CwNpcType *type, CwVec3 from);
bool cw_npc_may_claim(const CwSwarm *swarm, const CwNpc *npc);
/* False if a slot that it would cover is another's. */
bool cw_npc_take_slot(CwSwarm *swarm, CwNpc *npc, CwRingKind ring, int slot);
void cw_npc_leave_post(CwNpc *npc);
void cw_npc_release(CwSwarm *swarm, CwNpc *npc);
/* The flow to a ranged slot, aimed at about where that is. */
CwFlow *cw_slot_flow(const CwNpc *npc, int slot);
/* Where to head for next, on the way round the player to its slot. */
CwSteeringGoal cw_npc_go_round(const CwSwarm *swarm, CwNpc *npc);
/* The metres round the player to a slot, the better way; INFINITY if both are barred. */
double cw_way_round(const CwSwarm *swarm, const CwNpc *npc, CwRingKind ring, int slot, int *round);

/* steering.c */
void cw_npc_move(const CwSwarm *swarm, CwNpc *npc, const void *unused);

/* leaps.c */
void cw_npc_try_leap(CwSwarm *swarm, CwNpc *npc);
void cw_npc_go_on_leaping(CwSwarm *swarm, CwNpc *npc);
CwVec3 cw_npc_in_leap(const CwSwarm *swarm, const CwNpc *npc);

/* conduct.c: states, blows, footsteps and cheers. */
void cw_swarm_conduct(CwSwarm *swarm);
void cw_npc_show(const CwSwarm *swarm, const CwNpc *npc);

/* obstacles.c */
void cw_obstacles_start(CwSwarm *swarm, const CwValue *saved);
void cw_obstacles_find_again(CwSwarm *swarm);
void cw_obstacles_show(CwSwarm *swarm);
void cw_pushables_push(CwSwarm *swarm);
CwValue *cw_pushables_carry(const CwSwarm *swarm);

G_END_DECLS
