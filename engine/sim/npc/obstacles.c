/* What NPCs meet besides each other and the navmesh: players, dummies and movable props. Force
 * doesn't add up: a prop moves as fast as the one who pushes hardest would move it alone. */
#include "sim/logic/pushing.h"
#include "sim/npc/swarm_state.h"

#define TOUCHING 0.05 /* metres */

static CwObstacle *obstacle_at(const CwSwarm *swarm, guint index) {
  return &g_array_index(swarm->obstacles, CwObstacle, index);
}

/* Moving the prop in the editor puts it back. */
static char *key_of(const CwPushable *prop) {
  return g_strdup_printf("%u at %.3f,%.3f", prop->entity->id, prop->at.x, prop->at.z);
}

static CwSpot spot_of(const CwSwarm *swarm, const CwPushable *prop, CwVec3 at) {
  return cw_crowd_mesh_locate(cw_any_territory(swarm, 0)->mesh, at, prop->radius + 0.5, 0.5);
}

static CwObstacle start_pushable(CwSwarm *swarm, int index, const CwValue *saved) {
  const CwPushable *prop = &g_array_index(swarm->roster->pushables, CwPushable, index);
  CwObstacle obstacle = {CW_NOBODY, index, {.polygon = CW_NO_POLYGON}};
  if (!prop->light)
    return obstacle;
  g_autofree char *key = key_of(prop);
  const CwPart *part = prop->entity->parts;
  CwVec3 at = cw_value_get_point(saved, key);
  if (!cw_value_get(saved, key) || !cw_is_within_limits(at))
    at = prop->at;
  obstacle.spot = spot_of(swarm, prop, at);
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
  CW_EACH_RECORD (CwActor, actor, swarm->sim->actors)
    if (actor->kind == CW_ACTOR_DUMMY)
      g_array_append_vals(swarm->obstacles, &(CwObstacle){actor->id, -1}, 1);
  for (int i = 0; i < (int)swarm->roster->pushables->len; i++) {
    CwObstacle prop = start_pushable(swarm, i, saved);
    g_array_append_val(swarm->obstacles, prop);
  }
  cw_swarm_reserve(swarm, 0);
  cw_obstacles_show(swarm);
}

void cw_obstacles_find_again(CwSwarm *swarm) {
  for (guint i = 0; i < swarm->obstacles->len; i++) {
    CwObstacle *obstacle = obstacle_at(swarm, i);
    if (cw_pushable_of(swarm, i) && obstacle->actor)
      obstacle->spot =
          spot_of(swarm, cw_pushable_of(swarm, i), cw_sim_actor(swarm->sim, obstacle->actor)->at);
  }
}

static CwActor body_of(const CwSwarm *swarm, guint index) {
  CwActorId actor = obstacle_at(swarm, index)->actor;
  if (actor < 0)
    return cw_player_actor(cw_sim_player(swarm->sim, actor), swarm->sim->arena);
  if (actor != CW_NOBODY)
    return *cw_sim_actor(swarm->sim, actor);
  const CwPushable *prop = cw_pushable_of(swarm, index);
  CwVec3 at;
  bool is_there = cw_sim_pushable_at(swarm->sim, obstacle_at(swarm, index)->pushable, &at);
  return (CwActor){at, 0, is_there, (float)prop->radius, (float)prop->height};
}

void cw_obstacles_show(CwSwarm *swarm) {
  for (guint i = 0; i < swarm->obstacles->len; i++) {
    CwObstacle *obstacle = obstacle_at(swarm, i);
    CwActor body = body_of(swarm, i);
    if (obstacle->actor > 0 && obstacle->pushable >= 0 &&
        cw_sim_pushed(swarm->sim, obstacle->pushable)->moving)
      obstacle->spot = spot_of(swarm, cw_pushable_of(swarm, i), body.at);
    bool moves = obstacle->pushable >= 0 && obstacle->spot.polygon != CW_NO_POLYGON,
         is_player = obstacle->actor < 0;
    swarm->peers[i] = (CwPeer){
        cw_xz(body.at),
        is_player ? cw_target_at(swarm, (guint)(-obstacle->actor - 1))->velocity : (CwVec2){0},
        .y = (float)body.at.y,
        body.radius,
        body.height,
        -1,
        !cw_actor_is_alive(&body) ? CW_PEER_ABSENT
        : moves                   ? CW_PEER_PUSHABLE
                                  : CW_PEER_FIXED,
        .standing = true,
        .stuck = obstacle->jammed > 0,
        is_player,
        .cause = is_player ? obstacle->actor : 0};
  }
}

static CwVec2 place_now(const CwSwarm *swarm, guint peer) {
  guint first = swarm->obstacles->len;
  return cw_xz(peer < first ? body_of(swarm, peer).at : swarm->npcs[peer - first].spot.at);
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
  const CwTerritory *territory = cw_any_territory(swarm, 0);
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
    double ease = 1 - cw_pushable_of(swarm, npc->near[i])->mass / npc->type->strength;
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

CwValue *cw_pushables_carry(const CwSwarm *swarm) {
  CwValue *saved = cw_value_new_map();
  for (guint i = 0; i < swarm->obstacles->len; i++) {
    const CwObstacle *obstacle = obstacle_at(swarm, i);
    g_autofree char *key =
        obstacle->pushable >= 0 && obstacle->actor ? key_of(cw_pushable_of(swarm, i)) : NULL;
    if (key)
      cw_value_set_point(saved, key, cw_sim_actor(swarm->sim, obstacle->actor)->at);
  }
  return saved;
}
