#include "present/player_animator.h"

#include "net/protocol.h"
#include "present/clip_player.h"
#include "world/ray.h"

#define FALL_SECONDS 0.35
#define LABEL_SECONDS 2.5
#define ATTACK_SECONDS 0.5
#define TRACER_SECONDS 0.15
#define MOST_TRACERS 6
/* The weapon in first person is this small and this near, so that it never pokes into a wall. */
#define HAND_SCALE 0.36

typedef struct {
  double hit_time, last, total;
  int hits;
} Wounds;

/* How one player moves. */
typedef struct {
  CwActorId id;
  double shot_time, gait;
  bool has_shot;
  CwVec3 last_feet;
  double last_time;
  CwClipPlayer clips;
  CwVec3 tracers[MOST_TRACERS]; /* where the last shot's first pellets ended */
  int impacts;
} Motion;

struct CwPlayerAnimator {
  CwActorId player;
  GHashTable *wounds;  /* actor -> Wounds */
  GHashTable *motions; /* a player's number -> Motion */
};

CwPlayerAnimator *cw_player_animator_new(CwActorId player) {
  CwPlayerAnimator *animator = g_new0(CwPlayerAnimator, 1);
  animator->player = player;
  animator->wounds = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  animator->motions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  return animator;
}

void cw_player_animator_free(CwPlayerAnimator *animator) {
  g_hash_table_unref(animator->wounds);
  g_hash_table_unref(animator->motions);
  g_free(animator);
}

static Motion *motion_of(const CwPlayerAnimator *animator, CwActorId id) {
  void *number = GINT_TO_POINTER(cw_actor_number(id));
  Motion *motion = g_hash_table_lookup(animator->motions, number);
  if (!motion || motion->id != id) {
    motion = g_memdup2(&(Motion){id}, sizeof *motion);
    g_hash_table_insert(animator->motions, number, motion);
  }
  return motion;
}

static Wounds *wounds_of(const CwPlayerAnimator *animator, int actor) {
  return g_hash_table_lookup(animator->wounds, GINT_TO_POINTER(actor));
}

void cw_player_animator_hear(CwPlayerAnimator *animator, const CwEvent *event, double time) {
  Motion *motion = event->actor < 0 ? motion_of(animator, event->actor) : NULL;
  if (motion && event->kind == CW_EVENT_SHOT) {
    motion->shot_time = time;
    motion->has_shot = true;
    motion->impacts = 0;
    motion->tracers[0] = cw_add(event->at, cw_scale(cw_direction(event->yaw, event->pitch), 30));
  }
  if (motion && event->kind == CW_EVENT_IMPACT && motion->impacts < MOST_TRACERS)
    motion->tracers[motion->impacts++] = event->at;
  if (event->kind == CW_EVENT_SPAWN)
    g_hash_table_remove(animator->wounds, GINT_TO_POINTER(event->actor));
  if (event->kind != CW_EVENT_DAMAGE)
    return;
  if (!wounds_of(animator, event->actor))
    g_hash_table_insert(animator->wounds, GINT_TO_POINTER(event->actor), g_new0(Wounds, 1));
  Wounds *wounds = wounds_of(animator, event->actor);
  *wounds = (Wounds){time, event->amount, wounds->total + event->amount, wounds->hits + 1};
}

static void add(const CwAnimatorFrame *frame, const char *model, CwTransform pose) {
  if (!model || !*model)
    return;
  CwMeshInstance instance =
      cw_instance_of(cw_catalog_model(frame->arena->level->catalog, model), pose, frame->time);
  g_array_append_val(frame->instances, instance);
}

static CwTransform pose_of(CwVec3 at, double yaw, double pitch, double roll, double scale) {
  return cw_transform_make(at, yaw, pitch, roll, cw_vec3(scale, scale, scale));
}

/* How far a body leans back: it flinches at a hit, and falls when dead. */
static double lean_of(const Wounds *wounds, bool alive, double time) {
  double fraction = wounds ? MIN(1, (time - wounds->hit_time) / FALL_SECONDS) : 1;
  return alive ? 10 * cw_sine(180 * fraction) : 84 * fraction * fraction;
}

static void show_dummy(const CwPlayerAnimator *animator, const CwAnimatorFrame *frame, int number) {
  const CwActor *dummy = &g_array_index(frame->actors, CwActor, number - 1);
  const Wounds *wounds = wounds_of(animator, dummy->id);
  double lean = lean_of(wounds, dummy->health > 0, frame->time), width = dummy->radius / 0.4;
  CwVec3 at = cw_add(dummy->at, cw_vec3(0, 0.2 * cw_sine(lean), 0));
  add(frame, dummy->model,
      cw_transform_make(at, dummy->yaw, lean, 0, cw_vec3(width, dummy->height / 1.8, width)));
  if (!wounds || frame->time - wounds->hit_time > LABEL_SECONDS)
    return;
  at.y += dummy->height * (dummy->health > 0 ? 1 : 0.5);
  if (wounds->hits > 1)
    cw_draw_label(frame->drawing, at, _("%.4g · %.4g in %d hits"), wounds->last, wounds->total,
                  wounds->hits);
  else
    cw_draw_label(frame->drawing, at, "%.4g", wounds->last);
}

/* From the hand's place to the weapon's, as the hands are busy. */
static CwTransform weapon_motion(const Motion *motion, const CwAnimatorFrame *frame,
                                 const CwPlayerPose *pose, const CwWeapon *weapon) {
  const CwPlayer *player = pose->player;
  const CwArena *arena = frame->arena;
  double left = MAX(0, player->hands_wait * arena->tick_seconds - pose->since_tick);
  double since = motion->has_shot ? frame->time - motion->shot_time : INFINITY;
  double kick = weapon->melee ? 0 : exp(-9 * since),
         swing = weapon->melee && since < 0.4 ? cw_sine(180 * sqrt(since / 0.4)) : 0;
  double lowered = 0;
  if (player->hands == CW_HANDS_RELOADING)
    lowered = MIN(1, 5 * MIN(left, weapon->reload_time - left));
  if (player->hands == CW_HANDS_SWITCHING)
    lowered = MIN(1, 6 * left);
  CwVec3 shift = {0.012 * cw_sine(motion->gait) - 0.25 * swing,
                  0.008 * cw_sine(2 * motion->gait) - 0.08 * lowered, 0.09 * kick - 0.15 * swing};
  return pose_of(shift, 3 + 55 * swing + 20 * lowered, 9 * kick - 25 * lowered - 35 * swing,
                 50 * swing, 1);
}

/* On a slope a cylinder touches with its rim, and the feet would hang in the air. */
static CwVec3 on_ground(const CwArena *arena, const CwPlayerPose *pose) {
  CwVec3 feet = pose->feet;
  CwHit hit;
  bool found = pose->player->body.grounded &&
               cw_level_cast(arena->level, (CwRay){cw_add(feet, cw_vec3(0, 0.05, 0)), {0, -1, 0}},
                             arena->rules.radius + 0.05, CW_RAY_SOLID | CW_RAY_SHAPES, &hit);
  return found ? hit.point : feet;
}

static void play_clips(CwPlayerAnimator *animator, const CwAnimatorFrame *frame,
                       const CwPlayerPose *pose, const CwModel *model, double scale) {
  const CwPlayer *player = pose->player;
  const Wounds *wounds = wounds_of(animator, player->id);
  Motion *motion = motion_of(animator, player->id);
  CwVec3 way = cw_subtract(pose->feet, motion->last_feet);
  double walked = MIN(1, cw_distance_across(pose->feet, motion->last_feet));
  bool backs = cw_dot(way, cw_direction(pose->eyes.yaw, 0)) < -0.3 * walked;
  double swing = motion->has_shot ? (frame->time - motion->shot_time) / ATTACK_SECONDS : 1;
  CwDoing doing = {(backs ? -walked : walked) / scale,
                   frame->arena->rules.height / scale,
                   swing < 1,
                   swing / 2,
                   !player->body.grounded,
                   player->health <= 0,
                   wounds ? frame->time - wounds->hit_time : INFINITY};
  cw_clip_player_advance(&motion->clips, cw_model_rig(model), &doing,
                         MAX(0, frame->time - motion->last_time));
}

static CwVec3 find_hand(const CwMeshInstance *figure, int hand) {
  CwVec3 at = {0};
  for (int i = 0; i < 2; i++) {
    g_autofree CwTransform *nodes = cw_skeleton_pose_nodes(
        &figure->mesh->skeleton, figure->pose.clips[i], figure->pose.times[i]);
    at = i == 0 ? nodes[hand].origin : cw_mix(at, nodes[hand].origin, figure->pose.fade);
  }
  return cw_transform_point(&figure->transform, at);
}

/* Returns where its weapon is held. */
static CwTransform show_body(CwPlayerAnimator *animator, const CwAnimatorFrame *frame,
                             const CwPlayerPose *pose) {
  const CwArena *arena = frame->arena;
  const CwModel *model = cw_catalog_model(arena->level->catalog, arena->rules.model);
  const CwRig *rig = cw_model_rig(model);
  bool alive = pose->player->health > 0;
  const Motion *motion = motion_of(animator, pose->player->id);
  CwTransform fit = cw_model_fit(model, arena->rules.height);
  play_clips(animator, frame, pose, model, fit.y.y);
  double lean = rig->clips[alive ? CW_ROLE_HIT : CW_ROLE_DIE] < 0
                    ? lean_of(wounds_of(animator, pose->player->id), alive, frame->time)
                    : 0;
  double sway = motion->clips.pose.is_set ? 0 : cw_sine(motion->gait);
  CwVec3 feet =
      cw_add(on_ground(arena, pose), cw_vec3(0, 0.04 * fabs(sway) + 0.2 * cw_sine(lean), 0));
  CwTransform stance = pose_of(feet, pose->eyes.yaw, lean, 3 * sway, 1);
  CwMeshInstance figure =
      cw_clip_player_instance(&motion->clips, model, cw_transform_compose(&stance, &fit));
  if (*arena->rules.model)
    g_array_append_val(frame->instances, figure);
  CwTransform holder = pose_of(feet, pose->eyes.yaw, lean, 0, arena->rules.height / 1.8),
              hand = pose_of(cw_vec3(0.17, 1.2, -0.28), 0, pose->eyes.pitch, 0, 1);
  hand = cw_transform_compose(&holder, &hand);
  if (figure.pose.is_set && rig->hand >= 0)
    hand.origin = find_hand(&figure, rig->hand);
  return hand;
}

/* One with clips plays its attack at each shot. */
static void show_weapon(const Motion *motion, const CwAnimatorFrame *frame, const char *name,
                        CwTransform held, bool shadowless) {
  const CwModel *model = cw_catalog_model(frame->arena->level->catalog, name);
  const CwRig *rig = cw_model_rig(model);
  CwTransform turn = pose_of(cw_vec3(0, 0, 0), rig->turn, 0, 0, 1);
  CwMeshInstance instance = cw_instance_of(model, cw_transform_compose(&held, &turn), frame->time);
  int attack = motion->has_shot ? rig->clips[CW_ROLE_ATTACK] : -1;
  double since = frame->time - motion->shot_time;
  if (attack >= 0 && since < cw_skeleton_clip(rig->skeleton, attack)->duration)
    instance.pose = cw_clip_pose(attack, since);
  instance.shadowless = shadowless;
  g_array_append_val(frame->instances, instance);
}

/* They tell who is shooting at what. */
static void show_tracers(const Motion *motion, const CwAnimatorFrame *frame, CwVec3 hand) {
  if (!motion->has_shot || frame->time - motion->shot_time > TRACER_SECONDS)
    return;
  for (int i = 0; i < MAX(motion->impacts, 1); i++)
    cw_draw_line(frame->drawing, cw_pen(0xfff2c8b0, 1.5F, CW_DEPTH_HIDDEN), hand,
                 motion->tracers[i]);
}

static void show_player(CwPlayerAnimator *animator, const CwAnimatorFrame *frame,
                        const CwPlayerPose *pose) {
  const CwPlayer *player = pose->player;
  const CwArena *arena = frame->arena;
  const CwWeapon *weapon = player->health > 0 ? cw_player_weapon(player, arena) : NULL;
  Motion *motion = motion_of(animator, player->id);
  bool is_own = player->id == animator->player;
  if (player->body.grounded)
    motion->gait +=
        180 * MIN(1, cw_distance_across(pose->feet, motion->last_feet)) / arena->rules.stride;

  const CwCamera *camera = frame->camera;
  CwVec3 eye = cw_camera_lens(camera).eye;
  bool from_within = cw_distance(eye, pose->eyes.at) < 1.5 * arena->rules.radius;
  if (from_within && !is_own)
    return;
  CwTransform holder = pose_of(eye, camera->yaw, camera->pitch, 0, HAND_SCALE),
              hand = pose_of(cw_vec3(0.22, -0.27, -0.56), 0, 0, 0, 1);
  hand = from_within ? cw_transform_compose(&holder, &hand) : show_body(animator, frame, pose);
  motion->last_feet = pose->feet;
  motion->last_time = frame->time;
  if (!weapon || !weapon->model || !*weapon->model)
    return;
  CwTransform sway = weapon_motion(motion, frame, pose, weapon);
  show_weapon(motion, frame, weapon->model, cw_transform_compose(&hand, &sway), from_within);
  if (!is_own && !weapon->melee)
    show_tracers(motion, frame, hand.origin);
}

static void show_other_player(CwPlayerAnimator *animator, const CwAnimatorFrame *frame,
                              const CwActor *actor) {
  CwPlayer player = cw_other_player(actor, frame->arena);
  show_player(animator, frame,
              &(CwPlayerPose){&player, 0, actor->at, cw_player_muzzle(&player, frame->arena)});
}

void cw_player_animator_show(CwPlayerAnimator *animator, const CwAnimatorFrame *frame,
                             const CwPlayerPose *pose) {
  for (guint i = 0; i < frame->actors->len; i++) {
    const CwActor *actor = &g_array_index(frame->actors, CwActor, i);
    if (actor->kind == CW_ACTOR_DUMMY)
      show_dummy(animator, frame, (int)i + 1);
    if (actor->kind == CW_ACTOR_PLAYER)
      show_other_player(animator, frame, actor);
    if (actor->kind == CW_ACTOR_PICKUP)
      add(frame, actor->model,
          pose_of(cw_add(actor->at, cw_vec3(0, 0.5 + 0.07 * cw_sine(150 * frame->time), 0)),
                  90 * frame->time, 0, 0, 1.2));
  }
  show_player(animator, frame, pose);
}
