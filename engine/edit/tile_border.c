#include "edit/tile_border.h"

/* As a fraction of the way to the middle, which passes a bevel. */
#define INSET 0.08

static const CwSurface *surface_of(const CwMesh *mesh, uint32_t triangle) {
  const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, 0);
  while (triangle >= surface->first_triangle + surface->triangle_count)
    surface++;
  return surface;
}

static CwVec3 tinted(CwVec3 color, const uint8_t *rgb) {
  return cw_vec3(color.x * rgb[0] / 255, color.y * rgb[1] / 255, color.z * rgb[2] / 255);
}

static CwVec3 color_at(const CwMesh *mesh, uint32_t triangle, CwVec3 point) {
  const CwSurfaceLook *look = &surface_of(mesh, triangle)->look;
  const uint32_t *indices = g_array_index(mesh->triangles, CwTriangle, triangle).vertices;
  CwVec3 corners[3], color = {look->color.red, look->color.green, look->color.blue};
  cw_mesh_triangle_corners(mesh, triangle, corners);
  double u = 0, v = 0, total = 0;
  for (int i = 0; i < 3; i++) {
    const CwVertex *vertex = &g_array_index(mesh->vertices, CwVertex, indices[i]);
    double weight = cw_length(cw_cross(cw_subtract(corners[(i + 1) % 3], point),
                                       cw_subtract(corners[(i + 2) % 3], point)));
    u += weight * vertex->uv[0];
    v += weight * vertex->uv[1];
    total += weight;
  }
  color = tinted(color, g_array_index(mesh->vertices, CwVertex, indices[0]).color);
  const CwImage *image = look->texture;
  if (!image || !isfinite(u / total) || !isfinite(v / total))
    return color;
  size_t x = (size_t)fmin((u / total - floor(u / total)) * image->width, image->width - 1);
  size_t y = (size_t)fmin((v / total - floor(v / total)) * image->height, image->height - 1);
  return tinted(color, &image->pixels[4 * (y * (size_t)image->width + x)]);
}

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
  return (CwBorderSample){true, above.y - distance,
                          color_at(mesh, triangle, cw_ray_at(ray, distance))};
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
