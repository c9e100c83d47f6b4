/* Who holds which slot. The nearest by walking gets a free one, and keeps it until it is blocked,
 * a better ring has room, or the holder is left behind, can't get there or bars the way. */
#include "sim/npc/swarm_state.h"

#define CLAIM_SECONDS 0.1
#define STALL_SECONDS 2.0
#define LONGEST_TRY 12.0
#define SHUN_SECONDS 4.0
#define MOST_FAILURES 3
#define BEYOND_ANYONE 4 /* even those in the next slots failed */
#define CLOSE_UP_SECONDS 1.0
/* In metres beyond the last ring. */
#define CLAIM_RANGE 3.0
#define KEEP_RANGE 7.0
#define LONGEST_WALK_TO_WAIT 10.0
#define LONGEST_WALK_TO_SHOOT 60.0
/* The metres that one who shoots walks on, to stand one metre nearer to its reach. */
#define TOO_NEAR_COST 5.0
/* Likewise, to stand in cover; and to fire from another side than one of its fellows. */
#define OPEN_GROUND_COST 20.0
#define SAME_SIDE_COST 16.0

static double range_of(const CwSwarm *swarm, const CwNpc *npc) {
  return npc->type->weapon ? cw_formation_of(npc)->radii[CW_RING_RANGED] + CLAIM_RANGE
                           : swarm->crowd_edge;
}

/* One who shoots needs no way to the player. */
static double distance_of(const CwSwarm *swarm, const CwNpc *npc) {
  if (npc->type->weapon)
    return cw_distance(npc->spot.at, npc->target->at);
  return npc->route.found && !npc->hopeless && !npc->route.leaps && !cw_npc_is_plugged(npc)
             ? npc->remaining
             : INFINITY;
}

bool cw_npc_may_claim(const CwSwarm *swarm, const CwNpc *npc) {
  return npc->hunting && !npc->duels &&
         (npc->ring != CW_NO_RING || distance_of(swarm, npc) < range_of(swarm, npc) + CLAIM_RANGE);
}

/* How many slots to either side of its own a body reaches into, seen from the player. */
static int spread_of(const CwSwarm *swarm, const CwNpc *npc, CwRingKind ring) {
  double radius = cw_formation_of(npc)->radii[ring], own = npc->type->radius;
  double half = cw_arctangent(own, sqrt(radius * radius - own * own));
  return (int)floor(half * cw_ring_sizes[ring] / 360 + 0.5);
}

static bool has_room(const CwSwarm *swarm, const CwNpc *npc, CwRingKind ring, int slot) {
  int size = cw_ring_sizes[ring], spread = spread_of(swarm, npc, ring);
  for (int i = -spread; i <= spread; i++) {
    int holder = npc->target->holders[ring][(slot + i + size) % size];
    if (holder && &swarm->npcs[holder - 1] != npc)
      return false;
  }
  return true;
}

void cw_npc_release(CwSwarm *swarm, CwNpc *npc) {
  if (npc->ring == CW_NO_RING)
    return;
  /* With one gone, there may be a way to the others. */
  if (npc->ring == CW_RING_MELEE && npc->settled && npc->state == CW_NPC_DEAD)
    memset(npc->target->failures[CW_RING_MELEE], 0, sizeof npc->target->failures[CW_RING_MELEE]);
  for (int i = 0; i < cw_ring_sizes[npc->ring]; i++)
    if (npc->target->holders[npc->ring][i] == npc - swarm->npcs + 1)
      npc->target->holders[npc->ring][i] = 0;
  npc->ring = CW_NO_RING;
  npc->routed_on = CW_NO_POLYGON;
  npc->settled = npc->moving_along = npc->improvises = false;
  npc->slot = npc->round = npc->trying = npc->still = 0;
}

bool cw_npc_take_slot(CwSwarm *swarm, CwNpc *npc, CwRingKind ring, int slot) {
  if (!has_room(swarm, npc, ring, slot))
    return false;
  cw_npc_release(swarm, npc);
  int size = cw_ring_sizes[ring], spread = spread_of(swarm, npc, ring);
  for (int i = -spread; i <= spread; i++)
    npc->target->holders[ring][(slot + i + size) % size] = (int)(npc - swarm->npcs) + 1;
  npc->ring = ring;
  npc->route.cost = 0;
  npc->slot = slot;
  npc->routed_on = CW_NO_POLYGON;
  npc->settled = false;
  npc->still = 0;
  return true;
}

static bool is_within_reach(const CwNpc *npc, double slack) {
  return npc->direct && cw_distance(npc->spot.at, npc->target->at) <
                            cw_formation_of(npc)->radii[CW_RING_MELEE] + slack;
}

/* Where no slot can be got to, as in a slanting passage, the first to come within reach takes the
 * one at its bearing to where it stands. */
static void improvise(CwSwarm *swarm, CwNpc *npc) {
  CwVec2 offset = cw_vec2_between(cw_xz(npc->target->at), cw_xz(npc->spot.at));
  int size = cw_ring_sizes[CW_RING_MELEE],
      slot = (int)floor(cw_arctangent(offset.z, offset.x) * size / 360 + 0.5 + size) % size;
  for (int i = 0; i < size; i++)
    if (npc->target->holders[CW_RING_MELEE][i])
      cw_npc_release(swarm, &swarm->npcs[npc->target->holders[CW_RING_MELEE][i] - 1]);
  npc->improvises = cw_npc_take_slot(swarm, npc, CW_RING_MELEE, slot);
  npc->target->attended = swarm->sim->tick;
}

static void review(CwSwarm *swarm, CwNpc *npc) {
  if (npc->improvises || (npc->ring > CW_RING_RANGED && cw_is_unattended(swarm, npc))) {
    if (!npc->improvises || !is_within_reach(npc, 0.3))
      cw_npc_release(swarm, npc);
    return;
  }
  bool resting = cw_vec2_length(npc->target->velocity) < 0.1;
  npc->trying = resting && !npc->settled ? npc->trying + 1 : 0;
  int round = 0;
  uint8_t *failures = &npc->target->failures[npc->ring][npc->slot];
  bool far_walk = npc->ring == CW_RING_RANGED;
  if (!npc->settled && (npc->still > cw_swarm_ticks(swarm, STALL_SECONDS) ||
                        npc->trying > cw_swarm_ticks(swarm, LONGEST_TRY * (far_walk ? 3 : 1)))) {

    int count = npc->ring == CW_RING_MELEE ? MIN(*failures + 1, MOST_FAILURES) : MOST_FAILURES;
    *failures = (uint8_t)(npc->moving_along ? BEYOND_ANYONE : count);
    npc->failed_ring = npc->ring;
    npc->shun = cw_swarm_ticks(swarm, SHUN_SECONDS);
    cw_npc_release(swarm, npc);
  } else if (!cw_formation_of(npc)->places[npc->ring][npc->slot].open || npc->hopeless ||
             (!npc->settled && cw_npc_is_plugged(npc)) ||
             (far_walk ? npc->route.found && npc->remaining > LONGEST_WALK_TO_SHOOT
                       : npc->remaining > range_of(swarm, npc) + KEEP_RANGE) ||
             (!npc->settled && isinf(cw_way_round(swarm, npc, npc->ring, npc->slot, &round)))) {
    *failures += resting && *failures < MOST_FAILURES;
    cw_npc_release(swarm, npc);
  }
}

/* What makes a far slot a worse one, in metres of walking. */
static double drawbacks_of(const CwSwarm *swarm, const CwNpc *npc, int slot) {
  const CwFormation *formation = cw_formation_of(npc);
  const CwSlotPlace *place = &formation->places[CW_RING_RANGED][slot];
  const CwVec2 *bearings = swarm->bearings[CW_RING_RANGED];
  double same_side = 0, too_near = formation->radii[CW_RING_RANGED] -
                                   cw_distance_across(place->spot.at, npc->target->at);
  for (int i = 0; i < cw_ring_sizes[CW_RING_RANGED]; i++)
    if (npc->target->holders[CW_RING_RANGED][i])
      same_side = MAX(same_side, 2 * cw_vec2_dot(bearings[i], bearings[slot]) - 1);
  return SAME_SIDE_COST * same_side +
         (place->in_cover ? 0 : OPEN_GROUND_COST + TOO_NEAR_COST * MAX(0, too_near));
}

/* The metres that it would walk to a slot; INFINITY if it can't have it for less than `most`. */
static double walk_to(const CwSwarm *swarm, const CwNpc *npc, CwRingKind ring, int slot,
                      double most) {
  const CwFormation *formation = cw_formation_of(npc);
  const CwSlotPlace *place = &formation->places[ring][slot];
  double straight = cw_distance_across(npc->spot.at, place->spot.at);
  if (!place->open || straight >= most || npc->state == CW_NPC_STUCK ||
      (ring > CW_RING_RANGED && cw_is_unattended(swarm, npc)) || npc->ring <= ring ||
      npc->target->failures[ring][slot] >= MOST_FAILURES ||
      (npc->shun > 0 && npc->failed_ring == ring) || !has_room(swarm, npc, ring, slot))
    return INFINITY;
  if (ring == CW_RING_RANGED) {
    CwFlow *flow = cw_slot_flow(npc, slot);
    double length = cw_flow_extend(flow, npc->spot.polygon, LONGEST_WALK_TO_SHOOT)
                        ? cw_flow_length(flow, npc->spot)
                        : INFINITY;
    return length < LONGEST_WALK_TO_SHOOT / 2 ? length + drawbacks_of(swarm, npc, slot) : INFINITY;
  }
  int round = 0;
  double inward = fabs(npc->remaining - formation->radii[ring]),
         arc = cw_way_round(swarm, npc, ring, slot, &round);
  if (ring == CW_RING_BACK && arc > LONGEST_WALK_TO_WAIT)
    return INFINITY;
  return MAX(straight, sqrt(inward * inward + arc * arc));
}

/* Gives the shortest walk there is to its walker. False if there is none. */
static bool assign_one(CwSwarm *swarm, CwFoe *target, CwRingKind ring) {
  CwNpc *best = NULL;
  int best_slot = 0;
  double least = INFINITY;
  for (int slot = 0; slot < cw_ring_sizes[ring]; slot++) {
    if (target->holders[ring][slot])
      continue;
    for (guint i = 0; i < target->claimants->len; i++) {
      CwNpc *npc = &swarm->npcs[g_array_index(target->claimants, int, i)];
      double walk = walk_to(swarm, npc, ring, slot, least);
      if (walk < least && distance_of(swarm, npc) < range_of(swarm, npc) + CLAIM_RANGE) {
        least = walk;
        best = npc;
        best_slot = slot;
      }
    }
  }
  return best && cw_npc_take_slot(swarm, best, ring, best_slot);
}

static const CwNpc *nearest_waiter(const CwSwarm *swarm, const CwFoe *target) {
  const CwNpc *nearest = NULL;
  for (guint i = 0; i < target->claimants->len; i++) {
    const CwNpc *npc = &swarm->npcs[g_array_index(target->claimants, int, i)];
    if (!npc->type->weapon && npc->ring != CW_RING_MELEE && !npc->hopeless &&
        (!nearest || npc->remaining < nearest->remaining))
      nearest = npc;
  }
  return nearest;
}

/* Whether it took the next open slot one way round, which it does only away from the waiter. */
static bool move_along(CwSwarm *swarm, CwNpc *npc, int way, const CwNpc *waiter) {
  int size = cw_ring_sizes[CW_RING_MELEE], slot = (npc->slot + way + size) % size, round = 0;
  const CwSlotPlace *places = cw_formation_of(npc)->places[CW_RING_MELEE];
  while (slot != npc->slot && !places[slot].open)
    slot = (slot + way + size) % size;
  const CwVec2 *bearings = swarm->bearings[CW_RING_MELEE];
  CwVec2 to_waiter = cw_vec2_between(cw_xz(npc->target->at), cw_xz(waiter->spot.at));
  if (cw_vec2_dot(bearings[slot], to_waiter) >= cw_vec2_dot(bearings[npc->slot], to_waiter) ||
      npc->target->failures[CW_RING_MELEE][slot] == BEYOND_ANYONE ||
      !has_room(swarm, npc, CW_RING_MELEE, slot) ||
      isinf(cw_way_round(swarm, npc, CW_RING_MELEE, slot, &round)))
    return false;
  npc->target->failures[CW_RING_MELEE][npc->slot] = 0;
  npc->moving_along = cw_npc_take_slot(swarm, npc, CW_RING_MELEE, slot);
  return npc->moving_along;
}

/* In a passage, those who came first bar the way to the far slots. So they move along. */
static void close_up(CwSwarm *swarm, CwFoe *target) {
  const CwNpc *waiter =
      cw_vec2_length(target->velocity) < 0.1 ? nearest_waiter(swarm, target) : NULL;
  for (int slot = 0; waiter && slot < cw_ring_sizes[CW_RING_MELEE]; slot++) {
    int holder = target->holders[CW_RING_MELEE][slot];
    CwNpc *npc = holder ? &swarm->npcs[holder - 1] : NULL;
    if (npc && npc->settled && npc->still > cw_swarm_ticks(swarm, CLOSE_UP_SECONDS) &&
        (move_along(swarm, npc, 1, waiter) || move_along(swarm, npc, -1, waiter)))
      return;
  }
}

void cw_slots_assign(CwSwarm *swarm, CwFoe *target) {
  if (swarm->doors_changed || cw_distance(target->at, target->failures_at) > 1) {
    memset(target->failures, 0, sizeof target->failures);
    target->failures_at = target->at;
  }
  bool is_wanted = false, is_shot_at = false;
  for (guint i = 0; i < target->claimants->len; i++) {
    CwNpc *npc = &swarm->npcs[g_array_index(target->claimants, int, i)];
    npc->shun -= npc->shun > 0;
    if (npc->ring != CW_NO_RING)
      review(swarm, npc);
    if (npc->ring == CW_RING_MELEE && npc->settled)
      target->attended = swarm->sim->tick;
    is_wanted |= !npc->type->weapon;
    is_shot_at |= npc->type->weapon && npc->state == CW_NPC_ATTACKING;
    if (!npc->type->weapon && npc->ring != CW_RING_MELEE && cw_is_unattended(swarm, npc) &&
        is_within_reach(npc, 0))
      improvise(swarm, npc);
  }
  if ((!is_wanted && is_shot_at) || cw_player_of(swarm, target)->health <= 0 ||
      cw_vec2_length(target->velocity) > 0.1)
    target->attended = swarm->sim->tick;
  if (target->attended == swarm->sim->tick)
    target->busy = swarm->sim->tick;
  if (target->claimants->len == 0)
    target->attended = swarm->sim->tick;
  if (swarm->sim->tick % (uint32_t)cw_swarm_ticks(swarm, CLAIM_SECONDS) != 0)
    return;
  for (CwRingKind ring = 0; ring < CW_RINGS; ring++)
    while (assign_one(swarm, target, ring))
      continue;
  close_up(swarm, target);
}
