/* A thread's own copy of the block tops that its rays have passed over, in one table, so that a ray
 * goes from chunk to chunk with no look-up. Coordinates wrap round the table. It lasts while the
 * rays stay on one revision of a terrain, and within as many chunks as it has room for. */
#pragma once

#include "world/chunk_layout.h"
#include "world/terrain.h"

#define CW_HEIGHT_CACHE_SHIFT 5
#define CW_HEIGHT_CACHE_CHUNKS (1 << CW_HEIGHT_CACHE_SHIFT)
#define CW_HEIGHT_CACHE_BLOCKS (CW_HEIGHT_CACHE_CHUNKS * CW_HEIGHT_BLOCKS)
/* The top of a block whose chunk isn't loaded: no ray passes over it unawares. */
#define CW_HEIGHT_CACHE_UNKNOWN INT16_MAX

typedef struct {
  int16_t blocks[CW_HEIGHT_CACHE_BLOCKS][CW_HEIGHT_CACHE_BLOCKS];
  const CwChunk *chunks[CW_HEIGHT_CACHE_CHUNKS][CW_HEIGHT_CACHE_CHUNKS]; /* never NULL */
} CwHeightCache;

/* The calling thread's, ready for a range of chunks no wider than it is. That holds until the
 * thread next claims it. */
CwHeightCache *cw_height_cache_claim(const CwTerrain *terrain, CwCellRange chunks);
/* Loads a chunk of that range, unless it has been. */
void cw_height_cache_load(CwHeightCache *cache, const CwTerrain *terrain, CwCell chunk);

static inline const CwChunk *cw_height_cache_chunk(const CwHeightCache *cache, CwCell cell) {
  CwCell chunk = cw_chunk_of(cell);
  return cache
      ->chunks[chunk.z & (CW_HEIGHT_CACHE_CHUNKS - 1)][chunk.x & (CW_HEIGHT_CACHE_CHUNKS - 1)];
}

static inline int cw_drop_index(CwCell cell) {
  return (cell.x & 7) | (cell.z & 7) << 3 | (cell.x & 24) << 3 | (cell.z & 24) << 5;
}
G_STATIC_ASSERT(CW_CHUNK_SIDE == 32);

/* In a span's units. Nothing in the cell is higher. */
static inline int cw_height_cache_top(const CwHeightCache *cache, CwCell cell) {
  return cache->blocks[cell.z >> CW_HEIGHT_BLOCK_SHIFT & (CW_HEIGHT_CACHE_BLOCKS - 1)]
                      [cell.x >> CW_HEIGHT_BLOCK_SHIFT & (CW_HEIGHT_CACHE_BLOCKS - 1)] -
         cw_height_cache_chunk(cache, cell)->max_heights.drops[cw_drop_index(cell)];
}
