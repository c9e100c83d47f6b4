#include "present/animator.h"

#include "present/clip_player.h"
#include "present/device_animator.h"
#include "present/limbs.h"
#include "sim/npc/swarm.h"
#include "world/ray.h"
#include "world/teams.h"

#define FALL_SECONDS 0.45
#define FLINCH_SECONDS 0.25
#define EASING 9.0        /* a second */
#define ARROW_SPEED 45.0  /* metres a second */
#define LEAST_PIXELS 22.0 /* tall, for its limbs to be moved */
#define MOST_WITH_LIMBS 600
#define PROBE_STEP 0.3 /* metres */

typedef struct {
  CwActorId seen;
  CwVec3 at;
  double gait, pace, cheer, guard; /* a phase in degrees, and three fractions that ease */
  double hit_time, death_time;
  double walked; /* in this frame */
  CwVec3 probed; /* where the ground was last looked for, and how far above that it was */
  double rise;
  CwClipPlayer clips;
} Animation;

typedef struct {
  CwVec3 from, to;
  double time;
} Arrow;

struct CwAnimator {
  GArray *animations; /* by actor */
  GArray *openings;
  GHashTable *limbs; /* CwMesh -> CwLimbs */
  double time;
  Arrow arrows[64];
  size_t arrow_count;
};

CwAnimator *cw_animator_new(void) {
  CwAnimator *animator = g_new0(CwAnimator, 1);
  animator->animations = g_array_new(FALSE, TRUE, sizeof(Animation));
  animator->openings = g_array_new(FALSE, TRUE, sizeof(double));
  animator->limbs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cw_limbs_free);
  return animator;
}

void cw_animator_free(CwAnimator *animator) {
  if (!animator)
    return;
  g_array_unref(animator->animations);
  g_array_unref(animator->openings);
  g_hash_table_unref(animator->limbs);
  g_free(animator);
}

static Animation *animation_of(CwAnimator *animator, CwActorId id) {
  int actor = cw_actor_number(id);
  if (animator->animations->len < (guint)actor)
    g_array_set_size(animator->animations, actor);
  return &g_array_index(animator->animations, Animation, actor - 1);
}

void cw_animator_hear(CwAnimator *animator, const CwEvent *event, double time) {
  if (event->actor <= 0)
    return;
  size_t most = G_N_ELEMENTS(animator->arrows);
  if (event->kind == CW_EVENT_DAMAGE)
    animation_of(animator, event->actor)->hit_time = time;
  if (event->kind == CW_EVENT_SHOT)
    animator->arrows[animator->arrow_count++ % most] = (Arrow){
        event->at, cw_add(event->at, cw_scale(cw_direction(event->yaw, event->pitch), 30)), time};
  if (event->kind == CW_EVENT_IMPACT && animator->arrow_count > 0)
    animator->arrows[(animator->arrow_count - 1) % most].to = event->at;
}

static void ease(double *fraction, double wanted, double seconds) {
  *fraction += (wanted - *fraction) * MIN(1, EASING * seconds);
}

static void advance(Animation *animation, const CwActor *actor, double time, double seconds) {
  CwNpcPose pose = cw_npc_pose(actor);
  double walked = animation->seen == actor->id ? cw_distance_across(animation->at, actor->at) : 0;
  /* Each idles out of step with the others. */
  if (animation->seen != actor->id)
    *animation =
        (Animation){actor->id, .hit_time = -INFINITY, .death_time = -INFINITY, .probed.x = INFINITY,
                    .clips.pose.times[0] = 0.37F * (float)cw_actor_number(actor->id)};
  else if (actor->health > 0)
    animation->death_time = time;
  animation->at = actor->at;
  animation->walked = MIN(walked, 1);
  animation->gait += 180 * MIN(walked, 1) / (0.6 * actor->height);
  ease(&animation->pace, seconds > 0 && !pose.leaping ? MIN(1, walked / seconds / 2.5) : 0,
       seconds);
  ease(&animation->cheer, pose.state == CW_NPC_WAITING, seconds);
  ease(&animation->guard, pose.state == CW_NPC_ATTACKING, seconds);
}

static double mix(double from, double to, double fraction) {
  return from + (to - from) * CLAMP(fraction, 0, 1);
}

/* It recovers from the last blow, stands on guard, raises its arm, and brings it down. */
static void strike(CwPosture *posture, double swing, double guard) {
  static const struct {
    double swing, arm, hand, lean;
  } keys[] = {{0, 62, -95, -12},   {0.12, 50, -90, -9}, {0.35, 35, -15, 0}, {0.55, 35, -15, 0},
              {0.85, 165, -35, 7}, {0.9, 160, -45, 5},  {1, 62, -95, -12}};
  size_t i = 1;
  while (i + 1 < G_N_ELEMENTS(keys) && keys[i].swing < swing)
    i++;
  double fraction = (swing - keys[i - 1].swing) / (keys[i].swing - keys[i - 1].swing);
  double *swings = posture->swings;
  swings[CW_LIMB_ARM_RIGHT] =
      mix(swings[CW_LIMB_ARM_RIGHT], mix(keys[i - 1].arm, keys[i].arm, fraction), guard);
  swings[CW_LIMB_HAND_RIGHT] = mix(0, mix(keys[i - 1].hand, keys[i].hand, fraction), guard);
  swings[CW_LIMB_ARM_LEFT] = mix(swings[CW_LIMB_ARM_LEFT], 30, guard);
  swings[CW_LIMB_HAND_LEFT] = mix(0, -30, guard);
  posture->lean += guard * mix(keys[i - 1].lean, keys[i].lean, fraction);
}

static CwPosture fall(const Animation *animation, double time) {
  double fallen = MIN(1, (time - animation->death_time) / FALL_SECONDS);
  return (CwPosture){{0, 12 * fallen, -6 * fallen, 10 * fallen, 165 * fallen, 0, -95 * fallen},
                     88 * fallen * fallen,
                     .hop = 0.1 * fallen};
}

static double flinch(const Animation *animation, double time) {
  double fraction = (time - animation->hit_time) / FLINCH_SECONDS;
  return fraction < 1 ? 14 * cw_sine(180 * fraction) : 0;
}

static CwPosture posture_of(const Animation *animation, const CwActor *actor, int number,
                            double time) {
  CwNpcPose pose = cw_npc_pose(actor);
  double stride = animation->pace * cw_sine(animation->gait);
  double stance = pose.leaping ? 40 : 13 * animation->guard * (1 - animation->pace);
  CwPosture posture = {{0, 38 * stride + stance, -38 * stride - stance, -16 * stride, 24 * stride},
                       -7 * animation->pace,
                       2.5 * stride,
                       0.03 * animation->pace * fabs(cw_cosine(animation->gait))};
  if (pose.shoots) {
    posture.swings[CW_LIMB_ARM_LEFT] = mix(posture.swings[CW_LIMB_ARM_LEFT], 88, animation->guard);
    posture.swings[CW_LIMB_ARM_RIGHT] =
        mix(posture.swings[CW_LIMB_ARM_RIGHT], 25 + 70 * pose.swing, animation->guard);
    posture.lean += 4 * animation->guard * pose.swing;
  } else {
    strike(&posture, pose.swing, animation->guard);
  }
  /* Each shakes its weapon for a while and then rests, out of step with the others. */
  double bout = animation->cheer *
                CLAMP(1.2 + 3 * cw_sine(97 * number + (70 + number % 7 * 5) * time), 0, 1),
         beat = cw_sine(53 * number + (620 + number % 5 * 30) * time);
  posture.swings[CW_LIMB_ARM_RIGHT] = mix(posture.swings[CW_LIMB_ARM_RIGHT], 152 + 18 * beat, bout);
  posture.swings[CW_LIMB_HAND_RIGHT] = mix(posture.swings[CW_LIMB_HAND_RIGHT], -92, bout);
  posture.hop += 0.04 * bout * MAX(0, beat);
  posture.lean += flinch(animation, time);
  return actor->health > 0 ? posture : fall(animation, time);
}

/* The navmesh lies a little off the ground. */
static CwVec3 on_ground(Animation *animation, const CwLevel *level, CwVec3 feet) {
  CwHit hit;
  /* On a slope or a stair the gap changes with every step. */
  if (cw_distance(feet, animation->probed) > PROBE_STEP ||
      fabs(feet.y - animation->probed.y) > PROBE_STEP / 6) {
    bool is_hit = cw_level_cast(level, (CwRay){cw_add(feet, cw_vec3(0, 0.4, 0)), {0, -1, 0}}, 0.8,
                                CW_RAY_SOLID | CW_RAY_SHAPES, &hit);
    animation->probed = feet;
    animation->rise = is_hit ? hit.point.y - feet.y : 0;
  }
  return cw_vec3(feet.x, feet.y + animation->rise, feet.z);
}

/* Most figures stand upright, and what is only shown needn't use the exact trigonometry. */
static CwTransform stance_of(CwVec3 feet, double yaw, const CwPosture *posture) {
  if (posture->lean != 0 || posture->sway != 0)
    return cw_transform_make(feet, yaw, posture->lean, posture->sway, cw_vec3(1, 1, 1));
  double sine = sin(cw_radians(yaw)), cosine = cos(cw_radians(yaw));
  return (CwTransform){{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}, feet};
}

static const CwLimbs *limbs_of(CwAnimator *animator, const CwMesh *mesh) {
  if (!g_hash_table_contains(animator->limbs, mesh))
    g_hash_table_insert(animator->limbs, (void *)mesh, cw_limbs_new(mesh));
  return g_hash_table_lookup(animator->limbs, mesh);
}

/* A figure with clips leans only for what it has no clip for. */
static CwPosture make_up_for_clips(const CwRig *rig, const Animation *animation,
                                   const CwActor *actor, double time) {
  CwPosture posture = {0};
  if (actor->health <= 0)
    return rig->clips[CW_ROLE_DIE] < 0 ? fall(animation, time) : posture;
  if (rig->clips[CW_ROLE_ATTACK] < 0) {
    strike(&posture, cw_npc_pose(actor).swing, animation->guard);
    posture.lean *= 2;
  }
  posture.lean += rig->clips[CW_ROLE_HIT] < 0 ? flinch(animation, time) : 0;
  return posture;
}

static void play_clips(Animation *animation, const CwActor *actor, const CwRig *rig, double scale,
                       double time, double seconds) {
  CwNpcPose pose = cw_npc_pose(actor);
  CwDoing doing = {animation->walked / scale,
                   actor->height / scale,
                   pose.state == CW_NPC_ATTACKING,
                   pose.swing,
                   pose.leaping,
                   actor->health <= 0,
                   time - animation->hit_time};
  cw_clip_player_advance(&animation->clips, rig, &doing, seconds);
}

/* Neighbours among the actors mostly look alike. */
typedef struct {
  const char *name;
  double height;
  const CwModel *model;
  const CwRig *rig;
  CwTransform fit;
} Figure;

static void dress(Figure *figure, const CwCatalog *catalog, const CwActor *actor) {
  if (figure->name == actor->model && figure->height == actor->height)
    return;
  const CwModel *model = cw_catalog_model(catalog, actor->model);
  *figure = (Figure){actor->model, actor->height, model, cw_model_rig(model),
                     cw_model_fit(model, actor->height)};
}

/* With one team of foes and no allies, colours would tell nothing. */
static bool has_sides(const CwRoster *roster) {
  for (guint i = 0; i < roster->types->len; i++)
    if (cw_roster_type(roster, (int)i)->team != CW_PLAYERS_TEAM + 1)
      return true;
  return false;
}

/* A banner on its back, and a ring at its feet. */
static void show_team(const CwAnimatorFrame *show, const CwActor *actor,
                      const CwTransform *stance) {
  const CwRoster *roster = show->arena->roster;
  guint team = (guint)cw_actor_team(actor);
  if (actor->health <= 0 || team >= roster->teams->len || !has_sides(roster))
    return;
  CwPen pen = cw_pen(cw_team_color(roster->teams->pdata[team], (int)team), 2, CW_DEPTH_HIDDEN);
  double height = actor->height, back = 0.6 * actor->radius, width = 0.2 * height;
  CwVec3 banner[] = {{0, 1.35 * height, back},
                     {0, 1.35 * height, back + width},
                     {0, 1.0 * height, back + width},
                     {0, 1.08 * height, back},
                     {0, 0.55 * height, back}};
  for (size_t i = 0; i < G_N_ELEMENTS(banner); i++)
    banner[i] = cw_transform_point(stance, banner[i]);
  cw_draw_polygon(show->drawing, pen, banner, 4);
  cw_draw_line(show->drawing, pen, banner[0], banner[4]);
  cw_draw_circle(show->drawing, pen, cw_add(stance->origin, cw_vec3(0, 0.05, 0)), cw_vec3(0, 1, 0),
                 actor->radius + 0.05);
}

/* True if it was large enough on the screen to be given the detail. */
static bool show_npc(CwAnimator *animator, const CwAnimatorFrame *show, const CwLens *lens,
                     Figure *figure, int number, bool may_detail) {
  const CwActor *actor = &g_array_index(show->actors, CwActor, number - 1);
  const CwLevel *level = show->arena->level;
  Animation *animation = animation_of(animator, number);
  double seconds = MAX(0, show->time - animator->time);
  advance(animation, actor, show->time, seconds);
  if (!actor->model || !*actor->model)
    return false;
  dress(figure, level->catalog, actor);
  bool has_clips = cw_skeleton_is_animated(figure->rig->skeleton);
  if (has_clips)
    play_clips(animation, actor, figure->rig, figure->fit.y.y, show->time, seconds);
  if (!cw_lens_sees(lens, cw_box_grow((CwBox){actor->at, actor->at}, 3 * actor->height)))
    return false;
  bool detailed = may_detail && actor->height > LEAST_PIXELS * cw_lens_metres_per_pixel(
                                                                   lens, show->camera, actor->at);
  CwPosture posture = has_clips ? make_up_for_clips(figure->rig, animation, actor, show->time)
                                : posture_of(animation, actor, number, show->time);
  CwVec3 feet =
      detailed && !cw_npc_pose(actor).leaping ? on_ground(animation, level, actor->at) : actor->at;
  feet.y += posture.hop * actor->height;
  CwTransform stance = stance_of(feet, actor->yaw, &posture),
              body = cw_transform_compose(&stance, &figure->fit);
  show_team(show, actor, &stance);
  const CwLimbs *limbs =
      detailed && !has_clips ? limbs_of(animator, cw_model_mesh(figure->model)) : NULL;
  CwMeshInstance whole = cw_clip_player_instance(&animation->clips, figure->model, body);
  whole.pose.is_set &= has_clips;
  if (limbs && limbs->jointed)
    cw_limbs_pose(show->instances, limbs, figure->model, body, &posture);
  else
    g_array_append_val(show->instances, whole);
  return detailed;
}

static void show_prop(const CwAnimatorFrame *show, const CwActor *actor) {
  const GArray *props = show->arena->roster->pushables;
  for (guint i = 0; i < props->len; i++) {
    const CwPushable *prop = &g_array_index(props, CwPushable, i);
    if (prop->entity->id != actor->entity || !prop->light)
      continue;
    const CwPart *part = prop->entity->parts;
    CwMeshInstance instance = {cw_model_mesh(part->model), part->mesh_transform};
    instance.pose = cw_clip_looped(&instance.mesh->skeleton, cw_part_clip(part), show->time);
    instance.transform.origin = cw_add(instance.transform.origin, cw_subtract(actor->at, prop->at));
    g_array_append_val(show->instances, instance);
  }
}

static void show_arrows(const CwAnimator *animator, const CwAnimatorFrame *show) {
  for (size_t i = 0; i < MIN(animator->arrow_count, G_N_ELEMENTS(animator->arrows)); i++) {
    const Arrow *arrow = &animator->arrows[i];
    CwRay flight = {arrow->from, cw_normalize(cw_subtract(arrow->to, arrow->from))};
    double flown = (show->time - arrow->time) * ARROW_SPEED,
           all = cw_distance(arrow->from, arrow->to);
    if (flown < all)
      cw_draw_line(show->drawing, cw_pen(0xfff2c8ff, 2.5F, CW_DEPTH_HIDDEN),
                   cw_ray_at(flight, flown), cw_ray_at(flight, MIN(all, flown + 1.5)));
  }
}

void cw_animator_show(CwAnimator *animator, const CwAnimatorFrame *show) {
  CwLens lens = cw_camera_lens(show->camera);
  int detailed = 0;
  Figure figure = {0};
  for (guint i = 0; i < show->actors->len; i++) {
    const CwActor *actor = &g_array_index(show->actors, CwActor, i);
    if (actor->kind == CW_ACTOR_NPC)
      detailed += show_npc(animator, show, &lens, &figure, (int)i + 1, detailed < MOST_WITH_LIMBS);
    else if (actor->kind == CW_ACTOR_PROP)
      show_prop(show, actor);
  }
  cw_devices_show(show->arena, show->actors, animator->openings,
                  MAX(0, show->time - animator->time), show->instances);
  show_arrows(animator, show);
  animator->time = show->time;
}
