/* A generated world is drawn in tiles. One of level 0 is a chunk; one of level n covers 2ⁿ by 2ⁿ
 * chunks with as many samples, 2ⁿ cells apart. Any thread may call. */
#pragma once

#include "world/chunk_mesh.h"

G_BEGIN_DECLS

#define CW_HIGHEST_TILE_LEVEL 14

typedef struct {
  int level;
  CwCell at;
} CwLodTile;

typedef enum {
  CW_SHOWING_GONE,
  CW_SHOWING_HIDDEN, /* kept, while finer or coarser tiles stand in for it */
  CW_SHOWING_PLAIN,
  CW_SHOWING_HEMMED, /* a neighbour is of another level */
} CwShowing;

/* A tile as one CwCell; that of a chunk is the chunk. */
CwCell cw_lod_tile_name(CwLodTile tile);
CwLodTile cw_lod_tile_named(CwCell name);
CwCellRange cw_lod_tile_cells(CwLodTile tile);

/* A chunk's has its coarse chunk mesh, and any tile's has a hem if the terrain has a source. */
CwChunkMesh *cw_lod_tile_mesh(const CwLevel *level, CwLodTile tile);

G_END_DECLS
