/* What the bake needs to know about each triangle of a prop's mesh. Immutable once made. */
#pragma once

#include "nav/bake/areas.h"

G_BEGIN_DECLS

typedef struct {
  CwMesh *mesh;
  uint8_t *areas; /* by the names of its surface */
  bool *closed;   /* it is part of a shell without holes, which therefore has an inside */
} CwPropShape;

CwPropShape *cw_prop_shape_new(const CwMesh *mesh, const CwAreas *areas);
void cw_prop_shape_free(CwPropShape *shape);

/* The mesh that the bake takes for a part, or NULL. */
const CwMesh *cw_part_baked_mesh(const CwPart *part);
/* One of that mesh's triangles in the world. */
void cw_part_place_triangle(const CwPart *part, const CwMesh *mesh, uint32_t triangle,
                            CwVec3 corners[3]);

G_END_DECLS
