#include "present/animator.h"

#include "present/device_animator.h"
#include "sim/npc/swarm.h"
#include "world/ray.h"

#define FALL_SECONDS 0.45
#define FLINCH_SECONDS 0.25
#define EASING 9.0        /* a second */
#define ARROW_SPEED 45.0  /* metres a second */
#define LEAST_PIXELS 22.0 /* tall, for its limbs to be moved */
#define MOST_WITH_LIMBS 600

typedef enum {
  BODY,
  LEG_LEFT,
  LEG_RIGHT,
  ARM_LEFT,
  ARM_RIGHT,
  HAND_LEFT,
  HAND_RIGHT,
  LIMBS
} Limb;

/* A mesh in pieces. */
typedef struct {
  CwMesh *whole, *limbs[LIMBS];
  bool jointed;
} Rig;

typedef struct {
  CwActorId seen;
  CwVec3 at;
  double gait, pace, cheer, guard; /* a phase in degrees, and three fractions that ease */
  double hit_time, death_time;
} Animation;

typedef struct {
  CwVec3 from, to;
  double time;
} Arrow;

struct CwAnimator {
  GArray *animations; /* by actor */
  GArray *openings;
  GHashTable *rigs;
  double time;
  Arrow arrows[64];
  size_t arrow_count;
};

static void free_rig(void *data) {
  Rig *rig = data;
  cw_mesh_unref(rig->whole);
  for (int i = 0; i < LIMBS; i++)
    g_clear_pointer(&rig->limbs[i], cw_mesh_unref);
  g_free(rig);
}

CwAnimator *cw_animator_new(void) {
  CwAnimator *animator = g_new0(CwAnimator, 1);
  animator->animations = g_array_new(FALSE, TRUE, sizeof(Animation));
  animator->openings = g_array_new(FALSE, TRUE, sizeof(double));
  animator->rigs = g_hash_table_new_full(NULL, NULL, NULL, free_rig);
  return animator;
}

void cw_animator_free(CwAnimator *animator) {
  if (!animator)
    return;
  g_array_unref(animator->animations);
  g_array_unref(animator->openings);
  g_hash_table_unref(animator->rigs);
  g_free(animator);
}

static Limb limb_of(const CwSurface *surface) {
  static const char *const nodes[LIMBS] = {"",          "leg_left",  "leg_right", "arm_left",
                                           "arm_right", "hand_left", "hand_right"};
  for (Limb limb = LEG_LEFT; limb < LIMBS; limb++)
    if (g_str_equal(surface->node, nodes[limb]))
      return limb;
  return BODY;
}

/* A leg or an arm hangs from its top, and a hand turns at the bottom of its arm. */
static void find_joints(const Rig *rig, const CwModel *model, CwVec3 joints[LIMBS]) {
  for (Limb limb = LEG_LEFT; limb <= ARM_RIGHT; limb++) {
    CwBox box = cw_transform_box(&model->transform,
                                 (rig->limbs[limb] ? rig->limbs[limb] : rig->whole)->bounds);
    CwVec3 centre = cw_box_centre(box);
    double inset = (box.high.y - box.low.y) / 12;
    joints[limb] = cw_vec3(centre.x, box.high.y - inset, centre.z);
    if (limb >= ARM_LEFT)
      joints[limb + HAND_LEFT - ARM_LEFT] = cw_vec3(centre.x, box.low.y + inset, centre.z);
  }
}

static const Rig *rig_of(CwAnimator *animator, const CwMesh *mesh) {
  Rig *rig = g_hash_table_lookup(animator->rigs, mesh);
  if (rig)
    return rig;
  rig = g_new0(Rig, 1);
  rig->whole = cw_mesh_ref(mesh);
  for (guint i = 0; i < mesh->surfaces->len; i++)
    rig->jointed |= limb_of(&g_array_index(mesh->surfaces, CwSurface, i)) != BODY;
  for (guint i = 0; rig->jointed && i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    Limb limb = limb_of(surface);
    if (surface->triangle_count == 0)
      continue;
    if (!rig->limbs[limb])
      rig->limbs[limb] = cw_mesh_new();
    cw_mesh_copy_surface(rig->limbs[limb], mesh, surface);
  }
  g_hash_table_insert(animator->rigs, rig->whole, rig);
  return rig;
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
  if (animation->seen != actor->id)
    *animation = (Animation){actor->id, .hit_time = -INFINITY, .death_time = -INFINITY};
  else if (actor->health > 0)
    animation->death_time = time;
  animation->at = actor->at;
  animation->gait += 180 * MIN(walked, 1) / (0.6 * actor->height);
  ease(&animation->pace, seconds > 0 && !pose.leaping ? MIN(1, walked / seconds / 2.5) : 0,
       seconds);
  ease(&animation->cheer, pose.state == CW_NPC_WAITING, seconds);
  ease(&animation->guard, pose.state == CW_NPC_ATTACKING, seconds);
}

/* In degrees: a limb's swing forward, and the whole body's lean back. */
typedef struct {
  double swings[LIMBS], lean, sway, hop;
} Posture;

static double mix(double from, double to, double fraction) {
  return from + (to - from) * CLAMP(fraction, 0, 1);
}

/* It recovers from the last blow, stands on guard, raises its arm, and brings it down. */
static void strike(Posture *posture, double swing, double guard) {
  static const struct {
    double swing, arm, hand, lean;
  } keys[] = {{0, 62, -95, -12},   {0.12, 50, -90, -9}, {0.35, 35, -15, 0}, {0.55, 35, -15, 0},
              {0.85, 165, -35, 7}, {0.9, 160, -45, 5},  {1, 62, -95, -12}};
  size_t i = 1;
  while (i + 1 < G_N_ELEMENTS(keys) && keys[i].swing < swing)
    i++;
  double fraction = (swing - keys[i - 1].swing) / (keys[i].swing - keys[i - 1].swing);
  double *swings = posture->swings;
  swings[ARM_RIGHT] = mix(swings[ARM_RIGHT], mix(keys[i - 1].arm, keys[i].arm, fraction), guard);
  swings[HAND_RIGHT] = mix(0, mix(keys[i - 1].hand, keys[i].hand, fraction), guard);
  swings[ARM_LEFT] = mix(swings[ARM_LEFT], 30, guard);
  swings[HAND_LEFT] = mix(0, -30, guard);
  posture->lean += guard * mix(keys[i - 1].lean, keys[i].lean, fraction);
}

static Posture posture_of(const Animation *animation, const CwActor *actor, int number,
                          double time) {
  CwNpcPose pose = cw_npc_pose(actor);
  double stride = animation->pace * cw_sine(animation->gait);
  double stance = pose.leaping ? 40 : 13 * animation->guard * (1 - animation->pace);
  Posture posture = {{0, 38 * stride + stance, -38 * stride - stance, -16 * stride, 24 * stride},
                     -7 * animation->pace,
                     2.5 * stride,
                     0.03 * animation->pace * fabs(cw_cosine(animation->gait))};
  if (pose.shoots) {
    posture.swings[ARM_LEFT] = mix(posture.swings[ARM_LEFT], 88, animation->guard);
    posture.swings[ARM_RIGHT] =
        mix(posture.swings[ARM_RIGHT], 25 + 70 * pose.swing, animation->guard);
    posture.lean += 4 * animation->guard * pose.swing;
  } else {
    strike(&posture, pose.swing, animation->guard);
  }
  /* Each shakes its weapon for a while and then rests, out of step with the others. */
  double bout = animation->cheer *
                CLAMP(1.2 + 3 * cw_sine(97 * number + (70 + number % 7 * 5) * time), 0, 1),
         beat = cw_sine(53 * number + (620 + number % 5 * 30) * time);
  posture.swings[ARM_RIGHT] = mix(posture.swings[ARM_RIGHT], 152 + 18 * beat, bout);
  posture.swings[HAND_RIGHT] = mix(posture.swings[HAND_RIGHT], -92, bout);
  posture.hop += 0.04 * bout * MAX(0, beat);
  double fallen = MIN(1, (time - animation->death_time) / FALL_SECONDS);
  if (actor->health <= 0)
    return (Posture){{0, 12 * fallen, -6 * fallen, 10 * fallen, 165 * fallen, 0, -95 * fallen},
                     88 * fallen * fallen,
                     .hop = 0.1 * fallen};
  posture.lean += 14 * cw_sine(180 * MIN(1, (time - animation->hit_time) / FLINCH_SECONDS));
  return posture;
}

static CwTransform turned_about(const CwTransform *parent, CwVec3 joint, double pitch) {
  double sine = cw_sine(pitch), cosine = cw_cosine(pitch);
  CwTransform turn = {{1, 0, 0}, {0, cosine, sine}, {0, -sine, cosine}};
  turn.origin = cw_subtract(joint, cw_transform_vector(&turn, joint));
  return cw_transform_compose(parent, &turn);
}

static void add_limbs(GArray *instances, const Rig *rig, const CwModel *model, CwTransform body,
                      const Posture *posture) {
  CwVec3 joints[LIMBS] = {0};
  find_joints(rig, model, joints);
  CwTransform poses[LIMBS] = {body};
  for (Limb limb = 0; limb < LIMBS; limb++) {
    const CwTransform *parent = &poses[limb >= HAND_LEFT ? limb - HAND_LEFT + ARM_LEFT : BODY];
    if (limb != BODY)
      poses[limb] = turned_about(parent, joints[limb], posture->swings[limb]);
    if (rig->limbs[limb])
      g_array_append_vals(instances,
                          &(CwMeshInstance){rig->limbs[limb],
                                            cw_transform_compose(&poses[limb], &model->transform)},
                          1);
  }
}

/* The navmesh lies a little off the ground. */
static CwVec3 on_ground(const CwLevel *level, CwVec3 feet) {
  CwHit hit;
  return cw_level_cast(level, (CwRay){cw_add(feet, cw_vec3(0, 0.4, 0)), {0, -1, 0}}, 0.8,
                       CW_RAY_SOLID | CW_RAY_SHAPES, &hit)
             ? hit.point
             : feet;
}

/* True if it was large enough on the screen to be given the detail. */
static bool show_npc(CwAnimator *animator, const CwAnimatorFrame *show, const CwLens *lens,
                     int number, bool may_detail) {
  const CwActor *actor = &g_array_index(show->actors, CwActor, number - 1);
  const CwLevel *level = show->arena->level;
  Animation *animation = animation_of(animator, number);
  advance(animation, actor, show->time, show->time - animator->time);
  if (!actor->model || !*actor->model ||
      !cw_lens_sees(lens, cw_box_grow((CwBox){actor->at, actor->at}, 3 * actor->height)))
    return false;
  const CwModel *model = cw_catalog_model(level->catalog, actor->model);
  const Rig *rig = rig_of(animator, cw_asset_mesh(model->asset));
  bool detailed = may_detail && actor->height > LEAST_PIXELS * cw_camera_metres_per_pixel(
                                                                   show->camera, actor->at);
  Posture posture = posture_of(animation, actor, number, show->time);
  CwVec3 feet = detailed && !cw_npc_pose(actor).leaping ? on_ground(level, actor->at) : actor->at;
  feet.y += posture.hop * actor->height;
  CwTransform stance =
                  cw_transform_make(feet, actor->yaw, posture.lean, posture.sway, cw_vec3(1, 1, 1)),
              fit = cw_instance_fit(model, actor->height),
              body = cw_transform_compose(&stance, &fit);
  CwMeshInstance whole = cw_instance_of(model, body);
  if (detailed && rig->jointed)
    add_limbs(show->instances, rig, model, body, &posture);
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
    CwMeshInstance instance = {cw_asset_mesh(part->model->asset), part->mesh_transform};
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
  for (guint i = 0; i < show->actors->len; i++) {
    const CwActor *actor = &g_array_index(show->actors, CwActor, i);
    if (actor->kind == CW_ACTOR_NPC)
      detailed += show_npc(animator, show, &lens, (int)i + 1, detailed < MOST_WITH_LIMBS);
    else if (actor->kind == CW_ACTOR_PROP)
      show_prop(show, actor);
  }
  cw_devices_show(show->arena, show->actors, animator->openings,
                  MAX(0, show->time - animator->time), show->instances);
  show_arrows(animator, show);
  animator->time = show->time;
}
