#include "play/input_controller.h"

#include "sim/player/contact.h"
#include "sim/weapons/shot.h"

/* In ticks: how long a wish waits for the hands to be free, and the player for the way to be. */
#define PATIENCE 40
#define HELD_UP_TO_SIDESTEP 3
#define HELD_UP_TO_JUMP 8
#define FASTEST_TURN 900.0 /* degrees a second */
#define FIRING_DISTANCE 7.0
#define REPLAN_DISTANCE 1.0
#define SIDESTEP 0.2

static void forget_orders(CwInputController *controller) {
  g_clear_pointer(&controller->path, cw_path_free);
  controller->has_goal = false;
  controller->enemy = CW_NOBODY;
}

void cw_controller_clear(CwInputController *controller) {
  forget_orders(controller);
  *controller = (CwInputController){0};
}

void cw_controller_let_go(CwInputController *controller) {
  controller->held = controller->tapped = 0;
  memset(controller->samples, 0, sizeof controller->samples);
}

void cw_controller_hold(CwInputController *controller, CwControl control, bool held) {
  unsigned bit = 1U << control;
  controller->held = held ? controller->held | bit : controller->held & ~bit;
  controller->tapped |= held ? bit : 0;
  if (held && control == CW_CONTROL_RELOAD)
    controller->reload_wait = PATIENCE;
}

void cw_controller_move_mouse(CwInputController *controller, double turn, double look,
                              int smoothing) {
  memmove(controller->samples[1], controller->samples[0], 2 * sizeof controller->samples[0]);
  controller->samples[0][0] = turn;
  controller->samples[0][1] = look;
  for (int i = 0; i < smoothing; i++) {
    controller->turn += controller->samples[i][0] / smoothing;
    controller->look += controller->samples[i][1] / smoothing;
  }
}

void cw_controller_choose_weapon(CwInputController *controller, int slot) {
  controller->weapon = slot;
  controller->weapon_wait = PATIENCE;
}

void cw_controller_cycle_weapon(CwInputController *controller, const CwPlayer *player, int step) {
  int slot = controller->weapon_wait > 0 ? controller->weapon - 1 : player->slot;
  for (int i = 0; i < CW_MAX_CARRIED; i++) {
    slot = (slot + step + CW_MAX_CARRIED) % CW_MAX_CARRIED;
    if (player->slots[slot].weapon)
      break;
  }
  cw_controller_choose_weapon(controller, slot + 1);
}

static bool is_on(const CwInputController *controller, CwControl control) {
  return (controller->held | controller->tapped) >> control & 1;
}

CwInput cw_controller_input(CwInputController *controller, const CwClient *client, int ticks_left) {
  if (client->player.hands == CW_HANDS_RELOADING)
    controller->reload_wait = 0;
  CwInput input = {
      .forward =
          (float)(is_on(controller, CW_CONTROL_FORWARD) - is_on(controller, CW_CONTROL_BACK)),
      .right = (float)(is_on(controller, CW_CONTROL_RIGHT) - is_on(controller, CW_CONTROL_LEFT)),
      .turn = (float)(controller->turn / ticks_left),
      .look = (float)(controller->look / ticks_left),
      .fire = is_on(controller, CW_CONTROL_FIRE),
      .jump = is_on(controller, CW_CONTROL_JUMP),
      .reload = controller->reload_wait > 0,
      .weapon = controller->weapon_wait > 0 ? controller->weapon : 0,
      .use = is_on(controller, CW_CONTROL_USE),
      .alt_fire = is_on(controller, CW_CONTROL_ALT_FIRE)};
  controller->turn -= controller->turn / ticks_left;
  controller->look -= controller->look / ticks_left;
  controller->tapped = 0;
  controller->reload_wait = MAX(0, controller->reload_wait - 1);
  controller->weapon_wait = MAX(0, controller->weapon_wait - 1);
  return input;
}

void cw_controller_order(CwInputController *controller, CwVec3 goal, CwActorId enemy) {
  forget_orders(controller);
  controller->has_goal = true;
  controller->goal = goal;
  controller->enemy = enemy;
  controller->ticks_held_up = 0;
}

/* Turns towards a direction, and says whether it will face it. */
static bool face(CwInput *input, const CwClient *client, CwVec3 way) {
  CwMuzzle aim = cw_client_aim(client);
  double wanted = cw_wrap_angle(cw_yaw_of(way) - aim.yaw),
         most = FASTEST_TURN * client->arena->tick_seconds;
  input->turn = (float)CLAMP(wanted, -most, most);
  input->look = (float)(cw_arctangent(way.y, hypot(way.x, way.z)) - aim.pitch);
  return fabs(wanted) <= most;
}

/* `way` is level, and as long as the fraction of full speed. */
static void walk(CwInput *input, const CwClient *client, CwVec3 way) {
  face(input, client, way);
  double yaw = cw_client_aim(client).yaw + input->turn / 2;
  input->forward = (float)cw_dot(way, cw_direction(yaw, 0));
  input->right = (float)cw_dot(way, cw_direction(yaw - 90, 0));
}

static bool attack(CwInput *input, const CwClient *client, CwActorId number) {
  const CwActor *enemy = cw_actor_in(client->actors, number);
  const CwWeapon *weapon = cw_player_weapon(&client->player, client->arena);
  CwVec3 eye = cw_client_aim(client).at,
         way = cw_subtract(cw_add(enemy->at, cw_vec3(0, enemy->height * 0.6, 0)), eye);
  double gap = cw_distance_across(eye, enemy->at) - enemy->radius - client->arena->rules.radius;
  CwScene scene = cw_client_scene(client);
  CwEvent first;
  if (!weapon ||
      gap > 0.8 * (weapon->melee ? weapon->reach : MIN(weapon->range, FIRING_DISTANCE)) ||
      !cw_trace(&scene, client->player.id, weapon, (CwRay){eye, cw_normalize(way)}, cw_length(way),
                &first) ||
      first.other <= 0)
    return false;
  input->fire = face(input, client, way);
  return true;
}

/* Whether a door that began closed is open by now, or will open for the player who walks up. */
static bool lets_through(uint64_t key, const void *data) {
  const CwClient *client = data;
  for (guint i = 0; i < client->actors->len; i++) {
    const CwActor *actor = &g_array_index(client->actors, CwActor, i);
    if (actor->kind == CW_ACTOR_GONE || cw_part_key_of(actor->entity, actor->member) != key)
      continue;
    if (actor->kind != CW_ACTOR_DOOR || actor->flags & CW_ACTOR_LOCKED)
      return false;
    const CwPart *door = cw_door_part(client->arena, actor);
    int needed = cw_wiring_key_of(client->arena->wiring, door);
    return needed >= 0 ? cw_keys_have(&client->player.keys, needed)
                       : g_str_equal(cw_part_text(door, CW_KEY_OPENS), "approach");
  }
  return true;
}

/* The point to walk to; false on arrival. A corner of the path may be nearer to a wall than the
 * body can get, so it is enough to touch it. */
static bool next_point(CwInputController *controller, CwNavmesh *navmesh, const CwClient *client,
                       CwVec3 *point) {
  CwVec3 at = client->player.body.at;
  double radius = client->arena->rules.radius;
  if (!controller->path && navmesh) {
    controller->path = cw_path_find_through(navmesh, at, controller->goal, lets_through, client);
    controller->next_point = 1;
  }
  const GArray *points = controller->path ? controller->path->points : NULL;
  for (; points && controller->next_point < points->len; controller->next_point++) {
    *point = g_array_index(points, CwVec3, controller->next_point);
    if (cw_distance_across(at, *point) > (controller->next_point + 1 < points->len ? radius : 0.02))
      return true;
  }
  *point = controller->goal;
  return (!points || points->len == 0 || controller->enemy) &&
         cw_distance_across(at, *point) > 0.02;
}

/* A path crosses a gap only by a link. */
static bool is_at_gap(const CwInputController *controller, const CwArena *arena, CwBody body,
                      CwVec3 point, CwVec3 way) {
  if (!controller->path || controller->path->points->len == 0 || !body.grounded ||
      point.y < body.at.y - arena->rules.climb)
    return false;
  cw_body_move(&body, &arena->rules, arena->level,
               (CwStride){cw_scale(way, 0.2), .seconds = arena->tick_seconds});
  return !body.grounded;
}

/* A path may graze what a body can't slide off, such as the edge of a stairwell over a step. Gives
 * the side from which the way is open, or else the way itself. */
static CwVec3 sidestep(const CwArena *arena, CwBody body, CwVec3 way) {
  for (int side = -1; side <= 1; side += 2) {
    CwVec3 aside = cw_scale(cw_cross(way, cw_vec3(0, 1, 0)), side);
    CwBody tried = body;
    for (int step = 0; step < 2; step++)
      cw_body_move(
          &tried, &arena->rules, arena->level,
          (CwStride){cw_scale(step ? way : aside, SIDESTEP), .seconds = arena->tick_seconds});
    if (tried.grounded && cw_dot(cw_subtract(tried.at, body.at), way) > 0.9 * SIDESTEP)
      return aside;
  }
  return way;
}

static void pursue(CwInputController *controller, CwInput *input, const CwClient *client,
                   CwNavmesh *navmesh) {
  const CwArena *arena = client->arena;
  CwVec3 at = client->player.body.at, point;
  double stride = arena->rules.speed * arena->tick_seconds;
  controller->ticks_held_up = cw_distance_across(at, controller->last_place) < stride / 8
                                  ? controller->ticks_held_up + 1
                                  : 0;
  /* A teleporter skips the points of the path that lie on its pads. */
  if (cw_distance(at, controller->last_place) > REPLAN_DISTANCE)
    g_clear_pointer(&controller->path, cw_path_free);
  controller->last_place = at;
  if (!next_point(controller, navmesh, client, &point) ||
      controller->ticks_held_up > 2 * PATIENCE || stride <= 0) {
    forget_orders(controller);
    return;
  }
  CwVec3 way = cw_normalize(cw_vec3(point.x - at.x, 0, point.z - at.z));
  if (controller->ticks_held_up == HELD_UP_TO_SIDESTEP)
    way = sidestep(arena, client->player.body, way);
  walk(input, client, cw_scale(way, MIN(1, cw_distance_across(at, point) / stride)));
  bool on_path = controller->path && controller->path->points->len > 0;
  input->jump |= (on_path && client->predicts && controller->ticks_held_up == HELD_UP_TO_JUMP) ||
                 is_at_gap(controller, arena, client->player.body, point, way) ||
                 cw_water_coverage(arena->level, at, arena->rules.height) > 0.7;
}

CwInput cw_controller_follow_orders(CwInputController *controller, const CwClient *client,
                                    CwNavmesh *navmesh, double camera_yaw) {
  CwInput input = cw_controller_input(controller, client, 1);
  const CwActor *enemy = cw_actor_in(client->actors, controller->enemy);
  bool by_keys = input.forward != 0 || input.right != 0;
  if (by_keys || client->player.health <= 0 ||
      (controller->enemy && (!enemy || !cw_actor_is_alive(enemy))))
    forget_orders(controller);
  if (by_keys)
    walk(&input, client, cw_normalize(cw_arc_step(camera_yaw, 0, input.forward, input.right)));
  if (controller->enemy && enemy && cw_distance(enemy->at, controller->goal) > REPLAN_DISTANCE)
    cw_controller_order(controller, enemy->at, controller->enemy);
  if (controller->has_goal && !(controller->enemy && attack(&input, client, controller->enemy)))
    pursue(controller, &input, client, navmesh);
  return input;
}
