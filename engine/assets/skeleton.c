#include "assets/skeleton.h"

void cw_binding_add(CwBinding *binding, uint32_t joint, double weight) {
  int lightest = 0;
  for (int i = 1; i < 4; i++)
    lightest = binding->weights[i] < binding->weights[lightest] ? i : lightest;
  if (weight > binding->weights[lightest]) {
    binding->joints[lightest] = joint;
    binding->weights[lightest] = (float)weight;
  }
}

bool cw_binding_normalize(CwBinding *binding) {
  float sum = binding->weights[0] + binding->weights[1] + binding->weights[2] + binding->weights[3];
  for (int i = 0; sum > 0 && i < 4; i++)
    binding->weights[i] /= sum;
  return sum > 0;
}

static void clear_node(void *node) {
  g_free(((CwNode *)node)->name);
}

static void clear_track(void *data) {
  CwAnimationTrack *track = data;
  g_array_unref(track->times);
  g_array_unref(track->values);
}

static void clear_animation(void *data) {
  CwAnimation *animation = data;
  g_free(animation->name);
  g_array_unref(animation->tracks);
}

void cw_skeleton_init(CwSkeleton *skeleton) {
  *skeleton = (CwSkeleton){
      g_array_new(false, false, sizeof(CwNode)), g_array_new(false, false, sizeof(CwJoint)),
      g_array_new(false, false, sizeof(CwBinding)), g_array_new(false, false, sizeof(CwAnimation))};
  g_array_set_clear_func(skeleton->nodes, clear_node);
  g_array_set_clear_func(skeleton->animations, clear_animation);
}

void cw_skeleton_clear(CwSkeleton *skeleton) {
  g_array_unref(skeleton->nodes);
  g_array_unref(skeleton->joints);
  g_array_unref(skeleton->bindings);
  g_array_unref(skeleton->animations);
}

void cw_skeleton_share(CwSkeleton *skeleton, const CwSkeleton *from) {
  cw_skeleton_clear(skeleton);
  *skeleton =
      (CwSkeleton){g_array_ref(from->nodes), g_array_ref(from->joints),
                   g_array_new(false, false, sizeof(CwBinding)), g_array_ref(from->animations)};
}

int cw_skeleton_add_node(CwSkeleton *skeleton, const char *name, int parent,
                         const CwTransform *transform) {
  CwNode node = {g_utf8_make_valid(name, -1), parent, *transform,
                 .pose = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
  g_array_append_val(skeleton->nodes, node);
  return (int)skeleton->nodes->len - 1;
}

CwAnimation *cw_skeleton_add_animation(CwSkeleton *skeleton, const char *name) {
  /* Clips are chosen by name, so each needs its own. */
  bool is_free = *name != '\0';
  for (guint i = 0; is_free && i < skeleton->animations->len; i++)
    is_free = !g_str_equal(g_array_index(skeleton->animations, CwAnimation, i).name, name);
  g_autofree char *numbered =
      g_strdup_printf("%s %u", *name ? name : "clip", skeleton->animations->len + 1);
  CwAnimation animation = {g_utf8_make_valid(is_free ? name : numbered, -1),
                           .tracks = g_array_new(false, false, sizeof(CwAnimationTrack))};
  g_array_set_clear_func(animation.tracks, clear_track);
  g_array_append_val(skeleton->animations, animation);
  return &g_array_index(skeleton->animations, CwAnimation, skeleton->animations->len - 1);
}

CwAnimationTrack *cw_skeleton_add_track(CwSkeleton *skeleton, CwAnimationTrack track) {
  GArray *tracks =
      g_array_index(skeleton->animations, CwAnimation, skeleton->animations->len - 1).tracks;
  track.times = g_array_new(false, false, sizeof(float));
  track.values = g_array_new(false, false, sizeof(float));
  g_array_append_val(tracks, track);
  return &g_array_index(tracks, CwAnimationTrack, tracks->len - 1);
}

CwTransform *cw_skeleton_rest_transforms(const CwSkeleton *skeleton) {
  CwTransform *transforms = g_new(CwTransform, skeleton->nodes->len);
  for (guint i = 0; i < skeleton->nodes->len; i++) {
    const CwNode *node = cw_skeleton_node(skeleton, (int)i);
    transforms[i] = node->parent < 0
                        ? node->transform
                        : cw_transform_compose(&transforms[node->parent], &node->transform);
  }
  return transforms;
}

CwTransform cw_pose_transform(const CwPose *pose) {
  double x = pose->rotation[0], y = pose->rotation[1], z = pose->rotation[2], w = pose->rotation[3];
  double norm = x * x + y * y + z * z + w * w, s = norm > 0 ? 2 / norm : 0;
  return (CwTransform){
      cw_scale(cw_vec3(1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)),
               pose->scale.x),
      cw_scale(cw_vec3(s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)),
               pose->scale.y),
      cw_scale(cw_vec3(s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)),
               pose->scale.z),
      pose->translation};
}
