#include "sim/player/player.h"

#include "sim/player/contact.h"
#include "sim/weapons/shot.h"

#define EMPTY_CLICK_TIME 0.4
#define RUNGS_A_STRIDE 2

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

static double diagonal_fraction(CwInput input) {
  return 1 / MAX(1, cw_length(cw_vec3(input.right, 0, input.forward)));
}

CwVec3 cw_player_wish(const CwPlayer *player, const CwArena *arena, CwInput input) {
  const CwBodyRules *rules = &arena->rules;
  double coverage = cw_water_coverage(arena->level, player->body.at, rules->height);
  double speed = rules->speed + (MIN(rules->speed, rules->swim_speed) - rules->speed) * coverage;
  double distance = speed * arena->tick_seconds * diagonal_fraction(input);
  return cw_arc_step(player->yaw, input.turn, input.forward * distance, input.right * distance);
}

static CwStride plan_stride(const CwPlayer *player, const CwScene *scene, CwInput input) {
  const CwArena *arena = scene->arena;
  CwStride stride = {cw_player_wish(player, arena, input), input.jump,
                     input.forward * diagonal_fraction(input) * cw_sine(player->pitch),
                     arena->tick_seconds};
  cw_carriers_shape_stride(player, scene, input, &stride);
  stride.step = cw_scene_restrain(
      scene, (CwColumnBody){player->body.at, arena->rules.radius, arena->rules.height, player->id},
      stride.step);
  return stride;
}

static void move(CwPlayer *player, const CwScene *scene, CwInput input, GArray *events) {
  const CwArena *arena = scene->arena;
  CwVec3 from = player->body.at;
  CwStride stride = plan_stride(player, scene, input);
  CwBody before = player->body;
  CwFooting footing = cw_body_move(&player->body, &arena->rules, scene->level, stride);
  /* A wall may have turned the step toward an NPC. */
  if (cw_scene_bars(scene, (CwColumnBody){from, arena->rules.radius, arena->rules.height},
                    player->body.at)) {
    player->body = before;
    stride.step = cw_vec3(0, 0, 0);
    footing = cw_body_move(&player->body, &arena->rules, scene->level, stride);
  }
  player->yaw = cw_wrap_angle(player->yaw + input.turn);
  player->pitch = CLAMP(player->pitch + input.look, -CW_STEEPEST_LOOK, CW_STEEPEST_LOOK);

  CwVec3 at = player->body.at;
  if (footing.jumped)
    cw_events_add(events, (CwEvent){CW_EVENT_JUMP, player->id, .at = from});
  if (footing.landed)
    cw_events_add(events, (CwEvent){CW_EVENT_LAND, player->id, .at = at, .amount = footing.fall,
                                    .material = g_quark_to_string(footing.material)});
  if (player->body.grounded && (!player->ride || input.forward != 0 || input.right != 0))
    player->walked += cw_distance_across(from, at);
  if (stride.climbs && !player->body.grounded) {
    player->walked += RUNGS_A_STRIDE * fabs(at.y - from.y);
    footing.material = g_quark_from_static_string("wood");
  }
  if (player->walked >= arena->rules.stride) {
    player->walked = fmod(player->walked, arena->rules.stride);
    cw_footstep(arena->level, &arena->rules, player->id, at, footing.material, player->right_foot,
                events);
    player->right_foot = !player->right_foot;
  }
  cw_carriers_follow_move(player, scene, from, events);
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

static void fire_round(CwPlayer *player, const CwScene *scene, const CwWeapon *weapon,
                       GArray *events) {
  int tick = player->burst.tick;
  player->index = cw_shoot_round(scene, player->id, weapon, cw_player_muzzle(player, scene->arena),
                                 &player->burst, events);
  occupy_hands(player, scene->arena, CW_HANDS_FIRING, weapon->fire_time);
  if (player->burst.tick > 0)
    player->hands_wait = player->burst.tick - tick;
}

static void use_hands(CwPlayer *player, const CwScene *scene, CwInput input, GArray *events) {
  const CwArena *arena = scene->arena;
  const CwWeapon *weapon = cw_player_weapon(player, arena);
  if (weapon && player->burst.tick > 0 && player->hands_wait <= 1)
    fire_round(player, scene, weapon, events);
  else if (weapon)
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
  } else if (!(input.fire || (input.alt_fire && weapon->has_on_alt_fire)) ||
             player->hands != CW_HANDS_READY) {
    return;
  } else if (weapon->magazine > 0 && slot->loaded == 0) {
    occupy_hands(player, arena, CW_HANDS_COOLING, EMPTY_CLICK_TIME);
    tell_of_weapon(player, CW_EVENT_EMPTY, events);
  } else {
    slot->loaded -= weapon->magazine > 0;
    player->burst = (CwBurst){0, player->index, !input.fire};
    fire_round(player, scene, weapon, events);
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
