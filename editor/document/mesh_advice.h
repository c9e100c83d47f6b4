/* Mesh files don't say what their units are, or which way is up. Any thread may call. */
#pragma once

#include "assets/mesh.h"

/* Warns if the scale or the up axis that a mesh is imported with looks wrong, for a whole level or
 * for one model. */
void cw_mesh_advise(const CwMesh *mesh, const char *path, double scale, bool z_is_up,
                    bool is_whole_level, GPtrArray *warnings);
