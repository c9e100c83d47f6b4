/* What ladders, lifts and teleporters do to a player's step. They keep no state of their own, so a
 * client predicts them. */
#include "sim/player/player.h"

#include "base/vec2.h"
#include "sim/player/contact.h"

#define CLIMB_SPEED 3.0 /* metres a second */
/* In metres. */
#define LADDER_REACH 0.7
#define PAD_RADIUS 0.6
#define OVER_THE_TOP 0.06

static bool is_at_ladder(const CwPassage *ladder, CwVec3 feet) {
  return feet.y > ladder->from.y - 0.5 && feet.y < ladder->to.y + 0.3 &&
         cw_vec2_distance(cw_vec2_nearest(cw_xz(ladder->from), cw_xz(ladder->to), cw_xz(feet)),
                          cw_xz(feet)) < LADDER_REACH;
}

/* Walking toward its top climbs, and away from it descends. On one that leads straight up, forward
 * goes the way that one looks. */
static double push_on(const CwPassage *ladder, const CwPlayer *player, CwInput input, CwVec3 step) {
  CwVec2 inward = cw_vec2_between(cw_xz(ladder->from), cw_xz(ladder->to));
  if (cw_vec2_length(inward) < 0.05)
    return player->pitch > -30 ? input.forward : -input.forward;
  return cw_vec2_dot(cw_vec2_unit(inward), cw_vec2_unit(cw_xz(step)));
}

static void climb(const CwPassage *ladder, const CwPlayer *player, CwInput input,
                  CwStride *stride) {
  const CwBody *body = &player->body;
  double push = push_on(ladder, player, input, stride->step),
         left = ladder->to.y + OVER_THE_TOP - body->at.y;
  bool up = push > 0.3, down = push < -0.3;
  if (body->grounded ? !up || left < 3 * OVER_THE_TOP : input.jump && !up)
    return;
  stride->climbs = true;
  stride->jump = false;
  stride->climb = up ? CLAMP(left, 0, CLIMB_SPEED * stride->seconds)
                  : down || left < OVER_THE_TOP + 0.01 ? -CLIMB_SPEED * stride->seconds
                                                       : 0;
  /* The hands hold on, unless one steps off to the side or over the top. */
  CwVec3 ahead = cw_add(body->at, stride->step);
  if (down || (up && left > OVER_THE_TOP && !is_at_ladder(ladder, ahead)))
    stride->step = cw_vec3(0, 0, 0);
}

void cw_carriers_shape_stride(const CwPlayer *player, const CwScene *scene, CwInput input,
                              CwStride *stride) {
  const GArray *ladders = scene->arena->ladders;
  for (guint i = 0; i < ladders->len && !stride->climbs && player->health > 0; i++)
    if (is_at_ladder(&g_array_index(ladders, CwPassage, i), player->body.at))
      climb(&g_array_index(ladders, CwPassage, i), player, input, stride);
  const CwActor *lift =
      player->ride > 0 ? cw_actor_find(scene->actors, scene->actor_count, player->ride) : NULL;
  CwVec3 shift = lift ? cw_vec3(lift->at.x - player->ride_x, 0, lift->at.z - player->ride_z)
                      : cw_vec3(0, 0, 0);
  if (lift && cw_length(shift) < CW_USE_REACH)
    stride->step = cw_add(stride->step, shift);
}

static bool stands_on(const CwScene *scene, const CwActor *lift, CwVec3 feet) {
  const CwPart *part = cw_actor_part(scene->arena, lift);
  CwVec3 at_home = cw_add(feet, cw_subtract(part->transform.origin, lift->at));
  double top = cw_transform_box(&part->transform, cw_part_box(part)).high.y;
  at_home.y -= 0.03;
  return at_home.y > top - 0.1 &&
         cw_part_is_within(part, at_home, scene->arena->rules.height, scene->arena->rules.radius);
}

static void find_ride(CwPlayer *player, const CwScene *scene) {
  player->ride = CW_NOBODY;
  player->ride_x = player->ride_z = 0;
  for (size_t i = 0; scene->arena->wiring->is_logic && i < scene->actor_count; i++) {
    const CwActor *lift = &scene->actors[i];
    if (lift->kind != CW_ACTOR_LIFT || !player->body.grounded ||
        !stands_on(scene, lift, player->body.at))
      continue;
    player->ride = lift->id;
    player->ride_x = lift->at.x;
    player->ride_z = lift->at.z;
  }
}

static bool is_on_pad(CwVec3 pad, CwVec3 feet) {
  return cw_distance_across(pad, feet) < PAD_RADIUS && fabs(feet.y - pad.y) < 1;
}

void cw_carriers_follow_move(CwPlayer *player, const CwScene *scene, CwVec3 from, GArray *events) {
  const GArray *pads = scene->arena->teleporters;
  for (guint i = 0; i < pads->len && player->health > 0; i++) {
    const CwPassage *pad = &g_array_index(pads, CwPassage, i);
    if (is_on_pad(pad->from, from) || !is_on_pad(pad->from, player->body.at))
      continue;
    player->body = cw_body_place(&scene->arena->rules, scene->level, pad->to);
    cw_events_add(events, cw_teleport_event(player->id, pad->entity, player->body.at));
    break;
  }
  find_ride(player, scene);
}
