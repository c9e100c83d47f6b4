/* How high a chunk's cells and blocks of cells are, and a walk that uses this to pass over all that
 * a ray can't meet. Each chunk holds its own table, which is built when a ray first needs it after
 * an edit. Any thread may call. */
#pragma once

#include "world/terrain.h"

#include <stdatomic.h>

#define CW_SKYLINE_BLOCK_SHIFT 2
#define CW_SKYLINE_BLOCKS (CW_CHUNK_SIDE >> CW_SKYLINE_BLOCK_SHIFT)

/* In a span's units. An empty block's top is INT16_MIN. */
typedef struct {
  atomic_int state; /* 0 while it is out of date */
  int16_t blocks[CW_SKYLINE_BLOCKS][CW_SKYLINE_BLOCKS];
  /* How far below its block's top each cell's is, at least; in tiles of a cache line. */
  uint8_t drops[CW_CHUNK_SIDE * CW_CHUNK_SIDE];
} CwSkyline;

/* The chunk's table as it is, built or not. */
CwSkyline *cw_chunk_skyline(const CwChunk *chunk);
/* Starts to bring a column into the cache, guessing that the chunk's cells have as many spans each.
 */
void cw_chunk_prefetch(const CwChunk *chunk, CwCell cell);

/* A cell through which a ray passes no higher than its top. */
typedef struct {
  CwCell cell;
  CwCell from; /* the cell before; the same one if the ray begins here or comes from above */
  double enter, leave;
} CwCrossing;

/* Returns true to end the walk. */
typedef bool (*CwCrossingVisit)(const CwCrossing *crossing, CwColumn column, void *data);

/* Visits the crossings within `reach`, nearest first. It looks up only chunks beside the ray. */
void cw_skyline_walk(const CwTerrain *terrain, CwRay ray, double reach, CwCrossingVisit visit,
                     void *data);
