#include "assets/animation.h"

int cw_skeleton_find_clip(const CwSkeleton *skeleton, const char *name) {
  for (int clip = 0; clip < (int)skeleton->animations->len; clip++)
    if (g_str_equal(cw_skeleton_clip(skeleton, clip)->name, name))
      return clip;
  return -1;
}

/* The last key at or before the time, or the first. */
static size_t find_key(const GArray *times, double time) {
  size_t low = 0, high = times->len;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    *(g_array_index(times, float, middle) <= time ? &low : &high) = middle;
  }
  return low;
}

/* Spherical linear interpolation the short way round, as a weight for each end. */
static void slerp_weights(const float *from, const float *to, double fraction, double weights[2]) {
  double cosine = 0;
  for (int i = 0; i < 4; i++)
    cosine += (double)from[i] * to[i];
  double angle = acos(fmin(fabs(cosine), 1));
  if (angle > 1e-4) {
    weights[0] = sin((1 - fraction) * angle);
    weights[1] = sin(fraction * angle);
  }
  weights[1] *= cosine < 0 ? -1 : 1;
}

/* A rotation comes out of any length. */
static void sample_track(const CwAnimationTrack *track, double time, double value[4]) {
  size_t width = track->target == CW_TRACK_ROTATION ? 4 : 3;
  size_t key = find_key(track->times, time), next = MIN(key + 1, track->times->len - 1);
  double start = g_array_index(track->times, float, key);
  double span = g_array_index(track->times, float, next) - start;
  double t = span > 0 && track->interpolation != CW_INTERPOLATION_STEP
                 ? CLAMP((time - start) / span, 0, 1)
                 : 0;
  const float *values = &g_array_index(track->values, float, 0);
  if (track->interpolation == CW_INTERPOLATION_CUBIC) {
    /* A Hermite spline, from one key's value and out-tangent to the next's in-tangent and value. */
    const float *from = values + (3 * key + 1) * width, *to = values + (3 * next + 1) * width;
    double eased = t * t * (3 - 2 * t);
    for (size_t i = 0; i < width; i++)
      value[i] = (1 - eased) * from[i] + eased * to[i] +
                 span * t * (1 - t) * ((1 - t) * from[width + i] - t * (to - width)[i]);
    return;
  }
  const float *from = values + key * width, *to = values + next * width;
  double weights[2] = {1 - t, t};
  if (track->target == CW_TRACK_ROTATION)
    slerp_weights(from, to, t, weights);
  for (size_t i = 0; i < width; i++)
    value[i] = weights[0] * from[i] + weights[1] * to[i];
}

CwTransform *cw_skeleton_pose_nodes(const CwSkeleton *skeleton, int clip, double time) {
  guint count = skeleton->nodes->len;
  g_autofree CwPose *poses = g_new0(CwPose, count + 1);
  g_autofree bool *moved = g_new0(bool, count + 1);
  const GArray *tracks = cw_skeleton_clip(skeleton, clip)->tracks;
  for (guint i = 0; i < tracks->len; i++) {
    const CwAnimationTrack *track = &g_array_index(tracks, CwAnimationTrack, i);
    CwPose *pose = &poses[track->node];
    if (!moved[track->node])
      *pose = cw_skeleton_node(skeleton, track->node)->pose;
    moved[track->node] = true;
    double value[4] = {0};
    sample_track(track, time, value);
    if (track->target == CW_TRACK_ROTATION)
      memcpy(pose->rotation, value, sizeof value);
    else
      *(track->target == CW_TRACK_SCALE ? &pose->scale : &pose->translation) =
          cw_vec3(value[0], value[1], value[2]);
  }
  CwTransform *transforms = g_new0(CwTransform, count + 1);
  for (guint i = 0; i < count; i++) {
    const CwNode *node = cw_skeleton_node(skeleton, (int)i);
    CwTransform local = moved[i] ? cw_pose_transform(&poses[i]) : node->transform;
    transforms[i] =
        node->parent < 0 ? local : cw_transform_compose(&transforms[node->parent], &local);
  }
  return transforms;
}

CwTransform *cw_skeleton_pose_joints(const CwSkeleton *skeleton, int clip, double time) {
  g_autofree CwTransform *nodes = cw_skeleton_pose_nodes(skeleton, clip, time);
  CwTransform *transforms = g_new0(CwTransform, skeleton->joints->len + 1);
  for (guint i = 0; i < skeleton->joints->len; i++) {
    const CwJoint *joint = &g_array_index(skeleton->joints, CwJoint, i);
    transforms[i] = cw_transform_compose(&nodes[joint->node], &joint->inverse_bind);
  }
  return transforms;
}

CwVec3 cw_binding_point(const CwBinding *binding, const CwTransform *joints) {
  CwVec3 bound = {binding->position[0], binding->position[1], binding->position[2]}, sum = {0};
  for (int i = 0; i < 4; i++)
    if (binding->weights[i] > 0)
      sum = cw_add(sum, cw_scale(cw_transform_point(&joints[binding->joints[i]], bound),
                                 binding->weights[i]));
  return sum;
}

CwClipPose cw_clip_looped(const CwSkeleton *skeleton, int clip, double time) {
  double duration = clip >= 0 ? cw_skeleton_clip(skeleton, clip)->duration : 0;
  return cw_clip_pose(clip, duration > 0 ? fmod(time, duration) : 0);
}
