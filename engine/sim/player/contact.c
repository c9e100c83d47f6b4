#include "sim/player/contact.h"

#include "sim/weapons/shot.h"

bool cw_part_nearest(const CwPart *part, CwVec3 to, double height, CwVec3 *nearest) {
  CwTransform inward = cw_transform_invert(&part->transform);
  CwBox box = cw_part_box(part), bounds = cw_transform_box(&part->transform, box);
  CwVec3 own = cw_transform_point(&inward, to);
  *nearest =
      cw_transform_point(&part->transform, cw_vec3(CLAMP(own.x, box.low.x, box.high.x), own.y,
                                                   CLAMP(own.z, box.low.z, box.high.z)));
  nearest->y = to.y;
  return to.y < bounds.high.y && to.y + height > bounds.low.y;
}

bool cw_part_is_within(const CwPart *part, CwVec3 to, double height, double reach) {
  CwVec3 nearest;
  return cw_part_nearest(part, to, height, &nearest) && cw_distance(nearest, to) < reach;
}

static CwVec3 step_along_doors(const CwScene *scene, CwColumnBody body, CwVec3 step) {
  CwVec3 nearest;
  for (const CwActor *door = scene->actors; door && door < scene->actors + scene->actor_count;
       door++) {
    if (door->kind != CW_ACTOR_DOOR ||
        !cw_part_nearest(cw_door_part(scene->arena, door), body.at, body.height, &nearest))
      continue;
    CwVec3 toward = cw_normalize(cw_subtract(nearest, body.at));
    double excess = cw_dot(step, toward) - MAX(0, cw_distance(nearest, body.at) - body.radius);
    if (excess > 0)
      step = cw_subtract(step, cw_scale(toward, excess));
  }
  return step;
}

static CwVec3 step_round_actors(const CwScene *scene, CwColumnBody body, CwVec3 step) {
  CwVec3 from = body.at;
  for (int round = 0; round < 4; round++) {
    bool touched = false;
    const CwActor *actor = NULL;
    for (size_t i = 0; (actor = cw_scene_at(scene, i)); i++) {
      CwVec3 away = {from.x + step.x - actor->at.x, 0, from.z + step.z - actor->at.z};
      double room = body.radius + actor->radius;
      if (cw_dot(away, away) >= room * room || !cw_actor_is_alive(actor) || actor->id == body.id ||
          (scene->arena->setup.ghost && actor->kind == CW_ACTOR_NPC) ||
          from.y >= actor->at.y + actor->height || actor->at.y >= from.y + body.height)
        continue;
      double short_by = MIN(room, cw_distance_across(from, actor->at)) - cw_length(away);
      if (short_by > 1e-6) {
        step = cw_add(step, cw_scale(cw_normalize(away), short_by));
        touched = true;
      }
    }
    if (!touched)
      return step;
  }
  return cw_vec3(0, 0, 0);
}

CwVec3 cw_scene_restrain(const CwScene *scene, CwColumnBody body, CwVec3 step) {
  return step_along_doors(scene, body, step_round_actors(scene, body, step));
}

bool cw_scene_bars(const CwScene *scene, CwColumnBody body, CwVec3 to) {
  if (scene->arena->setup.ghost)
    return false;

  for (const CwActor *npc = scene->actors; npc && npc < scene->actors + scene->actor_count; npc++) {
    double room = body.radius + npc->radius - 1e-3;
    if (npc->kind == CW_ACTOR_NPC && fabs(npc->at.x - to.x) < room && cw_actor_is_alive(npc) &&
        fabs(npc->at.y - to.y) < body.height / 2 &&
        cw_distance_across(npc->at, to) < MIN(room, cw_distance_across(npc->at, body.at) - 1e-4))
      return true;
  }
  return false;
}

/* Where a hand would go. False if that is on another floor. */
static bool handle_of(const CwScene *scene, const CwActor *actor, CwVec3 feet, CwVec3 *handle) {
  double height = scene->arena->rules.height;
  if (actor->kind == CW_ACTOR_SWITCH) {
    *handle = cw_add(actor->at, cw_vec3(0, actor->height / 2, 0));
    return actor->at.y < feet.y + height && actor->at.y + actor->height > feet.y;
  }
  bool is_level = cw_part_nearest(cw_actor_part(scene->arena, actor), feet, height, handle);
  handle->y += height / 2;
  return is_level;
}

/* The thing may be set a little into its wall. */
static bool is_in_sight(const CwScene *scene, const CwActor *actor, CwVec3 eye, CwVec3 handle) {
  static const CwWeapon hand = {.hits_props = true};
  CwEvent impact;
  double reach = cw_distance(eye, handle) - 0.3;
  return reach <= 0 ||
         !cw_trace(scene, CW_NOBODY, &hand, (CwRay){eye, cw_normalize(cw_subtract(handle, eye))},
                   reach, &impact) ||
         impact.entity == actor->entity;
}

const CwActor *cw_scene_usable(const CwScene *scene, CwVec3 feet, double yaw) {
  const CwBodyRules *rules = &scene->arena->rules;
  CwVec3 eye = cw_add(feet, cw_vec3(0, rules->height * rules->eye_share, 0)), handle;
  const CwActor *best = NULL;
  double least = INFINITY;
  for (const CwActor *actor = scene->actors; actor && actor < scene->actors + scene->actor_count;
       actor++) {
    if (!(actor->flags & CW_ACTOR_USABLE) || !handle_of(scene, actor, feet, &handle))
      continue;
    /* What is ahead comes before what is behind. */
    CwVec3 way = cw_vec3(handle.x - feet.x, 0, handle.z - feet.z);
    double score = cw_length(way) - cw_dot(cw_normalize(way), cw_direction(yaw, 0));
    if (cw_length(way) <= CW_USE_REACH && score < least && is_in_sight(scene, actor, eye, handle)) {
      least = score;
      best = actor;
    }
  }
  return best;
}
