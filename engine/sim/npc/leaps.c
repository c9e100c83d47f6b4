/* NPCs on off-mesh links: jumping, climbing, riding and teleporting. One is at the far end as soon
 * as it sets out, as far as routes go, and is only shown on its way. */
#include "schema/schemas.h"
#include "sim/logic/lifts.h"
#include "sim/npc/swarm_state.h"

#define LEAP_SPACING 0.45 /* seconds */
#define CLIMB_SPEED 2.0   /* metres a second */

static CwVec3 on_ladder(const CwNpc *npc, double fraction) {
  CwVec3 from = npc->leap_from, to = npc->spot.at, corner = cw_lift_corner(from, to);
  double first = cw_distance(from, corner), second = cw_distance(corner, to),
         gone = fraction * (first + second);
  return gone < first ? cw_mix(from, corner, gone / first)
                      : cw_mix(corner, to, (gone - first) / MAX(second, 1e-6));
}

CwVec3 cw_npc_in_leap(const CwSwarm *swarm, const CwNpc *npc) {
  double fraction = 1 - (double)npc->leap / npc->leap_ticks;
  CwVec3 deck = npc->leap_from;
  if (npc->leap_kind == CW_LINK_LADDER)
    return on_ladder(npc, fraction);
  if (npc->leap_kind == CW_LINK_LIFT)
    cw_lift_is_under_way(swarm->sim, npc->lift, &deck);
  if (npc->leap_kind != CW_LINK_JUMP)
    return deck;
  double bulge = MIN(0.3 + 0.2 * cw_distance_across(npc->leap_from, npc->spot.at), 3) +
                 fabs(npc->spot.at.y - npc->leap_from.y) / 3;
  return cw_add(cw_mix(npc->leap_from, npc->spot.at, fraction),
                cw_vec3(0, 4 * fraction * (1 - fraction) * bulge, 0));
}

static bool is_landing_clear(const CwSwarm *swarm, const CwNpc *npc, CwVec3 landing) {
  for (guint i = 0; i < swarm->obstacles->len + (guint)swarm->count; i++) {
    const CwPeer *peer = &swarm->peers[i];
    if (peer->kind != CW_PEER_ABSENT && fabs(peer->y - landing.y) < peer->height &&
        cw_vec2_distance(peer->at, cw_xz(landing)) < peer->radius + npc->type->radius &&
        peer != cw_peer_of(swarm, npc) && cw_vec2_length(peer->velocity) < 1 &&
        (peer->kind != CW_PEER_NPC || peer->rank < cw_peer_of(swarm, npc)->rank))
      return false;
  }
  return true;
}

static bool must_wait(CwSwarm *swarm, CwLeapTurn wanted) {
  while (swarm->leaps->len > 0 &&
         g_array_index(swarm->leaps, CwLeapTurn, 0).until <= swarm->sim->tick)
    g_array_remove_index(swarm->leaps, 0);
  CW_EACH_RECORD (CwLeapTurn, turn, swarm->leaps)
    if (turn->agent_mesh == wanted.agent_mesh && turn->portal == wanted.portal)
      return true;
  return false;
}

static double leap_seconds(const CwNpc *npc) {
  CwVec3 from = npc->leap_from, to = npc->spot.at;
  if (npc->leap_kind == CW_LINK_LADDER)
    return (cw_distance_across(from, to) + fabs(to.y - from.y)) / CLIMB_SPEED;
  return npc->leap_kind == CW_LINK_JUMP ? 0.3 + cw_distance(from, to) / 6 : 0;
}

/* One at a time, and only onto ground that is free or being left. */
void cw_npc_try_leap(CwSwarm *swarm, CwNpc *npc) {
  const CwTerritory *territory = cw_territory_of(npc);
  const CwCrowdPortal *portal = npc->route.link,
                      *landing = cw_crowd_mesh_landing(territory->mesh, portal);
  npc->queued = true;
  CwLeapTurn turn = {npc->type->agent_mesh, (uint32_t)(portal - territory->mesh->portals),
                     swarm->sim->tick + (uint32_t)cw_swarm_ticks(swarm, LEAP_SPACING)};
  if (must_wait(swarm, turn) || !is_landing_clear(swarm, npc, landing->ends[0]))
    return;
  const CwCrowdPolygon *link = &territory->mesh->polygons[portal->polygons[0]];
  int part = cw_wiring_find(swarm->sim->arena->wiring, link->door);
  if (link->link == CW_LINK_LIFT && !cw_lift_board(swarm->sim, part, npc->spot.at))
    return;
  g_array_append_val(swarm->leaps, turn);
  npc->leap_kind = link->link;
  npc->lift = part;
  cw_npc_release(swarm, npc);
  npc->leap_from = npc->spot.at;
  npc->spot = cw_crowd_mesh_nearest_on(territory->mesh, landing->polygons[1], landing->ends[0]);
  npc->leap = npc->leap_ticks = cw_swarm_ticks(swarm, leap_seconds(npc));
  npc->velocity = (CwVec2){0};
  npc->route.link = NULL;
  npc->routed_on = CW_NO_POLYGON;
  swarm->neighbours_stale = true;
  if (npc->leap_kind == CW_LINK_JUMP)
    cw_events_add(swarm->sim->events, (CwEvent){CW_EVENT_JUMP, npc->actor, .at = npc->leap_from});
  if (npc->leap_kind == CW_LINK_TELEPORTER)
    cw_events_add(swarm->sim->events,
                  cw_teleport_event(npc->actor, (CwId)(link->door >> 32), npc->spot.at));
}

void cw_npc_go_on_leaping(CwSwarm *swarm, CwNpc *npc) {
  if (npc->leap_kind == CW_LINK_LIFT && cw_lift_is_under_way(swarm->sim, npc->lift, &(CwVec3){0}))
    return;
  if (--npc->leap == 0 && npc->leap_kind == CW_LINK_JUMP)
    cw_events_add(swarm->sim->events,
                  (CwEvent){CW_EVENT_LAND, npc->actor, .at = npc->spot.at, .amount = 1});
}
