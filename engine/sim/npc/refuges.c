/* One who holds another up, and is going nowhere itself, steps out of the other's way. It goes
 * along that way until there is room beside it. One who has a place to keep doesn't go far from
 * that. */
#include "sim/npc/swarm_state.h"

/* In metres. */
#define LEASH 3.0
#define FARTHEST_REFUGE 9.0
#define SEARCH_STEP 0.75
#define ROOM_TO_PASS 0.25
#define AT_REFUGE 0.2
#define FOE_HAS_MOVED 4.0

#define MOST_TRIES 4
#define LOOK_SECONDS 0.2
#define WALK_SECONDS 3.0
#define STAY_SECONDS 2.0

static bool keeps_a_place(const CwNpc *npc) {
  return !npc->hunting && !npc->flow;
}

bool cw_npc_is_at_leash(const CwNpc *npc) {
  return keeps_a_place(npc) && cw_distance_across(npc->spot.at, npc->home) > LEASH;
}

/* One who is stuck is in the way only of those who might do better. */
static bool must_yield(const CwPeer *self, const CwPeer *other) {
  if (other->is_bystander || self->in_crowd || cw_peers_gather(self, other))
    return false;
  if (self->stuck && !self->is_bystander)
    return other->cause != self->cause || other->radius < self->radius;
  return self->is_bystander || (other->rank < self->rank && other->cause != self->cause);
}

static const CwPeer *find_presser(const CwSwarm *swarm, const CwNpc *npc) {
  const CwPeer *self = cw_peer_of(swarm, npc);
  for (int i = 0; i < npc->near_count; i++) {
    const CwPeer *other = &swarm->peers[npc->near[i]];
    if (other->kind == CW_PEER_NPC && other->blocker == (uint32_t)(self - swarm->peers) + 1 &&
        must_yield(self, other))
      return other;
  }
  return NULL;
}

static bool is_taken(const CwSwarm *swarm, const CwNpc *npc, CwVec2 at) {
  for (int i = 0; i < npc->near_count; i++) {
    const CwPeer *other = &swarm->peers[npc->near[i]];
    if (other->kind != CW_PEER_ABSENT && other->standing &&
        cw_vec2_distance(other->at, at) < other->radius + npc->type->radius)
      return true;
  }
  return false;
}

static bool try_refuge(const CwSwarm *swarm, CwNpc *npc, const CwPeer *presser, double along) {
  const CwTerritory *territory = cw_territory_of(npc);
  CwVec2 way = cw_vec2_unit(presser->wish), across = {-way.z, way.x};
  CwSpot turn =
      cw_crowd_mesh_slide(territory->mesh, territory->shut, npc->spot, cw_vec2_scale(way, along));
  double needed = presser->radius + npc->type->radius + ROOM_TO_PASS,
         offset = cw_vec2_dot(cw_vec2_between(presser->at, cw_xz(turn.at)), across);
  for (int tries = 0, side = offset < 0 ? -1 : 1; tries < 2; tries++, side = -side) {
    CwVec2 step = cw_vec2_scale(across, side * MAX(needed - side * offset, needed / 2));
    CwSpot end = cw_crowd_mesh_slide(territory->mesh, territory->shut, turn, step);
    if (cw_vec2_dot(cw_vec2_between(cw_xz(turn.at), cw_xz(end.at)), step) <
            0.8 * cw_vec2_dot(step, step) ||
        is_taken(swarm, npc, cw_xz(end.at)) ||
        (keeps_a_place(npc) && cw_distance_across(end.at, npc->home) > LEASH + needed))
      continue;
    npc->refuge = (CwRefuge){{cw_xz(turn.at), cw_xz(end.at)},
                             0,
                             cw_swarm_ticks(swarm, WALK_SECONDS + fabs(along)),
                             npc->target->at,
                             npc->refuge.tries + 1};
    return true;
  }
  return false;
}

void cw_npc_consider_refuge(const CwSwarm *swarm, CwNpc *npc) {
  bool is_on_its_way = npc->refuge.ticks > 0 && npc->refuge.leg < 2;
  const CwPeer *presser = is_on_its_way || npc->type->speed == 0 ||
                                  npc->refuge.tries >= MOST_TRIES ||
                                  !cw_is_its_turn(swarm, npc, LOOK_SECONDS)
                              ? NULL
                              : find_presser(swarm, npc);
  for (int i = 0; presser && i * SEARCH_STEP <= FARTHEST_REFUGE; i++)
    if (try_refuge(swarm, npc, presser, i * SEARCH_STEP) ||
        (i > 0 && try_refuge(swarm, npc, presser, -i * SEARCH_STEP)))
      return;
}

static bool has_traffic(const CwSwarm *swarm, const CwNpc *npc) {
  for (int i = 0; i < npc->near_count; i++) {
    const CwPeer *other = &swarm->peers[npc->near[i]];
    if (other->kind == CW_PEER_NPC && !other->standing && !other->is_bystander && !other->stuck &&
        other->cause != cw_peer_of(swarm, npc)->cause)
      return true;
  }
  return false;
}

bool cw_npc_seek_refuge(const CwSwarm *swarm, CwNpc *npc, CwSteeringGoal *aim) {
  CwRefuge *refuge = &npc->refuge;
  CwVec2 at = cw_xz(npc->spot.at);
  /* One who has failed stays where it is, so that others find it a plug. */
  if (npc->settled && npc->still > cw_swarm_ticks(swarm, 1))
    refuge->tries = 0;
  if (refuge->ticks == 0)
    return false;
  if (refuge->leg < 2 && cw_vec2_distance(at, refuge->ways[refuge->leg]) < AT_REFUGE &&
      ++refuge->leg == 2)
    refuge->ticks = cw_swarm_ticks(swarm, STAY_SECONDS);
  /* One who can't reach its foe would only walk back into the way. */
  bool stays = refuge->leg == 2 &&
               (npc->hopeless ? cw_distance(refuge->foe_at, npc->target->at) < FOE_HAS_MOVED
                              : cw_peer_of(swarm, npc)->is_bystander && has_traffic(swarm, npc));
  refuge->ticks -= !stays;
  *aim = (CwSteeringGoal){refuge->leg < 2 ? refuge->ways[refuge->leg] : at, true};
  return true;
}
