#include "world/height_cache.h"

#define BLOCK_SIDE (1 << CW_HEIGHT_BLOCK_SHIFT)
/* In place of a revision. A generated chunk may go at any time, so none is kept from ray to ray. */
#define GENERATED UINT64_MAX

enum {
  OUT_OF_DATE,
  BUILDING,
  BUILT
};

typedef struct {
  CwHeightCache tables;
  uint64_t revision;
  CwCellRange claimed;
  int count;
  CwCell loaded[CW_HEIGHT_CACHE_CHUNKS * CW_HEIGHT_CACHE_CHUNKS];
} OwnCache;

/* Both are empty. One stands for what isn't loaded, and the other for what isn't there. */
static CwChunk unknown, nothing;

static void build_block(CwMaxHeightGrid *max_heights, const CwGrid *grid, const CwChunk *chunk,
                        CwCell block) {
  int tops[BLOCK_SIDE * BLOCK_SIDE], highest = INT16_MIN;
  CwCell cells[BLOCK_SIDE * BLOCK_SIDE];
  for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++) {
    cells[i] =
        (CwCell){block.x * BLOCK_SIDE + i % BLOCK_SIDE, block.z * BLOCK_SIDE + i / BLOCK_SIDE};
    CwColumn column = cw_chunk_column(chunk, cells[i]);
    tops[i] =
        column.count ? cw_heights_highest(grid, column.spans[column.count - 1].top) : INT16_MIN;
    highest = MAX(highest, tops[i]);
  }
  max_heights->blocks[block.z][block.x] = (int16_t)highest;
  for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++)
    max_heights->drops[cw_drop_index(cells[i])] = (uint8_t)MIN(highest - tops[i], UINT8_MAX);
}

/* One thread builds it, in microseconds, and any other waits. */
static void build(const CwGrid *grid, const CwChunk *chunk) {
  CwMaxHeightGrid *max_heights = (CwMaxHeightGrid *)&chunk->max_heights;
  while (atomic_load(&max_heights->state) != BUILT) {
    if (atomic_compare_exchange_strong(&max_heights->state, &(int){OUT_OF_DATE}, BUILDING)) {
      CW_EACH_CELL (block, ((CwCellRange){{0, 0}, {CW_HEIGHT_BLOCKS - 1, CW_HEIGHT_BLOCKS - 1}}))
        build_block(max_heights, grid, chunk, block);
      atomic_store(&max_heights->state, BUILT);
    } else {
      g_thread_yield();
    }
  }
}

static const CwChunk **place_of(CwHeightCache *cache, CwCell chunk) {
  return &cache->chunks[chunk.z & (CW_HEIGHT_CACHE_CHUNKS - 1)]
                       [chunk.x & (CW_HEIGHT_CACHE_CHUNKS - 1)];
}

static int16_t *row_of(CwHeightCache *cache, CwCell chunk, int row) {
  int z = (chunk.z & (CW_HEIGHT_CACHE_CHUNKS - 1)) * CW_HEIGHT_BLOCKS + row,
      x = (chunk.x & (CW_HEIGHT_CACHE_CHUNKS - 1)) * CW_HEIGHT_BLOCKS;
  return &cache->blocks[z][x];
}

static void unload(CwHeightCache *cache, CwCell chunk) {
  *place_of(cache, chunk) = &unknown;
  for (int z = 0; z < CW_HEIGHT_BLOCKS; z++)
    for (int x = 0; x < CW_HEIGHT_BLOCKS; x++)
      row_of(cache, chunk, z)[x] = CW_HEIGHT_CACHE_UNKNOWN;
}

void cw_height_cache_load(CwHeightCache *cache, const CwTerrain *terrain, CwCell chunk) {
  if (*place_of(cache, chunk) != &unknown)
    return;
  const CwChunk *found = cw_terrain_chunk(terrain, chunk);
  found = *place_of(cache, chunk) = found ? found : &nothing;
  build(&terrain->grid, found);
  for (int z = 0; z < CW_HEIGHT_BLOCKS; z++)
    memcpy(row_of(cache, chunk, z), found->max_heights.blocks[z],
           sizeof found->max_heights.blocks[z]);
  OwnCache *whole = (OwnCache *)cache;
  whole->loaded[whole->count++] = chunk;
}

static OwnCache *own_cache(void) {
  static GPrivate own = G_PRIVATE_INIT(g_free);
  OwnCache *cache = g_private_get(&own);
  if (cache)
    return cache;
  cache = g_new0(OwnCache, 1);
  CW_EACH_CELL (chunk,
                ((CwCellRange){{0, 0}, {CW_HEIGHT_CACHE_CHUNKS - 1, CW_HEIGHT_CACHE_CHUNKS - 1}}))
    unload(&cache->tables, chunk);
  g_private_set(&own, cache);
  return cache;
}

CwHeightCache *cw_height_cache_claim(const CwTerrain *terrain, CwCellRange chunks) {
  OwnCache *cache = own_cache();
  uint64_t revision = terrain->source ? GENERATED : terrain->revision;
  CwCellRange both = {
      {MIN(cache->claimed.low.x, chunks.low.x), MIN(cache->claimed.low.z, chunks.low.z)},
      {MAX(cache->claimed.high.x, chunks.high.x), MAX(cache->claimed.high.z, chunks.high.z)}};
  bool lasts = revision != GENERATED && revision == cache->revision &&
               MAX(both.high.x - both.low.x, both.high.z - both.low.z) < CW_HEIGHT_CACHE_CHUNKS;
  while (!lasts && cache->count > 0)
    unload(&cache->tables, cache->loaded[--cache->count]);
  cache->claimed = lasts ? both : chunks;
  cache->revision = revision;
  return &cache->tables;
}
