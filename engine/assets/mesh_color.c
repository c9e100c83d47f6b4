#include "assets/mesh.h"

static CwColor tinted(CwColor color, const uint8_t *rgb) {
  return (CwColor){color.red * (float)rgb[0] / 255, color.green * (float)rgb[1] / 255,
                   color.blue * (float)rgb[2] / 255, 1};
}

static size_t texel_at(double coordinate, int size) {
  return (size_t)fmin((coordinate - floor(coordinate)) * size, size - 1);
}

CwColor cw_mesh_color_at(const CwMesh *mesh, uint32_t triangle, CwVec3 point) {
  const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, 0);
  while (triangle >= surface->first_triangle + surface->triangle_count)
    surface++;
  const uint32_t *indices = g_array_index(mesh->triangles, CwTriangle, triangle).vertices;
  CwColor color =
      tinted(surface->look.color, g_array_index(mesh->vertices, CwVertex, indices[0]).color);
  const CwImage *image = surface->look.texture;
  if (!image)
    return color;
  CwVec3 corners[3];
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
  size_t row = texel_at(v / total, image->height), column = texel_at(u / total, image->width);
  return tinted(color, &image->pixels[4 * (row * (size_t)image->width + column)]);
}
