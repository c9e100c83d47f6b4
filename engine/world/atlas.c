#include "world/atlas.h"

#define BLOCK_SIDE (1 << CW_SKYLINE_BLOCK_SHIFT)
/* In place of a revision. A generated chunk may go at any time, so none is kept from ray to ray. */
#define GENERATED UINT64_MAX

enum {
  OUT_OF_DATE,
  BUILDING,
  BUILT
};

typedef struct {
  CwAtlas tables;
  uint64_t revision;
  CwCellRange claimed;
  int count;
  CwCell loaded[CW_ATLAS_CHUNKS * CW_ATLAS_CHUNKS];
} Atlas;

/* Both are empty. One stands for what isn't loaded, and the other for what isn't there. */
static CwChunk unknown, nothing;

static void build_block(CwSkyline *skyline, const CwGrid *grid, const CwChunk *chunk,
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
  skyline->blocks[block.z][block.x] = (int16_t)highest;
  for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++)
    skyline->drops[cw_drop_index(cells[i])] = (uint8_t)MIN(highest - tops[i], UINT8_MAX);
}

/* One thread builds it, in microseconds, and any other waits. */
static void build(const CwGrid *grid, const CwChunk *chunk) {
  CwSkyline *skyline = (CwSkyline *)&chunk->skyline;
  while (atomic_load(&skyline->state) != BUILT) {
    if (atomic_compare_exchange_strong(&skyline->state, &(int){OUT_OF_DATE}, BUILDING)) {
      CW_EACH_CELL (block, ((CwCellRange){{0, 0}, {CW_SKYLINE_BLOCKS - 1, CW_SKYLINE_BLOCKS - 1}}))
        build_block(skyline, grid, chunk, block);
      atomic_store(&skyline->state, BUILT);
    } else {
      g_thread_yield();
    }
  }
}

static const CwChunk **place_of(CwAtlas *atlas, CwCell chunk) {
  return &atlas->chunks[chunk.z & (CW_ATLAS_CHUNKS - 1)][chunk.x & (CW_ATLAS_CHUNKS - 1)];
}

static int16_t *row_of(CwAtlas *atlas, CwCell chunk, int row) {
  int z = (chunk.z & (CW_ATLAS_CHUNKS - 1)) * CW_SKYLINE_BLOCKS + row,
      x = (chunk.x & (CW_ATLAS_CHUNKS - 1)) * CW_SKYLINE_BLOCKS;
  return &atlas->blocks[z][x];
}

static void unload(CwAtlas *atlas, CwCell chunk) {
  *place_of(atlas, chunk) = &unknown;
  for (int z = 0; z < CW_SKYLINE_BLOCKS; z++)
    for (int x = 0; x < CW_SKYLINE_BLOCKS; x++)
      row_of(atlas, chunk, z)[x] = CW_ATLAS_UNKNOWN;
}

void cw_atlas_load(CwAtlas *atlas, const CwTerrain *terrain, CwCell chunk) {
  if (*place_of(atlas, chunk) != &unknown)
    return;
  const CwChunk *found = cw_terrain_chunk(terrain, chunk);
  found = *place_of(atlas, chunk) = found ? found : &nothing;
  build(&terrain->grid, found);
  for (int z = 0; z < CW_SKYLINE_BLOCKS; z++)
    memcpy(row_of(atlas, chunk, z), found->skyline.blocks[z], sizeof found->skyline.blocks[z]);
  Atlas *whole = (Atlas *)atlas;
  whole->loaded[whole->count++] = chunk;
}

static Atlas *own_atlas(void) {
  static GPrivate own = G_PRIVATE_INIT(g_free);
  Atlas *atlas = g_private_get(&own);
  if (atlas)
    return atlas;
  atlas = g_new0(Atlas, 1);
  CW_EACH_CELL (chunk, ((CwCellRange){{0, 0}, {CW_ATLAS_CHUNKS - 1, CW_ATLAS_CHUNKS - 1}}))
    unload(&atlas->tables, chunk);
  g_private_set(&own, atlas);
  return atlas;
}

CwAtlas *cw_atlas_claim(const CwTerrain *terrain, CwCellRange chunks) {
  Atlas *atlas = own_atlas();
  uint64_t revision = terrain->source ? GENERATED : terrain->revision;
  CwCellRange both = {
      {MIN(atlas->claimed.low.x, chunks.low.x), MIN(atlas->claimed.low.z, chunks.low.z)},
      {MAX(atlas->claimed.high.x, chunks.high.x), MAX(atlas->claimed.high.z, chunks.high.z)}};
  bool lasts = revision != GENERATED && revision == atlas->revision &&
               MAX(both.high.x - both.low.x, both.high.z - both.low.z) < CW_ATLAS_CHUNKS;
  while (!lasts && atlas->count > 0)
    unload(&atlas->tables, atlas->loaded[--atlas->count]);
  atlas->claimed = lasts ? both : chunks;
  atlas->revision = revision;
  return &atlas->tables;
}
