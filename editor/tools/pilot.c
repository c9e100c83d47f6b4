#include "tools/pilot.h"

#include "base/trigonometry.h"
#include "sim/shot.h"

/* In ticks: how long a wish waits for the hands to be free, and the player for the way to be. */
#define PATIENCE 40
#define HELD_UP_TO_JUMP 8
#define FASTEST_TURN 900.0 /* degrees a second */
#define FIRING_DISTANCE 7.0
#define REPLAN_DISTANCE 1.0

static void forget_orders(CwPilot *pilot) {
  g_clear_pointer(&pilot->path, cw_path_free);
  pilot->has_goal = false;
  pilot->enemy = CW_NOBODY;
}

void cw_pilot_clear(CwPilot *pilot) {
  forget_orders(pilot);
  *pilot = (CwPilot){0};
}

void cw_pilot_let_go(CwPilot *pilot) {
  pilot->held = pilot->tapped = 0;
  memset(pilot->samples, 0, sizeof pilot->samples);
}

void cw_pilot_hold(CwPilot *pilot, CwControl control, bool held) {
  unsigned bit = 1U << control;
  pilot->held = held ? pilot->held | bit : pilot->held & ~bit;
  pilot->tapped |= held ? bit : 0;
  if (held && control == CW_CONTROL_RELOAD)
    pilot->reload_wait = PATIENCE;
}

void cw_pilot_move_mouse(CwPilot *pilot, double turn, double look, int smoothing) {
  memmove(pilot->samples[1], pilot->samples[0], 2 * sizeof pilot->samples[0]);
  pilot->samples[0][0] = turn;
  pilot->samples[0][1] = look;
  for (int i = 0; i < smoothing; i++) {
    pilot->turn += pilot->samples[i][0] / smoothing;
    pilot->look += pilot->samples[i][1] / smoothing;
  }
}

void cw_pilot_choose_weapon(CwPilot *pilot, int slot) {
  pilot->weapon = slot;
  pilot->weapon_wait = PATIENCE;
}

void cw_pilot_cycle_weapon(CwPilot *pilot, const CwPlayer *player, int step) {
  int slot = pilot->weapon_wait > 0 ? pilot->weapon - 1 : player->slot;
  for (int i = 0; i < CW_MAX_CARRIED; i++) {
    slot = (slot + step + CW_MAX_CARRIED) % CW_MAX_CARRIED;
    if (player->slots[slot].weapon)
      break;
  }
  cw_pilot_choose_weapon(pilot, slot + 1);
}

static bool is_on(const CwPilot *pilot, CwControl control) {
  return (pilot->held | pilot->tapped) >> control & 1;
}

CwInput cw_pilot_input(CwPilot *pilot, const CwClient *client, int ticks_left) {
  if (client->player.hands == CW_HANDS_RELOADING)
    pilot->reload_wait = 0;
  CwInput input = {.forward =
                       (float)(is_on(pilot, CW_CONTROL_FORWARD) - is_on(pilot, CW_CONTROL_BACK)),
                   .right = (float)(is_on(pilot, CW_CONTROL_RIGHT) - is_on(pilot, CW_CONTROL_LEFT)),
                   .turn = (float)(pilot->turn / ticks_left),
                   .look = (float)(pilot->look / ticks_left),
                   .fire = is_on(pilot, CW_CONTROL_FIRE),
                   .jump = is_on(pilot, CW_CONTROL_JUMP),
                   .reload = pilot->reload_wait > 0,
                   .weapon = pilot->weapon_wait > 0 ? pilot->weapon : 0};
  pilot->turn -= pilot->turn / ticks_left;
  pilot->look -= pilot->look / ticks_left;
  pilot->tapped = 0;
  pilot->reload_wait = MAX(0, pilot->reload_wait - 1);
  pilot->weapon_wait = MAX(0, pilot->weapon_wait - 1);
  return input;
}

void cw_pilot_order(CwPilot *pilot, CwVec3 goal, int enemy) {
  forget_orders(pilot);
  pilot->has_goal = true;
  pilot->goal = goal;
  pilot->enemy = enemy;
  pilot->ticks_held_up = 0;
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

/* `way` is level, and as long as the share of full speed. */
static void walk(CwInput *input, const CwClient *client, CwVec3 way) {
  face(input, client, way);
  double yaw = cw_client_aim(client).yaw + input->turn / 2;
  input->forward = (float)cw_dot(way, cw_direction(yaw, 0));
  input->right = (float)cw_dot(way, cw_direction(yaw - 90, 0));
}

static bool attack(CwInput *input, const CwClient *client, int number) {
  const CwActor *enemy = &g_array_index(client->actors, CwActor, number - 1);
  const CwWeapon *weapon = cw_player_weapon(&client->player, client->arena);
  CwVec3 eye = cw_client_aim(client).at,
         way = cw_subtract(cw_add(enemy->at, cw_vec3(0, enemy->height * 0.6, 0)), eye);
  double gap = cw_distance_across(eye, enemy->at) - enemy->radius - client->arena->rules.radius;
  CwScene scene = cw_scene(client->arena, client->actors);
  CwEvent first;
  if (!weapon ||
      gap > 0.8 * (weapon->melee ? weapon->reach : MIN(weapon->range, FIRING_DISTANCE)) ||
      !cw_trace(&scene, CW_THE_PLAYER, weapon, (CwRay){eye, cw_normalize(way)}, cw_length(way),
                &first) ||
      first.other <= 0)
    return false;
  input->fire = face(input, client, way);
  return true;
}

/* The point to walk to; false on arrival. A corner of the path may be nearer to a wall than the
 * body can get, so it is enough to touch it. */
static bool next_point(CwPilot *pilot, CwNavmesh *navmesh, CwVec3 at, double radius,
                       CwVec3 *point) {
  if (!pilot->path && navmesh) {
    pilot->path = cw_path_find(navmesh, at, pilot->goal);
    pilot->next_point = 1;
  }
  const GArray *points = pilot->path ? pilot->path->points : NULL;
  for (; points && pilot->next_point < points->len; pilot->next_point++) {
    *point = g_array_index(points, CwVec3, pilot->next_point);
    if (cw_distance_across(at, *point) > (pilot->next_point + 1 < points->len ? radius : 0.02))
      return true;
  }
  *point = pilot->goal;
  return (!points || points->len == 0 || pilot->enemy) && cw_distance_across(at, *point) > 0.02;
}

/* A path crosses a gap only by a link. */
static bool is_at_gap(const CwPilot *pilot, const CwArena *arena, CwBody body, CwVec3 point,
                      CwVec3 way) {
  if (!pilot->path || pilot->path->points->len == 0 || !body.grounded ||
      point.y < body.at.y - arena->rules.climb)
    return false;
  cw_body_move(&body, &arena->rules, arena->level,
               (CwStride){cw_scale(way, 0.2), .seconds = arena->tick_seconds});
  return !body.grounded;
}

static void pursue(CwPilot *pilot, CwInput *input, const CwClient *client, CwNavmesh *navmesh) {
  const CwArena *arena = client->arena;
  CwVec3 at = client->player.body.at, point;
  double stride = arena->rules.speed * arena->tick_seconds;
  pilot->ticks_held_up =
      cw_distance_across(at, pilot->last_place) < stride / 8 ? pilot->ticks_held_up + 1 : 0;
  pilot->last_place = at;
  if (!next_point(pilot, navmesh, at, arena->rules.radius, &point) ||
      pilot->ticks_held_up > 2 * PATIENCE || stride <= 0) {
    forget_orders(pilot);
    return;
  }
  CwVec3 way = cw_normalize(cw_vec3(point.x - at.x, 0, point.z - at.z));
  walk(input, client, cw_scale(way, MIN(1, cw_distance_across(at, point) / stride)));
  bool on_path = pilot->path && pilot->path->points->len > 0;
  input->jump |= (on_path && client->predicts && pilot->ticks_held_up == HELD_UP_TO_JUMP) ||
                 is_at_gap(pilot, arena, client->player.body, point, way) ||
                 cw_water_coverage(arena->level, at, arena->rules.height) > 0.7;
}

CwInput cw_pilot_follow_orders(CwPilot *pilot, const CwClient *client, CwNavmesh *navmesh,
                               double camera_yaw) {
  CwInput input = cw_pilot_input(pilot, client, 1);
  const CwActor *enemy = pilot->enemy > 0 && (guint)pilot->enemy <= client->actors->len
                             ? &g_array_index(client->actors, CwActor, pilot->enemy - 1)
                             : NULL;
  bool by_keys = input.forward != 0 || input.right != 0;
  if (by_keys || client->player.health <= 0 ||
      (pilot->enemy && (!enemy || !cw_actor_is_alive(enemy))))
    forget_orders(pilot);
  if (by_keys)
    walk(&input, client, cw_normalize(cw_arc_step(camera_yaw, 0, input.forward, input.right)));
  if (pilot->enemy && enemy && cw_distance(enemy->at, pilot->goal) > REPLAN_DISTANCE)
    cw_pilot_order(pilot, enemy->at, pilot->enemy);
  if (pilot->has_goal && !(pilot->enemy && attack(&input, client, pilot->enemy)))
    pursue(pilot, &input, client, navmesh);
  return input;
}
