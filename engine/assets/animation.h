/* Samples a skeleton's clips, as glTF says. Any thread may call. */
#pragma once

#include "assets/skeleton.h"

G_BEGIN_DECLS

/* One with more joints stays at rest. */
#define CW_MAX_JOINTS 1024

/* Whether it has clips that can be played. */
static inline bool cw_skeleton_is_animated(const CwSkeleton *skeleton) {
  return skeleton->animations->len > 0 && skeleton->bindings->len > 0 &&
         skeleton->joints->len <= CW_MAX_JOINTS;
}
static inline const CwAnimation *cw_skeleton_clip(const CwSkeleton *skeleton, int clip) {
  return &g_array_index(skeleton->animations, CwAnimation, clip);
}
/* -1 if there is none. */
int cw_skeleton_find_clip(const CwSkeleton *skeleton, const char *name);

/* A new array with a transform for each node, from its space to the mesh's. Before its first key
 * and after its last, a track holds still. */
CwTransform *cw_skeleton_pose_nodes(const CwSkeleton *skeleton, int clip, double time);
/* The same for each joint, from the bind pose to the mesh's space. */
CwTransform *cw_skeleton_pose_joints(const CwSkeleton *skeleton, int clip, double time);
/* Linear blend skinning. */
CwVec3 cw_binding_point(const CwBinding *binding, const CwTransform *joints);

/* Up to two clips at their times, cross-faded. Zeroed, it is the mesh at rest. */
typedef struct {
  bool is_set;
  int clips[2];
  float times[2];
  float fade; /* the second's weight */
} CwClipPose;

static inline CwClipPose cw_clip_pose(int clip, double time) {
  CwClipPose pose = {clip >= 0, {clip, clip}, {(float)time, (float)time}, 0};
  return pose;
}
/* Played over and over. `clip` may be -1. */
CwClipPose cw_clip_looped(const CwSkeleton *skeleton, int clip, double time);

G_END_DECLS
