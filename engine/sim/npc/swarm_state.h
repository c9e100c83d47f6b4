/* The inside of a swarm, and the stages of its tick in their order. Private to the swarm's files.
 */
#pragma once

#include "nav/crowd/flow.h"
#include "sim/logic/doors.h"
#include "sim/npc/swarm.h"

G_BEGIN_DECLS

#define CW_MOST_SLOTS 18
#define CW_SECTORS 8
#define CW_NEIGHBOURS 8
#define CW_SOUNDINGS 32
#define CW_PLUG_COST 1e5 /* more than any way round */

/* Word of contact goes back through a crowd by one body a tick. */
#define CW_CONTACT_SECONDS 3.0

typedef struct {
  CwSpot spot;
  bool open;
  bool in_cover;
  CwCoverPoint cover; /* that it is by, if it is */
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
  const bool *shut; /* the swarm's, as are the tolls */
  const CwTolls *tolls;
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
  /* How often someone failed to get to each, while the player stays about there. */
  uint8_t failures[CW_RINGS][CW_MOST_SLOTS];
  CwVec3 failures_at;
  uint32_t
      attended;  /* the last tick in which it was attacked as closely as anyone near wanted to */
  uint32_t busy; /* the same, but not counting those in which no one was near */
} CwFoe;

/* A route, for those who walk it on one agent mesh. */
typedef struct {
  int part, agent_mesh;
  GPtrArray *flows; /* to each point; NULL until wanted */
} CwPatrol;

typedef enum {
  CW_ORDER_ATTACK,
  CW_ORDER_HOLD,
  CW_ORDER_ESCORT,
} CwOrder;

typedef struct {
  int part, type;
  CwOrder order;
  CwVec3 post;
  double leash;
  int patrol; /* or -1 */
  bool dormant, alert;
  int waves, spawned, wait; /* the waves that it has begun, and the ticks until it next spawns */
  int alive;
  CwActorId quarry; /* whom all of a crowd's group chase; see crowd.c */
} CwSpawner;

/* Where one has gone to let others by. */
typedef struct {
  CwVec2 ways[2]; /* along their way, and then aside */
  int leg;        /* 2 once it is there */
  int ticks;      /* until it gives up, or goes back; 0 if it has none */
  CwVec3 foe_at;
  int tries; /* since it was last at rest */
} CwRefuge;

typedef struct {
  CwSpot spot;
  CwVec2 velocity, wish, facing;
  const CwNpcType *type;
  CwFoe *target;
  CwActorId actor;
  int spawner, kind; /* `kind` is the index of its type */
  CwNpcState state;
  CwStuckReason reason;
  bool is_alert;             /* as its spawner was when it last chose a foe */
  bool hunting;              /* it is alert, and has a foe */
  bool duels;                /* its foe is an NPC; `target` then only tells it the ground */
  int rival;                 /* the index of that NPC plus one; 0 while it looks for the next */
  int sector;                /* of the eight round its rival, plus one; or 0 */
  int attackers[CW_SECTORS]; /* who holds each of its own, as `rival` */
  uint32_t chose;            /* the tick in which it last took another foe */
  bool has_line;             /* of fire, to its rival */
  bool takes_cover;          /* it is on its way to `shelter`, from which it can fire */
  CwVec2 shelter;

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
  int still;              /* the ticks since it was last half a metre from there */
  uint32_t progressed;    /* the last tick in which it, or one whom it queues behind, got on */
  uint32_t contact;       /* the last in which it was known to be in a crowd that reaches its foe */
  CwVec3 milestone;       /* where it last did so itself */
  double advance;         /* the metres that it has come along its route since */
  int backing;            /* the ticks for which it backs out of a wedge */
  int held;               /* the ticks for which it has wanted to walk, and hardly could */
  uint32_t blocker;       /* the peer that holds it up, plus one; or 0 */
  CwId culprit;           /* the entity by which it is stuck, or 0 */
  bool waits_for_landing; /* the crowd round its foe stands there */
  int hopeless_for;       /* ticks */
  int at_link;            /* the ticks for which it has waited to leap */
  CwVec3 home;            /* where it stands while it has nothing to do */
  CwRefuge refuge;
  bool improvises; /* it holds its slot from wherever it is within reach */
  double least;    /* that has lately remained */
  int futile;      /* the ticks since that last fell */
  int rolling;     /* the ticks for which it has looked for a nook in the crowd */
  bool resigned;   /* it has found that it gets no farther into the crowd */
  bool queued;
  int swing, leap, leap_ticks;
  CwVec3 leap_from;
  CwLinkKind leap_kind;
  int lift;  /* its index among the arena's parts, or -1 */
  CwId link; /* that it crosses */
  double walked;
  bool right_foot;
  uint8_t index;
  uint32_t died;

  int near_count;
  uint32_t near[CW_NEIGHBOURS]; /* peers, nearest first */
} CwNpc;

typedef enum {
  CW_PEER_ABSENT,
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
  bool is_bystander;                     /* it is going nowhere, and is in no crowd */
  int32_t cause;                         /* the same for those who are going the same way */
  uint32_t progressed, contact, blocker; /* as an NPC's */
  int32_t gathering; /* the same, and not 0, for a game's agents who go to one point */
  float remaining;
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

/* What bars a way, until it moves. */
typedef struct {
  int agent_mesh;
  uint32_t peer;
  uint32_t link; /* the polygon whose landing it takes; or CW_NO_POLYGON */
  CwVec3 at;
  double radius, cost;
} CwPlug;

typedef struct {
  CwVec3 at; /* its middle */
  int count;
  bool is_lasting; /* there was a queue at the count before, too */
} CwQueueSquare;

struct CwSwarm {
  CwSim *sim;
  const CwRoster *roster;
  CwNpc *npcs;
  int room;
  CwPeer *peers;      /* the obstacles and then the NPCs */
  GPtrArray *targets; /* by player */
  GPtrArray *shut;    /* by agent mesh: a flag for each polygon */
  GPtrArray *fronts;  /* by team and agent mesh: a CwFlow to the team's nearest rival, or NULL */
  bool has_rivals;    /* there are NPCs of more than one team */
  GPtrArray *tolls;   /* by agent mesh */
  GArray *obstacles, *spawners, *patrols, *leaps, *plugs, *queues;
  GArray *door_changes; /* by door, as `shut` has them */
  CwVec2 bearings[CW_RINGS][CW_MOST_SLOTS], sounding_bearings[CW_SOUNDINGS];
  double melee_edge, crowd_edge; /* from a player to the backs of the melee and the last ring */
  double front_edge, back_edge;  /* and to the fronts of the two where NPCs wait */
  int neighbour_ticks;
  double tick_rate;

  /* From here on it is plain data. */
  int count;
  double seconds;       /* since the run began, across edits */
  double first_contact; /* when an NPC first attacked; negative until then */
  bool doors_changed, neighbours_stale;
};

static inline bool cw_swarm_is_crowd(const CwSwarm *swarm) {
  return swarm->sim->arena->setup.crowd != NULL;
}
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
static inline CwFlow *cw_territory_flow_new(const CwTerritory *territory) {
  return cw_flow_new(territory->mesh, territory->shut, territory->tolls);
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
  return MAX(1, (int)(seconds * swarm->tick_rate + 0.5));
}
/* NULL if it has none. */
static inline CwNpc *cw_rival_of(const CwSwarm *swarm, const CwNpc *npc) {
  return npc->rival ? &swarm->npcs[npc->rival - 1] : NULL;
}
static inline int cw_npc_count_attackers(const CwNpc *npc) {
  int count = 0;
  for (int i = 0; i < CW_SECTORS; i++)
    count += npc->attackers[i] != 0;
  return count;
}
/* As the tick began. */
static inline CwVec3 cw_npc_foe_at(const CwSwarm *swarm, const CwNpc *npc) {
  const CwPeer *rival = npc->rival ? cw_peer_of(swarm, cw_rival_of(swarm, npc)) : NULL;
  return rival ? cw_vec2_raise(rival->at, rival->y) : npc->duels ? npc->spot.at : npc->target->at;
}
static inline bool cw_is_recent(const CwSwarm *swarm, uint32_t tick, double seconds) {
  return swarm->sim->tick - tick <= (uint32_t)cw_swarm_ticks(swarm, seconds);
}
/* NULL for an obstacle. */
static inline CwNpc *cw_npc_of_peer(const CwSwarm *swarm, uint32_t peer) {
  return peer < swarm->obstacles->len ? NULL : &swarm->npcs[peer - swarm->obstacles->len];
}
/* Whether no one has got to its foe for a while. */
static inline bool cw_is_unattended(const CwSwarm *swarm, const CwNpc *npc) {
  return !npc->duels && !cw_is_recent(swarm, npc->target->attended, 3);
}
/* Whether every way that it knows has a plug in it. */
static inline bool cw_npc_is_plugged(const CwNpc *npc) {
  return npc->route.cost >= CW_PLUG_COST;
}
static inline bool cw_peers_gather(const CwPeer *a, const CwPeer *b) {
  return a->gathering && a->gathering == b->gathering;
}
static inline bool cw_peer_is_foe_of(const CwPeer *peer, const CwNpc *npc) {
  return peer->is_player && npc->hunting && !npc->duels && peer->cause == npc->target->player;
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
/* Has every search begin afresh. */
void cw_swarm_restart_flows(CwSwarm *swarm);
/* Forgets all that it knows of the agent meshes and their doors. */
void cw_swarm_reset_meshes(CwSwarm *swarm);

/* senses.c: what NPCs notice. */
void cw_targets_listen(CwSwarm *swarm);
void cw_npc_watch(CwSwarm *swarm, const CwNpc *npc);
/* NPCs take turns at what they do only now and then, which spreads the cost over the ticks. */
static inline bool cw_is_its_turn(const CwSwarm *swarm, const CwNpc *npc, double seconds) {
  return (swarm->sim->tick + (uint32_t)cw_actor_number(npc->actor)) %
             (uint32_t)cw_swarm_ticks(swarm, seconds) ==
         0;
}

/* foes.c: whom each goes for. The last gives the way to the nearest NPC of another team. */
void cw_fronts_update(CwSwarm *swarm);
void cw_npc_choose_foe(CwSwarm *swarm, CwNpc *npc);
void cw_npc_forget_foe(CwSwarm *swarm, CwNpc *npc);
CwFlow *cw_front_of(CwSwarm *swarm, const CwNpc *npc);

/* spawners.c */
void cw_spawners_create(CwSwarm *swarm);
/* A place for another NPC, or NULL at the limit. `from` is where the search for one goes on. */
CwNpc *cw_swarm_vacancy(CwSwarm *swarm, int *from);
void cw_npc_bring_in(CwSwarm *swarm, CwNpc *npc, guint index, CwSpot spot, double yaw);
/* Gives its index. A place to hold is a route of one point. */
int cw_swarm_add_patrol(CwSwarm *swarm, int part, int agent_mesh, size_t points);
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

/* firing_places.c. The first gives the CwCoverPoint near a centre that might be shot from at a
 * threat. The second has no polygon if there is no line of fire from that point to a chest. */
GArray *cw_cover_against(const CwSwarm *swarm, const CwNpcType *type, CwVec3 centre, double reach,
                         CwVec3 threat);
CwSpot cw_firing_place(const CwSwarm *swarm, const CwNpcType *type, const CwCoverPoint *point,
                       CwVec3 chest);
bool cw_can_fire_from(const CwSwarm *swarm, const CwNpcType *type, CwVec3 from, CwVec3 chest);

/* steering.c */
void cw_npc_move(const CwSwarm *swarm, CwNpc *npc, const void *unused);

/* duels.c: battle positions round an NPC. The last four may run for many NPCs at once. */
void cw_duel_review(CwSwarm *swarm, CwNpc *npc);
void cw_duel_leave(CwSwarm *swarm, CwNpc *npc);
/* Whether it can attack from where it is. */
bool cw_duel_is_joined(const CwSwarm *swarm, const CwNpc *npc);
CwSteeringGoal cw_duel_aim(const CwSwarm *swarm, CwNpc *npc);
bool cw_duel_has_arrived(const CwSwarm *swarm, const CwNpc *npc);
/* The velocity with which one who has arrived makes room for the others. */
CwVec2 cw_duel_shuffle(const CwSwarm *swarm, const CwNpc *npc);

/* refuges.c: stepping aside. The second is true, and sets `aim`, while it does. */
void cw_npc_consider_refuge(const CwSwarm *swarm, CwNpc *npc);
bool cw_npc_seek_refuge(const CwSwarm *swarm, CwNpc *npc, CwSteeringGoal *aim);
/* Whether it is as far from its place as it lets others press it. */
bool cw_npc_is_at_leash(const CwNpc *npc);

/* congestion.c: puts tolls on plugs and queues. */
void cw_congestion_update(CwSwarm *swarm);
/* On its agent mesh; NULL if there is none. */
const CwPlug *cw_nearest_plug(const CwSwarm *swarm, const CwNpc *npc);
void cw_npc_report_plug(CwSwarm *swarm, const CwNpc *npc, uint32_t link);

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
