/* One NPC's step among its neighbours. Three rules, each stronger than the one before:
 *
 * - It turns to pass whatever stands in its way or comes toward it.
 * - It keeps a margin from those of lower rank, and backs off if they come into it. Ranks are in
 * one order, so someone can always move, and no gate jams.
 * - It closes at most half the gap to anyone. So no two overlap, and none is ever pushed. */
#include "sim/npc/swarm_state.h"

/* In metres. */
#define MARGIN 0.1
#define AT_SLOT 0.03
#define SLOT_TOLERANCE 0.22
#define SEAT_TOLERANCE 0.6
#define JOIN_GAP 0.3
#define LEAVE_GAP 0.7
#define PROGRESS 0.5
#define LOOK_ASIDE 0.8
#define WALL_PROBE 0.3

#define ACCELERATION 16.0 /* metres a second, each second */
#define BRAKING 4.5       /* metres a second, for each that is left */
#define YIELDING 7.0      /* the same, for each of the margin */
#define CREEP 0.02        /* slower than this is at rest */
#define RESIGN_SECONDS 1.5

typedef struct {
  const CwPeer *peer;
  CwVec2 toward;
  double distance, gap;
  bool outranks;
} Neighbour;

typedef struct {
  Neighbour items[CW_NEIGHBOURS];
  int count;
} Neighbours;

static void look_round(const CwSwarm *swarm, const CwNpc *npc, Neighbours *near) {
  const CwPeer *self = cw_peer_of(swarm, npc);
  near->count = 0;
  for (int i = 0; i < npc->near_count; i++) {
    const CwPeer *peer = &swarm->peers[npc->near[i]];
    if (peer->kind == CW_PEER_ABSENT)
      continue;
    CwVec2 offset = cw_vec2_between(self->at, peer->at);
    double distance = cw_vec2_length(offset);
    near->items[near->count++] = (Neighbour){
        peer,
        distance > 0 ? cw_vec2_scale(offset, 1 / distance) : (CwVec2){peer < self ? 1 : -1, 0},
        distance, distance - self->radius - peer->radius,
        peer->rank < self->rank || (peer->rank == self->rank && peer < self)};
  }
}

static bool can_push(const CwSwarm *swarm, const CwNpc *npc, const CwPeer *peer) {
  return peer->kind == CW_PEER_PUSHABLE && !peer->stuck &&
         cw_pushable_of(swarm, (guint)(peer - swarm->peers))->mass < npc->type->strength;
}

/* Notes what is in front of it. True if that is the crowd round the player, or the like. */
static bool look_ahead(const CwSwarm *swarm, CwNpc *npc, const Neighbours *near, CwVec2 heading) {
  bool crowd = false;
  npc->queued = npc->at_prop = false;
  for (const Neighbour *other = near->items; other < near->items + near->count; other++) {
    if (other->gap > LEAVE_GAP || !other->outranks ||
        cw_vec2_dot(other->toward, heading) < (npc->settled ? 0.1 : 0.3))
      continue;
    bool is_npc = other->peer->kind == CW_PEER_NPC;
    npc->queued |= is_npc && !other->peer->stuck;
    npc->at_prop |= !is_npc && !other->peer->is_player;
    crowd |= other->peer->in_crowd && (npc->settled || other->gap < JOIN_GAP);
  }
  return crowd;
}

static bool has_arrived(const CwSwarm *swarm, const CwNpc *npc, CwSteeringGoal aim,
                        double distance) {
  if (npc->ring != CW_NO_RING) {
    double tolerance = npc->ring == CW_RING_MELEE ? SLOT_TOLERANCE : SEAT_TOLERANCE;
    bool near_enough = npc->settled || cw_vec2_length(npc->target->velocity) > 0.1 ||
                       npc->still > cw_swarm_ticks(swarm, 0.7);
    return aim.last && distance < (near_enough ? tolerance : AT_SLOT);
  }
  if (!npc->flow || !npc->route.found)
    return true;
  double stop = npc->hopeless       ? 0.1
                : npc->type->weapon ? cw_formation_of(npc)->radii[CW_RING_RANGED] / 2
                                    : swarm->crowd_edge + npc->type->radius + 2 * MARGIN;
  return npc->hunting && npc->remaining < stop + (npc->settled ? SEAT_TOLERANCE : 0);
}

static bool must_be_passed(const CwSwarm *swarm, const CwNpc *npc, const CwPeer *peer,
                           CwVec2 heading) {
  if (peer->kind != CW_PEER_NPC)
    return !can_push(swarm, npc, peer);
  return peer->standing || cw_vec2_dot(peer->wish, heading) < -0.5;
}

/* The first who would stop it within a distance, or NULL. */
static const Neighbour *first_in_way(const CwSwarm *swarm, const CwNpc *npc, const Neighbours *near,
                                     CwVec2 heading, CwVec2 way, double distance) {
  for (const Neighbour *other = near->items; other < near->items + near->count; other++) {
    double ahead = cw_vec2_dot(other->toward, way) * other->distance,
           aside = fabs(cw_vec2_cross(other->toward, way)) * other->distance;
    if (ahead > 0 && ahead < distance &&
        aside < other->distance - MAX(0, other->gap - MARGIN) - 1e-6 &&
        must_be_passed(swarm, npc, other->peer, heading))
      return other;
  }
  return NULL;
}

/* Turns to the tangent of each in the way, to one side. False if that leads back or into a wall. */
static bool turn_aside(const CwSwarm *swarm, const CwNpc *npc, const Neighbours *near,
                       const Neighbour *other, int side, double distance, CwVec2 *heading) {
  CwVec2 way = *heading;
  for (int turns = 0; other; turns++) {
    double sine = MIN(1, 1 - (other->gap - MARGIN) / MAX(other->distance, MARGIN));
    way = cw_vec2_step(cw_vec2_scale(other->toward, sqrt(1 - sine * sine)),
                       (CwVec2){-other->toward.z, other->toward.x}, side * sine);
    if (turns == CW_NEIGHBOURS || cw_vec2_dot(way, *heading) < (npc->settled ? 0 : -0.1))
      return false;
    other = first_in_way(swarm, npc, near, *heading, way,
                         MIN(distance, LOOK_ASIDE + npc->type->radius));
  }
  const CwTerritory *territory = cw_territory_of(npc);
  CwVec2 probe = cw_vec2_step(cw_xz(npc->spot.at), way, MIN(distance, WALL_PROBE));
  if (cw_crowd_mesh_cast(territory->mesh, territory->shut, npc->spot, probe).fraction < 1)
    return false;
  *heading = way;
  return true;
}

/* Keeps to the side that it first chose for as long as that leads on. False if neither does. */
static bool pass_round(const CwSwarm *swarm, CwNpc *npc, const Neighbours *near, double distance,
                       CwVec2 *heading) {
  const Neighbour *other = first_in_way(swarm, npc, near, *heading, *heading, distance);
  /* Head on, all keep to the same side. */
  if (!other)
    npc->side = 0;
  else if (!npc->side)
    npc->side =
        cw_vec2_cross(other->toward, *heading) > (other->peer->standing ? 0 : -0.2) ? 1 : -1;
  for (int tries = 0; other && tries < 2; tries++, npc->side = -npc->side)
    if (turn_aside(swarm, npc, near, other, npc->side, distance, heading))
      return true;
  return !other;
}

/* Takes away what goes beyond `most` in a direction. */
static inline bool restrain(CwVec2 *velocity, CwVec2 direction, double most) {
  double excess = cw_vec2_dot(*velocity, direction) - most;
  if (excess <= 1e-9)
    return false;
  *velocity = cw_vec2_step(*velocity, direction, -excess);
  return true;
}

static CwVec2 give_way(const CwSwarm *swarm, const CwNpc *npc, const Neighbours *near,
                       CwVec2 velocity) {
  bool restrained = true;
  for (int pass = 0; pass < 2 && restrained; pass++) {
    restrained = false;
    for (int i = near->count - 1; i >= 0; i--) {
      const Neighbour *other = &near->items[i];
      if (!other->outranks || can_push(swarm, npc, other->peer))
        continue;
      double leaving = cw_vec2_dot(other->peer->velocity, other->toward);
      /* Two who are both where they want to be need only not touch. */
      double margin = npc->settled && other->peer->standing ? MARGIN / 5 : MARGIN;
      restrained |=
          restrain(&velocity, other->toward,
                   (leaving > 0 ? leaving : leaving / 2) + (other->gap - margin) * YIELDING);
    }
  }
  return velocity;
}

static inline double allowance(const Neighbour *other) {
  return MAX(other->gap, 0) / 2;
}

/* The fraction of a step that keeps it clear of everyone. */
static double safe_fraction(const Neighbours *near, CwVec2 step) {
  double fraction = 1;
  for (const Neighbour *other = near->items; other < near->items + near->count; other++) {
    double closing = cw_vec2_dot(step, other->toward);
    if (closing * fraction > allowance(other) + 1e-6)
      fraction = allowance(other) / closing;
  }
  return fraction;
}

static void take_step(const CwSwarm *swarm, CwNpc *npc, const Neighbours *near, CwVec2 velocity) {
  const CwTerritory *territory = cw_territory_of(npc);
  double seconds = swarm->sim->arena->tick_seconds;
  CwVec2 step = cw_vec2_scale(velocity, seconds), from = cw_xz(npc->spot.at);
  for (const Neighbour *other = near->items; other < near->items + near->count; other++)
    restrain(&step, other->toward, allowance(other));
  CwSpot spot = cw_crowd_mesh_slide(territory->mesh, territory->shut, npc->spot, step);
  /* A wall, or a second neighbour, may have turned the step back toward the first. */
  step = cw_vec2_between(from, cw_xz(spot.at));
  double fraction = safe_fraction(near, step);
  if (fraction < 1)
    spot = cw_crowd_mesh_slide(territory->mesh, territory->shut, npc->spot,
                               cw_vec2_scale(step, fraction));
  npc->spot = spot;
  npc->velocity = cw_vec2_scale(cw_vec2_between(from, cw_xz(spot.at)), 1 / seconds);
}

static void note_progress(CwNpc *npc, bool was_settled) {
  /* Its way grows much longer only when the player has moved. */
  bool gains = npc->settled || npc->remaining < npc->least - PROGRESS / 3 ||
               npc->remaining > npc->least + 4 * PROGRESS;
  npc->least = gains ? npc->remaining : npc->least;
  npc->futile = gains ? 0 : npc->futile + 1;
  CwVec2 moved = cw_vec2_between(npc->anchor, cw_xz(npc->spot.at));
  if (cw_vec2_dot(moved, moved) > PROGRESS * PROGRESS || npc->settled != was_settled) {
    npc->anchor = cw_xz(npc->spot.at);
    npc->still = 0;
  } else {
    npc->still++;
  }
}

/* One with no slot rolls round the crowd until it is in a nook, and now and then looks again. */
static bool stays_in_crowd(const CwSwarm *swarm, CwNpc *npc, const Neighbours *near,
                           double distance, CwVec2 heading) {
  if (npc->settled && (npc->resigned || !npc->reroute))
    return true;
  npc->resigned = !npc->settled && npc->futile > cw_swarm_ticks(swarm, RESIGN_SECONDS);
  return npc->resigned || ((npc->settled || cw_vec2_length(npc->velocity) < npc->type->speed / 3) &&
                           !pass_round(swarm, npc, near, distance, &heading));
}

void cw_npc_move(const CwSwarm *swarm, CwNpc *npc, const void *unused) {
  if (!cw_npc_walks(npc))
    return;
  Neighbours near;
  look_round(swarm, npc, &near);
  CwSteeringGoal aim = cw_npc_aim(swarm, npc);
  npc->aim = aim.at;
  CwVec2 way = cw_vec2_between(cw_xz(npc->spot.at), aim.at);
  double distance = cw_vec2_length(way), top = npc->type->speed * (npc->hunting ? 1 : 0.5);
  CwVec2 heading = distance > 0 ? cw_vec2_scale(way, 1 / distance) : way;
  double clear = aim.last ? distance : distance + 1;
  bool was_settled = npc->settled,
       at_crowd = look_ahead(swarm, npc, &near, heading) && npc->hunting && npc->ring == CW_NO_RING;
  npc->settled = has_arrived(swarm, npc, aim, distance) ||
                 (at_crowd && stays_in_crowd(swarm, npc, &near, clear, heading));
  bool escorts = npc->ring != CW_NO_RING && aim.last && cw_vec2_length(npc->target->velocity) > 0.1;

  npc->wish = (CwVec2){0};
  if (!npc->settled || escorts) {
    pass_round(swarm, npc, &near, clear, &heading);
    npc->wish = cw_vec2_scale(heading, aim.last ? MIN(top, distance * BRAKING + 0.05) : top);
  }
  if (escorts && npc->ring == CW_RING_MELEE && distance < 1)
    npc->wish = cw_vec2_limit(cw_vec2_step(npc->wish, npc->target->velocity, 1), top);
  CwVec2 change = cw_vec2_limit(cw_vec2_between(npc->velocity, npc->wish),
                                ACCELERATION * swarm->sim->arena->tick_seconds);
  CwVec2 velocity = cw_vec2_limit(
      give_way(swarm, npc, &near, cw_vec2_step(npc->velocity, change, 1)), npc->type->speed);
  if (cw_vec2_dot(velocity, velocity) > CREEP * CREEP)
    take_step(swarm, npc, &near, velocity);
  else
    npc->velocity = (CwVec2){0};
  note_progress(npc, was_settled);
}
