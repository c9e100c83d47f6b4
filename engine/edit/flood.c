#include "edit/flood.h"

/* A flood of one material stops at a higher step than this, so that it stays on its floor. */
#define FLOOD_STEP 0.75

typedef struct {
  const CwTerrain *terrain;
  const CwBox *within;
  CwFloodTest test;
  void *data;
  GArray *cells;
  GHashTable *seen;
} Flood;

static bool lies_over(CwBox box, CwVec3 point) {
  return point.x >= box.low.x && point.x <= box.high.x && point.z >= box.low.z &&
         point.z <= box.high.z;
}

/* False if the flood has escaped. */
static bool try_cell(Flood *flood, CwCell cell, double from) {
  /* Multiplying spreads the key, whose two halves GLib would otherwise fold into few hashes. */
  uint64_t key = cw_cell_key(cell) * 0x9e3779b97f4a7c15U;
  CwVec3 centre = cw_grid_centre(&flood->terrain->grid, cell);
  CwRegionCell reached = {cell, from, 1};
  if (g_hash_table_contains(flood->seen, &key) ||
      (flood->within && !lies_over(*flood->within, centre)) ||
      !flood->test(cell, from, &reached.near, flood->data))
    return true;
  g_hash_table_add(flood->seen, g_memdup2(&key, sizeof key));
  g_array_append_val(flood->cells, reached);
  return lies_over(cw_box_clip(flood->terrain->reach, cw_terrain_playable(flood->terrain)),
                   centre) &&
         flood->cells->len <= CW_MAX_CELLS;
}

GArray *cw_flood(const CwLevel *level, CwVec3 start, const CwBox *within, CwFloodTest test,
                 void *data, GError **error) {
  const CwGrid *grid = &level->terrain.grid;
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(CwRegionCell));
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  Flood flood = {&level->terrain, within, test, data, cells, seen};
  bool contained = try_cell(&flood, cw_grid_cell_at(grid, start.x, start.z), start.y);
  for (size_t next = 0; contained && next < cells->len; next++) {
    CwRegionCell from = g_array_index(cells, CwRegionCell, next);
    for (int side = 0; contained && side < grid->corners; side++)
      contained = try_cell(&flood, cw_grid_neighbour(grid, from.cell, side), from.near);
  }
  if (!contained)
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("the area isn't enclosed, so the flood would never end"));
  cw_region_cells_sort(cells);
  return g_steal_pointer(&cells);
}

typedef struct {
  const CwLevel *level;
  double below;
  GQuark material; /* 0 floods the void */
} Likeness;

/* The span whose inside holds a height, or NULL. */
static const CwSpan *span_round(const CwLevel *level, CwCell cell, double height) {
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  for (const CwSpan *span = column.spans; span && span < column.spans + column.count; span++)
    if (cw_metres(cw_heights_mean(&level->terrain.grid, span->bottom)) <= height &&
        cw_metres(cw_heights_mean(&level->terrain.grid, span->top)) > height)
      return span;
  return NULL;
}

static bool is_like_wall(CwCell cell, double from, double *height, void *data) {
  const Likeness *likeness = data;
  const CwSpan *span = span_round(likeness->level, cell, from);
  return span && span->side_material == likeness->material;
}

GArray *cw_flood_wall(const CwLevel *level, CwVec3 start, const CwBox *within, GError **error) {
  const CwSpan *span =
      span_round(level, cw_grid_cell_at(&level->terrain.grid, start.x, start.z), start.y);
  Likeness likeness = {level, INFINITY, span ? span->side_material : 0};
  return cw_flood(level, start, within, is_like_wall, &likeness, error);
}

static const CwSpan *top_near(const Likeness *likeness, CwCell cell, double height) {
  CwColumn column = cw_terrain_column(&likeness->level->terrain, cell);
  int index = cw_aim_pick(&(CwSpanChoice){CW_FACE_TOP, height, likeness->below, true},
                          likeness->level, column);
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

GArray *cw_flood_alike(const CwLevel *level, CwVec3 start, double below, const CwBox *within,
                       GError **error) {
  const CwGrid *grid = &level->terrain.grid;
  Likeness likeness = {level, below};
  const CwSpan *span = top_near(&likeness, cw_grid_cell_at(grid, start.x, start.z), start.y);
  if (span) {
    likeness.material = span->top_material;
    start.y = cw_metres(cw_heights_mean(grid, span->top));
  }
  return cw_flood(level, start, within, is_alike, &likeness, error);
}
