/* Columns on a grid, kept in sparse chunks that copies of the terrain share until one is changed.
 * One thread uses each copy.
 *
 * A generated world has a source, which supplies every column that isn't stored. It may be vast, so
 * whatever goes over a whole terrain then goes over its playable region.
 *
 * A cell may be built over, as by a room. It is read as built, but setting its column changes the
 * ground underneath, which is kept whole; see gen/building.h. */
#pragma once

#include "base/tree.h"
#include "world/source.h"

G_BEGIN_DECLS

struct CwTerrain {
  CwGrid grid;
  CwTree chunks;
  CwTree covered;    /* cell -> the ground under what is built there */
  bool shows_ground; /* cw_terrain_column() leaves out what is built; may be set freely */
  size_t cell_count, span_count; /* of what is stored; empty columns don't count */
  CwBox reach;       /* holds all the terrain, and never shrinks; cw_terrain_bounds() is exact */
  CwSource *source;  /* may be NULL */
  uint64_t revision; /* of the last edit; terrains that have the same one share all chunks */
};

CwTerrain cw_terrain_new(CwGrid grid);
/* Takes constant time. */
CwTerrain cw_terrain_copy(const CwTerrain *terrain);
void cw_terrain_clear(CwTerrain *terrain);

/* Takes a reference of its own; NULL leaves only what is stored. */
void cw_terrain_set_source(CwTerrain *terrain, const CwSource *source);
/* The region that is baked and exported; without a source it has no bounds. */
CwBox cw_terrain_playable(const CwTerrain *terrain);
/* Whether the cell's centre is in it. */
bool cw_terrain_is_playable(const CwTerrain *terrain, CwCell cell);

/* A column stays valid until this copy of the terrain changes. A generated one also goes once the
 * thread has read 32 other chunks. */
CwColumn cw_terrain_column(const CwTerrain *terrain, CwCell cell);
/* Copies the spans, which must not be the terrain's own. Refuses a column that breaks a rule or a
 * limit. */
bool cw_terrain_set_column(CwTerrain *terrain, CwCell cell, CwColumn column, GError **error);
/* The same, but stores it even where the source makes just that. An empty one is a hole in the
 * world. */
bool cw_terrain_store(CwTerrain *terrain, CwCell cell, CwColumn column, GError **error);
/* Leaves the cell to the source. */
void cw_terrain_forget(CwTerrain *terrain, CwCell cell);
/* False if the cell is left to the source. `column` may be NULL. */
bool cw_terrain_stored_column(const CwTerrain *terrain, CwCell cell, CwColumn *column);

/* These two are as cw_terrain_column() and cw_terrain_stored_column(), with nothing built. */
CwColumn cw_terrain_ground(const CwTerrain *terrain, CwCell cell);
bool cw_terrain_stored_ground(const CwTerrain *terrain, CwCell cell, CwColumn *column);
/* Shows a column in place of the ground. One that breaks a rule or a limit leaves the ground. */
void cw_terrain_build_over(CwTerrain *terrain, CwCell cell, CwColumn column);
bool cw_terrain_is_built_over(const CwTerrain *terrain, CwCell cell);
/* A copy with nothing built. */
CwTerrain cw_terrain_copy_ground(const CwTerrain *terrain);

/* Reads every cell, so it is no call for each frame or edit. */
CwBox cw_terrain_bounds(const CwTerrain *terrain);
size_t cw_terrain_memory(const CwTerrain *terrain);

CwCellRange cw_chunk_cells(CwCell chunk);

/* The chunks that hold anything, as CwCell, sorted by row, then column. */
GArray *cw_terrain_chunks(const CwTerrain *terrain);
/* The cells that hold anything, chunk by chunk. */
GArray *cw_terrain_cells(const CwTerrain *terrain);
typedef void (*CwColumnVisit)(CwCell cell, CwColumn column, void *data);
void cw_terrain_each(const CwTerrain *terrain, CwColumnVisit visit, void *data);
/* NULL where there is nothing. It stays valid as long as a column does. */
const CwChunk *cw_terrain_chunk(const CwTerrain *terrain, CwCell chunk);
/* These two leave the source out, and the region too. */
GArray *cw_terrain_stored_chunks(const CwTerrain *terrain);
const CwChunk *cw_terrain_stored_chunk(const CwTerrain *terrain, CwCell chunk);
/* Changes with every edit and is never reused, even after an undo; 0 for NULL. */
uint64_t cw_chunk_revision(const CwChunk *chunk);
/* `cell` is in the terrain's coordinates; `chunk` may be NULL. */
CwColumn cw_chunk_column(const CwChunk *chunk, CwCell cell);
bool cw_chunk_stores(const CwChunk *chunk, CwCell cell);

/* For each chunk in which two copies differ, reports the smallest range that holds the differing
 * cells. Takes time in proportion to the number of those chunks. If a whole world or its region has
 * changed, it reports every playable chunk. */
typedef void (*CwTerrainChange)(CwCell chunk, CwCellRange cells, void *data);
void cw_terrain_compare(const CwTerrain *before, const CwTerrain *after, CwTerrainChange change,
                        void *data);
/* Each CwCellRange in which two copies may differ, playable or not, on one lap. */
GArray *cw_terrain_changes(const CwTerrain *before, const CwTerrain *after);
/* The same, with the changes under what is built. */
GArray *cw_terrain_ground_changes(const CwTerrain *before, const CwTerrain *after);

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
    reader->known = !reader->terrain->source; /* a generated chunk may go between two calls */
  }
  return cw_chunk_column(reader->chunk, cell);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwTerrain, cw_terrain_clear)

G_END_DECLS
