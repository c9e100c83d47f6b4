/* The tree of boxes behind a mesh's queries, built when the first one is made. Private to meshes.
 */
#pragma once

#include "world/mesh.h"

void cw_mesh_index_free(CwMeshIndex *index);
