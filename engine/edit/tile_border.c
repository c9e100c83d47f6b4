#include "edit/tile_border.h"

/* As a fraction of the way to the middle, which passes a bevel. */
#define INSET 0.08

static CwBorderSample sample_at(const CwModel *model, CwVec3 point) {
  const CwMesh *mesh = cw_model_mesh(model);
  CwTransform to_mesh = cw_transform_invert(&model->transform);
  /* Off the seams that modellers put on the axes. */
  CwVec3 above = {point.x + 1e-4, cw_model_box(model).high.y + 1, point.z + 2e-4};
  CwRay ray = {cw_transform_point(&to_mesh, above),
               cw_transform_vector(&to_mesh, cw_vec3(0, -1, 0))};
  double distance = INFINITY;
  uint32_t triangle = 0;
  if (!cw_mesh_cast(mesh, ray, 0, &distance, &triangle))
    return (CwBorderSample){false};
  CwColor color = cw_mesh_color_at(mesh, triangle, cw_ray_at(ray, distance));
  return (CwBorderSample){true, above.y - distance, {color.red, color.green, color.blue}};
}

CwPieceBorder cw_border_of(const CwModel *model, const CwGrid *lattice, CwPieceSlot slot) {
  CwVec3 corners[CW_MAX_CORNERS], offset = cw_tile_offset(model, slot, cw_grid_spacing(lattice));
  CwCell steps[CW_MAX_CORNERS];
  cw_grid_outline(lattice, corners, steps);
  CwPieceBorder border = {0};
  for (int i = 0; i < lattice->corners; i++) {
    CwVec3 middle = cw_mix(corners[i], corners[cw_grid_next(lattice, i)], 0.5);
    border.edges[i] = sample_at(model, cw_subtract(cw_scale(middle, 1 - INSET), offset));
    border.corners[i] = sample_at(model, cw_subtract(cw_scale(corners[i], 1 - INSET), offset));
  }
  return border;
}
