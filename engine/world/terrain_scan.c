/* Going over a terrain: listing what is in it, and finding where two copies differ. */
#include "world/level.h"
#include "world/platter.h"

static void list_chunk(uint64_t key, const void *chunk, void *chunks) {
  CwCell at = cw_cell_of_key(key);
  g_array_append_val(chunks, at);
}

GArray *cw_terrain_stored_chunks(const CwTerrain *terrain) {
  GArray *chunks = g_array_new(false, false, sizeof(CwCell));
  cw_tree_each(&terrain->chunks, 0, UINT64_MAX, list_chunk, chunks);
  return chunks;
}

static CwCellRange chunks_of(CwCellRange cells) {
  return (CwCellRange){cw_chunk_of(cells.low), cw_chunk_of(cells.high)};
}

static bool is_playable(const CwTerrain *terrain, CwCellRange cells) {
  return cw_box_overlaps(cw_grid_range_bounds(&terrain->grid, cells), cw_terrain_playable(terrain));
}

GArray *cw_terrain_chunks(const CwTerrain *terrain) {
  if (!terrain->source)
    return cw_terrain_stored_chunks(terrain);
  GArray *chunks = g_array_new(false, false, sizeof(CwCell));
  CW_EACH_CELL (chunk, chunks_of(cw_grid_range(&terrain->grid, terrain->source->playable)))
    if (is_playable(terrain, cw_chunk_cells(chunk)))
      g_array_append_val(chunks, chunk);
  return chunks;
}

void cw_terrain_each(const CwTerrain *terrain, CwColumnVisit visit, void *data) {
  g_autoptr(GArray) chunks = cw_terrain_chunks(terrain);
  CwTerrainReader reader = {terrain};
  for (size_t i = 0; i < chunks->len; i++)
    CW_EACH_CELL (cell, cw_chunk_cells(g_array_index(chunks, CwCell, i))) {
      CwColumn column = cw_reader_column(&reader, cell);
      if (column.count > 0 && cw_terrain_is_playable(terrain, cell))
        visit(cell, column, data);
    }
}

static void list_cell(CwCell cell, CwColumn column, void *cells) {
  g_array_append_val(cells, cell);
}

GArray *cw_terrain_cells(const CwTerrain *terrain) {
  GArray *cells = g_array_new(false, false, sizeof(CwCell));
  cw_terrain_each(terrain, list_cell, cells);
  return cells;
}

typedef struct {
  const CwGrid *grid;
  CwBox box;
} Bounds;

static void add_bounds(CwCell cell, CwColumn column, void *data) {
  Bounds *bounds = data;
  bounds->box = cw_box_union(bounds->box, cw_column_bounds(bounds->grid, cell, column));
}

CwBox cw_terrain_bounds(const CwTerrain *terrain) {
  Bounds bounds = {&terrain->grid, cw_box_empty()};
  cw_terrain_each(terrain, add_bounds, &bounds);
  return bounds.box;
}

/* Empty if there is no difference. Whether a cell is stored matters only with `as_stored`. */
static CwCellRange differing_cells(const CwChunk *before, const CwChunk *after, CwCellRange cells,
                                   bool as_stored) {
  CwCellRange changed = {{INT_MAX, INT_MAX}, {INT_MIN, INT_MIN}};
  CW_EACH_CELL (cell, cells)
    if (!cw_column_equal(cw_chunk_column(before, cell), cw_chunk_column(after, cell)) ||
        (as_stored && cw_chunk_stores(before, cell) != cw_chunk_stores(after, cell)))
      changed = cw_range_add(changed, cell);
  return changed;
}

static void compare_chunks(uint64_t key, const void *before, const void *after, void *ranges) {
  CwCellRange changed = differing_cells(before, after, cw_chunk_cells(cw_cell_of_key(key)), true);
  if (!cw_range_is_empty(changed))
    g_array_append_val(ranges, changed);
}

GArray *cw_terrain_changes(const CwTerrain *before, const CwTerrain *after) {
  GArray *ranges = g_array_new(false, false, sizeof(CwCellRange));
  cw_tree_compare(&before->chunks, &after->chunks, compare_chunks, ranges);
  cw_source_differences(before->source, after->source, ranges);
  return ranges;
}

static void note_covered(uint64_t key, const void *before, const void *after, void *ranges) {
  g_array_append_vals(ranges, &(CwCellRange){cw_cell_of_key(key), cw_cell_of_key(key)}, 1);
}

GArray *cw_terrain_ground_changes(const CwTerrain *before, const CwTerrain *after) {
  GArray *ranges = cw_terrain_changes(before, after);
  cw_tree_compare(&before->covered, &after->covered, note_covered, ranges);
  return ranges;
}

/* Adds a key for each playable chunk that the cells touch, on any lap. */
static void note_playable(const CwTerrain *terrain, CwCellRange cells, CwTree *chunks) {
  CwCellRange playable = cw_grid_range(&terrain->grid, terrain->source->playable);
  g_autoptr(GArray) shifts = g_array_new(false, false, sizeof(CwCell));
  cw_wrap_meets(terrain->source->poles, cells, playable, shifts);
  for (guint i = 0; i < shifts->len; i++) {
    CwCell shift = g_array_index(shifts, CwCell, i);
    CwCellRange moved = {cw_cell_add(cells.low, shift), cw_cell_add(cells.high, shift)};
    CW_EACH_CELL (chunk, chunks_of(cw_range_clip(moved, playable)))
      if (is_playable(terrain, cw_chunk_cells(chunk)))
        cw_tree_set(chunks, cw_cell_key(chunk), chunks);
  }
}

typedef struct {
  const CwTerrain *before, *after;
  CwTerrainChange change;
  void *data;
} Comparison;

/* A feature's influence is far wider than what it changes, and generating costs less than baking.
 */
static void compare_generated(uint64_t key, const void *unused, void *data) {
  const Comparison *comparison = data;
  CwCell chunk = cw_cell_of_key(key);
  const CwChunk *before = cw_terrain_chunk(comparison->before, chunk);
  CwCellRange changed = differing_cells(before, cw_terrain_chunk(comparison->after, chunk),
                                        cw_chunk_cells(chunk), false);
  if (!cw_range_is_empty(changed))
    comparison->change(chunk, changed, comparison->data);
}

static void report_all(const CwTerrain *terrain, CwTerrainChange change, void *data) {
  g_autoptr(GArray) chunks = cw_terrain_chunks(terrain);
  for (guint i = 0; i < chunks->len; i++)
    change(g_array_index(chunks, CwCell, i), cw_chunk_cells(g_array_index(chunks, CwCell, i)),
           data);
}

void cw_terrain_compare(const CwTerrain *before, const CwTerrain *after, CwTerrainChange change,
                        void *data) {
  if (!cw_box_equal(cw_terrain_playable(before), cw_terrain_playable(after)) ||
      (after->source && before->source->stamp != after->source->stamp)) {
    report_all(before, change, data);
    report_all(after, change, data);
    return;
  }
  g_autoptr(GArray) ranges = cw_terrain_changes(before, after);
  CwTree chunks = {0};
  for (guint i = 0; i < ranges->len; i++) {
    CwCellRange cells = g_array_index(ranges, CwCellRange, i);
    if (after->source)
      note_playable(after, cells, &chunks);
    else
      change(cw_chunk_of(cells.low), cells, data);
  }
  cw_tree_each(&chunks, 0, UINT64_MAX, compare_generated,
               &(Comparison){before, after, change, data});
  cw_tree_clear(&chunks);
}
