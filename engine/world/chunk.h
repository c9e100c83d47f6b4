/* A chunk is a square of columns, and is named by a CwCell of its own. */
#pragma once

#include "world/span.h"

G_BEGIN_DECLS

#define CW_CHUNK_SHIFT 5
#define CW_CHUNK_SIDE (1 << CW_CHUNK_SHIFT)

#define CW_ALL_CELLS                                                                               \
  ((const CwCellRange){{-CW_MAX_CELL_INDEX, -CW_MAX_CELL_INDEX},                                   \
                       {CW_MAX_CELL_INDEX, CW_MAX_CELL_INDEX}})

typedef struct CwChunk CwChunk;

static inline CwCell cw_chunk_of(CwCell cell) {
  CwCell chunk = {cell.x >> CW_CHUNK_SHIFT, cell.z >> CW_CHUNK_SHIFT};
  return chunk;
}

G_END_DECLS
