/* Cuts polygons, convex or not, into triangles. */
#pragma once

#include "assets/mesh.h"

G_BEGIN_DECLS

/* Of length 1, or 0 for a polygon with no area. The corners need not lie in one plane. */
CwVec3 cw_polygon_normal(const CwVec3 *corners, size_t count);

/* Adds count - 2 triangles, wound as the polygon is, between the mesh's `vertices`. */
void cw_polygon_add(CwMesh *mesh, const CwVec3 *corners, const uint32_t *vertices, size_t count);

G_END_DECLS
