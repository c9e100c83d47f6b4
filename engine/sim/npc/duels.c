/* Battle positions round an NPC. Both sides move, so they are eight sectors and not eight points:
 * one who holds a sector makes for its middle, and strikes from wherever in it it gets to. */
#include "sim/npc/swarm_state.h"

#include "sim/logic/doors.h"

#define LOOK_SECONDS 0.3
#define STALL_SECONDS 1.5
#define COVER_SECONDS 4.0
#define SHUFFLING 0.25 /* of its speed */
#define IN_LINE 0.95   /* the cosine of the angle to its sector at which it turns in */
/* In metres beyond its reach. */
#define REACH_SLACK 0.3
#define CLAIM_RANGE 3.5
#define WAITING_RANGE 2.2
#define SHOT_SLACK 2.0
#define FARTHEST_COVER 6.0
#define AT_PLACE 0.1
#define FARTHEST_STRAIGHT_WALK 24.0

/* Between the two bodies' middles. */
static double reach_of(const CwSwarm *swarm, const CwNpc *npc) {
  return npc->type->radius + npc->type->reach + cw_rival_of(swarm, npc)->type->radius;
}

static double beyond_reach(const CwSwarm *swarm, const CwNpc *npc) {
  return cw_distance(npc->spot.at, cw_npc_foe_at(swarm, npc)) - reach_of(swarm, npc);
}

static CwVec2 middle_of(const CwSwarm *swarm, const CwNpc *npc, int sector) {
  return cw_vec2_step(cw_xz(cw_npc_foe_at(swarm, npc)), swarm->bearings[CW_RING_MELEE][sector],
                      reach_of(swarm, npc) - 0.1);
}

static bool can_walk(const CwNpc *npc, CwVec2 to, CwStraightWalk *walk) {
  const CwTerritory *territory = cw_territory_of(npc);
  *walk = cw_crowd_mesh_cast(territory->mesh, territory->shut, npc->spot, to);
  return walk->fraction >= 1;
}

void cw_duel_leave(CwSwarm *swarm, CwNpc *npc) {
  int *holder = npc->sector ? &cw_rival_of(swarm, npc)->attackers[npc->sector - 1] : NULL;
  if (holder && *holder == npc - swarm->npcs + 1)
    *holder = 0;
  npc->sector = 0;
  npc->takes_cover = false;
}

/* Whether a free sector isn't in the bulk of one who holds the next. */
static bool has_room(const CwSwarm *swarm, const CwNpc *npc, int sector) {
  const int *attackers = cw_rival_of(swarm, npc)->attackers;
  for (int step = -1; step <= 1; step++) {
    int holder = attackers[(sector + step + CW_SECTORS) % CW_SECTORS];
    const CwNpc *other = holder ? &swarm->npcs[holder - 1] : npc;
    if (other != npc &&
        (step == 0 ||
         (other->settled && cw_vec2_distance(cw_xz(other->spot.at), middle_of(swarm, npc, sector)) <
                                other->type->radius + npc->type->radius)))
      return false;
  }
  return true;
}

/* The first to come always gets one, however narrow the place. */
static void claim_nearest(CwSwarm *swarm, CwNpc *npc) {
  CwNpc *rival = cw_rival_of(swarm, npc);
  bool is_free_to_choose = cw_npc_count_attackers(rival) == 0 || beyond_reach(swarm, npc) < 0;
  double least = INFINITY;
  CwStraightWalk walk;
  for (int sector = 0; sector < CW_SECTORS; sector++) {
    CwVec2 middle = middle_of(swarm, npc, sector);
    double distance = cw_vec2_distance(cw_xz(npc->spot.at), middle);
    if (distance < least && has_room(swarm, npc, sector) &&
        (is_free_to_choose || can_walk(npc, middle, &walk))) {
      least = distance;
      npc->sector = sector + 1;
    }
  }
  if (npc->sector)
    rival->attackers[npc->sector - 1] = (int)(npc - swarm->npcs) + 1;
}

static CwVec3 chest_of(const CwNpc *npc) {
  return cw_add(npc->spot.at, cw_vec3(0, 0.6 * npc->type->height, 0));
}

static bool is_spoken_for(const CwSwarm *swarm, const CwNpc *npc, CwVec2 place) {
  for (const CwNpc *other = swarm->npcs; other < swarm->npcs + swarm->count; other++)
    if (other != npc && other->state != CW_NPC_DEAD &&
        cw_vec2_distance(other->takes_cover ? other->shelter : cw_xz(other->spot.at), place) <
            npc->type->radius + other->type->radius + REACH_SLACK)
      return true;
  return false;
}

/* The nearest that it can walk straight to, and fire from. */
static void look_for_cover(const CwSwarm *swarm, CwNpc *npc) {
  const CwNpc *rival = cw_rival_of(swarm, npc);
  g_autoptr(GArray) points =
      cw_cover_against(swarm, npc->type, npc->spot.at, FARTHEST_COVER, rival->spot.at);
  double least = INFINITY;
  CW_EACH_RECORD (CwCoverPoint, point, points) {
    double distance = cw_distance(point->at, npc->spot.at),
           range = cw_distance(point->at, rival->spot.at);
    if (distance >= least || range > reach_of(swarm, npc) + SHOT_SLACK / 2 || range < CLAIM_RANGE)
      continue;
    CwSpot spot = cw_firing_place(swarm, npc->type, point, chest_of(rival));
    CwStraightWalk walk;
    if (spot.polygon != CW_NO_POLYGON && can_walk(npc, cw_xz(spot.at), &walk) &&
        !is_spoken_for(swarm, npc, cw_xz(spot.at))) {
      least = distance;
      npc->shelter = cw_xz(spot.at);
    }
  }
  npc->takes_cover = isfinite(least);
  npc->shun = cw_swarm_ticks(swarm, COVER_SECONDS);
}

static void review_shooter(const CwSwarm *swarm, CwNpc *npc) {
  bool was_taking_cover = npc->takes_cover;
  npc->takes_cover &=
      npc->shun > 0 && cw_vec2_distance(cw_xz(npc->spot.at), npc->shelter) > AT_PLACE;
  npc->has_line =
      beyond_reach(swarm, npc) < (npc->has_line || was_taking_cover ? SHOT_SLACK : 0) &&
      cw_can_fire_from(swarm, npc->type, npc->spot.at, chest_of(cw_rival_of(swarm, npc)));
  if (npc->has_line && npc->shun == 0 && !was_taking_cover)
    look_for_cover(swarm, npc);
}

void cw_duel_review(CwSwarm *swarm, CwNpc *npc) {
  npc->shun -= npc->shun > 0;
  if (!npc->rival || !cw_is_its_turn(swarm, npc, LOOK_SECONDS))
    return;
  double beyond = beyond_reach(swarm, npc);
  if (npc->type->weapon) {
    review_shooter(swarm, npc);
    return;
  }
  if (npc->state == CW_NPC_ATTACKING)
    return;
  if (npc->sector && npc->held > cw_swarm_ticks(swarm, STALL_SECONDS))
    npc->shun = cw_swarm_ticks(swarm, 2 * STALL_SECONDS);
  cw_duel_leave(swarm, npc);
  if (npc->direct && beyond < CLAIM_RANGE && (npc->shun == 0 || beyond < 0))
    claim_nearest(swarm, npc);
}

static bool is_alone(const CwSwarm *swarm, const CwNpc *npc) {
  return cw_npc_count_attackers(cw_rival_of(swarm, npc)) == 1;
}

/* One of several must leave room for the others, if it can. */
static bool is_in_position(const CwSwarm *swarm, const CwNpc *npc) {
  return is_alone(swarm, npc) || npc->held > cw_swarm_ticks(swarm, LOOK_SECONDS) ||
         cw_vec2_distance(cw_xz(npc->spot.at), middle_of(swarm, npc, npc->sector - 1)) <
             (npc->settled ? 2 * REACH_SLACK : REACH_SLACK / 2) ||
         (npc->settled && npc->swing > 0);
}

bool cw_duel_is_joined(const CwSwarm *swarm, const CwNpc *npc) {
  if (!npc->rival || cw_rival_of(swarm, npc)->leap)
    return false;
  return npc->type->weapon
             ? npc->has_line && !npc->takes_cover
             : npc->sector && beyond_reach(swarm, npc) < (npc->settled ? REACH_SLACK : 0) &&
                   is_in_position(swarm, npc);
}

/* A rival's own mesh may come nearer to a wall than this one's. */
static bool is_in_plain_sight(const CwSwarm *swarm, const CwNpc *npc) {
  const CwTerritory *territory = cw_territory_of(npc);
  CwVec3 foe = cw_npc_foe_at(swarm, npc);
  double distance = cw_distance_across(npc->spot.at, foe);
  CwStraightWalk walk;
  if (distance > FARTHEST_STRAIGHT_WALK)
    return false;
  can_walk(npc, cw_xz(foe), &walk);
  return (1 - walk.fraction) * distance <=
             MAX(0.01, npc->type->radius - cw_rival_of(swarm, npc)->type->radius + 0.2) &&
         fabs(cw_crowd_mesh_nearest_on(territory->mesh, walk.polygon, foe).at.y - foe.y) < 1 &&
         (distance < CLAIM_RANGE || walk.cost + cw_tolls_highest(territory->tolls, territory->mesh,
                                                                 npc->spot.at, cw_xz(foe)) <
                                        npc->route.cost / 0.7 + CLAIM_RANGE);
}

/* Behind the backs of those who are there already, one sector at a time. */
static CwVec2 way_to_sector(const CwSwarm *swarm, const CwNpc *npc) {
  const CwVec2 *bearings = swarm->bearings[CW_RING_MELEE];
  CwVec2 foe = cw_xz(cw_npc_foe_at(swarm, npc)), own = bearings[npc->sector - 1],
         outward = cw_vec2_unit(cw_vec2_between(foe, cw_xz(npc->spot.at)));
  if (cw_vec2_dot(outward, own) > IN_LINE || is_alone(swarm, npc))
    return middle_of(swarm, npc, npc->sector - 1);
  CwVec2 onward = cw_vec2_step(outward, (CwVec2){-outward.z, outward.x},
                               copysign(0.6, cw_vec2_cross(outward, own)));
  CwVec2 lane = cw_vec2_step(foe, cw_vec2_unit(onward),
                             reach_of(swarm, npc) + 2 * npc->type->radius + REACH_SLACK);
  CwStraightWalk walk;
  return can_walk(npc, lane, &walk) ? lane : middle_of(swarm, npc, npc->sector - 1);
}

CwSteeringGoal cw_duel_aim(const CwSwarm *swarm, CwNpc *npc) {
  CwVec2 at = cw_xz(npc->spot.at), foe = cw_xz(cw_npc_foe_at(swarm, npc));
  if (npc->reroute && !cw_duel_is_joined(swarm, npc)) {
    npc->route = cw_flow_route(npc->flow, npc->spot);
    npc->direct = npc->rival && is_in_plain_sight(swarm, npc);
  }
  npc->hopeless &= !npc->direct && !npc->has_line;
  if (npc->direct || npc->has_line)
    npc->route = (CwRoute){true, true, .corner = foe, .cost = cw_vec2_distance(at, foe)};
  npc->remaining = cw_vec2_distance(at, npc->route.corner) + npc->route.beyond;
  if (npc->takes_cover)
    return (CwSteeringGoal){npc->shelter, true};
  if (!npc->sector || !npc->direct)
    return (CwSteeringGoal){npc->route.corner, npc->route.link != NULL};
  return (CwSteeringGoal){is_alone(swarm, npc) && npc->held > cw_swarm_ticks(swarm, LOOK_SECONDS)
                              ? foe
                              : way_to_sector(swarm, npc)};
}

bool cw_duel_has_arrived(const CwSwarm *swarm, const CwNpc *npc) {
  if (!npc->route.found || cw_duel_is_joined(swarm, npc))
    return true;
  if (!npc->rival)
    return npc->remaining < WAITING_RANGE;
  return !npc->type->weapon && !npc->sector && npc->direct &&
         cw_npc_count_attackers(cw_rival_of(swarm, npc)) > 0 &&
         beyond_reach(swarm, npc) < WAITING_RANGE + (npc->settled ? REACH_SLACK : 0);
}

CwVec2 cw_duel_shuffle(const CwSwarm *swarm, const CwNpc *npc) {
  if (!npc->rival || !npc->direct || npc->type->weapon ||
      cw_npc_count_attackers(cw_rival_of(swarm, npc)) < 2)
    return (CwVec2){0};
  CwVec2 at = cw_xz(npc->spot.at), way = {0};
  if (npc->sector)
    way = cw_vec2_between(at, middle_of(swarm, npc, npc->sector - 1));
  else if (beyond_reach(swarm, npc) < WAITING_RANGE - 2 * REACH_SLACK)
    way = cw_vec2_between(cw_xz(cw_npc_foe_at(swarm, npc)), at);
  return cw_vec2_length(way) > AT_PLACE
             ? cw_vec2_limit(cw_vec2_scale(way, 4), SHUFFLING * npc->type->speed)
             : (CwVec2){0};
}
