/* What routes know of the bodies in them. One who is held up for good reports a plug, and those who
 * queue add to the cost of the ground that they stand on. So those behind go round by the next way,
 * and those at the front of a queue stay in it. */
#include "sim/npc/swarm_state.h"

#define PLUG_SECONDS 0.5
#define QUEUE_SECONDS 2.0
#define QUEUING_PACE 0.7 /* of its speed */
#define MOST_PLUGS 64
#define MOST_QUEUE_SQUARES 48
/* In metres. A cost is the walk that one would rather take. */
#define CROWD_COST 40.0
#define QUEUE_COST 3.0 /* for each who stands in a square */
#define QUEUE_SQUARE 2.0
#define PLUG_SLACK 0.3
#define FEWEST_IN_A_QUEUE 3

void cw_npc_report_plug(CwSwarm *swarm, const CwNpc *npc, uint32_t link) {
  const CwPeer *peer = &swarm->peers[npc->blocker - 1];
  CwPlug plug = {npc->type->agent_mesh,
                 npc->blocker - 1,
                 link,
                 cw_vec2_raise(peer->at, peer->y),
                 peer->radius + npc->type->radius + PLUG_SLACK,
                 peer->in_crowd ? CROWD_COST : CW_PLUG_COST};
  CW_EACH_RECORD (CwPlug, known, swarm->plugs)
    if (known->agent_mesh == plug.agent_mesh && known->link == link &&
        (known->peer == plug.peer || link != CW_NO_POLYGON))
      return;
  if (swarm->plugs->len < MOST_PLUGS)
    g_array_append_val(swarm->plugs, plug);
}

/* A prop that bars the way for one size bars it for all that are wider. */
static bool bars(const CwSwarm *swarm, const CwPlug *plug, int agent_mesh) {
  const CwAgentMesh *meshes = &g_array_index(swarm->roster->meshes, CwAgentMesh, 0);
  return plug->agent_mesh == agent_mesh ||
         (plug->link == CW_NO_POLYGON && !cw_npc_of_peer(swarm, plug->peer) &&
          meshes[agent_mesh].agent.radius > meshes[plug->agent_mesh].agent.radius);
}

const CwPlug *cw_nearest_plug(const CwSwarm *swarm, const CwNpc *npc) {
  const CwPlug *nearest = NULL;
  CW_EACH_RECORD (CwPlug, plug, swarm->plugs)
    if (bars(swarm, plug, npc->type->agent_mesh) && plug->cost == CW_PLUG_COST &&
        (!nearest || cw_distance(plug->at, npc->spot.at) < cw_distance(nearest->at, npc->spot.at)))
      nearest = plug;
  return nearest;
}

static void forget_plugs_that_moved(CwSwarm *swarm) {
  for (guint i = swarm->plugs->len; i-- > 0;) {
    const CwPlug *plug = &g_array_index(swarm->plugs, CwPlug, i);
    const CwPeer *peer = &swarm->peers[plug->peer];
    if (peer->kind == CW_PEER_ABSENT ||
        cw_vec2_distance(peer->at, cw_xz(plug->at)) > 2 * PLUG_SLACK)
      g_array_remove_index(swarm->plugs, i);
  }
}

/* A crowd round a foe, or with open ground before it, is no queue. */
static bool is_queuing(const CwSwarm *swarm, const CwNpc *npc) {
  return cw_npc_walks(npc) && npc->queued && !npc->settled && !npc->direct &&
         npc->state != CW_NPC_STUCK && npc->remaining > swarm->crowd_edge &&
         !cw_npc_is_plugged(npc) && !cw_is_recent(swarm, npc->contact, QUEUE_SECONDS) &&
         cw_vec2_length(npc->velocity) < QUEUING_PACE * npc->type->speed;
}

/* A knot in a crowd that is on the move is gone by the next count, and a queue isn't. */
static void count_queues(CwSwarm *swarm) {
  guint kept = 0;
  CW_EACH_RECORD (CwQueueSquare, square, swarm->queues)
    if (square->count >= FEWEST_IN_A_QUEUE)
      g_array_index(swarm->queues, CwQueueSquare, kept++) =
          (CwQueueSquare){square->at, .is_lasting = true};
  g_array_set_size(swarm->queues, kept);
  for (const CwNpc *npc = swarm->npcs; npc < swarm->npcs + swarm->count; npc++) {
    if (!is_queuing(swarm, npc))
      continue;
    CwVec3 at = npc->spot.at;
    CwQueueSquare own = {{(floor(at.x / QUEUE_SQUARE) + 0.5) * QUEUE_SQUARE, at.y,
                          (floor(at.z / QUEUE_SQUARE) + 0.5) * QUEUE_SQUARE}};
    guint i = 0;
    while (i < swarm->queues->len && cw_distance(g_array_index(swarm->queues, CwQueueSquare, i).at,
                                                 own.at) > QUEUE_SQUARE / 2)
      i++;
    if (i == swarm->queues->len && i < 4 * MOST_QUEUE_SQUARES)
      g_array_append_val(swarm->queues, own);
    if (i < swarm->queues->len)
      g_array_index(swarm->queues, CwQueueSquare, i).count++;
  }
}

static bool set_tolls(CwSwarm *swarm, int agent_mesh) {
  const CwCrowdMesh *mesh = cw_any_territory(swarm, agent_mesh)->mesh;
  g_autoptr(GArray) tolls = g_array_new(FALSE, FALSE, sizeof(CwToll));
  CW_EACH_RECORD (CwPlug, plug, swarm->plugs)
    if (plug->agent_mesh == agent_mesh && plug->link != CW_NO_POLYGON)
      g_array_append_vals(tolls, &(CwToll){plug->link, INFINITY, .cost = plug->cost}, 1);
    else if (bars(swarm, plug, agent_mesh))
      cw_tolls_add_disc(tolls, mesh, plug->at, plug->radius, plug->cost);
  int squares = 0;
  CW_EACH_RECORD (CwQueueSquare, square, swarm->queues)
    if (square->is_lasting && square->count >= FEWEST_IN_A_QUEUE && squares++ < MOST_QUEUE_SQUARES)
      cw_tolls_add_disc(tolls, mesh, square->at, QUEUE_SQUARE * G_SQRT2 / 2,
                        QUEUE_COST * square->count);
  return cw_tolls_set(swarm->tolls->pdata[agent_mesh], tolls);
}

void cw_congestion_update(CwSwarm *swarm) {
  uint32_t ticks = (uint32_t)cw_swarm_ticks(swarm, PLUG_SECONDS);
  /* Just before the searches begin afresh anyway. */
  uint32_t next = swarm->sim->tick + 1;
  if (next % ticks != 0)
    return;
  forget_plugs_that_moved(swarm);
  if (next / ticks % (uint32_t)(QUEUE_SECONDS / PLUG_SECONDS) == 0)
    count_queues(swarm);
  bool changed = false;
  for (int i = 0; i < (int)swarm->tolls->len; i++)
    changed |= set_tolls(swarm, i);
  if (changed)
    cw_swarm_restart_flows(swarm);
}
