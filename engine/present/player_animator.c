#include "present/player_animator.h"

#include "world/ray.h"

#define FALL_SECONDS 0.35
#define LABEL_SECONDS 2.5
/* The weapon in first person is this small and this near, so that it never pokes into a wall. */
#define HAND_SCALE 0.36

typedef struct {
  double hit_time, last, total;
  int hits;
} Wounds;

struct CwPlayerAnimator {
  CwActorId player;
  GHashTable *wounds; /* actor -> Wounds */
  double shot_time, gait;
  bool has_shot;
  CwVec3 last_feet;
};

CwPlayerAnimator *cw_player_animator_new(CwActorId player) {
  CwPlayerAnimator *animator = g_new0(CwPlayerAnimator, 1);
  animator->player = player;
  animator->wounds = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  return animator;
}

void cw_player_animator_free(CwPlayerAnimator *animator) {
  g_hash_table_unref(animator->wounds);
  g_free(animator);
}

static Wounds *wounds_of(const CwPlayerAnimator *animator, int actor) {
  return g_hash_table_lookup(animator->wounds, GINT_TO_POINTER(actor));
}

void cw_player_animator_hear(CwPlayerAnimator *animator, const CwEvent *event, double time) {
  if (event->kind == CW_EVENT_SHOT && event->actor == animator->player) {
    animator->shot_time = time;
    animator->has_shot = true;
  }
  if (event->kind == CW_EVENT_SPAWN)
    g_hash_table_remove(animator->wounds, GINT_TO_POINTER(event->actor));
  if (event->kind != CW_EVENT_DAMAGE)
    return;
  if (!wounds_of(animator, event->actor))
    g_hash_table_insert(animator->wounds, GINT_TO_POINTER(event->actor), g_new0(Wounds, 1));
  Wounds *wounds = wounds_of(animator, event->actor);
  *wounds = (Wounds){time, event->amount, wounds->total + event->amount, wounds->hits + 1};
}

static void add(const CwAnimatorFrame *frame, const char *model, CwTransform pose,
                bool shadowless) {
  if (!model || !*model)
    return;
  CwMeshInstance instance =
      cw_instance_of(cw_catalog_model(frame->arena->level->catalog, model), pose);
  instance.shadowless = shadowless;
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
      cw_transform_make(at, dummy->yaw, lean, 0, cw_vec3(width, dummy->height / 1.8, width)),
      false);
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
static CwTransform weapon_motion(const CwPlayerAnimator *animator, const CwAnimatorFrame *frame,
                                 const CwPlayerPose *pose, const CwWeapon *weapon) {
  const CwPlayer *player = pose->player;
  const CwArena *arena = frame->arena;
  double left = MAX(0, player->hands_wait * arena->tick_seconds - pose->since_tick);
  double since = animator->has_shot ? frame->time - animator->shot_time : INFINITY;
  double kick = weapon->melee ? 0 : exp(-9 * since),
         swing = weapon->melee && since < 0.4 ? cw_sine(180 * sqrt(since / 0.4)) : 0;
  double lowered = 0;
  if (player->hands == CW_HANDS_RELOADING)
    lowered = MIN(1, 5 * MIN(left, weapon->reload_time - left));
  if (player->hands == CW_HANDS_SWITCHING)
    lowered = MIN(1, 6 * left);
  CwVec3 shift = {0.012 * cw_sine(animator->gait) - 0.25 * swing,
                  0.008 * cw_sine(2 * animator->gait) - 0.08 * lowered, 0.09 * kick - 0.15 * swing};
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

static void show_player(CwPlayerAnimator *animator, const CwAnimatorFrame *frame,
                        const CwPlayerPose *pose) {
  const CwPlayer *player = pose->player;
  const CwArena *arena = frame->arena;
  const CwWeapon *weapon = player->health > 0 ? cw_player_weapon(player, arena) : NULL;
  if (player->body.grounded)
    animator->gait +=
        180 * MIN(1, cw_distance_across(pose->feet, animator->last_feet)) / arena->rules.stride;
  animator->last_feet = pose->feet;

  const CwCamera *camera = frame->camera;
  CwVec3 eye = cw_camera_lens(camera).eye;
  bool from_within = cw_distance(eye, pose->eyes.at) < 1.5 * arena->rules.radius;
  CwTransform holder = pose_of(eye, camera->yaw, camera->pitch, 0, HAND_SCALE),
              hand = pose_of(cw_vec3(0.22, -0.27, -0.56), 0, 0, 0, 1);
  if (!from_within) {
    const CwModel *model = cw_catalog_model(arena->level->catalog, arena->rules.model);
    double lean = lean_of(wounds_of(animator, player->id), player->health > 0, frame->time);
    CwVec3 feet = cw_add(on_ground(arena, pose),
                         cw_vec3(0, 0.04 * fabs(cw_sine(animator->gait)) + 0.2 * cw_sine(lean), 0));
    CwTransform stance = pose_of(feet, pose->eyes.yaw, lean, 3 * cw_sine(animator->gait), 1),
                fit = cw_instance_fit(model, arena->rules.height);
    add(frame, arena->rules.model, cw_transform_compose(&stance, &fit), false);
    holder = pose_of(feet, pose->eyes.yaw, lean, 0, arena->rules.height / 1.8);
    hand = pose_of(cw_vec3(0.17, 1.2, -0.28), 0, pose->eyes.pitch, 0, 1);
  }
  if (!weapon)
    return;
  CwTransform motion = weapon_motion(animator, frame, pose, weapon),
              held = cw_transform_compose(&hand, &motion);
  add(frame, weapon->model, cw_transform_compose(&holder, &held), from_within);
}

void cw_player_animator_show(CwPlayerAnimator *animator, const CwAnimatorFrame *frame,
                             const CwPlayerPose *pose) {
  for (guint i = 0; i < frame->actors->len; i++) {
    const CwActor *actor = &g_array_index(frame->actors, CwActor, i);
    if (actor->kind == CW_ACTOR_DUMMY)
      show_dummy(animator, frame, (int)i + 1);
    if (actor->kind == CW_ACTOR_PICKUP)
      add(frame, actor->model,
          pose_of(cw_add(actor->at, cw_vec3(0, 0.5 + 0.07 * cw_sine(150 * frame->time), 0)),
                  90 * frame->time, 0, 0, 1.2),
          false);
  }
  show_player(animator, frame, pose);
}
