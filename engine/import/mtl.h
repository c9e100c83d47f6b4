/* The materials that an OBJ file refers to. What is wrong with them is never more than a warning.
 */
#pragma once

#include "assets/mesh.h"

G_BEGIN_DECLS

/* Reads the files that each `mtllib` statement names, and dresses the mesh's surfaces. */
void cw_mtl_apply(CwMesh *mesh, const char *obj_path, const GPtrArray *statements);

G_END_DECLS
