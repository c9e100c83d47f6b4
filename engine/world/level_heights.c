/* How high a level is, without generating it. */
#include "world/level.h"

static CwSounding sound_column(const CwLevel *level, CwColumn column) {
  CwSounding sounding = {-INFINITY, -INFINITY};
  for (const CwSpan *span = column.spans; span && span < column.spans + column.count; span++) {
    const CwGrid *grid = &level->terrain.grid;
    if (cw_catalog_material(level->catalog, span->top_material)->liquid) {
      sounding.water = (float)cw_metres(cw_heights_lowest(grid, span->top));
      sounding.liquid = span->top_material;
    } else {
      sounding = (CwSounding){(float)cw_metres(cw_heights_mean(grid, span->top)), -INFINITY,
                              span->top_material, span->side_material};
    }
  }
  return sounding;
}

void cw_level_sound(const CwLevel *level, const CwCell *cells, size_t count, int stride,
                    CwSounding *soundings) {
  const CwSource *source = level->terrain.source;
  if (source)
    source->sound(source, cells, count, stride, soundings);
  for (size_t i = 0; i < count; i++) {
    CwColumn column;
    if (cw_terrain_stored_column(&level->terrain, cells[i], &column) || !source)
      soundings[i] = sound_column(level, column);
  }
}

CwBox cw_level_playable_bounds(const CwLevel *level) {
  enum {
    SIDE = 12
  };
  CwBox bounds = cw_terrain_playable(&level->terrain);
  CwVec3 step = cw_scale(cw_subtract(bounds.high, bounds.low), 1.0 / SIDE);
  CwCell cells[SIDE * SIDE];
  CwSounding soundings[SIDE * SIDE];
  CW_EACH_CELL (at, ((CwCellRange){{0, 0}, {SIDE - 1, SIDE - 1}}))
    cells[at.z * SIDE + at.x] =
        cw_grid_cell_at(&level->terrain.grid, bounds.low.x + (at.x + 0.5) * step.x,
                        bounds.low.z + (at.z + 0.5) * step.z);
  cw_level_sound(level, cells, G_N_ELEMENTS(cells), 1, soundings);
  double lowest = INFINITY, highest = -INFINITY;
  for (size_t i = 0; i < G_N_ELEMENTS(soundings); i++) {
    double surface = fmaxf(soundings[i].ground, soundings[i].water);
    lowest = isfinite(surface) ? fmin(lowest, surface) : lowest;
    highest = fmax(highest, surface);
  }
  bounds.low.y = isfinite(lowest) ? lowest : 0;
  bounds.high.y = isfinite(lowest) ? highest : 0;
  return bounds;
}

CwBox cw_level_bounds(const CwLevel *level) {
  if (level->terrain.source)
    return cw_level_playable_bounds(level);
  CwBox bounds = cw_terrain_bounds(&level->terrain);
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (size_t i = 0; i < entities->len; i++)
    bounds = cw_box_union(bounds, ((const CwEntity *)entities->pdata[i])->bounds);
  return bounds;
}
