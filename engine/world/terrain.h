/* Columns on a grid, kept in sparse chunks that copies of the terrain share until one is changed.
 * A chunk is named by a CwCell of its own. One thread uses each copy. */
#pragma once

#include "base/tree.h"
#include "world/span.h"

G_BEGIN_DECLS

#define CW_CHUNK_SHIFT 5
#define CW_CHUNK_SIDE (1 << CW_CHUNK_SHIFT)

typedef struct CwChunk CwChunk;

typedef struct {
  CwGrid grid;
  CwTree chunks;
  size_t cell_count, span_count; /* empty columns don't count */
  CwBox reach; /* holds all the terrain, and never shrinks; cw_terrain_bounds() is exact */
} CwTerrain;

CwTerrain cw_terrain_new(CwGrid grid);
/* Takes constant time. */
CwTerrain cw_terrain_copy(const CwTerrain *terrain);
void cw_terrain_clear(CwTerrain *terrain);

/* A column stays valid until this copy of the terrain changes. */
CwColumn cw_terrain_column(const CwTerrain *terrain, CwCell cell);
/* Copies the spans, which must not be the terrain's own. Refuses a column that breaks a rule or a
 * limit. */
bool cw_terrain_set_column(CwTerrain *terrain, CwCell cell, CwColumn column, GError **error);

/* Reads every cell, so it is no call for each frame or edit. */
CwBox cw_terrain_bounds(const CwTerrain *terrain);
size_t cw_terrain_memory(const CwTerrain *terrain);

static inline CwCell cw_chunk_of(CwCell cell) {
  CwCell chunk = {cell.x >> CW_CHUNK_SHIFT, cell.z >> CW_CHUNK_SHIFT};
  return chunk;
}
CwCellRange cw_chunk_cells(CwCell chunk);

/* The chunks that hold anything, as CwCell, sorted by row, then column. */
GArray *cw_terrain_chunks(const CwTerrain *terrain);
/* The cells that hold anything, chunk by chunk. */
GArray *cw_terrain_cells(const CwTerrain *terrain);
/* NULL where there is nothing. */
const CwChunk *cw_terrain_chunk(const CwTerrain *terrain, CwCell chunk);
/* Changes with every edit and is never reused, even after an undo; 0 for NULL. */
uint64_t cw_chunk_revision(const CwChunk *chunk);
/* `cell` is in the terrain's coordinates; `chunk` may be NULL. */
CwColumn cw_chunk_column(const CwChunk *chunk, CwCell cell);

/* For each chunk in which two copies differ, reports the smallest range that holds the differing
 * cells. Takes time in proportion to the number of those chunks. */
typedef void (*CwTerrainChange)(CwCell chunk, CwCellRange cells, void *data);
void cw_terrain_compare(const CwTerrain *before, const CwTerrain *after, CwTerrainChange change,
                        void *data);

/* Reads cells that lie near each other faster, by remembering the chunk. Starts zeroed but for
 * `terrain`, which must not change while it is used. */
typedef struct {
  const CwTerrain *terrain;
  const CwChunk *chunk;
  CwCell at;
  bool known;
} CwTerrainReader;

static inline CwColumn cw_reader_column(CwTerrainReader *reader, CwCell cell) {
  CwCell at = cw_chunk_of(cell);
  if (!reader->known || !cw_cell_equal(at, reader->at)) {
    reader->chunk = cw_terrain_chunk(reader->terrain, at);
    reader->at = at;
    reader->known = true;
  }
  return cw_chunk_column(reader->chunk, cell);
}

G_END_DECLS
