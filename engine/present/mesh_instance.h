/* A mesh that is drawn for one frame, lit like a prop: whatever moves in play. Mesh instances of
 * one mesh are drawn as instances. Plain data, with no OpenGL. */
#pragma once

#include "world/catalog.h"

G_BEGIN_DECLS

typedef struct {
  const CwMesh *mesh; /* borrowed for the frame */
  CwTransform transform;
  bool shadowless;
} CwMeshInstance;

static inline CwMeshInstance cw_instance_of(const CwModel *model, CwTransform pose) {
  CwMeshInstance instance = {cw_asset_mesh(model->asset),
                             cw_transform_compose(&pose, &model->transform), false};
  return instance;
}

/* What scales a model to a body's height. One whose origin is well above its feet is lifted. */
static inline CwTransform cw_instance_fit(const CwModel *model, double height) {
  CwBox box = cw_transform_box(&model->transform, cw_asset_mesh(model->asset)->bounds);
  double feet = box.low.y < -0.1 * box.high.y ? box.low.y : 0;
  double scale = height / MAX(box.high.y - feet, 0.01);
  CwTransform fit = {{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}, {0, -feet * scale, 0}};
  return fit;
}

G_END_DECLS
