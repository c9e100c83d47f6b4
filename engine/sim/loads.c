/* What NPCs meet besides each other and the navmesh: the player, dummies and movable props. Force
 * doesn't add up: a prop moves as fast as the one who pushes hardest would move it alone. */
#include "sim/swarm_parts.h"

#define TOUCHING 0.05 /* metres */

static CwObstacle *obstacle_at(const CwSwarm *swarm, guint index) {
  return &g_array_index(swarm->obstacles, CwObstacle, index);
}

/* Moving the prop in the editor puts it back. */
static char *key_of(const CwLoad *load) {
  return g_strdup_printf("%u at %.3f,%.3f", load->entity->id, load->at.x, load->at.z);
}

static CwObstacle start_load(CwSwarm *swarm, const CwLoad *load, const CwValue *saved) {
  CwObstacle obstacle = {CW_NOBODY, load, {.patch = CW_NO_PATCH}};
  if (!load->light)
    return obstacle;
  g_autofree char *key = key_of(load);
  const CwPart *part = load->entity->parts;
  CwVec3 at = cw_value_get_point(saved, key);
  if (!cw_value_get(saved, key) || !cw_is_within_limits(at))
    at = load->at;
  obstacle.spot = cw_walkways_locate(swarm->territories->ways, at, load->radius + 0.5, 0.5);
  obstacle.actor = cw_sim_add_actor(
      swarm->sim,
      (CwActor){at, 0, 1, (float)load->radius, (float)load->height, CW_ACTOR_PROP,
                .entity = load->entity->id, .model = g_quark_to_string(part->model->name),
                .emitter = g_intern_string(cw_value_get_text(part->values, "emitter")),
                .material = g_intern_string(cw_value_get_text(part->model->values, "material"))});
  return obstacle;
}

void cw_obstacles_start(CwSwarm *swarm, const CwValue *saved) {
  swarm->obstacles = g_array_new(FALSE, FALSE, sizeof(CwObstacle));
  g_array_append_vals(swarm->obstacles, &(CwObstacle){CW_THE_PLAYER}, 1);
  for (int actor = 1; actor <= (int)swarm->sim->actors->len; actor++)
    if (cw_sim_actor(swarm->sim, actor)->kind == CW_ACTOR_DUMMY)
      g_array_append_vals(swarm->obstacles, &(CwObstacle){actor}, 1);
  for (guint i = 0; i < swarm->roster->loads->len; i++) {
    CwObstacle load = start_load(swarm, &g_array_index(swarm->roster->loads, CwLoad, i), saved);
    g_array_append_val(swarm->obstacles, load);
  }
  swarm->peers = g_new0(CwPeer, swarm->obstacles->len);
  cw_obstacles_show(swarm);
}

static CwActor body_of(const CwSwarm *swarm, const CwObstacle *obstacle) {
  if (obstacle->actor == CW_THE_PLAYER)
    return cw_player_actor(&swarm->sim->player, swarm->sim->arena);
  if (obstacle->actor != CW_NOBODY)
    return *cw_sim_actor(swarm->sim, obstacle->actor);
  return (CwActor){obstacle->load->at, 0, 1, (float)obstacle->load->radius,
                   (float)obstacle->load->height};
}

void cw_obstacles_show(CwSwarm *swarm) {
  for (guint i = 0; i < swarm->obstacles->len; i++) {
    const CwObstacle *obstacle = obstacle_at(swarm, i);
    CwActor body = body_of(swarm, obstacle);
    bool moves = obstacle->load && obstacle->spot.patch != CW_NO_PATCH;
    swarm->peers[i] = (CwPeer){cw_flat(body.at),
                               i == 0 ? swarm->target_velocity : (CwFlat){0},
                               .y = (float)body.at.y,
                               body.radius,
                               body.height,
                               -1,
                               !cw_actor_is_alive(&body) ? CW_PEER_ABSENT
                               : moves                   ? CW_PEER_LOAD
                                                         : CW_PEER_FIXED,
                               .standing = true,
                               .stuck = obstacle->jammed > 0};
  }
}

static CwFlat place_now(const CwSwarm *swarm, guint peer) {
  guint first = swarm->obstacles->len;
  return cw_flat(peer < first ? body_of(swarm, obstacle_at(swarm, peer)).at
                              : swarm->npcs[peer - first].spot.at);
}

/* The share of a step that brings the load against no one. */
static double free_share(const CwSwarm *swarm, guint index, CwFlat step) {
  const CwPeer *load = &swarm->peers[index];
  double share = 1;
  for (guint i = 0; i < swarm->obstacles->len + (guint)swarm->count; i++) {
    const CwPeer *peer = &swarm->peers[i];
    if (i == index || peer->kind == CW_PEER_ABSENT || fabsf(peer->y - load->y) > peer->height)
      continue;
    CwFlat offset = cw_flat_between(load->at, place_now(swarm, i));
    double gap = MAX(0, cw_flat_length(offset) - load->radius - peer->radius),
           closing = cw_flat_dot(step, cw_flat_unit(offset));
    if (closing * share > gap + 1e-6)
      share = gap / closing;
  }
  return share;
}

static void shift(CwSwarm *swarm, guint index, CwFlat velocity) {
  CwObstacle *obstacle = obstacle_at(swarm, index);
  const CwTerritory *territory = swarm->territories;
  CwFlat wanted = cw_flat_scale(velocity, swarm->sim->arena->tick_seconds);
  CwSpot spot = cw_walkways_slide(territory->ways, territory->shut, obstacle->spot, wanted);
  CwFlat step = cw_flat_between(cw_flat(obstacle->spot.at), cw_flat(spot.at));
  step = cw_flat_scale(step, free_share(swarm, index, step));
  spot = cw_walkways_slide(territory->ways, territory->shut, obstacle->spot, step);
  CwActor *actor = cw_sim_actor(swarm->sim, obstacle->actor);
  actor->at = cw_add(actor->at, cw_subtract(spot.at, obstacle->spot.at));
  obstacle->spot = spot;
  /* For a while they go round it. */
  if (cw_flat_length(step) < 0.1 * cw_flat_length(wanted))
    obstacle->jammed = cw_swarm_ticks(swarm, 1);
}

static void add_pushes(const CwSwarm *swarm, const CwNpc *npc, CwFlat *pushes) {
  for (int i = 0; i < npc->near_count; i++) {
    const CwPeer *peer = &swarm->peers[npc->near[i]];
    if (peer->kind != CW_PEER_LOAD)
      continue;
    CwFlat offset = cw_flat_between(cw_flat(npc->spot.at), peer->at), toward = cw_flat_unit(offset);
    double ease = 1 - obstacle_at(swarm, npc->near[i])->load->mass / npc->type->strength;
    double speed = cw_flat_dot(npc->wish, toward) * ease;
    if (ease > 0 && cw_flat_length(offset) < peer->radius + npc->type->radius + TOUCHING &&
        speed > cw_flat_length(pushes[npc->near[i]]))
      pushes[npc->near[i]] = cw_flat_scale(toward, speed);
  }
}

void cw_loads_push(CwSwarm *swarm) {
  if (swarm->roster->loads->len == 0)
    return;
  g_autofree CwFlat *pushes = g_new0(CwFlat, swarm->obstacles->len);
  for (int i = 0; i < swarm->count; i++)
    if (cw_npc_walks(&swarm->npcs[i]))
      add_pushes(swarm, &swarm->npcs[i], pushes);
  for (guint i = 0; i < swarm->obstacles->len; i++) {
    obstacle_at(swarm, i)->jammed -= obstacle_at(swarm, i)->jammed > 0;
    if (cw_flat_length(pushes[i]) > 0)
      shift(swarm, i, pushes[i]);
  }
}

CwValue *cw_loads_save(const CwSwarm *swarm) {
  CwValue *saved = cw_value_new_map();
  for (guint i = 0; i < swarm->obstacles->len; i++) {
    const CwObstacle *obstacle = obstacle_at(swarm, i);
    g_autofree char *key = obstacle->load && obstacle->actor ? key_of(obstacle->load) : NULL;
    if (key)
      cw_value_set_point(saved, key, cw_sim_actor(swarm->sim, obstacle->actor)->at);
  }
  return saved;
}
