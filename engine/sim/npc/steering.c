/* One NPC's step among its neighbours. Three rules, each stronger than the one before:
 *
 * - It turns to pass whatever stands in its way or comes toward it.
 * - It keeps a margin from those of lower rank, and backs off if they come into it. Ranks are in
 * one order, so someone can always move, and no gate jams.
 * - It closes at most half the gap to anyone. So no two overlap, and none is ever pushed.
 *
 * Each also takes from those before it the last tick in which their queue moved, and in which their
 * crowd reached the foe. A ring of NPCs who wait for each other can't keep either fresh. */
#include "sim/npc/swarm_state.h"

/* In metres. */
#define MARGIN 0.1
#define AT_SLOT 0.03
#define SLOT_TOLERANCE 0.22
#define SEAT_TOLERANCE 0.6
#define JOIN_GAP 0.3
#define LEAVE_GAP 0.7
#define PROGRESS 0.5
#define SQUEEZE 0.01 /* without which two who touch both walls could not part */
#define ESCORT_DISTANCE 2.0
#define STRETCH 1.0
#define PLUGGED_STRETCH 3.0
#define LOOK_ASIDE 0.8
#define WALL_PROBE 0.3

#define ACCELERATION 16.0 /* metres a second, each second */
#define BRAKING 4.5       /* metres a second, for each that is left */
#define YIELDING 7.0      /* the same, for each of the margin */
#define CREEP 0.02        /* slower than this is at rest */
#define BACKING_SECONDS 0.3
#define ROLLING_SECONDS 8.0
#define RESIGN_SECONDS 1.5

typedef struct {
  const CwPeer *peer;
  CwVec2 toward;
  double distance, gap;
  double allowance; /* by how much a step may close on it */
  bool outranks;
} Neighbour;

typedef struct {
  Neighbour items[CW_NEIGHBOURS];
  int count;
} Neighbours;

/* Of those who go to the same point, one who has arrived makes room, and else the nearer leads. */
static inline bool outranks(const CwPeer *a, const CwPeer *b) {
  if (cw_peers_gather(a, b) && a->standing != b->standing)
    return b->standing;
  float one = cw_peers_gather(a, b) ? a->remaining : a->rank,
        other = cw_peers_gather(a, b) ? b->remaining : b->rank;
  return one < other || (one == other && a < b);
}

static void look_round(const CwSwarm *swarm, const CwNpc *npc, Neighbours *near) {
  const CwPeer *self = cw_peer_of(swarm, npc);
  double squeeze = npc->backing > 0 ? SQUEEZE : 0;
  near->count = 0;
  for (int i = 0; i < npc->near_count; i++) {
    const CwPeer *peer = &swarm->peers[npc->near[i]];
    if (peer->kind == CW_PEER_ABSENT)
      continue;
    CwVec2 offset = cw_vec2_between(self->at, peer->at);
    double distance = cw_vec2_length(offset);
    double gap = distance - self->radius - peer->radius;
    near->items[near->count++] = (Neighbour){peer,
                                             distance > 0 ? cw_vec2_scale(offset, 1 / distance)
                                                          : (CwVec2){peer < self ? 1 : -1, 0},
                                             distance,
                                             gap,
                                             MAX(gap + squeeze, 0) / 2,
                                             outranks(peer, self)};
  }
}

static bool can_push(const CwSwarm *swarm, const CwNpc *npc, const CwPeer *peer) {
  return peer->kind == CW_PEER_PUSHABLE && !peer->stuck &&
         cw_pushable_of(swarm, (guint)(peer - swarm->peers))->mass < npc->type->strength;
}

static bool is_newer(uint32_t tick, uint32_t than) {
  return (int32_t)(tick - than) > 0;
}

/* Notes what is in front of it. True if that is the crowd round its foe. */
static bool look_ahead(const CwSwarm *swarm, CwNpc *npc, const Neighbours *near, CwVec2 heading) {
  const CwPeer *self = cw_peer_of(swarm, npc);
  bool crowd = false,
       is_halted = npc->futile > cw_swarm_ticks(swarm, 2 * RESIGN_SECONDS) || npc->resigned;
  npc->queued = false;
  for (const Neighbour *other = near->items; other < near->items + near->count; other++) {
    const CwPeer *peer = other->peer;
    if (other->gap > LEAVE_GAP || peer->kind != CW_PEER_NPC)
      continue;
    bool is_ahead =
        other->outranks && cw_vec2_dot(other->toward, heading) >= (npc->settled ? 0.1 : 0.3);
    npc->queued |= is_ahead && !peer->stuck;
    if (peer->cause != self->cause)
      continue;
    if (other->outranks && !peer->standing && !cw_npc_is_plugged(npc) &&
        is_newer(peer->progressed, npc->progressed))
      npc->progressed = peer->progressed;
    if (peer->in_crowd && is_newer(peer->contact, npc->contact))
      npc->contact = peer->contact;
    crowd |= peer->in_crowd && (is_halted || (is_ahead && (npc->settled || other->gap < JOIN_GAP)));
  }
  return crowd;
}

/* What it has come up against: if it can, something that is not just queuing with it. */
static uint32_t find_blocker(const CwSwarm *swarm, const CwNpc *npc, const Neighbours *near,
                             CwVec2 heading) {
  uint32_t blocker = 0;
  double most = 0;
  for (const Neighbour *other = near->items; other < near->items + near->count; other++) {
    double ahead = cw_vec2_dot(other->toward, heading);
    double weight = ahead + (other->peer->kind != CW_PEER_NPC ||
                                     other->peer->cause != cw_peer_of(swarm, npc)->cause
                                 ? 0.5
                                 : 0);
    if (other->gap < JOIN_GAP && ahead > 0 && weight > most) {
      most = weight;
      blocker = (uint32_t)(other->peer - swarm->peers) + 1;
    }
  }
  return blocker;
}

/* Whether one who goes to the same point stands next to it, and nearer to that. */
static bool is_behind_a_fellow(const CwSwarm *swarm, const CwNpc *npc) {
  const CwPeer *self = cw_peer_of(swarm, npc);
  for (int i = 0; i < npc->near_count; i++) {
    const CwPeer *peer = &swarm->peers[npc->near[i]];
    if (peer->kind == CW_PEER_NPC && peer->standing && cw_peers_gather(peer, self) &&
        peer->remaining < self->remaining &&

        cw_vec2_distance(peer->at, self->at) - peer->radius - self->radius <
            (npc->settled ? LEAVE_GAP : JOIN_GAP))
      return true;
  }
  return false;
}

/* Those who hold a place or escort a player gather round it, as near as there is room. */
static bool is_at_station(const CwSwarm *swarm, const CwNpc *npc) {
  const CwSpawner *spawner = cw_spawner_of(swarm, npc);
  if (spawner->order == CW_ORDER_ATTACK)
    return false;
  double near = (spawner->order == CW_ORDER_ESCORT ? ESCORT_DISTANCE : 0.5) +
                1.2 * npc->type->radius * sqrt(spawner->alive);
  bool is_crowded_out = npc->queued || npc->blocker;
  double remaining = npc->remaining - (npc->settled ? SEAT_TOLERANCE : 0);
  /* A game's agents each try for the very point, and mustn't give up before a door. */
  bool may_stop = !cw_swarm_is_crowd(swarm) || npc->settled || remaining < SLOT_TOLERANCE ||
                  is_behind_a_fellow(swarm, npc);
  double farthest = (cw_swarm_is_crowd(swarm) ? 1.5 : 3) * near;
  return may_stop && (remaining < near ||
                      (is_crowded_out && npc->remaining < farthest &&
                       (npc->resigned || npc->futile > cw_swarm_ticks(swarm, RESIGN_SECONDS))));
}

static bool has_arrived(const CwSwarm *swarm, const CwNpc *npc, CwSteeringGoal aim,
                        double distance) {
  if (npc->duels)
    return cw_duel_has_arrived(swarm, npc);
  if (npc->improvises || (npc->post && cw_npc_is_plugged(npc)))
    return true;
  if (npc->ring != CW_NO_RING) {
    double tolerance = npc->ring == CW_RING_MELEE ? SLOT_TOLERANCE : SEAT_TOLERANCE;
    bool near_enough = npc->settled || cw_vec2_length(npc->target->velocity) > 0.1 ||
                       npc->still > cw_swarm_ticks(swarm, 0.7);
    return aim.last && distance < (near_enough ? tolerance : AT_SLOT);
  }
  if (!npc->flow)
    return distance < (npc->settled ? SLOT_TOLERANCE : AT_SLOT) || npc->type->speed == 0;
  if (!npc->route.found)
    return true;
  if (!npc->hunting)
    return is_at_station(swarm, npc);
  double stop = npc->hopeless       ? 0.1
                : npc->type->weapon ? cw_formation_of(npc)->radii[CW_RING_RANGED] / 2
                                    : swarm->crowd_edge + npc->type->radius + 2 * MARGIN;
  return npc->remaining < stop + (npc->settled ? SEAT_TOLERANCE : 0) &&
         (npc->hopeless || npc->post ||
          (!cw_is_unattended(swarm, npc) && !npc->route.leaps && !cw_npc_is_plugged(npc)));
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
      if (!other->outranks || can_push(swarm, npc, other->peer) ||
          (cw_npc_is_at_leash(npc) &&
           cw_vec2_dot(other->toward, cw_vec2_between(cw_xz(npc->spot.at), cw_xz(npc->home))) > 0))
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

/* The fraction of a step that keeps it clear of everyone. */
static double safe_fraction(const Neighbours *near, CwVec2 step) {
  double fraction = 1;
  for (const Neighbour *other = near->items; other < near->items + near->count; other++) {
    double closing = cw_vec2_dot(step, other->toward);
    if (closing * fraction > other->allowance + 1e-6)
      fraction = other->allowance / closing;
  }
  return fraction;
}

static void take_step(const CwSwarm *swarm, CwNpc *npc, const Neighbours *near, CwVec2 velocity) {
  const CwTerritory *territory = cw_territory_of(npc);
  double seconds = swarm->sim->arena->tick_seconds;
  CwVec2 step = cw_vec2_scale(velocity, seconds), from = cw_xz(npc->spot.at);
  for (const Neighbour *other = near->items; other < near->items + near->count; other++)
    restrain(&step, other->toward, other->allowance);
  CwSpot start = npc->spot;
  cw_crowd_mesh_move(territory->mesh, territory->shut, &npc->spot, step);
  /* A wall, or a second neighbour, may have turned the step back toward the first. */
  step = cw_vec2_between(from, cw_xz(npc->spot.at));
  double fraction = safe_fraction(near, step);
  if (fraction < 1)
    npc->spot =
        cw_crowd_mesh_slide(territory->mesh, territory->shut, start, cw_vec2_scale(step, fraction));
  npc->velocity = cw_vec2_scale(cw_vec2_between(from, cw_xz(npc->spot.at)), swarm->tick_rate);
}

static void note_progress(const CwSwarm *swarm, CwNpc *npc, CwVec2 heading, bool was_settled) {
  /* Its way grows much longer only when its foe has moved, or it has chosen another. */
  bool gains = npc->remaining < npc->least - PROGRESS / 3,
       is_new = npc->settled || npc->remaining > npc->least + 4 * PROGRESS;
  npc->least = gains || is_new ? npc->remaining : npc->least;
  npc->futile = gains || is_new ? 0 : npc->futile + 1;
  /* Making up ground that it has lost is no progress, and nor is milling about. */
  npc->advance =
      MAX(npc->advance + cw_vec2_dot(npc->velocity, heading) * swarm->sim->arena->tick_seconds,
          -STRETCH);
  double stretch = cw_npc_is_plugged(npc) ? PLUGGED_STRETCH : STRETCH;
  if (npc->advance > stretch / 2 && cw_distance_across(npc->spot.at, npc->milestone) > stretch) {
    npc->progressed = swarm->sim->tick;
    npc->milestone = npc->spot.at;
    npc->advance = 0;
  }
  double wanted = cw_vec2_dot(npc->wish, npc->wish);
  npc->held = wanted > 0 && cw_vec2_dot(npc->velocity, npc->wish) < 0.15 * wanted
                  ? npc->held + 1
                  : MAX(0, npc->held - 4);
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
  npc->rolling += !npc->settled;
  npc->resigned = !npc->settled && (npc->futile > cw_swarm_ticks(swarm, RESIGN_SECONDS) ||
                                    npc->rolling > cw_swarm_ticks(swarm, ROLLING_SECONDS));
  return npc->resigned || ((npc->settled || cw_vec2_length(npc->velocity) < npc->type->speed / 3) &&
                           !pass_round(swarm, npc, near, distance, &heading));
}

/* Two who wedge each other in a gap can't give way sideways, so the one of lower rank backs out. */
static bool backs_out(const CwSwarm *swarm, CwNpc *npc, const Neighbours *near) {
  const CwPeer *self = cw_peer_of(swarm, npc);
  npc->backing -= npc->backing > 0;
  for (const Neighbour *other = near->items; other < near->items + near->count; other++)
    if (other->outranks && other->peer->blocker == (uint32_t)(self - swarm->peers) + 1 &&
        !self->is_bystander && !npc->settled && !cw_npc_is_plugged(npc))
      npc->backing = cw_swarm_ticks(swarm, BACKING_SECONDS);
  return npc->backing > 0;
}

void cw_npc_move(const CwSwarm *swarm, CwNpc *npc, const void *unused) {
  if (!cw_npc_walks(npc))
    return;
  Neighbours near;
  look_round(swarm, npc, &near);
  CwSteeringGoal aim = cw_npc_aim(swarm, npc);
  if (near.count > 0)
    cw_npc_consider_refuge(swarm, npc);
  bool aside =
      (npc->refuge.ticks > 0 || npc->refuge.tries > 0) && cw_npc_seek_refuge(swarm, npc, &aim);
  npc->aim = aim.at;
  CwVec2 way = cw_vec2_between(cw_xz(npc->spot.at), aim.at);
  double distance = cw_vec2_length(way),
         top = npc->type->speed *
               (npc->hunting || aside || cw_spawner_of(swarm, npc)->order != CW_ORDER_ATTACK ? 1
                                                                                             : 0.5);
  CwVec2 heading = distance > 0 ? cw_vec2_scale(way, 1 / distance) : way;
  double clear = aim.last ? distance : distance + 1;
  bool was_settled = npc->settled, at_crowd = look_ahead(swarm, npc, &near, heading) &&
                                              npc->hunting && npc->ring == CW_NO_RING &&
                                              !npc->sector;
  bool arrived = aside ? npc->refuge.leg == 2 : has_arrived(swarm, npc, aim, distance);
  if (arrived && !aside && npc->hunting && !npc->hopeless && npc->route.found &&
      !cw_npc_is_plugged(npc) && (npc->ring == CW_RING_MELEE || !cw_is_unattended(swarm, npc)))
    npc->contact = swarm->sim->tick;
  npc->settled =
      arrived || (!aside && (npc->waits_for_landing ||
                             (at_crowd && stays_in_crowd(swarm, npc, &near, clear, heading))));
  npc->resigned =
      npc->settled && (npc->resigned || (!npc->hunting && npc->futile > 0 && npc->queued));
  npc->rolling = npc->ring == CW_NO_RING && cw_is_recent(swarm, npc->contact, CW_CONTACT_SECONDS) &&
                         cw_vec2_length(npc->target->velocity) < 0.1
                     ? npc->rolling
                     : 0;
  CwVec2 onward = heading;
  bool backs = !aside && backs_out(swarm, npc, &near);
  heading = backs ? cw_vec2_scale(heading, -1) : heading;
  npc->blocker = !npc->settled && (npc->held > cw_swarm_ticks(swarm, 0.25) ||
                                   npc->futile > cw_swarm_ticks(swarm, RESIGN_SECONDS))
                     ? find_blocker(swarm, npc, &near, heading)
                     : 0;
  bool escorts = !aside && !npc->improvises && npc->ring != CW_NO_RING && aim.last &&
                 cw_vec2_length(npc->target->velocity) > 0.1;

  npc->wish = npc->duels && !aside ? cw_duel_shuffle(swarm, npc) : (CwVec2){0};
  if (backs) {
    npc->wish = cw_vec2_scale(heading, top / 2);
  } else if (!npc->settled || escorts) {
    /* One who is stuck at a plug stops looking for a way past it. */
    if (aside || npc->state != CW_NPC_STUCK || !cw_npc_is_plugged(npc))
      pass_round(swarm, npc, &near, clear, &heading);
    else if (npc->queued || npc->blocker)
      top /= 4;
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
  note_progress(swarm, npc, onward, was_settled);
}
