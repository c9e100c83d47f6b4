#include "document/mesh_advice.h"

#include "base/text.h"

/* In metres. Anything smaller is more likely a wall or a banner, which is rightly tall and thin. */
#define SMALLEST_LEVEL 6.0

/* The area that faces along an axis, closely enough to be a floor. */
static double floor_area(const CwMesh *mesh, CwVec3 up) {
  double area = 0;
  for (guint i = 0; i < mesh->triangles->len; i++) {
    CwVec3 corners[3];
    cw_mesh_triangle_corners(mesh, i, corners);
    CwVec3 facing =
        cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0]));
    area += cw_dot(facing, up) > 0.8 * cw_length(facing) ? cw_length(facing) / 2 : 0;
  }
  return area;
}

/* A level is mostly floor, and wider than it is tall. A model stands on its origin. */
static bool lies_on_its_side(const CwMesh *mesh, CwVec3 up, CwVec3 other, bool is_whole_level) {
  CwVec3 low = mesh->bounds.low, size = cw_subtract(mesh->bounds.high, low);
  if (is_whole_level)
    return cw_dot(size, up) > cw_dot(size, other) &&
           floor_area(mesh, other) > 2 * floor_area(mesh, up);
  return fabs(cw_dot(low, other)) <= 0.01 * cw_dot(size, other) &&
         cw_dot(low, up) < -0.25 * cw_dot(size, up);
}

void cw_mesh_advise(const CwMesh *mesh, const char *path, double scale, bool z_is_up,
                    bool is_whole_level, GPtrArray *warnings) {
  CwVec3 size = cw_subtract(mesh->bounds.high, mesh->bounds.low), y = {0, 1, 0}, z = {0, 0, 1};
  double across = scale * fmax(size.x, fmax(size.y, size.z));
  if (across > (is_whole_level ? 1500 : 60))
    cw_warn(
        warnings,
        _("%s: the mesh is %.0f m across. If its units are centimetres, give it a scale of 0.01"),
        path, across);
  if (across < (is_whole_level ? 0.75 : 0.03))
    cw_warn(warnings, _("%s: the mesh is only %.2g m across, so its scale may be too small"), path,
            across);
  bool is_kit_piece = is_whole_level && across < SMALLEST_LEVEL;
  if (lies_on_its_side(mesh, z_is_up ? z : y, z_is_up ? y : z, is_whole_level && !is_kit_piece))
    cw_warn(warnings, _("%s: the mesh seems to lie on its side; its up axis may be %s"), path,
            z_is_up ? "Y" : "Z");
}
