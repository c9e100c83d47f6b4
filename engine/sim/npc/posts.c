/* One who shoots, and whom the crowd holds up, takes a free far slot to where it stands. It stays
 * one of the crowd, and gives the slot back when it moves on or another can walk there. */
#include "sim/npc/swarm_state.h"

#define LOOK_SECONDS 0.5
#define PATIENCE_SECONDS 1.5

static bool can_shoot_from_crowd(const CwSwarm *swarm, const CwNpc *npc) {
  const CwNpcType *type = npc->type;
  return type->weapon && npc->state != CW_NPC_DEAD && npc->hunting && !npc->duels &&
         (npc->settled || npc->queued || npc->state == CW_NPC_STUCK ||
          cw_is_unattended(swarm, npc)) &&
         npc->ring == CW_NO_RING && !npc->hopeless &&
         (npc->post || npc->still > cw_swarm_ticks(swarm, PATIENCE_SECONDS)) &&
         cw_distance(npc->spot.at, npc->target->at) < MIN(type->sight, type->weapon->range);
}

/* The free one that is nearest to it, or -1. */
static int free_slot_for(const CwSwarm *swarm, const CwNpc *npc) {
  int best = -1;
  double least = INFINITY;
  for (int slot = 0; slot < cw_ring_sizes[CW_RING_RANGED]; slot++) {
    const CwSlotPlace *place = &cw_formation_of(npc)->places[CW_RING_RANGED][slot];
    double distance = cw_distance(place->spot.at, npc->spot.at);
    if (place->open && !npc->target->holders[CW_RING_RANGED][slot] && !npc->target->posts[slot] &&
        distance < least) {
      least = distance;
      best = slot;
    }
  }
  return best;
}

void cw_npc_leave_post(CwNpc *npc) {
  if (npc->post)
    npc->target->posts[npc->post - 1] = 0;
  npc->post = 0;
}

static void review_posts(CwSwarm *swarm, const CwFoe *target) {
  for (int slot = 0; slot < cw_ring_sizes[CW_RING_RANGED]; slot++) {
    if (!target->posts[slot])
      continue;
    CwNpc *npc = &swarm->npcs[target->posts[slot] - 1];
    if (target->holders[CW_RING_RANGED][slot] || !can_shoot_from_crowd(swarm, npc) ||
        !cw_npc_has_line(swarm, target, npc->type, npc->spot.at))
      cw_npc_leave_post(npc);
  }
}

void cw_posts_assign(CwSwarm *swarm) {
  for (guint i = 0; i < swarm->targets->len; i++)
    review_posts(swarm, cw_target_at(swarm, i));
  int ticks = cw_swarm_ticks(swarm, LOOK_SECONDS);
  for (int i = (int)(swarm->sim->tick % (uint32_t)ticks); i < swarm->count; i += ticks) {
    CwNpc *npc = &swarm->npcs[i];
    int slot = !npc->post && can_shoot_from_crowd(swarm, npc) ? free_slot_for(swarm, npc) : -1;
    if (slot >= 0 && cw_npc_has_line(swarm, npc->target, npc->type, npc->spot.at)) {
      npc->target->posts[slot] = i + 1;
      npc->post = slot + 1;
    }
  }
}
