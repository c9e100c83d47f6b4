/* Simpler meshes for what is far away, from meshoptimizer. No OpenGL; any thread may call. */
#pragma once

#include "assets/mesh.h"

G_BEGIN_DECLS

/* Level 0 is the mesh itself. */
#define CW_DETAIL_LEVELS 4

/* The simplest level that strays by no more than this share of a mesh's size. */
int cw_detail_for(double error);
/* False for a mesh too small to gain by it, or too large to wait for. */
bool cw_mesh_can_simplify(const CwMesh *mesh);
/* Returns CwTriangle over the mesh's own vertices, and changes `surfaces`, which are CwSurface of
 * the mesh, into runs of those. */
GArray *cw_mesh_simplify(const CwMesh *mesh, int detail, GArray *surfaces);

G_END_DECLS
