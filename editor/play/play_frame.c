#include "play/playtest.h"

#include "sim/weapons/shot.h"
#include "world/ray.h"

/* The tangent of half the vertical field of view. */
#define PLAY_VIEW_SLOPE 0.62
/* To the camera's target, which is what it orbits in a pause. */
#define FOCUS 8.0
#define OVER_THE_CUT 0.4
#define LONGEST_GLIDE 3.0
#define EYE_EASING 14.0 /* a second */

void cw_play_frames_begin(CwPlaytest *playtest) {
  playtest->live = cw_live_level_new();
  playtest->animator = cw_animator_new();
  playtest->player_animator = cw_player_animator_new(playtest->run->client->player.id);
  playtest->frame = (CwPlayFrame){.actors = g_array_new(FALSE, FALSE, sizeof(CwActor)),
                                  .instances = g_array_new(FALSE, FALSE, sizeof(CwMeshInstance))};
  playtest->kick_count = 0;
  playtest->eye_lag = 0;
  CW_EACH_RECORD (CwPlayLayer, layer, playtest->layers)
    if (layer->begin)
      layer->begin(layer->data);
}

void cw_play_frames_end(CwPlaytest *playtest) {
  cw_live_level_free(playtest->live);
  cw_animator_free(playtest->animator);
  cw_player_animator_free(playtest->player_animator);
  g_array_unref(playtest->frame.actors);
  g_array_unref(playtest->frame.instances);
  playtest->frame = (CwPlayFrame){0};
}

/* A step up or down is taken at once, and the eyes follow. */
static void ease_eyes(CwPlaytest *playtest) {
  const CwBody *before = &playtest->before.body, *now = &playtest->run->client->player.body;
  double climb = playtest->run->arena->rules.climb, rise = now->at.y - before->at.y;
  if (before->grounded && now->grounded && fabs(rise) <= 2 * climb) {
    playtest->eye_lag = CLAMP(playtest->eye_lag + rise, -climb, climb);
    playtest->before.body.at.y = now->at.y;
  }
}

void cw_play_frames_hear(CwPlaytest *playtest) {
  const GArray *events = playtest->run->client->events;
  ease_eyes(playtest);
  for (guint i = 0; i < events->len; i++) {
    const CwEvent *event = &g_array_index(events, CwEvent, i);
    if (event->kind == CW_EVENT_SHOT && event->actor == playtest->run->client->player.id) {
      size_t kick = playtest->kick_count++ % G_N_ELEMENTS(playtest->kicks);
      playtest->kicks[kick].time = playtest->time;
      playtest->kicks[kick].weapon = event->name;
    }
    cw_animator_hear(playtest->animator, event, playtest->time);
    cw_player_animator_hear(playtest->player_animator, event, playtest->time);
  }
  CW_EACH_RECORD (CwPlayLayer, layer, playtest->layers)
    if (layer->ticked)
      layer->ticked(layer->data, playtest);
}

static double recoil_of(const CwPlaytest *playtest) {
  double angle = 0;
  for (size_t i = 0; i < MIN(playtest->kick_count, G_N_ELEMENTS(playtest->kicks)); i++) {
    const CwWeapon *weapon = cw_arena_weapon(playtest->run->arena, playtest->kicks[i].weapon);
    angle += weapon ? cw_weapon_kick(weapon, playtest->frame.time - playtest->kicks[i].time) : 0;
  }
  return angle;
}

static void place_player(CwPlaytest *playtest, double fraction) {
  const CwClient *client = playtest->run->client;
  const CwPlayer *before = &playtest->before, *now = &client->player;
  const CwBodyRules *rules = &client->arena->rules;
  CwPlayFrame *frame = &playtest->frame;
  bool glides = cw_distance(before->body.at, now->body.at) < LONGEST_GLIDE;
  frame->feet = cw_mix(before->body.at, now->body.at, glides ? fraction : 1);
  frame->eyes = cw_client_aim(client);
  if (playtest->replayed || cw_playtest_view(playtest) == CW_PLAY_ISOMETRIC) {
    frame->eyes.yaw = now->yaw - (1 - fraction) * cw_wrap_angle(now->yaw - before->yaw);
    frame->eyes.pitch = now->pitch - (1 - fraction) * (now->pitch - before->pitch);
  } else if (now->health > 0) {
    frame->eyes.yaw += playtest->controller.turn;
    frame->eyes.pitch =
        CLAMP(frame->eyes.pitch + playtest->controller.look, -CW_STEEPEST_LOOK, CW_STEEPEST_LOOK);
  }
  double height =
      now->health > 0 ? rules->height * rules->eye_share - playtest->eye_lag : CW_CORPSE_HEIGHT;
  frame->eyes.at = cw_add(frame->feet, cw_vec3(0, MIN(height, rules->height * 0.95), 0));
}

static void place_actors(CwPlaytest *playtest, double fraction) {
  const GArray *before = playtest->actors_before, *now = playtest->run->client->actors;
  GArray *actors =
      g_array_append_vals(g_array_set_size(playtest->frame.actors, 0), now->data, now->len);
  for (guint i = 0; before != now && i < MIN(before->len, now->len); i++) {
    CwActor *actor = &g_array_index(actors, CwActor, i);
    *actor = cw_actor_between(actor, &g_array_index(before, CwActor, i), 1 - fraction);
  }
}

CwScene cw_playtest_scene(const CwPlaytest *playtest) {
  return cw_live_scene(playtest->live, playtest->run->arena, playtest->frame.actors);
}

static void find_aim(CwPlaytest *playtest) {
  CwPlayFrame *frame = &playtest->frame;
  const CwClient *client = playtest->run->client;
  const CwWeapon *weapon = cw_player_weapon(&client->player, client->arena);
  CwRay ray = {frame->eyes.at, cw_direction(frame->eyes.yaw, frame->eyes.pitch)};
  CwScene scene = cw_playtest_scene(playtest);
  CwEvent impact = {.at = cw_ray_at(ray, 100)};
  if (weapon)
    cw_trace(&scene, client->player.id, weapon, ray, 100, &impact);
  frame->aimed_at = impact.at;
}

/* Behind the right shoulder, or as far that way as there is room. */
static CwVec3 behind(const CwPlaytest *playtest, const CwCamera *camera) {
  const CwArena *arena = playtest->run->arena;
  CwVec3 eye = playtest->frame.eyes.at;
  CwLens lens = cw_camera_lens(camera);
  CwVec3 offset =
      cw_add(cw_scale(lens.forward, -2), cw_add(cw_scale(lens.right, 0.4), cw_scale(lens.up, 0.2)));
  CwRay ray = {eye, cw_normalize(offset)};
  CwHit hit = {.distance = cw_length(offset) * arena->rules.height};
  /* Indoors the walls behind are cut away, and the camera looks in from above them. */
  const CwCutAway *cut = &playtest->frame.cut_away;
  CwVec3 above = cw_ray_at(ray, hit.distance);
  above.y = fmax(above.y, playtest->frame.feet.y + cut->headroom + OVER_THE_CUT);
  cw_level_cast(cw_playtest_scene(playtest).level, ray, hit.distance, CW_RAY_SOLID | CW_RAY_SHAPES,
                &hit);
  return cw_mix(cw_ray_at(ray, MAX(0, hit.distance - 0.35)), above, pow(cut->extent, 8));
}

static CwCamera place_camera(const CwPlaytest *playtest) {
  const CwPlayFrame *frame = &playtest->frame;
  CwCamera camera =
      cw_camera_default(playtest->workbench->camera.width, playtest->workbench->camera.height);
  CwPlayView view = cw_playtest_view(playtest);
  if (view == CW_PLAY_ISOMETRIC) {
    camera.target = cw_add(
        frame->feet, cw_vec3(0, playtest->run->arena->rules.height / 2 - playtest->eye_lag, 0));
    camera.yaw += playtest->bearing;
    camera.pitch = -40;
    camera.distance = playtest->zoom;
    return camera;
  }
  camera.view = CW_VIEW_FREE;
  camera.view_slope = PLAY_VIEW_SLOPE;
  camera.yaw = frame->eyes.yaw;
  camera.pitch = MIN(frame->eyes.pitch + recoil_of(playtest), CW_STEEPEST_LOOK);
  camera.distance = FOCUS;
  CwVec3 eye = view == CW_PLAY_FIRST_PERSON ? frame->eyes.at : behind(playtest, &camera);
  /* From up there it dips, to keep the player in view. */
  camera.pitch = MAX(camera.pitch - 14 * pow(frame->cut_away.extent, 8), -CW_STEEPEST_LOOK);
  camera.target = cw_add(eye, cw_scale(cw_direction(camera.yaw, camera.pitch), FOCUS));
  return camera;
}

static void follow_cut_away(CwPlaytest *playtest, double seconds) {
  CwPlayFrame *frame = &playtest->frame;
  if (cw_playtest_view(playtest) == CW_PLAY_FIRST_PERSON)
    frame->cut_away = (CwCutAway){0};
  else
    cw_cut_away_follow(&frame->cut_away, cw_playtest_scene(playtest).level, frame->feet,
                       playtest->run->arena->rules.height, place_camera(playtest).yaw, seconds);
}

static void show_orders(const CwPlaytest *playtest, CwPlayFrame *frame) {
  const CwInputController *controller = &playtest->controller;
  const CwActor *enemy = cw_actor_in(frame->actors, controller->enemy);
  if (enemy) {
    cw_draw_circle(frame->drawing, cw_pen(0xff5a46ff, 3, CW_DEPTH_FAINT), enemy->at,
                   cw_vec3(0, 1, 0), enemy->radius + 0.2);
  } else if (controller->has_goal) {
    cw_draw_circle(frame->drawing, cw_pen(0xffffffe0, 2.5F, CW_DEPTH_FAINT), controller->goal,
                   cw_vec3(0, 1, 0), 0.35);
  }
}

static void name_others(const CwPlaytest *playtest, CwPlayFrame *frame) {
  CW_EACH_RECORD (CwActor, actor, frame->actors) {
    const CwScore *score = actor->kind == CW_ACTOR_PLAYER
                               ? cw_scoreboard_find(playtest->shared->board, actor->id)
                               : NULL;
    if (score && actor->health > 0)
      cw_draw_label(frame->drawing, cw_add(actor->at, cw_vec3(0, actor->height, 0)), _("Player %d"),
                    score->number);
  }
}

void cw_playtest_compose(CwPlaytest *playtest, double seconds) {
  CwPlayFrame *frame = &playtest->frame;
  bool running = playtest->mode == CW_PLAY_RUNNING,
       follows = running || cw_playtest_has_camera(playtest);
  double fraction = running ? playtest->owed / playtest->run->arena->tick_seconds : 1;
  playtest->eye_lag *= exp(-EYE_EASING * seconds);
  frame->time = playtest->time + playtest->owed;
  place_player(playtest, fraction);
  place_actors(playtest, fraction);
  find_aim(playtest);
  follow_cut_away(playtest, seconds);
  frame->camera = place_camera(playtest);
  playtest->composed_for = follows ? frame->camera : playtest->workbench->camera;
  cw_workbench_set_camera(playtest->workbench, playtest->composed_for);

  g_array_set_size(frame->instances, 0);
  frame->drawing = cw_debug_draw_new();
  const CwClient *client = playtest->run->client;
  CwAnimatorFrame shown = {client->arena, frame->actors,    &playtest->workbench->camera,
                           frame->time,   frame->instances, frame->drawing};
  cw_player_animator_show(
      playtest->player_animator, &shown,
      &(CwPlayerPose){&client->player, playtest->owed, frame->feet, frame->eyes});
  cw_animator_show(playtest->animator, &shown);
  show_orders(playtest, frame);
  if (playtest->shared)
    name_others(playtest, frame);
  CW_EACH_RECORD (CwPlayLayer, layer, playtest->layers)
    if (layer->show)
      layer->show(layer->data, playtest, frame);
  cw_workbench_show(playtest->workbench, "play", g_steal_pointer(&frame->drawing));
  cw_workbench_redraw(playtest->workbench);
}
