/* Merging the terrain. */
#include "merge/merger.h"

/* So that the line of one conflict stays within what a reader takes. */
#define MOST_CELLS 2048

typedef struct {
  size_t offset, size;
} Property;

#define PROPERTY(member)                                                                           \
  { offsetof(CwSpan, member), sizeof((CwSpan *)NULL)->member }

/* Each merges by itself, so that one side may paint what the other raises. */
static const Property properties[] = {PROPERTY(top),          PROPERTY(bottom),
                                      PROPERTY(top_material), PROPERTY(side_material),
                                      PROPERTY(area),         PROPERTY(orientation)};

static bool merge_span(const CwSpan *base, CwSpan *ours, const CwSpan *theirs) {
  for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
    size_t size = properties[i].size;
    const char *old = (const char *)base + properties[i].offset,
               *their = (const char *)theirs + properties[i].offset;
    char *our = (char *)ours + properties[i].offset;
    if (memcmp(old, our, size) == 0)
      memcpy(our, their, size);
    else if (memcmp(old, their, size) != 0 && memcmp(our, their, size) != 0)
      return false;
  }
  return true;
}

static bool merge_spans(const CwGrid *grid, CwColumn base, CwColumn ours, CwColumn theirs,
                        CwSpan *spans) {
  bool merges = base.count > 0 && base.count == ours.count && base.count == theirs.count;
  for (int i = 0; merges && i < base.count; i++) {
    spans[i] = ours.spans[i];
    merges = merge_span(&base.spans[i], &spans[i], &theirs.spans[i]);
  }
  return merges && cw_column_check(grid, (CwColumn){spans, base.count}, NULL);
}

static bool take(CwTree *cells, CwCell cell) {
  bool has = cw_tree_get(cells, cw_cell_key(cell)) != NULL;
  if (has)
    cw_tree_set(cells, cw_cell_key(cell), NULL);
  return has;
}

/* Cells that touch are one conflict, found by flood fill. */
static void add_conflicts(CwMerger *merger, CwTree *clashing) {
  g_auto(CwTerrain) theirs = cw_terrain_copy_ground(&merger->sides[CW_THEIRS]->terrain);
  g_autoptr(GArray) patch = g_array_new(false, false, sizeof(CwCell));
  while (clashing->count > 0) {
    CwValue *conflict = cw_conflict_new(CW_OF_CELLS, NULL);
    CwCell seed = cw_cell_of_key(cw_tree_last_key(clashing));
    take(clashing, seed);
    g_array_append_val(g_array_set_size(patch, 0), seed);
    for (guint i = 0; i < patch->len; i++) {
      CwCell cell = g_array_index(patch, CwCell, i);
      cw_conflict_add_cell(conflict, &theirs, cell);
      for (int side = 0; side < theirs.grid.corners && patch->len < MOST_CELLS; side++) {
        CwCell next = cw_grid_neighbour(&theirs.grid, cell, side);
        if (take(clashing, next))
          g_array_append_val(patch, next);
      }
    }
    cw_merger_add_conflict(merger, conflict);
  }
}

bool cw_merger_merge_cells(CwMerger *merger, CwTerrain *merged, GError **error) {
  const CwTerrain *ours = &merger->sides[CW_OURS]->terrain,
                  *theirs = &merger->sides[CW_THEIRS]->terrain;
  g_autoptr(GArray) cells = cw_differing_cells(ours, theirs);
  CwTree clashing = {0};
  CwSpan spans[CW_MAX_SPANS];
  bool fits = true;
  for (guint i = 0; fits && i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwCell, i);
    CwStoredCell old = cw_stored_cell(&merger->base->terrain, cell),
                 our = cw_stored_cell(ours, cell), their = cw_stored_cell(theirs, cell);
    if (merger->knows_base && cw_stored_cell_equal(old, their))
      continue;
    if (merger->knows_base && cw_stored_cell_equal(old, our))
      fits = cw_terrain_put(merged, cell, their, error);
    else if (merge_spans(&ours->grid, old.column, our.column, their.column, spans))
      fits = cw_terrain_store(merged, cell, (CwColumn){spans, old.column.count}, error);
    else
      cw_tree_set(&clashing, cw_cell_key(cell), merger);
  }
  add_conflicts(merger, &clashing);
  cw_tree_clear(&clashing);
  return fits;
}
