/* How a chunk lies in memory. It is for the terrain, which writes chunks, and for rays, which can't
 * afford a call for each cell. All else goes through terrain.h. */
#pragma once

#include "world/chunk.h"

#include <stdatomic.h>

enum {
  CW_CHUNK_CELLS = CW_CHUNK_SIDE * CW_CHUNK_SIDE
};

#define CW_HEIGHT_BLOCK_SHIFT 2
#define CW_HEIGHT_BLOCKS (CW_CHUNK_SIDE >> CW_HEIGHT_BLOCK_SHIFT)

/* In a span's units. An empty block's top is INT16_MIN. */
typedef struct {
  atomic_int state; /* 0 while it is out of date */
  int16_t blocks[CW_HEIGHT_BLOCKS][CW_HEIGHT_BLOCKS];
  /* How far below its block's top each cell's is, at least; in tiles of a cache line. */
  uint8_t drops[CW_CHUNK_CELLS];
} CwMaxHeightGrid;

typedef struct {
  uint32_t first : 24, count : 7, stored : 1;
} CwChunkSlot;

/* A column that grows moves to the end of `spans`. The holes go when the chunk is next packed. */
struct CwChunk {
  uint64_t revision;
  uint32_t live, used, capacity; /* spans */
  uint32_t stored;               /* cells */
  CwMaxHeightGrid max_heights;
  CwChunkSlot slots[CW_CHUNK_CELLS];
  CwSpan spans[];
};

static inline int cw_slot_index(CwCell cell) {
  return (cell.z & (CW_CHUNK_SIDE - 1)) * CW_CHUNK_SIDE + (cell.x & (CW_CHUNK_SIDE - 1));
}

static inline CwColumn cw_slot_column(const CwChunk *chunk, CwCell cell) {
  CwChunkSlot slot = chunk->slots[cw_slot_index(cell)];
  return (CwColumn){chunk->spans + slot.first, slot.count};
}
