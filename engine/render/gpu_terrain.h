/* The terrain on the GPU, chunk by chunk. */
#pragma once

#include "render/lod_tile.h"
#include "render/pass.h"

G_BEGIN_DECLS

typedef struct CwGpuTerrain CwGpuTerrain;

CwGpuTerrain *cw_gpu_terrain_new(void);
void cw_gpu_terrain_free(CwGpuTerrain *ground);

/* Replaces a chunk with a copy of the chunk mesh and its coarse one. Returns a box round what
 * changed. */
CwBox cw_gpu_terrain_set(CwGpuTerrain *ground, CwCell at, const CwChunkMesh *mesh);
/* A new chunk is shown plain. This too returns a box round what changed. */
CwBox cw_gpu_terrain_show(CwGpuTerrain *ground, CwCell at, CwShowing showing);
/* From now on draws coarsely the chunks whose cells are narrower than so many pixels. True if that
 * changes any. */
bool cw_gpu_terrain_choose_detail(CwGpuTerrain *ground, const CwFrame *frame, double least_pixels);
CwBox cw_gpu_terrain_bounds(const CwGpuTerrain *ground);
void cw_gpu_terrain_draw(const CwGpuTerrain *ground, const CwPass *pass);

G_END_DECLS
