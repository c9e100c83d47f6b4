/* Poses a mesh that has no clips, but the nodes that docs/swarm.md names, by swinging each as a
 * piece of its own. Any thread may call. */
#pragma once

#include "present/mesh_instance.h"

typedef enum {
  CW_LIMB_BODY,
  CW_LIMB_LEG_LEFT,
  CW_LIMB_LEG_RIGHT,
  CW_LIMB_ARM_LEFT,
  CW_LIMB_ARM_RIGHT,
  CW_LIMB_HAND_LEFT,
  CW_LIMB_HAND_RIGHT,
  CW_LIMBS
} CwLimb;

/* A mesh in pieces. */
typedef struct {
  CwMesh *whole, *limbs[CW_LIMBS];
  bool jointed;
} CwLimbs;

/* In degrees: a limb's swing forward, and the whole body's lean back. */
typedef struct {
  double swings[CW_LIMBS], lean, sway, hop;
} CwPosture;

CwLimbs *cw_limbs_new(const CwMesh *mesh);
void cw_limbs_free(CwLimbs *pieces);
/* Appends a CwMeshInstance for each piece. */
void cw_limbs_pose(GArray *instances, const CwLimbs *pieces, const CwModel *model, CwTransform body,
                   const CwPosture *posture);
