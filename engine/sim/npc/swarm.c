/* The swarm as a system of the tick. Each NPC moves by what the others were when the tick began, so
 * they may move in any order and on any number of threads. */
#include "sim/npc/swarm_parts.h"

#include "net/wire.h"

#define NPCS_A_JOB 256
/* With fewer, starting threads takes longer than the work, so only an explicit count does it. */
#define WORTH_THREADS 3000
/* In metres: how far two NPCs may close on each other before the neighbours are found again. */
#define NEIGHBOUR_DRIFT 0.5
/* In metres a second: anything faster is a jump to another place. */
#define FASTEST_TARGET 12.0

/* The ranks, from those who give way to none. Within each, the nearer to its goal goes first. */
#define RANK_OF_RING 100.0
#define RANK_OF_WALKERS 1000.0
#define RANK_OF_BYSTANDERS 1e6

char *cw_placed_key(CwPartRef placed) {
  return g_strdup_printf("%u.%td", placed.entity->id, placed.part - placed.entity->parts);
}

static void start_territories(CwSwarm *swarm) {
  const GArray *meshes = swarm->roster->meshes;
  swarm->territories = g_new0(CwTerritory, meshes->len);
  for (guint i = 0; i < meshes->len; i++) {
    const CwCrowdMesh *mesh = g_array_index(meshes, CwAgentMesh, i).mesh;
    bool *shut = g_new0(bool, mesh->polygon_count);
    swarm->territories[i] = (CwTerritory){
        mesh,
        shut,
        {.polygon = CW_NO_POLYGON},
        cw_flow_new(mesh, shut),
        cw_flow_new(mesh, shut),
        cw_flow_new(mesh, shut),
        .patrol_flows = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cw_flow_free),
        .leaps = g_hash_table_new(NULL, NULL)};
  }
}

static void follow_player(CwSwarm *swarm) {
  const CwBody *body = &swarm->sim->player.body;
  CwVec2 velocity = cw_vec2_scale(cw_vec2_between(cw_xz(swarm->target), cw_xz(body->at)),
                                  1 / swarm->sim->arena->tick_seconds);
  swarm->target_velocity = cw_vec2_length(velocity) < FASTEST_TARGET ? velocity : (CwVec2){0};
  swarm->target = body->at;
  if (!body->grounded)
    swarm->target.y = MIN(body->at.y, body->foothold);
}

static void *start(CwSim *sim, const CwValue *saved) {
  CwSwarm *swarm = g_new0(CwSwarm, 1);
  const CwValue *contact = cw_value_get(saved, "first_contact");
  *swarm = (CwSwarm){sim,
                     sim->arena->roster,
                     .target = sim->player.body.at,
                     .seconds = cw_value_get_number(saved, "seconds"),
                     .first_contact = contact ? cw_value_number(contact) : -1,
                     .claimants = g_array_new(FALSE, FALSE, sizeof(int))};
  double fastest = 1;
  for (guint i = 0; i < swarm->roster->types->len; i++)
    fastest = MAX(fastest, cw_roster_type(swarm->roster, (int)i)->speed);
  swarm->neighbour_ticks =
      MAX(1, (int)(NEIGHBOUR_DRIFT / (2 * fastest * sim->arena->tick_seconds)));
  start_territories(swarm);
  cw_obstacles_start(swarm, cw_value_get(saved, "loads"));
  cw_slots_start(swarm);
  cw_spawners_start(swarm, cw_value_get(saved, "spawners"));
  cw_triggers_start(swarm, cw_value_get(saved, "triggers"));
  /* So that the first wave is there before the first tick. */
  cw_spawners_step(swarm);
  cw_routes_follow_target(swarm);
  cw_slots_survey(swarm);
  return swarm;
}

static void free_swarm(void *state) {
  CwSwarm *swarm = state;
  for (guint i = 0; i < swarm->roster->meshes->len; i++) {
    CwTerritory *territory = &swarm->territories[i];
    cw_flow_free(territory->chase);
    cw_flow_free(territory->approach);
    cw_flow_free(territory->distant);
    g_hash_table_unref(territory->patrol_flows);
    g_hash_table_unref(territory->leaps);
    g_free(territory->shut);
  }
  for (guint i = 0; i < swarm->roster->types->len * CW_MOST_SLOTS; i++)
    cw_flow_free(swarm->formations[i / CW_MOST_SLOTS].flows[i % CW_MOST_SLOTS]);
  GArray *arrays[] = {swarm->obstacles, swarm->spawners, swarm->triggers, swarm->doors,
                      swarm->claimants};
  for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_array_unref(arrays[i]);
  g_free(swarm->territories);
  g_free(swarm->formations);
  g_free(swarm->npcs);
  g_free(swarm->peers);
  g_free(swarm);
}

typedef struct {
  CwSwarm *swarm;
  void (*job)(const CwSwarm *, CwNpc *, const void *);
  const void *data;
} Batch;

static void run_batch(size_t index, void *data) {
  const Batch *batch = data;
  size_t end = MIN((index + 1) * NPCS_A_JOB, (size_t)batch->swarm->count);
  for (size_t i = index * NPCS_A_JOB; i < end; i++)
    batch->job(batch->swarm, &batch->swarm->npcs[i], batch->data);
}

void cw_swarm_each(CwSwarm *swarm, void (*job)(const CwSwarm *, CwNpc *, const void *),
                   const void *data) {
  int threads = swarm->sim->arena->setup.threads;
  cw_parallel_for(((size_t)swarm->count + NPCS_A_JOB - 1) / NPCS_A_JOB,
                  threads == 0 && swarm->count < WORTH_THREADS ? 1 : threads, run_batch,
                  &(Batch){swarm, job, data});
}

static double rank_of(const CwNpc *npc) {
  if (!npc->flow || (npc->ring == CW_RING_RANGED && npc->settled))
    return RANK_OF_BYSTANDERS;
  if (npc->ring == CW_NO_RING)
    return RANK_OF_WALKERS + npc->remaining;
  return RANK_OF_RING * (npc->ring + (npc->settled ? 0.5 : 0)) + npc->remaining;
}

static void note_death(CwSwarm *swarm, CwNpc *npc) {
  npc->state = CW_NPC_DEAD;
  npc->died = swarm->sim->tick;
  npc->velocity = (CwVec2){0};
  npc->leap = npc->swing = npc->near_count = 0;
  npc->flow = NULL;
  swarm->neighbours_stale = true;
  cw_npc_release(swarm, npc);
  cw_npc_show(swarm, npc);
}

static void prepare(CwSwarm *swarm, CwNpc *npc) {
  const CwActor *actor = cw_sim_actor(swarm->sim, npc->actor);
  if (npc->state != CW_NPC_DEAD && !npc->hunting)
    cw_npc_watch(swarm, npc);
  if (actor->health <= 0 && npc->state != CW_NPC_DEAD)
    note_death(swarm, npc);
  if (cw_npc_walks(npc)) {
    cw_npc_choose_flow(swarm, npc);
    if (cw_npc_may_claim(swarm, npc)) {
      g_array_append_vals(swarm->claimants, &(int){(int)(npc - swarm->npcs)}, 1);
      swarm->formations[npc->kind].engaged = true;
    }
  }
  *cw_peer_of(swarm, npc) =
      (CwPeer){cw_xz(npc->spot.at),
               npc->velocity,
               npc->wish,
               (float)npc->spot.at.y,
               actor->radius,
               actor->height,
               (float)rank_of(npc),
               npc->state == CW_NPC_DEAD || npc->leap ? CW_PEER_ABSENT : CW_PEER_NPC,
               npc->settled,
               npc->settled && npc->flow && npc->ring != CW_RING_RANGED,
               npc->state == CW_NPC_STUCK};
}

static void step(CwSim *sim, void *state) {
  CwSwarm *swarm = state;
  swarm->seconds += sim->arena->tick_seconds;
  cw_triggers_step(swarm);
  if (swarm->roster->types->len == 0)
    return;
  follow_player(swarm);
  cw_obstacles_show(swarm);
  cw_spawners_step(swarm);
  cw_routes_follow_target(swarm);
  g_array_set_size(swarm->claimants, 0);
  for (guint i = 0; i < swarm->roster->types->len; i++)
    swarm->formations[i].engaged = false;
  for (int i = 0; i < swarm->count; i++)
    prepare(swarm, &swarm->npcs[i]);
  if (swarm->neighbours_stale || sim->tick % (uint32_t)swarm->neighbour_ticks == 0)
    cw_neighbours_find(swarm);
  cw_slots_survey(swarm);
  cw_slots_assign(swarm);
  cw_swarm_each(swarm, cw_npc_move, NULL);
  cw_posts_assign(swarm);
  cw_swarm_conduct(swarm);
  cw_pushables_push(swarm);
  swarm->doors_changed = false;
}

static CwValue *save(const CwSim *sim, const void *state) {
  const CwSwarm *swarm = state;
  CwValue *saved = cw_value_new_map();
  cw_value_set_number(saved, "seconds", swarm->seconds);
  cw_value_set_number(saved, "first_contact", swarm->first_contact);
  cw_value_set(saved, "loads", cw_pushables_save(swarm));
  cw_value_set(saved, "spawners", cw_spawners_save(swarm));
  cw_value_set(saved, "triggers", cw_triggers_save(swarm));
  return saved;
}

static uint64_t hash_swarm(const void *state, uint64_t hash) {
  const CwSwarm *swarm = state;
  for (const CwNpc *npc = swarm->npcs; npc && npc < swarm->npcs + swarm->count; npc++) {
    double parts[] = {npc->velocity.x, npc->velocity.z, npc->ring, npc->slot,
                      npc->swing,      npc->leg,        npc->index};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
      hash = cw_hash_double(hash, parts[i]);
  }
  for (guint i = 0; i < swarm->spawners->len; i++) {
    const CwSpawner *spawner = &g_array_index(swarm->spawners, CwSpawner, i);
    hash = cw_hash_bits(hash, (uint64_t)spawner->wait << 32 | (uint64_t)spawner->waves << 2 |
                                  (uint64_t)spawner->dormant << 1 | spawner->alert);
  }
  return hash;
}

const CwSystem cw_swarm_system = {"swarm", start, step, free_swarm, save, hash_swarm};
