/* A level's geometry as the plain meshes that exports hold. Any thread may call. */
#pragma once

#include "world/chunk_mesh.h"

G_BEGIN_DECLS

/* Both keep the chunk mesh's origin, and have a surface for each run. */
CwMesh *cw_chunk_render_mesh(const CwChunkMesh *chunk, const CwCatalog *catalog);
/* Without the liquids. */
CwMesh *cw_chunk_collision_mesh(const CwChunkMesh *chunk, const CwCatalog *catalog);

/* The same triangles with one vertex for each position, and nothing but positions. */
CwMesh *cw_mesh_welded(const CwMesh *mesh);

G_END_DECLS
