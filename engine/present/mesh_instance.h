/* A mesh that is drawn for one frame, lit like a prop: whatever moves in play. Mesh instances of
 * one mesh are drawn as instances. Plain data, with no OpenGL. */
#pragma once

#include "world/catalog.h"

G_BEGIN_DECLS

typedef struct {
  const CwMesh *mesh; /* borrowed for the frame */
  CwTransform transform;
  bool shadowless;
  CwClipPose pose;
} CwMeshInstance;

/* It is `time` into its idle clip, if it has one. */
static inline CwMeshInstance cw_instance_of(const CwModel *model, CwTransform pose, double time) {
  const CwRig *rig = cw_model_rig(model);
  CwMeshInstance instance = {cw_model_mesh(model), cw_transform_compose(&pose, &model->transform),
                             false, cw_clip_looped(rig->skeleton, rig->clips[CW_ROLE_IDLE], time)};
  return instance;
}

G_END_DECLS
