/* The swarm as a system of the tick. Each NPC moves by what the others were when the tick began, so
 * they may move in any order and on any number of threads. */
#include "sim/npc/swarm_state.h"

#define NPCS_A_JOB 256
/* With fewer, waking workers takes longer than the work, so only an explicit count does it. */
#define WORTH_THREADS 3000
/* In metres a second: anything faster is a jump to another place. */
#define FASTEST_TARGET 12.0

/* The ranks, from those who give way to none. Within each, the nearer to its goal goes first. */
#define RANK_OF_LEAPERS (-0.5)
#define RANK_OF_RING 100.0
#define RANK_OF_WALKERS 1000.0
#define RANK_OF_THE_PLUGGED 2e4
#define RANK_OF_BYSTANDERS 4e4

static void follow_player(const CwSwarm *swarm, CwFoe *target) {
  const CwBody *body = &cw_player_of(swarm, target)->body;
  CwVec2 velocity = cw_vec2_scale(cw_vec2_between(cw_xz(target->at), cw_xz(body->at)),
                                  1 / swarm->sim->arena->tick_seconds);
  target->velocity = cw_vec2_length(velocity) < FASTEST_TARGET ? velocity : (CwVec2){0};
  target->at = body->at;
  if (!body->grounded)
    target->at.y = MIN(body->at.y, body->foothold);
}

static bool is_shut(CwSwarm *swarm, uint64_t key) {
  CW_EACH_RECORD (const CwDoor, door, cw_sim_doors(swarm->sim))
    if (cw_part_key(cw_arena_part(swarm->sim->arena, door->part)) == key)
      return door->shut;
  return false;
}

static void shut_polygons(CwSwarm *swarm, const CwDoor *door) {
  uint64_t key = cw_part_key(cw_arena_part(swarm->sim->arena, door->part));
  for (guint i = 0; i < swarm->shut->len; i++) {
    const CwCrowdMesh *mesh = cw_any_territory(swarm, (int)i)->mesh;
    for (uint32_t j = 0; j < mesh->polygon_count; j++) {
      const CwCrowdPolygon *polygon = &mesh->polygons[j];
      if (polygon->door == key || polygon->barrier == key)
        ((bool *)swarm->shut->pdata[i])[j] =
            is_shut(swarm, polygon->door) || is_shut(swarm, polygon->barrier);
    }
  }
}

/* Sight goes by the level as it is now, too. */
static void sync_doors(CwSwarm *swarm) {
  const GArray *doors = cw_sim_doors(swarm->sim);
  bool changed = false;
  cw_sim_scene(swarm->sim);
  g_array_set_size(swarm->door_changes, doors->len);
  for (guint i = 0; i < doors->len; i++) {
    const CwDoor *door = &g_array_index(doors, CwDoor, i);
    if (g_array_index(swarm->door_changes, uint32_t, i) == door->changes)
      continue;
    g_array_index(swarm->door_changes, uint32_t, i) = door->changes;
    shut_polygons(swarm, door);
    swarm->doors_changed = changed = true;
  }
  if (changed)
    cw_swarm_restart_flows(swarm);
}

static void start(CwSim *sim, void *state, const CwValue *carried) {
  CwSwarm *swarm = state;
  const CwValue *contact = cw_value_get(carried, "first_contact");
  swarm->seconds = cw_value_get_number(carried, "seconds");
  swarm->first_contact = contact ? cw_value_number(contact) : -1;
  cw_swarm_add_targets(swarm);
  cw_obstacles_start(swarm, cw_value_get(carried, "loads"));
  cw_spawners_start(swarm, cw_value_get(carried, "spawners"));
}

static void survey_targets(CwSwarm *swarm) {
  swarm->doors_changed = true;
  for (guint i = 0; i < swarm->targets->len; i++) {
    cw_routes_follow_target(swarm, cw_target_at(swarm, i));
    cw_slots_survey(swarm, cw_target_at(swarm, i));
  }
}

/* So that the first wave is there before the first tick. */
static void begin(CwSim *sim, void *swarm, const CwValue *carried) {
  sync_doors(swarm);
  cw_spawners_obey(swarm);
  cw_spawners_step(swarm);
  survey_targets(swarm);
}

static void swapped(void *state) {
  CwSwarm *swarm = state;
  cw_swarm_reset_meshes(swarm);
  sync_doors(swarm);
  cw_obstacles_find_again(swarm);
  for (int i = 0; i < swarm->count; i++) {
    CwNpc *npc = &swarm->npcs[i];
    npc->type = cw_roster_type(swarm->roster, npc->kind);
    npc->spot = cw_npc_find_again(cw_territory_of(npc)->mesh, npc->spot.at, npc->type->height);
    npc->flow = NULL;
    npc->route = (CwRoute){0};
    npc->refuge.ticks = 0;
    npc->routed_on = CW_NO_POLYGON;
    if (npc->spot.polygon == CW_NO_POLYGON)
      cw_npc_release(swarm, npc);
  }
  swarm->neighbours_stale = true;
  survey_targets(swarm);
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

static bool is_bystander(const CwNpc *npc) {
  return !npc->flow || npc->hopeless ||
         (npc->settled && (npc->ring == CW_RING_RANGED || !npc->hunting));
}

static double rank_of(const CwNpc *npc) {
  if (npc->leap)
    return RANK_OF_LEAPERS;
  if (npc->refuge.ticks > 0 && npc->refuge.leg < 2)
    return RANK_OF_WALKERS - 1;
  if (is_bystander(npc) || npc->refuge.ticks > 0)
    return RANK_OF_BYSTANDERS + npc->remaining;
  if (npc->sector)
    return (npc->settled ? 0 : RANK_OF_RING) + npc->remaining;
  if (npc->ring == CW_NO_RING)
    return (cw_npc_is_plugged(npc) ? RANK_OF_THE_PLUGGED : RANK_OF_WALKERS) + npc->remaining;
  return RANK_OF_RING * (npc->ring + (npc->settled ? 0.5 : 0)) + npc->remaining;
}

static void note_death(CwSwarm *swarm, CwNpc *npc) {
  npc->state = CW_NPC_DEAD;
  cw_spawner_of(swarm, npc)->alive--;
  npc->died = swarm->sim->tick;
  npc->velocity = (CwVec2){0};
  npc->leap = npc->swing = npc->near_count = 0;
  npc->flow = NULL;
  swarm->neighbours_stale = true;
  cw_npc_release(swarm, npc);
  cw_duel_leave(swarm, npc);
  cw_npc_show(swarm, npc);
}

static int32_t cause_of(const CwSwarm *swarm, const CwNpc *npc) {
  if (is_bystander(npc))
    return 0;
  if (npc->duels)
    return npc->type->team + 1;
  return npc->hunting ? npc->target->player
                      : (npc->spawner << 8 | (npc->leg & 255)) + CW_MOST_TEAMS + 1;
}

/* One in the air keeps its landing for itself. */
static void show_as_peer(const CwSwarm *swarm, const CwNpc *npc) {
  bool bystander = is_bystander(npc), gathers = cw_swarm_is_crowd(swarm) && !npc->leap &&
                                                cw_spawner_of(swarm, npc)->order == CW_ORDER_HOLD;
  *cw_peer_of(swarm, npc) =
      (CwPeer){cw_xz(npc->spot.at),
               npc->velocity,
               npc->wish,
               (float)npc->spot.at.y,
               (float)npc->type->radius,
               (float)npc->type->height,
               (float)rank_of(npc),
               npc->state == CW_NPC_DEAD ? CW_PEER_ABSENT : CW_PEER_NPC,
               .standing = npc->settled || npc->leap,
               .in_crowd = npc->settled && !bystander &&
                           cw_is_recent(swarm, npc->contact, CW_CONTACT_SECONDS),
               .stuck = npc->state == CW_NPC_STUCK,
               .is_bystander = bystander,
               cause_of(swarm, npc),
               npc->progressed,
               npc->contact,
               npc->blocker,
               gathers ? npc->spawner + 1 : 0,
               (float)npc->remaining};
}

static void prepare(CwSwarm *swarm, CwNpc *npc) {
  const CwActor *actor = cw_sim_actor(swarm->sim, npc->actor);
  if (npc->state != CW_NPC_DEAD && !npc->is_alert && !cw_swarm_is_crowd(swarm))
    cw_npc_watch(swarm, npc);
  if (actor->health <= 0 && npc->state != CW_NPC_DEAD)
    note_death(swarm, npc);
  if (cw_npc_walks(npc)) {
    cw_npc_choose_foe(swarm, npc);
    cw_npc_choose_flow(swarm, npc);
    if (npc->duels)
      cw_duel_review(swarm, npc);
    if (cw_npc_may_claim(swarm, npc)) {
      g_array_append_vals(npc->target->claimants, &(int){(int)(npc - swarm->npcs)}, 1);
      cw_formation_of(npc)->engaged = true;
    }
  }
  show_as_peer(swarm, npc);
}

static void step(CwSim *sim, void *state) {
  CwSwarm *swarm = state;
  swarm->seconds += sim->arena->tick_seconds;
  cw_swarm_add_targets(swarm);
  if (swarm->roster->types->len == 0)
    return;
  sync_doors(swarm);
  cw_targets_listen(swarm);
  for (guint i = 0; i < swarm->targets->len; i++) {
    CwFoe *target = cw_target_at(swarm, i);
    follow_player(swarm, target);
    cw_routes_follow_target(swarm, target);
    g_array_set_size(target->claimants, 0);
    for (guint kind = 0; kind < swarm->roster->types->len; kind++)
      target->formations[kind].engaged = false;
  }
  cw_obstacles_show(swarm);
  if (!cw_swarm_is_crowd(swarm)) {
    cw_spawners_obey(swarm);
    cw_spawners_step(swarm);
  }
  /* An NPC reads its rival's peer, which may come later in the order. */
  for (int i = 0; (swarm->has_rivals || cw_swarm_is_crowd(swarm)) && i < swarm->count; i++)
    show_as_peer(swarm, &swarm->npcs[i]);
  cw_fronts_update(swarm);
  for (int i = 0; i < swarm->count; i++)
    prepare(swarm, &swarm->npcs[i]);
  if (swarm->neighbours_stale || sim->tick % (uint32_t)swarm->neighbour_ticks == 0)
    cw_neighbours_find(swarm);
  for (guint i = 0; i < swarm->targets->len; i++) {
    cw_slots_survey(swarm, cw_target_at(swarm, i));
    cw_slots_assign(swarm, cw_target_at(swarm, i));
  }
  cw_swarm_each(swarm, cw_npc_move, NULL);
  cw_posts_assign(swarm);
  cw_swarm_conduct(swarm);
  cw_pushables_push(swarm);
  cw_congestion_update(swarm);
  if (!cw_swarm_is_crowd(swarm))
    cw_spawners_report(swarm);
  swarm->doors_changed = false;
}

static void carry(const CwSim *sim, const void *state, CwValue *map) {
  const CwSwarm *swarm = state;
  cw_value_set_number(map, "seconds", swarm->seconds);
  cw_value_set_number(map, "first_contact", swarm->first_contact);
  cw_value_set(map, "loads", cw_pushables_carry(swarm));
  cw_value_set(map, "spawners", cw_spawners_carry(swarm));
}

static uint64_t hash_swarm(const void *state, uint64_t hash) {
  const CwSwarm *swarm = state;
  for (const CwNpc *npc = swarm->npcs; npc && npc < swarm->npcs + swarm->count; npc++) {
    double parts[] = {npc->velocity.x, npc->velocity.z, npc->ring,  npc->slot,  npc->swing,
                      npc->leg,        npc->index,      npc->rival, npc->sector};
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

const CwSystem cw_swarm_system = {
    "swarm", 0,          start,           begin,         step,
    carry,   hash_swarm, cw_swarm_create, cw_swarm_free, cw_swarm_transfer,
    swapped};
