#include "world/source.h"

#include "base/noise.h"
#include "world/platter.h"

#include <stdatomic.h>

void cw_source_init(CwSource *source, const CwSource *previous) {
  static atomic_uint_fast64_t last_serial;
  source->serial = ++last_serial;
  source->influences = g_array_new(false, false, sizeof(CwInfluence));
  source->index = cw_range_index_new(source->poles);
  source->cache = previous ? cw_chunk_cache_ref(previous->cache) : cw_chunk_cache_new();
}

CwSource *cw_source_ref(const CwSource *source) {
  return source ? g_atomic_rc_box_acquire((void *)source) : NULL;
}

static void clear_source(void *data) {
  CwSource *source = data;
  source->clear(source);
  g_array_unref(source->influences);
  cw_range_index_free(source->index);
  cw_chunk_cache_unref(source->cache);
}

void cw_source_unref(CwSource *source) {
  if (source)
    g_atomic_rc_box_release_full(source, clear_source);
}

uint64_t cw_source_stamp(const CwSource *source, CwCellRange cells) {
  uint64_t stamp = source->stamp;
  g_autoptr(GArray) near = cw_range_index_find(source->index, cells);
  for (guint i = 0; i < near->len; i++)
    stamp += g_array_index(source->influences, CwInfluence, g_array_index(near, guint, i)).stamp;
  return stamp;
}

static void add_missing(const GArray *influences, const GArray *others, GArray *ranges) {
  g_autoptr(GHashTable) known = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; i < others->len; i++)
    g_hash_table_add(known, &g_array_index(others, CwInfluence, i).stamp);
  for (guint i = 0; i < influences->len; i++) {
    const CwInfluence *influence = &g_array_index(influences, CwInfluence, i);
    if (!g_hash_table_contains(known, &influence->stamp))
      g_array_append_vals(ranges, &influence->cells, 1);
  }
}

void cw_source_differences(const CwSource *before, const CwSource *after, GArray *ranges) {
  if (before == after)
    return;
  if (!before || !after || before->stamp != after->stamp) {
    g_array_append_vals(ranges, &CW_ALL_CELLS, 1);
    return;
  }
  add_missing(before->influences, after->influences, ranges);
  add_missing(after->influences, before->influences, ranges);
}

/* 0 if nothing is stored there. On a closed world a chunk gathers its cells from several. */
static uint64_t stamp_of_stored(const CwTerrain *terrain, CwCell chunk) {
  int poles = terrain->source->poles;
  if (poles == 0 || terrain->chunks.count == 0)
    return cw_chunk_revision(cw_terrain_stored_chunk(terrain, chunk));
  uint64_t stamp = 0;
  CwCell last = {INT_MAX, INT_MAX};
  CW_EACH_CELL (cell, cw_chunk_cells(chunk)) {
    CwCell home = cw_chunk_of(cw_wrap_cell(poles, cell));
    const CwChunk *stored =
        cw_cell_equal(home, last) ? NULL : cw_terrain_stored_chunk(terrain, home);
    if (stored)
      stamp = cw_hash_mix(stamp, cw_chunk_revision(stored));
    last = home;
  }
  return stamp;
}

static void lay_stored_over(const CwTerrain *terrain, CwCell chunk, CwTerrain *into) {
  CW_EACH_CELL (cell, cw_chunk_cells(chunk))
    cw_terrain_set_column(into, cell, cw_terrain_column(terrain, cell), NULL);
}

const CwChunk *cw_source_chunk(const CwTerrain *terrain, CwCell chunk, bool with_stored) {
  const CwSource *source = terrain->source;
  CwPin pin = {source->serial, with_stored ? terrain->revision : 0, chunk};
  const CwChunk *found = NULL;
  if (cw_chunk_find_pinned(&pin, &found))
    return found;
  uint64_t stored = with_stored ? stamp_of_stored(terrain, chunk) : 0;
  uint64_t stamp = cw_hash_mix(
      cw_hash_mix(cw_source_stamp(source, cw_chunk_cells(chunk)), cw_cell_key(chunk)), stored);
  if (cw_chunk_cache_find(source->cache, stamp, &pin, &found))
    return found;
  CwTerrain made = cw_terrain_new(terrain->grid);
  if (stored)
    lay_stored_over(terrain, chunk, &made);
  else
    source->generate(source, chunk, &made);
  return cw_chunk_cache_add(source->cache, stamp, &pin, &made);
}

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
