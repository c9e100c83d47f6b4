/* A mesh that is drawn for one frame, lit like a prop: whatever moves in play. Figures of one mesh
 * are drawn as instances. Plain data, with no OpenGL. */
#pragma once

#include "world/catalog.h"

G_BEGIN_DECLS

typedef struct {
  const CwMesh *mesh; /* borrowed for the frame */
  CwTransform transform;
  bool shadowless;
} CwFigure;

static inline CwFigure cw_figure_of(const CwModel *model, CwTransform pose) {
  CwFigure figure = {cw_asset_mesh(model->asset), cw_transform_compose(&pose, &model->transform),
                     false};
  return figure;
}

G_END_DECLS
