/* Where each NPC heads: one search from the player serves all who chase, and one from each point of
 * a patrol all who walk to it. */
#include "sim/npc/swarm_parts.h"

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

static CwSpot find_foot(const CwSwarm *swarm, const CwTerritory *territory, const CwAgent *agent) {
  const CwBodyRules *rules = &swarm->sim->arena->rules;
  double across = agent->radius + rules->radius + 3 * agent->voxel;
  CwSpot foot = cw_crowd_mesh_locate(territory->mesh, swarm->target, across,
                                     agent->climb + 2 * agent->voxel_height);
  /* A swimmer's way is along the bed. */
  if (foot.polygon == CW_NO_POLYGON && !swarm->sim->player.body.grounded)
    foot = cw_crowd_mesh_locate(territory->mesh, swarm->target, across, 2 * rules->height);
  return foot.polygon == CW_NO_POLYGON && !swarm->sim->player.body.grounded &&
                 cw_distance(territory->foot.at, swarm->target) < 4 * across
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

void cw_routes_follow_target(CwSwarm *swarm) {
  for (guint i = 0; i < swarm->roster->meshes->len; i++) {
    CwTerritory *territory = &swarm->territories[i];
    territory->foot =
        find_foot(swarm, territory, &g_array_index(swarm->roster->meshes, CwAgentMesh, i).agent);
    if (swarm->doors_changed)
      g_hash_table_remove_all(territory->patrol_flows);
    if (replan(swarm, territory->chase, territory->foot, REPLAN_SECONDS))
      territory->approach_aimed = false;
    replan(swarm, territory->distant, territory->foot, DISTANT_PATIENCE * REPLAN_SECONDS);
  }
}

static const CwValue *patrol_point(const CwPart *patrol, int leg) {
  const CwValue *points = cw_part_get(patrol, CW_KEY_POINTS);
  int count = (int)cw_value_count(points);
  if (count < 2 || cw_part_bool(patrol, CW_KEY_LOOP))
    return count ? cw_value_item(points, leg % count) : NULL;
  int along = leg % (2 * count - 2);
  return cw_value_item(points, along < count ? along : 2 * count - 2 - along);
}

static CwFlow *patrol_flow(const CwSwarm *swarm, const CwNpc *npc) {
  const CwPart *patrol = cw_spawner_of(swarm, npc)->patrol;
  const CwValue *point = patrol ? patrol_point(patrol, npc->leg) : NULL;
  const CwTerritory *territory = cw_territory_of(swarm, npc);
  CwFlow *flow = point ? g_hash_table_lookup(territory->patrol_flows, point) : NULL;
  if (point && !flow) {
    flow = cw_flow_new(territory->mesh, territory->shut);
    cw_flow_aim(flow, cw_crowd_mesh_locate(territory->mesh, cw_value_point(point), 2, 2));
    g_hash_table_insert(territory->patrol_flows, (void *)point, flow);
  }
  return flow;
}

/* A group can't all stand on the point, so the larger it is, the sooner each turns. */
static bool is_at_patrol_point(const CwSwarm *swarm, const CwNpc *npc) {
  return npc->flow && npc->route.found && npc->route.last &&
         npc->remaining <
             AT_PATROL_POINT + npc->type->radius * (sqrt(cw_spawner_of(swarm, npc)->spawned) - 1);
}

static CwFlow *hunting_flow(const CwSwarm *swarm, CwNpc *npc) {
  CwTerritory *territory = cw_territory_of(swarm, npc);
  CwFlow *flow =
      npc->ring == CW_RING_RANGED ? cw_slot_flow(swarm, npc->kind, npc->slot) : territory->chase;
  if (flow == territory->chase && npc->remaining > DISTANT && !npc->hopeless &&
      cw_flow_extend(territory->distant, npc->spot.polygon, INFINITY))
    return territory->distant;
  npc->hopeless = !cw_flow_extend(flow, npc->spot.polygon, INFINITY);
  if (!npc->hopeless)
    return flow;
  if (!territory->approach_aimed)
    cw_flow_aim_near(territory->approach, swarm->target, APPROACH_REACH);
  territory->approach_aimed = true;
  cw_flow_extend(territory->approach, npc->spot.polygon, INFINITY);
  return territory->approach;
}

/* One who walks straight at a corner needs no new route until it is there. */
static bool needs_route(const CwSwarm *swarm, const CwNpc *npc) {
  bool jostled = npc->side || npc->queued || npc->routed_on == CW_NO_POLYGON,
       distant = npc->remaining > DISTANT;
  CwVec2 to_corner = cw_vec2_between(cw_xz(npc->spot.at), npc->route.corner);
  int ticks = cw_swarm_ticks(swarm, REROUTE_SECONDS) * (distant ? DISTANT_PATIENCE : 1);
  return (npc->routed_on != npc->spot.polygon && (jostled || !distant)) ||
         (swarm->sim->tick + (uint32_t)npc->actor) % (uint32_t)ticks == 0 ||
         (!npc->settled && !npc->route.last &&
          cw_vec2_dot(to_corner, to_corner) < NEAR_CORNER * NEAR_CORNER);
}

void cw_npc_choose_flow(CwSwarm *swarm, CwNpc *npc) {
  bool hunting = cw_spawner_of(swarm, npc)->alert;
  npc->reroute = hunting != npc->hunting || swarm->doors_changed || needs_route(swarm, npc);
  npc->hunting = hunting;
  if (!npc->reroute)
    return;
  npc->routed_on = npc->spot.polygon;
  if (hunting) {
    npc->flow = hunting_flow(swarm, npc);
    return;
  }
  npc->leg += is_at_patrol_point(swarm, npc);
  npc->flow = patrol_flow(swarm, npc);
  npc->hopeless = npc->flow && !cw_flow_extend(npc->flow, npc->spot.polygon, INFINITY);
}

/* The search may be half a second old, but those in sight of the player head for where he is. */
static bool can_go_straight(const CwSwarm *swarm, const CwNpc *npc) {
  const CwTerritory *territory = cw_territory_of(swarm, npc);
  CwSpot foot = territory->foot;
  if (foot.polygon == CW_NO_POLYGON || cw_distance(npc->spot.at, foot.at) > LOOK_FOR_TARGET)
    return false;
  CwStraightWalk walk =
      cw_crowd_mesh_cast(territory->mesh, territory->shut, npc->spot, cw_xz(foot.at));
  if (walk.fraction < 1 ||
      (walk.polygon != foot.polygon &&
       fabs(cw_crowd_mesh_nearest_on(territory->mesh, walk.polygon, foot.at).at.y - foot.at.y) > 1))
    return false;
  double moved = cw_distance(cw_flow_goal(territory->chase).at, foot.at);
  return npc->hopeless || cw_distance(npc->spot.at, foot.at) < swarm->crowd_edge ||
         walk.cost <=
             npc->route.cost + (moved + 0.1) * territory->mesh->polygons[foot.polygon].cost;
}

CwSteeringGoal cw_npc_aim(const CwSwarm *swarm, CwNpc *npc) {
  CwVec2 at = cw_xz(npc->spot.at);
  if (!npc->flow)
    return (CwSteeringGoal){at, true};
  if (npc->reroute) {
    npc->route = cw_flow_route(npc->flow, npc->spot);
    npc->direct = npc->hunting && npc->ring != CW_RING_RANGED && can_go_straight(swarm, npc);
    npc->hopeless &= !npc->direct;
  }
  if (npc->direct)
    npc->route = (CwRoute){true, true, cw_xz(cw_territory_of(swarm, npc)->foot.at)};
  npc->remaining = cw_vec2_distance(at, npc->route.corner) + npc->route.beyond;
  return npc->ring == CW_NO_RING
             ? (CwSteeringGoal){npc->route.corner, npc->route.last || npc->route.link}
             : cw_npc_go_round(swarm, npc);
}
