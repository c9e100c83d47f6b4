/* Agents on one errand form a group, which is a spawner that has no part, and share its search. The
 * agents are the only actors, so an agent's number is its index in the swarm plus one. */
#include "sim/npc/crowd.h"

#include "sim/npc/swarm_state.h"

#define REPLAN_SECONDS 0.5
#define FARTHEST_FROM_MESH 2.0 /* metres */

static CwSwarm *swarm_of(const CwSim *sim) {
  return cw_sim_state(sim, &cw_swarm_system);
}

static CwNpc *npc_of(const CwSwarm *swarm, CwActorId agent) {
  return &swarm->npcs[cw_actor_number(agent) - 1];
}

static CwFlow **flow_of(const CwSwarm *swarm, const CwSpawner *group) {
  return (CwFlow **)g_array_index(swarm->patrols, CwPatrol,
                                  group - (CwSpawner *)(void *)swarm->spawners->data)
      .flows->pdata;
}

CwSim *cw_crowd_new(const CwArena *arena) {
  CwSim *sim = cw_sim_new(arena);
  cw_sim_remove_player(sim, CW_FIRST_PLAYER);
  return sim;
}

static bool is_same_errand(const CwSpawner *a, const CwSpawner *b) {
  return a->type == b->type && a->order == b->order && a->alert == b->alert &&
         a->quarry == b->quarry && (a->quarry || cw_distance(a->post, b->post) == 0);
}

static CwSpawner group_for(int type, CwErrand errand) {
  bool goes = errand.kind == CW_ERRAND_GO;
  return (CwSpawner){-1,
                     type,
                     goes ? CW_ORDER_HOLD : CW_ORDER_ATTACK,
                     goes ? errand.goal : (CwVec3){0},
                     .patrol = -1,
                     .alert = errand.kind >= CW_ERRAND_CHASE,
                     .quarry = errand.kind == CW_ERRAND_CHASE ? errand.quarry : CW_NOBODY};
}

/* Each group has the patrol of its own index, whether or not it uses it. */
static guint find_group(CwSwarm *swarm, CwSpawner wanted) {
  guint vacant = swarm->spawners->len;
  for (guint i = 0; i < swarm->spawners->len; i++) {
    const CwSpawner *group = &g_array_index(swarm->spawners, CwSpawner, i);
    if (group->alive > 0 && is_same_errand(group, &wanted))
      return i;
    vacant = group->alive == 0 ? i : vacant;
  }
  if (vacant == swarm->spawners->len) {
    g_array_set_size(swarm->spawners, vacant + 1);
    cw_swarm_add_patrol(swarm, -1, 0, 1);
  }
  g_array_index(swarm->patrols, CwPatrol, vacant).agent_mesh =
      cw_roster_type(swarm->roster, wanted.type)->agent_mesh;
  wanted.patrol = wanted.order == CW_ORDER_HOLD || wanted.quarry > 0 ? (int)vacant : -1;
  if (wanted.quarry > 0)
    wanted.post = npc_of(swarm, wanted.quarry)->spot.at;
  g_array_index(swarm->spawners, CwSpawner, vacant) = wanted;
  return vacant;
}

static void leave_group(CwSwarm *swarm, CwNpc *npc) {
  CwSpawner *group = cw_spawner_of(swarm, npc);
  cw_npc_forget_foe(swarm, npc);
  npc->flow = NULL;
  npc->route = (CwRoute){0};
  if (--group->alive == 0)
    g_clear_pointer(flow_of(swarm, group), cw_flow_free);
}

bool cw_crowd_send(CwSim *sim, CwActorId agent, CwErrand errand) {
  CwSwarm *swarm = swarm_of(sim);
  CwNpc *npc = npc_of(swarm, agent);
  CwSpawner wanted = group_for(npc->kind, errand);
  if (is_same_errand(cw_spawner_of(swarm, npc), &wanted))
    return false;
  leave_group(swarm, npc);
  npc->spawner = (int)find_group(swarm, wanted);
  cw_spawner_of(swarm, npc)->alive++;
  npc->home = npc->spot.at;
  npc->progressed = sim->tick;
  npc->routed_on = CW_NO_POLYGON;
  npc->is_alert = npc->settled = npc->resigned = npc->hopeless = npc->direct = false;
  npc->futile = npc->still = npc->refuge.ticks = 0;
  npc->state = CW_NPC_IDLE;
  return true;
}

CwActorId cw_crowd_add(CwSim *sim, int type, CwVec3 at, GError **error) {
  CwSwarm *swarm = swarm_of(sim);
  const CwNpcType *kind = cw_roster_type(swarm->roster, type);
  CwSpot spot = cw_crowd_mesh_locate(cw_any_territory(swarm, kind->agent_mesh)->mesh, at,
                                     FARTHEST_FROM_MESH, kind->height);
  if (spot.polygon == CW_NO_POLYGON)
    return cw_fail(error, CW_ERROR_INVALID, _("%g,%g,%g is off the navmesh of \"%s\""), at.x, at.y,
                   at.z, kind->name);
  CwNpc *npc = cw_swarm_vacancy(swarm, &(int){0});
  if (!npc)
    return cw_fail(error, CW_ERROR_LIMIT, _("the crowd would pass the limit of %d agents"),
                   CW_MAX_NPCS);
  cw_npc_bring_in(swarm, npc, find_group(swarm, group_for(type, (CwErrand){0})), spot, 0);
  return npc->actor;
}

void cw_crowd_place_actor(CwSim *sim, CwActorId id, CwVec3 at) {
  cw_sim_player(sim, id)->body = (CwBody){at, .grounded = true, .foothold = at.y, .summit = at.y};
}

bool cw_crowd_has(const CwSim *sim, CwActorId id) {
  int number = cw_actor_number(id);
  if (number < 0)
    return (guint)-number <= sim->players->len && cw_sim_player(sim, id)->id == id &&
           !cw_sim_player(sim, id)->has_left;
  return number > 0 && (guint)number <= sim->actors->len && cw_sim_actor(sim, id)->id == id &&
         cw_sim_actor(sim, id)->kind == CW_ACTOR_NPC;
}

void cw_crowd_remove(CwSim *sim, CwActorId id) {
  CwSwarm *swarm = swarm_of(sim);
  for (CwNpc *npc = swarm->npcs; npc && npc < swarm->npcs + swarm->count; npc++)
    if (npc->state != CW_NPC_DEAD && cw_spawner_of(swarm, npc)->quarry == id) {
      cw_crowd_send(sim, npc->actor, (CwErrand){0});
    } else if (npc->state != CW_NPC_DEAD && npc->hunting &&
               cw_swarm_npc(swarm, (int)(npc - swarm->npcs)).target == id) {
      cw_npc_forget_foe(swarm, npc);
      npc->is_alert = false;
    }
  if (id < 0) {
    cw_sim_remove_player(sim, id);
    return;
  }
  CwNpc *npc = npc_of(swarm, id);
  leave_group(swarm, npc);
  npc->state = CW_NPC_DEAD;
  npc->leap = npc->near_count = 0;
  cw_peer_of(swarm, npc)->kind = CW_PEER_ABSENT;
  *cw_sim_actor(sim, id) = (CwActor){.id = id};
  swarm->neighbours_stale = true;
}

static void follow_quarries(CwSwarm *swarm) {
  CW_EACH_RECORD (CwSpawner, group, swarm->spawners) {
    if (group->quarry <= 0 || group->alive == 0)
      continue;
    group->post = npc_of(swarm, group->quarry)->spot.at;
    const CwCrowdMesh *mesh =
        cw_any_territory(swarm, cw_roster_type(swarm->roster, group->type)->agent_mesh)->mesh;
    if (*flow_of(swarm, group))
      cw_flow_aim(*flow_of(swarm, group), cw_crowd_mesh_locate(mesh, group->post, 2, 2));
  }
}

void cw_crowd_step(CwSim *sim) {
  CwSwarm *swarm = swarm_of(sim);
  if (sim->tick % (uint32_t)cw_swarm_ticks(swarm, REPLAN_SECONDS) == 0)
    follow_quarries(swarm);
  cw_sim_begin_tick(sim);
  cw_sim_end_tick(sim);
}

CwCrowdMember cw_crowd_member(const CwSim *sim, CwActorId agent) {
  const CwSwarm *swarm = swarm_of(sim);
  const CwNpc *npc = npc_of(swarm, agent);
  bool goes = cw_spawner_of(swarm, npc)->order == CW_ORDER_HOLD && npc->state != CW_NPC_STUCK;
  bool has_arrived =
      goes && npc->settled && npc->route.found && !npc->leap && npc->refuge.ticks == 0;
  return (CwCrowdMember){cw_swarm_npc(swarm, cw_actor_number(agent) - 1),
                         cw_vec2_raise(npc->velocity, 0),
                         npc->flow && npc->route.found ? npc->remaining : 0,
                         goes && !has_arrived,
                         has_arrived,
                         npc->ring <= CW_RING_RANGED ? npc->slot : npc->sector - 1,
                         npc->leap ? npc->leap_kind : CW_LINK_NONE,
                         npc->leap ? npc->link : 0,
                         npc->spot.at};
}
