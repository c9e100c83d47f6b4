#include "assets/rig.h"

#include "base/text.h"
#include "keys.h"

enum {
  GAIT_FRAMES = 32,
  MOST_FOOT_VERTICES = 400
};

const char *const cw_role_fields[CW_ROLES] = {
    CW_KEY_IDLE_CLIP, CW_KEY_WALK_CLIP, CW_KEY_RUN_CLIP, CW_KEY_ATTACK_CLIP,
    CW_KEY_HIT_CLIP,  CW_KEY_JUMP_CLIP, CW_KEY_DIE_CLIP};

/* What a word of a clip's name may begin with, the likeliest first. */
static const char *const role_words[CW_ROLES][12] = {
    {"idle", "breath", "loop"},
    {"walk"},
    {"run", "sprint", "jog"},
    {"attack", "melee", "strike", "slash", "swing", "shoot", "fire", "firing", "punch", "bite",
     "kick"},
    {"hit", "hurt", "damage", "flinch", "react"},
    {"jump", "leap", "fall"},
    {"die", "death", "dying", "dead"},
};

/* Lower is better; INT_MAX if no word suits. */
static int rank_for(GStrv words, CwRole role) {
  for (int rank = 0; role_words[role][rank]; rank++)
    for (char **word = words; *word; word++)
      if (g_str_has_prefix(*word, role_words[role][rank]))
        return rank;
  return INT_MAX;
}

/* "Run" beats "Run_Back", and "Jump_Idle" or "Run_Attack" serve only if nothing else does. */
static int score_for(const char *name, CwRole role) {
  g_auto(GStrv) words = cw_words_of(name);
  int rank = rank_for(words, role), others = 0;
  for (CwRole other = 0; other < CW_ROLES; other++)
    others += other != role && rank_for(words, other) != INT_MAX;
  return rank == INT_MAX ? INT_MAX : 1000 * others + 20 * rank + (int)g_strv_length(words);
}

static bool ends_as_it_began(const CwSkeleton *skeleton, int clip) {
  g_autofree CwTransform *first = cw_skeleton_pose_joints(skeleton, clip, 0);
  g_autofree CwTransform *last =
      cw_skeleton_pose_joints(skeleton, clip, cw_skeleton_clip(skeleton, clip)->duration);
  for (guint i = 0; i < skeleton->joints->len; i++) {
    CwVec3 probe = {1, 1, 1};
    double size = cw_length(cw_transform_vector(&first[i], probe));
    if (cw_distance(cw_transform_point(&first[i], probe), cw_transform_point(&last[i], probe)) >
        0.2 * size)
      return false;
  }
  return true;
}

static int match_by_name(const CwSkeleton *skeleton, CwRole role) {
  int best = -1, least = INT_MAX;
  for (int clip = 0; clip < (int)skeleton->animations->len; clip++) {
    int score = score_for(cw_skeleton_clip(skeleton, clip)->name, role);
    best = score < least ? clip : best;
    least = MIN(least, score);
  }
  return best;
}

int cw_match_clip(const CwSkeleton *skeleton, CwRole role) {
  if (!cw_skeleton_is_animated(skeleton))
    return -1;
  /* A windmill's one clip may be called anything, and a chest's lid is not to flap. */
  bool is_lone = role == CW_ROLE_IDLE && skeleton->animations->len == 1;
  for (CwRole any = 0; is_lone && any < CW_ROLES; any++)
    is_lone = match_by_name(skeleton, any) < 0;
  return is_lone && ends_as_it_began(skeleton, 0) ? 0 : match_by_name(skeleton, role);
}

/* Some of the vertices in the lowest eighth of the mesh, as CwBinding. */
static GArray *find_feet(const CwMesh *mesh, const CwTransform *transform) {
  CwBox box = cw_transform_box(transform, mesh->bounds);
  GArray *feet = g_array_new(false, false, sizeof(CwBinding));
  for (guint i = 0; i < mesh->vertices->len; i++) {
    const float *at = g_array_index(mesh->vertices, CwVertex, i).position;
    if (cw_transform_point(transform, cw_vec3(at[0], at[1], at[2])).y <=
        box.low.y + (box.high.y - box.low.y) / 8)
      g_array_append_vals(feet, &g_array_index(mesh->skeleton.bindings, CwBinding, i), 1);
  }
  guint step = feet->len / MOST_FOOT_VERTICES + 1;
  for (guint i = 0; i < feet->len / step; i++)
    g_array_index(feet, CwBinding, i) = g_array_index(feet, CwBinding, (size_t)i * step);
  return g_array_set_size(feet, feet->len / step);
}

/* The lowest point of the feet in one frame, and its way to the next. */
typedef struct {
  CwVec3 at, step;
} Footfall;

/* Returns the middle of the feet. */
static CwVec3 find_footfall(const CwSkeleton *skeleton, int clip, int frame, const GArray *feet,
                            const CwTransform *transform, Footfall *footfall) {
  double seconds = cw_skeleton_clip(skeleton, clip)->duration / GAIT_FRAMES;
  g_autofree CwTransform *now = cw_skeleton_pose_joints(skeleton, clip, frame * seconds);
  g_autofree CwTransform *next = cw_skeleton_pose_joints(skeleton, clip, (frame + 1) * seconds);
  CwVec3 sum = {0};
  *footfall = (Footfall){.at.y = INFINITY};
  for (guint i = 0; i < feet->len; i++) {
    const CwBinding *foot = &g_array_index(feet, CwBinding, i);
    CwVec3 at = cw_transform_point(transform, cw_binding_point(foot, now));
    sum = cw_add(sum, at);
    if (at.y < footfall->at.y)
      *footfall = (Footfall){
          at, cw_subtract(cw_transform_point(transform, cw_binding_point(foot, next)), at)};
  }
  return cw_scale(sum, 1.0 / MAX(feet->len, 1));
}

static int lowest_first(const void *a, const void *b) {
  double first = ((const Footfall *)a)->at.y, second = ((const Footfall *)b)->at.y;
  return (first > second) - (first < second);
}

static int slowest_first(const void *a, const void *b) {
  double first = fabs(((const Footfall *)a)->step.z), second = fabs(((const Footfall *)b)->step.z);
  return (first > second) - (first < second);
}

/* A foot on the ground moves back as fast as the figure moves on. It is taken to be there in the
 * half of the frames where it is lowest. `backward` gets the share of those that say +Z is behind.
 */
static CwGait measure_gait(const CwMesh *mesh, int clip, const CwTransform *transform,
                           double *backward) {
  const CwSkeleton *skeleton = &mesh->skeleton;
  double seconds = cw_skeleton_clip(skeleton, clip)->duration / GAIT_FRAMES;
  g_autoptr(GArray) feet = find_feet(mesh, transform);
  Footfall footfalls[GAIT_FRAMES + 1];
  CwVec3 middles[GAIT_FRAMES + 1];
  for (int frame = 0; frame <= GAIT_FRAMES; frame++)
    middles[frame] = find_footfall(skeleton, clip, frame, feet, transform, &footfalls[frame]);
  CwBox box = cw_transform_box(transform, mesh->bounds);
  double height = box.high.y - box.low.y;
  CwGait gait = {.travel = cw_subtract(middles[GAIT_FRAMES], middles[0])};
  gait.travel = cw_length(gait.travel) > 0.2 * height ? cw_vec3(gait.travel.x, 0, gait.travel.z)
                                                      : (CwVec3){0};
  const int planted = GAIT_FRAMES / 2;
  qsort(footfalls, GAIT_FRAMES, sizeof *footfalls, lowest_first);
  *backward = 0;
  for (int i = 0; i < planted; i++) {
    footfalls[i].step.z -= gait.travel.z / GAIT_FRAMES;
    *backward += (footfalls[i].step.z > 0) / (double)planted;
  }
  qsort(footfalls, planted, sizeof *footfalls, slowest_first);
  double speed = seconds > 0 ? fabs(footfalls[planted / 2].step.z) / seconds : 0;
  gait.speed = isfinite(speed) && speed > 0.1 * height ? speed : 0;
  return gait;
}

/* Such as hand.R, RightHand, handslot.r or, failing those, r-forearm. */
static int find_hand(const CwSkeleton *skeleton) {
  static const char *const limbs[] = {"handslot", "hand", "wrist", "forearm", "arm"};
  for (size_t limb = 0; limb < G_N_ELEMENTS(limbs); limb++)
    for (int node = 0; node < (int)skeleton->nodes->len; node++) {
      g_auto(GStrv) own = cw_words_of(cw_skeleton_node(skeleton, node)->name);
      const char *const *words = (const char *const *)own;
      if (g_strv_contains(words, limbs[limb]) &&
          (g_strv_contains(words, "r") || g_strv_contains(words, "right")))
        return node;
    }
  return -1;
}

CwRig cw_rig_of(const CwMesh *mesh, const CwValue *values, const CwTransform *transform) {
  const CwSkeleton *skeleton = &mesh->skeleton;
  bool is_animated = cw_skeleton_is_animated(skeleton);
  CwRig rig = {skeleton, .hand = is_animated ? find_hand(skeleton) : -1};
  /* glTF and FBX have a figure face +Z. Its feet may say otherwise. */
  bool faces_z = skeleton->bindings->len > 0;
  for (CwRole role = 0; role < CW_ROLES; role++) {
    const char *name = cw_value_get_text(values, cw_role_fields[role]);
    rig.clips[role] = *name && is_animated ? cw_skeleton_find_clip(skeleton, name)
                                           : cw_match_clip(skeleton, role);
    double backward = 0;
    if (rig.clips[role] >= 0 && (role == CW_ROLE_WALK || role == CW_ROLE_RUN))
      rig.gaits[role] = measure_gait(mesh, rig.clips[role], transform, &backward);
    faces_z &= !(rig.gaits[role].speed > 0 && backward > 0.8);
  }
  /* Whoever gave it a yaw has turned it the right way already. */
  const char *front = cw_value_get_text(values, CW_KEY_FRONT);
  faces_z &= cw_value_get_number(values, CW_KEY_YAW) == 0 && !g_str_equal(front, "-z");
  rig.turn = faces_z || g_str_equal(front, "+z") ? 180 : 0;
  return rig;
}
