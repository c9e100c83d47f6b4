/* What NPCs meet besides each other and the navmesh: the player, dummies and movable props. Force
 * doesn't add up: a prop moves as fast as the one who pushes hardest would move it alone. */
#include "sim/npc/swarm_parts.h"

#define TOUCHING 0.05 /* metres */

static CwObstacle *obstacle_at(const CwSwarm *swarm, guint index) {
  return &g_array_index(swarm->obstacles, CwObstacle, index);
}

/* Moving the prop in the editor puts it back. */
static char *key_of(const CwPushable *prop) {
  return g_strdup_printf("%u at %.3f,%.3f", prop->entity->id, prop->at.x, prop->at.z);
}

static CwObstacle start_pushable(CwSwarm *swarm, const CwPushable *prop, const CwValue *saved) {
  CwObstacle obstacle = {CW_NOBODY, prop, {.polygon = CW_NO_POLYGON}};
  if (!prop->light)
    return obstacle;
  g_autofree char *key = key_of(prop);
  const CwPart *part = prop->entity->parts;
  CwVec3 at = cw_value_get_point(saved, key);
  if (!cw_value_get(saved, key) || !cw_is_within_limits(at))
    at = prop->at;
  obstacle.spot = cw_crowd_mesh_locate(swarm->territories->mesh, at, prop->radius + 0.5, 0.5);
  obstacle.actor = cw_sim_add_actor(
      swarm->sim,
      (CwActor){at, 0, 1, (float)prop->radius, (float)prop->height, CW_ACTOR_PROP,
                .entity = prop->entity->id, .model = g_quark_to_string(part->model->name),
                .emitter = g_intern_string(cw_value_get_text(part->values, CW_KEY_EMITTER)),
                .material =
                    g_intern_string(cw_value_get_text(part->model->values, CW_KEY_MATERIAL))});
  return obstacle;
}

void cw_obstacles_start(CwSwarm *swarm, const CwValue *saved) {
  swarm->obstacles = g_array_new(FALSE, FALSE, sizeof(CwObstacle));
  g_array_append_vals(swarm->obstacles, &(CwObstacle){CW_THE_PLAYER}, 1);
  for (int actor = 1; actor <= (int)swarm->sim->actors->len; actor++)
    if (cw_sim_actor(swarm->sim, actor)->kind == CW_ACTOR_DUMMY)
      g_array_append_vals(swarm->obstacles, &(CwObstacle){actor}, 1);
  for (guint i = 0; i < swarm->roster->pushables->len; i++) {
    CwObstacle prop =
        start_pushable(swarm, &g_array_index(swarm->roster->pushables, CwPushable, i), saved);
    g_array_append_val(swarm->obstacles, prop);
  }
  swarm->peers = g_new0(CwPeer, swarm->obstacles->len);
  cw_obstacles_show(swarm);
}

static CwActor body_of(const CwSwarm *swarm, const CwObstacle *obstacle) {
  if (obstacle->actor == CW_THE_PLAYER)
    return cw_player_actor(&swarm->sim->player, swarm->sim->arena);
  if (obstacle->actor != CW_NOBODY)
    return *cw_sim_actor(swarm->sim, obstacle->actor);
  return (CwActor){obstacle->prop->at, 0, 1, (float)obstacle->prop->radius,
                   (float)obstacle->prop->height};
}

void cw_obstacles_show(CwSwarm *swarm) {
  for (guint i = 0; i < swarm->obstacles->len; i++) {
    const CwObstacle *obstacle = obstacle_at(swarm, i);
    CwActor body = body_of(swarm, obstacle);
    bool moves = obstacle->prop && obstacle->spot.polygon != CW_NO_POLYGON;
    swarm->peers[i] = (CwPeer){cw_xz(body.at),
                               i == 0 ? swarm->target_velocity : (CwVec2){0},
                               .y = (float)body.at.y,
                               body.radius,
                               body.height,
                               -1,
                               !cw_actor_is_alive(&body) ? CW_PEER_ABSENT
                               : moves                   ? CW_PEER_PUSHABLE
                                                         : CW_PEER_FIXED,
                               .standing = true,
                               .stuck = obstacle->jammed > 0};
  }
}

static CwVec2 place_now(const CwSwarm *swarm, guint peer) {
  guint first = swarm->obstacles->len;
  return cw_xz(peer < first ? body_of(swarm, obstacle_at(swarm, peer)).at
                            : swarm->npcs[peer - first].spot.at);
}

/* The fraction of a step that brings the prop against no one. */
static double free_fraction(const CwSwarm *swarm, guint index, CwVec2 step) {
  const CwPeer *prop = &swarm->peers[index];
  double fraction = 1;
  for (guint i = 0; i < swarm->obstacles->len + (guint)swarm->count; i++) {
    const CwPeer *peer = &swarm->peers[i];
    if (i == index || peer->kind == CW_PEER_ABSENT || fabsf(peer->y - prop->y) > peer->height)
      continue;
    CwVec2 offset = cw_vec2_between(prop->at, place_now(swarm, i));
    double gap = MAX(0, cw_vec2_length(offset) - prop->radius - peer->radius),
           closing = cw_vec2_dot(step, cw_vec2_unit(offset));
    if (closing * fraction > gap + 1e-6)
      fraction = gap / closing;
  }
  return fraction;
}

static void shift(CwSwarm *swarm, guint index, CwVec2 velocity) {
  CwObstacle *obstacle = obstacle_at(swarm, index);
  const CwTerritory *territory = swarm->territories;
  CwVec2 wanted = cw_vec2_scale(velocity, swarm->sim->arena->tick_seconds);
  CwSpot spot = cw_crowd_mesh_slide(territory->mesh, territory->shut, obstacle->spot, wanted);
  CwVec2 step = cw_vec2_between(cw_xz(obstacle->spot.at), cw_xz(spot.at));
  step = cw_vec2_scale(step, free_fraction(swarm, index, step));
  spot = cw_crowd_mesh_slide(territory->mesh, territory->shut, obstacle->spot, step);
  CwActor *actor = cw_sim_actor(swarm->sim, obstacle->actor);
  actor->at = cw_add(actor->at, cw_subtract(spot.at, obstacle->spot.at));
  obstacle->spot = spot;
  /* For a while they go round it. */
  if (cw_vec2_length(step) < 0.1 * cw_vec2_length(wanted))
    obstacle->jammed = cw_swarm_ticks(swarm, 1);
}

static void add_pushes(const CwSwarm *swarm, const CwNpc *npc, CwVec2 *pushes) {
  for (int i = 0; i < npc->near_count; i++) {
    const CwPeer *peer = &swarm->peers[npc->near[i]];
    if (peer->kind != CW_PEER_PUSHABLE)
      continue;
    CwVec2 offset = cw_vec2_between(cw_xz(npc->spot.at), peer->at), toward = cw_vec2_unit(offset);
    double ease = 1 - obstacle_at(swarm, npc->near[i])->prop->mass / npc->type->strength;
    double speed = cw_vec2_dot(npc->wish, toward) * ease;
    if (ease > 0 && cw_vec2_length(offset) < peer->radius + npc->type->radius + TOUCHING &&
        speed > cw_vec2_length(pushes[npc->near[i]]))
      pushes[npc->near[i]] = cw_vec2_scale(toward, speed);
  }
}

void cw_pushables_push(CwSwarm *swarm) {
  if (swarm->roster->pushables->len == 0)
    return;
  g_autofree CwVec2 *pushes = g_new0(CwVec2, swarm->obstacles->len);
  for (int i = 0; i < swarm->count; i++)
    if (cw_npc_walks(&swarm->npcs[i]))
      add_pushes(swarm, &swarm->npcs[i], pushes);
  for (guint i = 0; i < swarm->obstacles->len; i++) {
    obstacle_at(swarm, i)->jammed -= obstacle_at(swarm, i)->jammed > 0;
    if (cw_vec2_length(pushes[i]) > 0)
      shift(swarm, i, pushes[i]);
  }
}

CwValue *cw_pushables_save(const CwSwarm *swarm) {
  CwValue *saved = cw_value_new_map();
  for (guint i = 0; i < swarm->obstacles->len; i++) {
    const CwObstacle *obstacle = obstacle_at(swarm, i);
    g_autofree char *key = obstacle->prop && obstacle->actor ? key_of(obstacle->prop) : NULL;
    if (key)
      cw_value_set_point(saved, key, cw_sim_actor(swarm->sim, obstacle->actor)->at);
  }
  return saved;
}
