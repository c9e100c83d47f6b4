/* Where each NPC heads: one search from the player serves all who chase, and one from each point of
 * a patrol all who walk to it. */
#include "sim/npc/swarm_state.h"

#define REPLAN_SECONDS 0.5
#define REROUTE_SECONDS 0.3
/* Far from the player, both are this many times as long. */
#define DISTANT_PATIENCE 4
/* In metres. */
#define DISTANT 40.0
#define REPLAN_DISTANCE 0.2
#define NEAR_CORNER 0.4
#define LOOK_FOR_TARGET 24.0
#define APPROACH_REACH 40.0
#define AT_PATROL_POINT 1.0

static CwSpot find_foot(const CwSwarm *swarm, const CwFoe *target, const CwTerritory *territory,
                        const CwAgent *agent) {
  const CwBodyRules *rules = &swarm->sim->arena->rules;
  double across = agent->radius + rules->radius + 3 * agent->voxel;
  CwSpot foot = cw_crowd_mesh_locate(territory->mesh, target->at, across,
                                     agent->climb + 2 * agent->voxel_height);
  /* A swimmer's way is along the bed. */
  if (foot.polygon == CW_NO_POLYGON && !cw_player_of(swarm, target)->body.grounded)
    foot = cw_crowd_mesh_locate(territory->mesh, target->at, across, 2 * rules->height);
  return foot.polygon == CW_NO_POLYGON && !cw_player_of(swarm, target)->body.grounded &&
                 cw_distance(territory->foot.at, target->at) < 4 * across
             ? territory->foot
             : foot;
}

static bool replan(const CwSwarm *swarm, CwFlow *flow, CwSpot foot, double seconds) {
  CwSpot goal = cw_flow_goal(flow);
  bool stale = swarm->doors_changed ||
               (swarm->sim->tick % (uint32_t)cw_swarm_ticks(swarm, seconds) == 0 &&
                (goal.polygon != foot.polygon || cw_distance(goal.at, foot.at) > REPLAN_DISTANCE));
  if (stale)
    cw_flow_aim(flow, foot);
  return stale;
}

/* From far off, a place within a short walk of the player is as good as the player. */
static bool still_leads_there(const CwSwarm *swarm, const CwTerritory *territory) {
  CwSpot goal = cw_flow_goal(territory->distant), foot = territory->foot;
  return !swarm->doors_changed && goal.polygon != CW_NO_POLYGON && foot.polygon != CW_NO_POLYGON &&
         cw_distance(goal.at, foot.at) < DISTANT / 4 &&
         cw_flow_extend(territory->chase, goal.polygon, DISTANT) &&
         cw_flow_length(territory->chase, goal) < DISTANT / 4;
}

void cw_routes_follow_target(CwSwarm *swarm, CwFoe *target) {
  for (guint i = 0; i < swarm->roster->meshes->len; i++) {
    CwTerritory *territory = &target->territories[i];
    territory->foot = find_foot(swarm, target, territory,
                                &g_array_index(swarm->roster->meshes, CwAgentMesh, i).agent);
    if (replan(swarm, territory->chase, territory->foot, REPLAN_SECONDS))
      territory->approach_aimed = false;
    double patience = DISTANT_PATIENCE * REPLAN_SECONDS;
    if (swarm->sim->tick % (uint32_t)cw_swarm_ticks(swarm, patience) != 0 ||
        !still_leads_there(swarm, territory))
      replan(swarm, territory->distant, territory->foot, patience);
  }
}

static int patrol_point(const CwPart *route, int count, int leg) {
  if (count < 2 || cw_part_bool(route, CW_KEY_LOOP))
    return leg % count;
  int along = leg % (2 * count - 2);
  return along < count ? along : 2 * count - 2 - along;
}

static CwFlow *patrol_flow(const CwSwarm *swarm, const CwNpc *npc) {
  int index = cw_spawner_of(swarm, npc)->patrol;
  const CwPatrol *patrol = index < 0 ? NULL : &g_array_index(swarm->patrols, CwPatrol, index);
  if (!patrol || patrol->flows->len == 0)
    return NULL;
  const CwTerritory *territory = cw_territory_of(npc);
  const CwSpawner *spawner = cw_spawner_of(swarm, npc);
  bool holds = spawner->order == CW_ORDER_HOLD || spawner->quarry;
  const CwPart *route = holds ? NULL : cw_arena_part(swarm->sim->arena, patrol->part).part;
  int point = holds ? 0 : patrol_point(route, (int)patrol->flows->len, npc->leg);
  if (!patrol->flows->pdata[point]) {
    CwVec3 at =
        holds ? spawner->post
              : cw_value_point(cw_value_item(cw_part_get(route, CW_KEY_POINTS), (size_t)point));
    patrol->flows->pdata[point] = cw_territory_flow_new(territory);
    cw_flow_aim(patrol->flows->pdata[point], cw_crowd_mesh_locate(territory->mesh, at, 2, 2));
  }
  return patrol->flows->pdata[point];
}

/* A group can't all stand on the point, so the larger it is, the sooner each turns. */
static bool is_at_patrol_point(const CwSwarm *swarm, const CwNpc *npc) {
  return npc->flow && npc->route.found && npc->route.last &&
         npc->remaining <
             AT_PATROL_POINT + npc->type->radius * (sqrt(cw_spawner_of(swarm, npc)->spawned) - 1);
}

static CwFlow *hunting_flow(CwSwarm *swarm, CwNpc *npc) {
  CwTerritory *territory = cw_territory_of(npc);
  if (npc->duels) {
    CwFlow *way =
        cw_spawner_of(swarm, npc)->quarry ? patrol_flow(swarm, npc) : cw_front_of(swarm, npc);
    npc->hopeless = !cw_flow_extend(way, npc->spot.polygon, INFINITY) && npc->rival;
    return way;
  }
  CwFlow *flow = npc->ring == CW_RING_RANGED ? cw_slot_flow(npc, npc->slot) : territory->chase;
  if (flow == territory->chase &&
      (npc->flow ? npc->remaining : cw_distance(npc->spot.at, npc->target->at)) > DISTANT &&
      !npc->hopeless && cw_flow_extend(territory->distant, npc->spot.polygon, INFINITY))
    return territory->distant;
  npc->hopeless = !cw_flow_extend(flow, npc->spot.polygon, INFINITY);
  if (!npc->hopeless)
    return flow;
  if (!territory->approach_aimed)
    cw_flow_aim_near(territory->approach, npc->target->at, APPROACH_REACH);
  territory->approach_aimed = true;
  cw_flow_extend(territory->approach, npc->spot.polygon, INFINITY);
  return territory->approach;
}

/* One who walks straight at a corner needs no new route until it is there. */
static bool needs_route(const CwSwarm *swarm, const CwNpc *npc) {
  bool jostled = npc->side || npc->queued || npc->routed_on == CW_NO_POLYGON,
       distant = npc->remaining > DISTANT;
  CwVec2 to_corner = cw_vec2_between(cw_xz(npc->spot.at), npc->route.corner);

  return (npc->routed_on != npc->spot.polygon && (jostled || !distant)) ||
         cw_is_its_turn(swarm, npc, REROUTE_SECONDS * (distant ? DISTANT_PATIENCE : 1)) ||
         (!npc->settled && !npc->route.last &&
          cw_vec2_dot(to_corner, to_corner) < NEAR_CORNER * NEAR_CORNER);
}

void cw_npc_choose_flow(CwSwarm *swarm, CwNpc *npc) {
  CwOrder order = cw_spawner_of(swarm, npc)->order;
  npc->reroute = npc->routed_on == CW_NO_POLYGON || swarm->doors_changed || needs_route(swarm, npc);
  if (!npc->reroute)
    return;
  npc->routed_on = npc->spot.polygon;
  if (npc->hunting || order == CW_ORDER_ESCORT) {
    npc->flow = hunting_flow(swarm, npc);
    return;
  }
  npc->leg += order == CW_ORDER_ATTACK && is_at_patrol_point(swarm, npc);
  npc->flow = patrol_flow(swarm, npc);
  npc->hopeless = npc->flow && !cw_flow_extend(npc->flow, npc->spot.polygon, INFINITY);
}

/* The search may be half a second old, but those in sight of the player head for where it is. */
static bool can_go_straight(const CwSwarm *swarm, const CwNpc *npc) {
  const CwTerritory *territory = cw_territory_of(npc);
  CwSpot foot = territory->foot;
  if (foot.polygon == CW_NO_POLYGON || cw_distance(npc->spot.at, foot.at) > LOOK_FOR_TARGET)
    return false;
  CwStraightWalk walk =
      cw_crowd_mesh_cast(territory->mesh, territory->shut, npc->spot, cw_xz(foot.at));
  if (walk.fraction < 1 ||
      (walk.polygon != foot.polygon &&
       fabs(cw_crowd_mesh_nearest_on(territory->mesh, walk.polygon, foot.at).at.y - foot.at.y) > 1))
    return false;
  double toll = cw_tolls_highest(territory->tolls, territory->mesh, npc->spot.at, cw_xz(foot.at));
  double moved = cw_distance(cw_flow_goal(territory->chase).at, foot.at);
  return npc->hopeless || (toll == 0 && cw_distance(npc->spot.at, foot.at) < swarm->crowd_edge) ||
         walk.cost + toll <=
             npc->route.cost + (moved + 0.1) * territory->mesh->polygons[foot.polygon].cost;
}

CwSteeringGoal cw_npc_aim(const CwSwarm *swarm, CwNpc *npc) {
  CwVec2 at = cw_xz(npc->spot.at);
  if (!npc->flow) {
    npc->remaining = cw_vec2_distance(at, cw_xz(npc->home));
    return (CwSteeringGoal){cw_xz(npc->home), true};
  }
  if (npc->duels)
    return cw_duel_aim(swarm, npc);
  if (npc->reroute) {
    npc->route = cw_flow_route(npc->flow, npc->spot);
    npc->direct = (npc->hunting || cw_spawner_of(swarm, npc)->order == CW_ORDER_ESCORT) &&
                  npc->ring != CW_RING_RANGED && can_go_straight(swarm, npc);
    npc->hopeless &= !npc->direct;
    if (npc->direct && cw_tolls_highest(cw_territory_of(npc)->tolls, cw_territory_of(npc)->mesh,
                                        npc->spot.at, cw_xz(npc->target->at)) < CW_PLUG_COST)
      npc->route.cost = MIN(npc->route.cost, CW_PLUG_COST / 2);
  }
  if (npc->direct)
    npc->route = (CwRoute){true, true, .corner = cw_xz(cw_territory_of(npc)->foot.at),
                           .cost = npc->route.cost};
  npc->remaining = cw_vec2_distance(at, npc->route.corner) + npc->route.beyond;
  return npc->ring == CW_NO_RING || npc->improvises
             ? (CwSteeringGoal){npc->route.corner, npc->route.last || npc->route.link}
             : cw_npc_go_round(swarm, npc);
}
