#include "edit/cells.h"

static int by_place(const void *a, const void *b) {
  uint64_t first = cw_cell_key(((const CwRegionCell *)a)->cell);
  uint64_t second = cw_cell_key(((const CwRegionCell *)b)->cell);
  return (first > second) - (first < second);
}

/* The sort is stable, so of two entries for a cell the earlier stays. */
void cw_region_cells_sort(GArray *cells) {
  g_array_sort(cells, by_place);
  CwRegionCell *items = (CwRegionCell *)cells->data;
  unsigned kept = 0;
  for (unsigned i = 0; i < cells->len; i++)
    if (kept == 0 || !cw_cell_equal(items[i].cell, items[kept - 1].cell))
      items[kept++] = items[i];
  g_array_set_size(cells, kept);
}

bool cw_region_cells_hold(const GArray *cells, CwCell cell) {
  if (cells->len == 0)
    return false;
  const CwRegionCell *found =
      bsearch(&(CwRegionCell){cell}, cells->data, cells->len, sizeof *found, by_place);
  return found && found->weight > 0;
}
