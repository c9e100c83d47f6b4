/* NPCs on off-mesh links: jumping, climbing, riding and teleporting. One is at the far end as soon
 * as it sets out, as far as routes go, and is only shown on its way. */
#include "schema/schemas.h"
#include "sim/logic/lifts.h"
#include "sim/npc/swarm_state.h"

#define LEAP_SPACING 0.45 /* seconds */
#define PATIENCE_SECONDS 1.5
#define LANDING_MARGIN 0.08 /* metres */
#define CLIMB_SPEED 2.0     /* metres a second */

/* In a game's own crowd no lift runs, so its agents go up the shaft alone. */
static bool climbs(const CwNpc *npc) {
  return npc->leap_kind == CW_LINK_LADDER || (npc->leap_kind == CW_LINK_LIFT && npc->lift < 0);
}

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
  if (climbs(npc))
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

/* The peer that stands where it would, plus one; or 0. Others are where this tick has left them. */
static uint32_t taken_by(const CwSwarm *swarm, const CwNpc *npc, CwVec3 at) {
  for (uint32_t i = 0; i < swarm->obstacles->len + (uint32_t)swarm->count; i++) {
    const CwPeer *peer = &swarm->peers[i];
    const CwNpc *other = cw_npc_of_peer(swarm, i);
    CwVec3 place = other ? other->spot.at : cw_vec2_raise(peer->at, peer->y);
    double room = peer->radius + npc->type->radius + LANDING_MARGIN;
    if (fabs(place.x - at.x) < room && peer->kind != CW_PEER_ABSENT && other != npc &&
        place.y < at.y + npc->type->height && at.y < place.y + peer->height &&
        cw_distance_across(place, at) < room)
      return i + 1;
  }
  return 0;
}

/* A free place beside a spot, to which the way is straight. */
static bool find_room(const CwSwarm *swarm, const CwNpc *npc, int rings, CwSpot *spot) {
  const CwTerritory *territory = cw_territory_of(npc);
  for (int i = 0, size = cw_ring_sizes[CW_RING_FRONT]; i < rings * size; i++) {
    int ring = i / size + 1;
    CwVec2 step = cw_vec2_scale(swarm->bearings[CW_RING_FRONT][i % size],
                                ring * 2 * (npc->type->radius + LANDING_MARGIN));
    CwSpot beside = cw_crowd_mesh_slide(territory->mesh, territory->shut, *spot, step);
    if (!taken_by(swarm, npc, beside.at)) {
      *spot = beside;
      return true;
    }
  }
  return false;
}

/* It lands beside one who is passing, but not beside what stays there. */
static bool find_landing(CwSwarm *swarm, CwNpc *npc, uint32_t link, CwSpot *landing) {
  uint32_t blocker = taken_by(swarm, npc, landing->at);
  npc->waits_for_landing = false;
  if (!blocker)
    return true;
  const CwPeer *peer = &swarm->peers[blocker - 1];
  if (peer->kind == CW_PEER_NPC && find_room(swarm, npc, 1, landing))
    return true;
  npc->blocker = blocker;
  bool is_ours = peer->kind == CW_PEER_NPC && peer->cause == cw_peer_of(swarm, npc)->cause;
  if (is_ours && !peer->in_crowd && cw_is_recent(swarm, peer->progressed, 1))
    npc->progressed = swarm->sim->tick;
  if (is_ours && peer->in_crowd) {
    npc->waits_for_landing = true;
    npc->contact = peer->contact;
  } else if (cw_peer_is_foe_of(peer, npc) && cw_npc_is_plugged(npc) &&
             cw_is_recent(swarm, npc->target->attended, 0)) {
    npc->waits_for_landing = true;
    npc->contact = swarm->sim->tick;
  }
  if (npc->at_link < cw_swarm_ticks(swarm, PATIENCE_SECONDS) ||
      (is_ours && !peer->in_crowd && !peer->stuck))
    return false;
  cw_npc_report_plug(swarm, npc, link);
  /* With no other way, it squeezes in. */
  return npc->at_link > cw_swarm_ticks(swarm, 2 * PATIENCE_SECONDS) &&
         cw_is_its_turn(swarm, npc, LEAP_SPACING) && find_room(swarm, npc, 2, landing);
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
  if (climbs(npc))
    return (cw_distance_across(from, to) + fabs(to.y - from.y)) / CLIMB_SPEED;
  return npc->leap_kind == CW_LINK_JUMP ? 0.3 + cw_distance(from, to) / 6 : 0;
}

/* One at a time, and only onto ground that is free. */
void cw_npc_try_leap(CwSwarm *swarm, CwNpc *npc) {
  const CwTerritory *territory = cw_territory_of(npc);
  const CwCrowdPortal *portal = npc->route.link,
                      *landing = cw_crowd_mesh_landing(territory->mesh, portal);
  npc->queued = true;
  CwLeapTurn turn = {npc->type->agent_mesh, (uint32_t)(portal - territory->mesh->portals),
                     swarm->sim->tick + (uint32_t)cw_swarm_ticks(swarm, LEAP_SPACING)};
  CwSpot spot = cw_crowd_mesh_nearest_on(territory->mesh, landing->polygons[1], landing->ends[0]);
  if (must_wait(swarm, turn) || territory->shut[portal->polygons[0]] ||
      !find_landing(swarm, npc, portal->polygons[0], &spot))
    return;
  const CwCrowdPolygon *link = &territory->mesh->polygons[portal->polygons[0]];
  int part = cw_wiring_find(swarm->sim->arena->wiring, link->door);
  if (link->link == CW_LINK_LIFT && part >= 0 && !cw_lift_board(swarm->sim, part, npc->spot.at))
    return;
  g_array_append_val(swarm->leaps, turn);
  npc->leap_kind = link->link;
  npc->lift = part;
  npc->link = (CwId)(link->door >> 32);
  if (npc->ring != CW_RING_RANGED)
    cw_npc_release(swarm, npc);
  npc->leap_from = npc->spot.at;
  npc->spot = spot;
  npc->wish = (CwVec2){0};
  npc->settled = npc->waits_for_landing = false;
  npc->blocker = 0;
  npc->leap = npc->leap_ticks = cw_swarm_ticks(swarm, leap_seconds(npc));
  npc->velocity = (CwVec2){0};
  npc->route.link = NULL;
  npc->routed_on = CW_NO_POLYGON;
  swarm->neighbours_stale = true;
  if (npc->leap_kind == CW_LINK_JUMP)
    cw_events_add(swarm->sim->events, (CwEvent){CW_EVENT_JUMP, npc->actor, .at = npc->leap_from});
  if (npc->leap_kind == CW_LINK_TELEPORTER)
    cw_events_add(swarm->sim->events, cw_teleport_event(npc->actor, npc->link, npc->spot.at));
}

void cw_npc_go_on_leaping(CwSwarm *swarm, CwNpc *npc) {
  if (npc->leap_kind == CW_LINK_LIFT && !climbs(npc) &&
      cw_lift_is_under_way(swarm->sim, npc->lift, &(CwVec3){0}))
    return;
  /* NPCs keep off its landing, but a player may walk onto it. */
  uint32_t blocker =
      npc->leap <= cw_swarm_ticks(swarm, 0.25) ? taken_by(swarm, npc, npc->spot.at) : 0;
  if (blocker && swarm->peers[blocker - 1].is_player) {
    swarm->neighbours_stale = true;
    if (!find_room(swarm, npc, 2, &npc->spot))
      return;
  }
  if (--npc->leap == 0 && npc->leap_kind == CW_LINK_JUMP)
    cw_events_add(swarm->sim->events,
                  (CwEvent){CW_EVENT_LAND, npc->actor, .at = npc->spot.at, .amount = 1});
}
