/* What the bake needs to know about each triangle of a prop's mesh. Immutable once made. */
#pragma once

#include "nav/bake/areas.h"

G_BEGIN_DECLS

/* Triangles that hang together and have no holes, and which therefore have an inside. */
typedef struct {
  CwBox bounds;
  uint32_t triangle; /* one of them */
  bool is_room;      /* it faces inward */
  bool holds_rest;   /* it faces outward, with the rest of the mesh within it and no room */
} CwShell;

typedef struct {
  uint32_t shell; /* its number plus one, or 0 */
  uint8_t area;   /* by the names of its surface */
  bool double_sided;
} CwShapeTriangle;

typedef struct {
  CwMesh *mesh;
  CwShapeTriangle *triangles;
  GArray *shells; /* CwShell */
} CwPropShape;

CwPropShape *cw_prop_shape_new(const CwMesh *mesh, const CwAreas *areas);
void cw_prop_shape_free(CwPropShape *shape);

/* The closed shell that a part's triangle bounds, unless its inside is to stay open. */
const CwShell *cw_part_shell(const CwPart *part, const CwPropShape *shape, uint32_t triangle);
/* Whether agents walk on the back of a part's triangle too. */
bool cw_part_is_two_sided(const CwPart *part, const CwPropShape *shape, uint32_t triangle);

/* The mesh that the bake takes for a part, or NULL. */
const CwMesh *cw_part_baked_mesh(const CwPart *part);
/* One of that mesh's triangles in the world. */
static inline void cw_part_place_triangle(const CwPart *part, const CwMesh *mesh, uint32_t triangle,
                                          CwVec3 corners[3]) {
  cw_mesh_triangle_corners(mesh, triangle, corners);
  for (int i = 0; i < 3; i++)
    corners[i] = cw_transform_point(&part->mesh_transform, corners[i]);
}

G_END_DECLS
