/* What a mesh file says of its parts and how they move: the node tree, the joints that carry each
 * vertex, and the clips. It belongs to a mesh, and is immutable once that is built. */
#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

/* Scales, rotates, then moves. */
typedef struct {
  CwVec3 translation;
  double rotation[4]; /* a quaternion: x, y, z, w */
  CwVec3 scale;
} CwPose;

typedef struct {
  char *name;
  int parent;            /* an earlier node, or -1 */
  CwTransform transform; /* to its parent's space, at rest */
  CwPose pose;           /* the same, if a clip moves it */
} CwNode;

typedef struct {
  int node;
  CwTransform inverse_bind; /* from the bind pose to the node's space */
} CwJoint;

/* A vertex in the bind pose, for linear blend skinning. A rigid part has one joint of weight 1. */
typedef struct {
  float position[3], normal[3];
  uint32_t joints[4];
  float weights[4];
} CwBinding;

/* It keeps the four heaviest. */
void cw_binding_add(CwBinding *binding, uint32_t joint, double weight);
/* Makes its weights sum to 1. False if it has none. */
bool cw_binding_normalize(CwBinding *binding);

typedef enum {
  CW_TRACK_TRANSLATION,
  CW_TRACK_ROTATION,
  CW_TRACK_SCALE,
} CwTrackTarget;

typedef enum {
  CW_INTERPOLATION_LINEAR,
  CW_INTERPOLATION_STEP,
  CW_INTERPOLATION_CUBIC, /* each key has an in-tangent, a value and an out-tangent */
} CwInterpolation;

typedef struct {
  int node;
  CwTrackTarget target;
  CwInterpolation interpolation;
  GArray *times, *values; /* float; four to a rotation, otherwise three */
} CwAnimationTrack;

typedef struct {
  char *name;
  double duration;
  GArray *tracks; /* CwAnimationTrack */
} CwAnimation;

typedef struct {
  GArray *nodes;      /* CwNode */
  GArray *joints;     /* CwJoint */
  GArray *bindings;   /* CwBinding: one for each vertex, or none if nothing can move */
  GArray *animations; /* CwAnimation */
} CwSkeleton;

void cw_skeleton_init(CwSkeleton *skeleton);
void cw_skeleton_clear(CwSkeleton *skeleton);
/* Gives it another's nodes, joints and clips, and no bindings. */
void cw_skeleton_share(CwSkeleton *skeleton, const CwSkeleton *from);

/* Returns its index. */
int cw_skeleton_add_node(CwSkeleton *skeleton, const char *name, int parent,
                         const CwTransform *transform);
static inline CwNode *cw_skeleton_node(const CwSkeleton *skeleton, int node) {
  return &g_array_index(skeleton->nodes, CwNode, node);
}
/* The pointer lasts until the next call. */
CwAnimation *cw_skeleton_add_animation(CwSkeleton *skeleton, const char *name);

/* Gives the last clip a track with no keys yet. The pointer lasts until the next call. */
CwAnimationTrack *cw_skeleton_add_track(CwSkeleton *skeleton, CwAnimationTrack track);

/* For each node, the transform from its space to the mesh's, at rest. */
CwTransform *cw_skeleton_rest_transforms(const CwSkeleton *skeleton);

/* The quaternion need not be of unit length. */
CwTransform cw_pose_transform(const CwPose *pose);

G_END_DECLS
