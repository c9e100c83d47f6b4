/* A chunk for seeing from afar, with about a tenth of the triangles. Any thread may call. */
#pragma once

#include "world/chunk_mesh.h"

G_BEGIN_DECLS

/* Merges the vertices that lie within a few cells of each other. Those on the chunk's border stay
 * where they are, so it meets its neighbours without a crack, whether they are coarse or not. */
CwChunkMesh *cw_chunk_mesh_coarsen(const CwChunkMesh *fine, const CwLevel *level, CwCell chunk);

G_END_DECLS
