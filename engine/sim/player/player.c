#include "sim/player/player.h"

#include "sim/weapons/shot.h"

#define EMPTY_CLICK_TIME 0.4

CwPlayer cw_player_new(const CwArena *arena, CwActorId id) {
  CwPlayer player = {.body = cw_body_place(&arena->rules, arena->level, arena->start),
                     .yaw = arena->start_yaw,
                     .health = arena->rules.health,
                     .id = id};
  for (guint i = 0; i < arena->loadout->len; i++) {
    const CwWeapon *weapon = arena->loadout->pdata[i];
    player.slots[i] = (CwWeaponSlot){weapon->name, weapon->magazine, weapon->ammunition};
  }
  return player;
}

const CwWeapon *cw_player_weapon(const CwPlayer *player, const CwArena *arena) {
  return cw_arena_weapon(arena, player->slots[player->slot].weapon);
}

CwMuzzle cw_player_muzzle(const CwPlayer *player, const CwArena *arena) {
  CwVec3 eye = cw_add(player->body.at, cw_vec3(0, arena->rules.height * arena->rules.eye_share, 0));
  return (CwMuzzle){eye, player->yaw, player->pitch};
}

CwActor cw_player_actor(const CwPlayer *player, const CwArena *arena) {
  const CwBodyRules *rules = &arena->rules;
  return (CwActor){player->body.at,       (float)player->yaw,        (float)player->health,
                   (float)rules->radius,  (float)rules->height,      CW_ACTOR_PLAYER,
                   .model = rules->model, .emitter = rules->emitter, .id = player->id};
}

void cw_footstep(const CwLevel *level, const CwBodyRules *rules, CwActorId actor, CwVec3 feet,
                 GQuark material, bool right_foot, GArray *events) {
  double coverage = cw_water_coverage(level, feet, rules->height);
  CwEvent step = {CW_EVENT_FOOTSTEP, actor, .at = feet, .material = g_quark_to_string(material),
                  .index = right_foot};
  if (coverage == 0) {
    const char *kind =
        cw_value_get_text(cw_catalog_material(level->catalog, material)->values, CW_KEY_FOOTSTEP);
    g_autofree char *profile = g_strconcat("step_", *kind ? kind : "hard", NULL);
    step.name = g_intern_string(profile);
  } else if (coverage < 1) {
    step.name =
        g_intern_static_string(coverage < rules->splash_height ? "step_shallow" : "step_wading");
  } else if (right_foot) {
    return;
  } else {
    step.name = g_intern_static_string("step_underwater");
    cw_events_add(events, step);
    step.name = g_intern_static_string("step_bubbles");
  }
  cw_events_add(events, step);
}

/* The point of a closed door that is nearest, on the level of `to`. False if it is on another
 * floor. */
static bool nearest_of_door(const CwPart *door, CwVec3 to, double height, CwVec3 *nearest) {
  CwTransform inward = cw_transform_invert(&door->transform);
  CwBox box = cw_part_box(door), bounds = cw_transform_box(&door->transform, box);
  CwVec3 own = cw_transform_point(&inward, to);
  *nearest =
      cw_transform_point(&door->transform, cw_vec3(CLAMP(own.x, box.low.x, box.high.x), own.y,
                                                   CLAMP(own.z, box.low.z, box.high.z)));
  nearest->y = to.y;
  return to.y < bounds.high.y && to.y + height > bounds.low.y;
}

static CwVec3 step_along_doors(const CwPlayer *player, const CwScene *scene, CwVec3 step) {
  const CwBodyRules *rules = &scene->arena->rules;
  CwVec3 from = player->body.at, nearest;
  for (const CwActor *door = scene->actors; door && door < scene->actors + scene->actor_count;
       door++) {
    if (door->kind != CW_ACTOR_DOOR ||
        !nearest_of_door(cw_door_part(scene->arena, door), from, rules->height, &nearest))
      continue;
    CwVec3 toward = cw_normalize(cw_subtract(nearest, from));
    double excess = cw_dot(step, toward) - MAX(0, cw_distance(nearest, from) - rules->radius);
    if (excess > 0)
      step = cw_subtract(step, cw_scale(toward, excess));
  }
  return step;
}

/* Takes out of a step what would bring the player closer to a body that it touches. */
static CwVec3 step_round_actors(const CwPlayer *player, const CwScene *scene, CwVec3 step) {
  const CwBodyRules *rules = &scene->arena->rules;
  CwVec3 from = player->body.at;
  for (int round = 0; round < 4; round++) {
    bool touched = false;
    const CwActor *actor = NULL;
    for (size_t i = 0; (actor = cw_scene_at(scene, i)); i++) {
      CwVec3 away = {from.x + step.x - actor->at.x, 0, from.z + step.z - actor->at.z};
      double room = rules->radius + actor->radius;
      if (cw_dot(away, away) >= room * room || !cw_actor_is_alive(actor) ||
          actor->id == player->id || from.y >= actor->at.y + actor->height ||
          actor->at.y >= from.y + rules->height)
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

static CwStride plan_stride(const CwPlayer *player, const CwScene *scene, CwInput input) {
  const CwArena *arena = scene->arena;
  const CwBodyRules *rules = &arena->rules;
  double coverage = cw_water_coverage(arena->level, player->body.at, rules->height);
  double speed = rules->speed + (MIN(rules->speed, rules->swim_speed) - rules->speed) * coverage;
  double fraction = 1 / MAX(1, cw_length(cw_vec3(input.right, 0, input.forward)));
  double distance = speed * arena->tick_seconds * fraction;
  CwVec3 step =
      cw_arc_step(player->yaw, input.turn, input.forward * distance, input.right * distance);
  return (CwStride){step_along_doors(player, scene, step_round_actors(player, scene, step)),
                    input.jump, input.forward * fraction * cw_sine(player->pitch),
                    arena->tick_seconds};
}

static void move(CwPlayer *player, const CwScene *scene, CwInput input, GArray *events) {
  const CwArena *arena = scene->arena;
  CwVec3 from = player->body.at;
  CwFooting footing =
      cw_body_move(&player->body, &arena->rules, arena->level, plan_stride(player, scene, input));
  player->yaw = cw_wrap_angle(player->yaw + input.turn);
  player->pitch = CLAMP(player->pitch + input.look, -CW_STEEPEST_LOOK, CW_STEEPEST_LOOK);

  CwVec3 at = player->body.at;
  if (footing.jumped)
    cw_events_add(events, (CwEvent){CW_EVENT_JUMP, player->id, .at = from});
  if (footing.landed)
    cw_events_add(events, (CwEvent){CW_EVENT_LAND, player->id, .at = at, .amount = footing.fall,
                                    .material = g_quark_to_string(footing.material)});
  if (player->body.grounded)
    player->walked += cw_distance_across(from, at);
  if (player->walked >= arena->rules.stride) {
    player->walked = fmod(player->walked, arena->rules.stride);
    cw_footstep(arena->level, &arena->rules, player->id, at, footing.material, player->right_foot,
                events);
    player->right_foot = !player->right_foot;
  }
}

static void occupy_hands(CwPlayer *player, const CwArena *arena, CwHands hands, double seconds) {
  player->hands = (int)hands;
  player->hands_wait = cw_arena_ticks(arena, seconds);
}

static void tell_of_weapon(const CwPlayer *player, CwEventKind kind, GArray *events) {
  cw_events_add(events, (CwEvent){(int)kind, player->id, .at = player->body.at,
                                  .name = player->slots[player->slot].weapon});
}

static void finish_with_hands(CwPlayer *player, const CwArena *arena, const CwWeapon *weapon) {
  CwWeaponSlot *slot = &player->slots[player->slot];
  player->hands_wait = MAX(0, player->hands_wait - 1);
  if (player->hands_wait == 0 && player->hands == CW_HANDS_FIRING)
    occupy_hands(player, arena, CW_HANDS_COOLING, weapon->cooldown_time);
  if (player->hands_wait > 0)
    return;
  if (player->hands == CW_HANDS_RELOADING) {
    int shots = MIN(weapon->magazine - slot->loaded, slot->spare);
    slot->loaded += shots;
    slot->spare -= shots;
  }
  player->hands = CW_HANDS_READY;
}

static void use_hands(CwPlayer *player, const CwScene *scene, CwInput input, GArray *events) {
  const CwArena *arena = scene->arena;
  const CwWeapon *weapon = cw_player_weapon(player, arena);
  if (weapon)
    finish_with_hands(player, arena, weapon);
  if (player->hands == CW_HANDS_FIRING)
    return;
  int wanted = input.weapon - 1;
  if (wanted >= 0 && wanted < CW_MAX_CARRIED && wanted != player->slot &&
      player->slots[wanted].weapon) {
    player->slot = wanted;
    occupy_hands(player, arena, CW_HANDS_SWITCHING, arena->rules.switch_time);
    tell_of_weapon(player, CW_EVENT_SWITCH, events);
    return;
  }
  if (!weapon || player->hands == CW_HANDS_RELOADING || player->hands == CW_HANDS_SWITCHING)
    return;
  CwWeaponSlot *slot = &player->slots[player->slot];
  if ((input.reload || slot->loaded == 0) && slot->loaded < weapon->magazine && slot->spare > 0) {
    occupy_hands(player, arena, CW_HANDS_RELOADING, weapon->reload_time);
    tell_of_weapon(player, CW_EVENT_RELOAD, events);
  } else if (!input.fire || player->hands != CW_HANDS_READY) {
    return;
  } else if (weapon->magazine > 0 && slot->loaded == 0) {
    occupy_hands(player, arena, CW_HANDS_COOLING, EMPTY_CLICK_TIME);
    tell_of_weapon(player, CW_EVENT_EMPTY, events);
  } else {
    slot->loaded -= weapon->magazine > 0;
    occupy_hands(player, arena, CW_HANDS_FIRING, weapon->fire_time);
    cw_shoot(scene, player->id, weapon, cw_player_muzzle(player, arena), &player->index, events);
  }
}

static float within(float value, float most) {
  return isfinite(value) ? CLAMP(value, -most, most) : 0;
}

CwInput cw_input_limited(CwInput input) {
  input.forward = within(input.forward, 1);
  input.right = within(input.right, 1);
  input.turn = within(input.turn, 3600);
  input.look = within(input.look, 180);
  input.weapon = input.weapon > 0 && input.weapon <= CW_MAX_CARRIED ? input.weapon : 0;
  return input;
}

void cw_player_step(CwPlayer *player, const CwScene *scene, CwInput input, GArray *events) {
  if (player->health <= 0) {
    if (player->body.at.y >= scene->arena->kill_height)
      move(player, scene, (CwInput){0}, NULL);
    return;
  }
  input = cw_input_limited(input);
  move(player, scene, input, events);
  use_hands(player, scene, input, events);
}
