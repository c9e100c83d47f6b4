/* Keeps the chunk meshes of a level's chunks up to date, on workers that read a snapshot. It needs
 * no OpenGL. One thread uses each, and only cw_mesher_wait() blocks. */
#pragma once

#include "world/chunk_mesh.h"

G_BEGIN_DECLS

typedef struct CwMesher CwMesher;

/* `ready`, which may be NULL, is called on a worker whenever there is a chunk mesh to take. */
CwMesher *cw_mesher_new(void (*ready)(void *data), void *data);
void cw_mesher_free(CwMesher *mesher);

/* Queues the chunks that look different since the last call, those nearest `focus` first. */
void cw_mesher_sync(CwMesher *mesher, const CwLevel *level, CwVec3 focus);

/* In place of that, for a level with a source: makes these tiles, in this order, and drops any
 * other that is waiting. One that is being made or not yet taken is left as it is. */
void cw_mesher_want(CwMesher *mesher, const CwLevel *level, const CwCell *tiles, size_t count);
/* Whether a chunk mesh is on its way that was begun before now. */
bool cw_mesher_is_making(CwMesher *mesher, CwCell tile);
/* Whether the same cells give the same chunk meshes. Colours and textures don't matter. */
bool cw_meshes_alike(const CwLevel *a, const CwLevel *b);

/* The next finished chunk mesh, with its coarse one, or NULL. The caller owns it. A chunk that is
 * gone has an empty one. */
CwChunkMesh *cw_mesher_take(CwMesher *mesher, CwCell *chunk);
/* The same, but waits for a worker. NULL once all that was queued has been taken. */
CwChunkMesh *cw_mesher_wait(CwMesher *mesher, CwCell *chunk);

/* The chunks that are queued or not yet taken. */
size_t cw_mesher_pending(CwMesher *mesher);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwMesher, cw_mesher_free)

G_END_DECLS
