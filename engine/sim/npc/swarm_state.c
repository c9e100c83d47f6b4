#include "sim/npc/swarm_state.h"

/* In metres: how far two NPCs may close on each other before the neighbours are found again. */
#define NEIGHBOUR_DRIFT 0.5

/* Where a flow is kept, which may be NULL, and what it runs on. */
typedef struct {
  CwFlow **flow;
  const CwTerritory *territory;
} Holder;

/* In an order that depends only on the arena and the number of targets. */
static GArray *list_flows(const CwSwarm *swarm) {
  GArray *holders = g_array_new(FALSE, FALSE, sizeof(Holder));
  for (guint i = 0; i < swarm->targets->len; i++) {
    CwFoe *target = cw_target_at(swarm, i);
    for (CwTerritory *on = target->territories; on && on < target->territories + swarm->shut->len;
         on++)
      g_array_append_vals(holders,
                          (Holder[]){{&on->chase, on}, {&on->approach, on}, {&on->distant, on}}, 3);
    for (int kind = 0; kind < (int)swarm->roster->types->len; kind++)
      for (int slot = 0; slot < CW_MOST_SLOTS; slot++)
        g_array_append_vals(
            holders,
            &(Holder){&target->formations[kind].flows[slot],
                      &target->territories[cw_roster_type(swarm->roster, kind)->agent_mesh]},
            1);
  }
  for (guint i = 0; swarm->targets->len > 0 && i < swarm->fronts->len; i++)
    g_array_append_vals(holders,
                        &(Holder){(CwFlow **)&swarm->fronts->pdata[i],
                                  cw_any_territory(swarm, (int)(i % swarm->shut->len))},
                        1);
  CW_EACH_RECORD (CwPatrol, patrol, swarm->patrols)
    for (guint i = 0; i < patrol->flows->len; i++)
      g_array_append_vals(holders,
                          &(Holder){(CwFlow **)&patrol->flows->pdata[i],
                                    cw_any_territory(swarm, patrol->agent_mesh)},
                          1);
  return holders;
}

static void free_flows(const CwSwarm *swarm) {
  g_autoptr(GArray) holders = list_flows(swarm);
  CW_EACH_RECORD (Holder, holder, holders)
    g_clear_pointer(holder->flow, cw_flow_free);
}

void cw_swarm_restart_flows(CwSwarm *swarm) {
  g_autoptr(GArray) holders = list_flows(swarm);
  CW_EACH_RECORD (Holder, holder, holders)
    if (*holder->flow)
      cw_flow_restart(*holder->flow);
}

static void start_territories(const CwSwarm *swarm, CwFoe *target) {
  for (guint i = 0; i < swarm->shut->len; i++) {
    const CwCrowdMesh *mesh = g_array_index(swarm->roster->meshes, CwAgentMesh, i).mesh;
    CwTerritory *territory = &target->territories[i];
    *territory = (CwTerritory){
        mesh, swarm->shut->pdata[i], swarm->tolls->pdata[i], {.polygon = CW_NO_POLYGON}};
    territory->chase = cw_territory_flow_new(territory);
    territory->approach = cw_territory_flow_new(territory);
    territory->distant = cw_territory_flow_new(territory);
  }
}

static void clear_all_ways(CwSwarm *swarm) {
  g_ptr_array_set_size(swarm->shut, 0);
  g_ptr_array_set_size(swarm->tolls, 0);
  g_array_set_size(swarm->door_changes, 0);
  g_array_set_size(swarm->plugs, 0);
  CW_EACH_RECORD (CwAgentMesh, agent, swarm->roster->meshes) {
    bool *shut = g_new0(bool, agent->mesh->polygon_count);
    for (uint32_t i = 0; cw_swarm_is_crowd(swarm) && i < agent->mesh->polygon_count; i++)
      shut[i] = agent->mesh->polygons[i].is_closed;
    g_ptr_array_add(swarm->shut, shut);
    g_ptr_array_add(swarm->tolls, cw_tolls_new(agent->mesh));
  }
}

void cw_swarm_reset_meshes(CwSwarm *swarm) {
  swarm->roster = swarm->sim->arena->roster;
  free_flows(swarm);
  clear_all_ways(swarm);
  g_array_set_size(swarm->leaps, 0);
  for (guint i = 0; i < swarm->targets->len; i++)
    start_territories(swarm, cw_target_at(swarm, i));
}

void *cw_swarm_create(CwSim *sim) {
  CwSwarm *swarm = g_new(CwSwarm, 1);
  *swarm = (CwSwarm){sim,
                     sim->arena->roster,
                     .targets = g_ptr_array_new_with_free_func(g_free),
                     .shut = g_ptr_array_new_with_free_func(g_free),
                     .tick_rate = sim->arena->setup.tick_rate,
                     .fronts = g_ptr_array_new(),
                     .tolls = g_ptr_array_new_with_free_func((GDestroyNotify)cw_tolls_free),
                     .plugs = g_array_new(FALSE, TRUE, sizeof(CwPlug)),
                     .queues = g_array_new(FALSE, TRUE, sizeof(CwQueueSquare)),
                     .obstacles = g_array_new(FALSE, FALSE, sizeof(CwObstacle)),
                     .spawners = g_array_new(FALSE, FALSE, sizeof(CwSpawner)),
                     .patrols = g_array_new(FALSE, FALSE, sizeof(CwPatrol)),
                     .leaps = g_array_new(FALSE, FALSE, sizeof(CwLeapTurn)),
                     .door_changes = g_array_new(FALSE, TRUE, sizeof(uint32_t))};
  double fastest = 1;
  CW_EACH_RECORD (CwNpcType, type, swarm->roster->types) {
    fastest = MAX(fastest, type->speed);
    swarm->has_rivals |= type->team != cw_roster_type(swarm->roster, 0)->team;
  }
  g_ptr_array_set_size(
      swarm->fronts,
      swarm->has_rivals ? (int)(swarm->roster->teams->len * swarm->roster->meshes->len) : 0);
  swarm->neighbour_ticks =
      MAX(1, (int)(NEIGHBOUR_DRIFT / (2 * fastest * sim->arena->tick_seconds)));
  clear_all_ways(swarm);
  cw_slots_start(swarm);
  cw_spawners_create(swarm);
  return swarm;
}

void cw_swarm_free(void *state) {
  CwSwarm *swarm = state;
  free_flows(swarm);
  for (guint i = 0; i < swarm->targets->len; i++) {
    g_free(cw_target_at(swarm, i)->territories);
    g_free(cw_target_at(swarm, i)->formations);
    g_array_unref(cw_target_at(swarm, i)->claimants);
  }
  CW_EACH_RECORD (CwPatrol, patrol, swarm->patrols)
    g_ptr_array_unref(patrol->flows);
  GArray *arrays[] = {swarm->obstacles, swarm->spawners, swarm->patrols,     swarm->leaps,
                      swarm->plugs,     swarm->queues,   swarm->door_changes};
  for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_array_unref(arrays[i]);
  g_ptr_array_unref(swarm->targets);
  g_ptr_array_unref(swarm->shut);
  g_ptr_array_unref(swarm->tolls);
  g_ptr_array_unref(swarm->fronts);
  g_free(swarm->npcs);
  g_free(swarm->peers);
  g_free(swarm);
}

void cw_swarm_reserve(CwSwarm *swarm, int count) {
  if (count > swarm->room) {
    swarm->room = MAX(count, 2 * swarm->room + 32);
    swarm->npcs = g_renew(CwNpc, swarm->npcs, swarm->room);
  }
  swarm->peers = g_renew(CwPeer, swarm->peers, swarm->obstacles->len + swarm->room);
}

static void add_target(CwSwarm *swarm) {
  CwFoe *target = g_new(CwFoe, 1);
  CwActorId player = -(CwActorId)swarm->targets->len - 1;
  *target = (CwFoe){g_new0(CwTerritory, swarm->shut->len), cw_formations_new(swarm),
                    g_array_new(FALSE, FALSE, sizeof(int)), player,
                    cw_sim_player(swarm->sim, player)->body.at};
  start_territories(swarm, target);
  g_ptr_array_add(swarm->targets, target);
}

void cw_swarm_add_targets(CwSwarm *swarm) {
  while (swarm->targets->len < swarm->sim->players->len) {
    add_target(swarm);
    g_array_append_vals(swarm->obstacles, &(CwObstacle){-(CwActorId)swarm->targets->len, -1}, 1);
    cw_swarm_reserve(swarm, 0);
    swarm->doors_changed = true;
    swarm->neighbours_stale |= swarm->count > 0;
    /* Peers have new numbers. */
    g_array_set_size(swarm->plugs, 0);
  }
}

/* The members from one on. */
#define TRANSFER_REST(stream, pointer, member)                                                     \
  cw_transfer_bytes(stream, &(pointer)->member,                                                    \
                    (size_t)((char *)((pointer) + 1) - (char *)&(pointer)->member))

static void transfer_target(const CwSwarm *swarm, CwFoe *target, CwStateStream *stream) {
  TRANSFER_REST(stream, target, player);
  cw_transfer_array(stream, target->claimants, NULL);
  for (guint i = 0; i < swarm->shut->len; i++) {
    CW_TRANSFER(stream, target->territories[i].foot);
    TRANSFER_REST(stream, &target->territories[i], approach_aimed);
  }
  for (guint i = 0; i < swarm->roster->types->len; i++) {
    CW_TRANSFER(stream, target->formations[i].places);
    CW_TRANSFER(stream, target->formations[i].engaged);
  }
}

/* An NPC's pointers, as indices plus one. */
typedef struct {
  guint target, flow, link;
} Links;

static void transfer_npc(const CwSwarm *swarm, CwNpc *npc, const GArray *holders,
                         GHashTable *places, CwStateStream *stream) {
  Links links = {0};
  if (!cw_stream_reads(stream))
    links = (Links){
        (guint)-npc->target->player, GPOINTER_TO_UINT(g_hash_table_lookup(places, npc->flow)),
        npc->route.link ? (guint)(npc->route.link - cw_territory_of(npc)->mesh->portals) + 1 : 0};
  CW_TRANSFER(stream, links);
  CW_TRANSFER(stream, *npc);
  if (!cw_stream_reads(stream))
    return;
  npc->type = cw_roster_type(swarm->roster, npc->kind);
  npc->target = cw_target_at(swarm, links.target - 1);
  npc->flow = links.flow ? *g_array_index(holders, Holder, links.flow - 1).flow : NULL;
  npc->route.link = links.link ? &cw_territory_of(npc)->mesh->portals[links.link - 1] : NULL;
}

static void transfer_flows_and_npcs(CwSwarm *swarm, CwStateStream *stream) {
  g_autoptr(GArray) holders = list_flows(swarm);
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < holders->len; i++) {
    Holder holder = g_array_index(holders, Holder, i);
    bool exists = *holder.flow != NULL;
    CW_TRANSFER(stream, exists);
    if (!exists)
      continue;
    if (!*holder.flow)
      *holder.flow = cw_territory_flow_new(holder.territory);
    cw_flow_transfer(*holder.flow, stream);
    g_hash_table_insert(places, *holder.flow, GUINT_TO_POINTER(i + 1));
  }
  for (int i = 0; i < swarm->count; i++)
    transfer_npc(swarm, &swarm->npcs[i], holders, places, stream);
}

void cw_swarm_transfer(void *state, CwStateStream *stream) {
  CwSwarm *swarm = state;
  guint targets = swarm->targets->len;
  CW_TRANSFER(stream, targets);
  TRANSFER_REST(stream, swarm, count);
  GArray *arrays[] = {swarm->obstacles, swarm->spawners, swarm->leaps,
                      swarm->plugs,     swarm->queues,   swarm->door_changes};
  for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
    cw_transfer_array(stream, arrays[i], NULL);
  for (guint i = 0; i < targets; i++) {
    if (cw_stream_reads(stream))
      add_target(swarm);
    transfer_target(swarm, cw_target_at(swarm, i), stream);
  }
  for (guint i = 0; i < swarm->shut->len; i++) {
    cw_transfer_bytes(stream, swarm->shut->pdata[i],
                      cw_any_territory(swarm, (int)i)->mesh->polygon_count * sizeof(bool));
    CwTolls *tolls = swarm->tolls->pdata[i];
    g_autoptr(GArray) items = g_array_copy(tolls->items);
    cw_transfer_array(stream, items, NULL);
    cw_tolls_set(tolls, items);
  }
  if (cw_stream_reads(stream))
    cw_swarm_reserve(swarm, swarm->count);
  /* The NPCs' peers are made afresh in each tick. */
  cw_transfer_bytes(stream, swarm->peers, swarm->obstacles->len * sizeof(CwPeer));
  transfer_flows_and_npcs(swarm, stream);
}
