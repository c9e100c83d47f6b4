/* A thread's own copy of the block tops that its rays have passed over, in one table, so that a ray
 * goes from chunk to chunk with no look-up. Coordinates wrap round the table. It lasts while the
 * rays stay on one revision of a terrain, and within as many chunks as it has room for. */
#pragma once

#include "world/chunk_layout.h"

#define CW_ATLAS_SHIFT 5
#define CW_ATLAS_CHUNKS (1 << CW_ATLAS_SHIFT)
#define CW_ATLAS_BLOCKS (CW_ATLAS_CHUNKS * CW_SKYLINE_BLOCKS)
/* The top of a block whose chunk isn't loaded: no ray passes over it unawares. */
#define CW_ATLAS_UNKNOWN INT16_MAX

typedef struct {
  int16_t blocks[CW_ATLAS_BLOCKS][CW_ATLAS_BLOCKS];
  const CwChunk *chunks[CW_ATLAS_CHUNKS][CW_ATLAS_CHUNKS]; /* never NULL */
} CwAtlas;

/* The calling thread's, ready for a range of chunks no wider than it is. That holds until the
 * thread next claims it. */
CwAtlas *cw_atlas_claim(const CwTerrain *terrain, CwCellRange chunks);
/* Loads a chunk of that range, unless it has been. */
void cw_atlas_load(CwAtlas *atlas, const CwTerrain *terrain, CwCell chunk);

static inline const CwChunk *cw_atlas_chunk(const CwAtlas *atlas, CwCell cell) {
  CwCell chunk = cw_chunk_of(cell);
  return atlas->chunks[chunk.z & (CW_ATLAS_CHUNKS - 1)][chunk.x & (CW_ATLAS_CHUNKS - 1)];
}

static inline int cw_drop_index(CwCell cell) {
  return (cell.x & 7) | (cell.z & 7) << 3 | (cell.x & 24) << 3 | (cell.z & 24) << 5;
}
G_STATIC_ASSERT(CW_CHUNK_SIDE == 32);

/* In a span's units. Nothing in the cell is higher. */
static inline int cw_atlas_top(const CwAtlas *atlas, CwCell cell) {
  return atlas->blocks[cell.z >> CW_SKYLINE_BLOCK_SHIFT & (CW_ATLAS_BLOCKS - 1)]
                      [cell.x >> CW_SKYLINE_BLOCK_SHIFT & (CW_ATLAS_BLOCKS - 1)] -
         cw_atlas_chunk(atlas, cell)->skyline.drops[cw_drop_index(cell)];
}
