#include "document/flood.h"

/* A flood of one material stops at a higher step than this, so that it stays on its floor. */
#define FLOOD_STEP 0.75

GArray *cw_flood(const CwLevel *level, CwVec3 start, CwFloodTest test, void *data, GError **error) {
  const CwGrid *grid = &level->terrain.grid;
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(CwRegionCell));
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  CwRegionCell from = {cw_grid_cell_at(grid, start.x, start.z), start.y};
  for (size_t next = 0; next <= cells->len; next++) {
    if (next > 0)
      from = g_array_index(cells, CwRegionCell, next - 1);
    for (int side = 0; side < (next > 0 ? grid->corners : 1); side++) {
      CwCell cell = next > 0 ? cw_grid_neighbour(grid, from.cell, side) : from.cell;
      /* Multiplying spreads the key, whose two halves GLib would otherwise fold into few hashes. */
      uint64_t key = cw_cell_key(cell) * 0x9e3779b97f4a7c15U;
      double height = from.near;
      if (g_hash_table_contains(seen, &key) || !test(cell, from.near, &height, data))
        continue;
      CwVec3 centre = cw_grid_centre(grid, cell);
      centre.y = level->terrain.reach.low.y;
      if (cw_box_is_empty(level->terrain.reach) ||
          !cw_box_overlaps(level->terrain.reach, (CwBox){centre, centre}) ||
          cells->len >= CW_MAX_CELLS)
        return cw_fail_null(error, CW_ERROR_INVALID,
                            _("the area isn't enclosed, so the flood would never end"));
      g_hash_table_add(seen, g_memdup2(&key, sizeof key));
      CwRegionCell reached = {cell, height, 1};
      g_array_append_val(cells, reached);
    }
  }
  return g_steal_pointer(&cells);
}

typedef struct {
  const CwLevel *level;
  double below;
  GQuark material; /* 0 floods the void */
} Likeness;

static const CwSpan *top_near(const Likeness *likeness, CwCell cell, double height) {
  CwColumn column = cw_terrain_column(&likeness->level->terrain, cell);
  int index =
      cw_aim_pick(&(CwAim){CW_FACE_TOP, height, likeness->below, true}, likeness->level, column);
  return index < 0 ? NULL : &column.spans[index];
}

static bool is_alike(CwCell cell, double from, double *height, void *data) {
  const Likeness *likeness = data;
  const CwGrid *grid = &likeness->level->terrain.grid;
  if (!likeness->material)
    return cw_terrain_column(&likeness->level->terrain, cell).count == 0;
  const CwSpan *span = top_near(likeness, cell, from);
  if (!span || span->top_material != likeness->material)
    return false;
  *height = cw_metres(cw_heights_mean(grid, span->top));
  double slope =
      cw_metres(cw_heights_highest(grid, span->top) - cw_heights_lowest(grid, span->top));
  return fabs(*height - from) <= FLOOD_STEP + slope;
}

GArray *cw_flood_alike(const CwLevel *level, CwVec3 start, double below, GError **error) {
  const CwGrid *grid = &level->terrain.grid;
  Likeness likeness = {level, below};
  const CwSpan *span = top_near(&likeness, cw_grid_cell_at(grid, start.x, start.z), start.y);
  if (span) {
    likeness.material = span->top_material;
    start.y = cw_metres(cw_heights_mean(grid, span->top));
  }
  return cw_flood(level, start, is_alike, &likeness, error);
}
