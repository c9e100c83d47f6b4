#include "world/terrain.h"

#include "base/noise.h"
#include "world/chunk_layout.h"
#include "world/platter.h"

static atomic_uint_fast64_t last_revision;

typedef struct {
  bool stored;
  int count;
  CwSpan spans[];
} Covered;

CwColumn cw_chunk_column(const CwChunk *chunk, CwCell cell) {
  return chunk ? cw_slot_column(chunk, cell) : (CwColumn){NULL, 0};
}

bool cw_chunk_stores(const CwChunk *chunk, CwCell cell) {
  return chunk && chunk->slots[cw_slot_index(cell)].stored;
}

uint64_t cw_chunk_revision(const CwChunk *chunk) {
  return chunk ? chunk->revision : 0;
}

CwCellRange cw_chunk_cells(CwCell chunk) {
  CwCell low = {chunk.x * CW_CHUNK_SIDE, chunk.z * CW_CHUNK_SIDE};
  return (CwCellRange){low, {low.x + CW_CHUNK_SIDE - 1, low.z + CW_CHUNK_SIDE - 1}};
}

/* A copy without holes, with room for `extra` spans. Capacities are powers of two, so that a full
 * chunk of one-span cells wastes nothing. */
static CwChunk *pack(const CwChunk *old, uint32_t extra) {
  uint32_t live = old ? old->live : 0;
  uint32_t capacity = 16;
  while (capacity < live + extra)
    capacity *= 2;
  CwChunk *chunk = g_malloc(sizeof(CwChunk) + capacity * sizeof(CwSpan));
  memset(chunk, 0, sizeof(CwChunk));
  chunk->capacity = capacity;
  chunk->live = live;
  chunk->stored = old ? old->stored : 0;
  for (int i = 0; old && i < CW_CHUNK_CELLS; i++) {
    CwChunkSlot slot = old->slots[i];
    chunk->slots[i] = (CwChunkSlot){chunk->used, slot.count, slot.stored};
    for (int span = 0; span < slot.count; span++)
      chunk->spans[chunk->used++] = old->spans[slot.first + span];
  }
  return chunk;
}

CwTerrain cw_terrain_new(CwGrid grid) {
  return (CwTerrain){.grid = grid,
                     .chunks = {.free_value = g_free},
                     .covered = {.free_value = g_free},
                     .reach = cw_box_empty()};
}

CwTerrain cw_terrain_copy(const CwTerrain *terrain) {
  CwTerrain copy = *terrain;
  copy.chunks = cw_tree_copy(&terrain->chunks);
  copy.covered = cw_tree_copy(&terrain->covered);
  cw_source_ref(terrain->source);
  return copy;
}

void cw_terrain_clear(CwTerrain *terrain) {
  cw_tree_clear(&terrain->chunks);
  cw_tree_clear(&terrain->covered);
  cw_source_unref(terrain->source);
  *terrain = cw_terrain_new(terrain->grid);
}

void cw_terrain_set_source(CwTerrain *terrain, const CwSource *source) {
  CwSource *old = terrain->source;
  terrain->source = cw_source_ref(source);
  cw_source_unref(old);
  if (source)
    terrain->reach = cw_box_union(terrain->reach, source->reach);
}

CwBox cw_terrain_playable(const CwTerrain *terrain) {
  return terrain->source ? terrain->source->playable : cw_box_grow((CwBox){0}, INFINITY);
}

bool cw_terrain_is_playable(const CwTerrain *terrain, CwCell cell) {
  if (!terrain->source)
    return true;
  CwVec3 centre = cw_grid_centre(&terrain->grid, cell);
  return cw_box_overlaps(terrain->source->playable, (CwBox){centre, centre});
}

const CwChunk *cw_terrain_stored_chunk(const CwTerrain *terrain, CwCell chunk) {
  return cw_tree_get(&terrain->chunks, cw_cell_key(chunk));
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

/* As generated, or with the stored columns laid over it. It stays valid until the thread has asked
 * for CW_PINNED_CHUNKS others. */
static const CwChunk *generated_chunk(const CwTerrain *terrain, CwCell chunk, bool with_stored) {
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
  return cw_chunk_cache_add(source->cache, stamp, &pin, made.chunks, cw_terrain_memory(&made));
}

const CwChunk *cw_terrain_chunk(const CwTerrain *terrain, CwCell chunk) {
  return terrain->source ? generated_chunk(terrain, chunk, true)
                         : cw_terrain_stored_chunk(terrain, chunk);
}

static CwCell wrapped(const CwTerrain *terrain, CwCell cell) {
  return terrain->source ? cw_wrap_cell(terrain->source->poles, cell) : cell;
}

bool cw_terrain_stored_column(const CwTerrain *terrain, CwCell cell, CwColumn *column) {
  cell = wrapped(terrain, cell);
  const CwChunk *chunk = cw_terrain_stored_chunk(terrain, cw_chunk_of(cell));
  if (column)
    *column = cw_chunk_column(chunk, cell);
  return cw_chunk_stores(chunk, cell);
}

static CwColumn generated_column(const CwTerrain *terrain, CwCell cell) {
  return cw_chunk_column(
      terrain->source ? generated_chunk(terrain, cw_chunk_of(cell), false) : NULL, cell);
}

static const Covered *covered_at(const CwTerrain *terrain, CwCell cell) {
  return terrain->covered.count > 0
             ? cw_tree_get(&terrain->covered, cw_cell_key(wrapped(terrain, cell)))
             : NULL;
}

bool cw_terrain_is_built_over(const CwTerrain *terrain, CwCell cell) {
  return covered_at(terrain, cell) != NULL;
}

bool cw_terrain_stored_ground(const CwTerrain *terrain, CwCell cell, CwColumn *column) {
  const Covered *covered = covered_at(terrain, cell);
  if (!covered)
    return cw_terrain_stored_column(terrain, cell, column);
  *column = (CwColumn){covered->spans, covered->count};
  return covered->stored;
}

CwColumn cw_terrain_ground(const CwTerrain *terrain, CwCell cell) {
  CwColumn column;
  return cw_terrain_stored_ground(terrain, cell, &column) ? column
                                                          : generated_column(terrain, cell);
}

CwColumn cw_terrain_column(const CwTerrain *terrain, CwCell cell) {
  CwColumn column;
  if (terrain->shows_ground)
    return cw_terrain_ground(terrain, cell);
  return cw_terrain_stored_column(terrain, cell, &column) ? column
                                                          : generated_column(terrain, cell);
}

static bool check_room(const CwTerrain *terrain, CwCell cell, bool is_new, GError **error) {
  if (abs(cell.x) > CW_MAX_CELL_INDEX || abs(cell.z) > CW_MAX_CELL_INDEX)
    return cw_fail(error, CW_ERROR_LIMIT, _("terrain can reach at most %d cells from the origin"),
                   CW_MAX_CELL_INDEX);
  if (is_new && terrain->cell_count >= CW_MAX_CELLS)
    return cw_fail(error, CW_ERROR_LIMIT, _("the level would pass the limit of 64 million cells"));
  return true;
}

static bool put(CwTerrain *terrain, CwCell cell, CwColumn column, bool stored, GError **error) {
  cell = wrapped(terrain, cell);
  uint64_t key = cw_cell_key(cw_chunk_of(cell));
  CwChunk *chunk = cw_tree_get_unshared(&terrain->chunks, key);
  const CwChunk *current = chunk ? chunk : cw_tree_get(&terrain->chunks, key);
  CwColumn old = cw_chunk_column(current, cell);
  bool was_stored = cw_chunk_stores(current, cell);
  if (stored == was_stored && cw_column_equal(old, column))
    return true;
  if (!check_room(terrain, cell, old.count == 0, error) ||
      !cw_column_check(&terrain->grid, column, error))
    return false;

  uint32_t extra = column.count > old.count ? (uint32_t)column.count : 0;
  if (!chunk || chunk->used + extra > chunk->capacity) {
    chunk = pack(current, extra);
    cw_tree_set(&terrain->chunks, key, chunk);
  }
  CwChunkSlot *slot = &chunk->slots[cw_slot_index(cell)];
  *slot = (CwChunkSlot){extra > 0 ? chunk->used : slot->first, column.count, stored};
  for (int i = 0; i < column.count; i++)
    chunk->spans[slot->first + i] = column.spans[i];
  chunk->used += extra;
  chunk->live += column.count - old.count;
  chunk->stored += stored - was_stored;
  chunk->revision = terrain->revision = ++last_revision;
  atomic_store_explicit(&chunk->max_heights.state, 0, memory_order_relaxed);
  if (chunk->stored == 0)
    cw_tree_set(&terrain->chunks, key, NULL);

  terrain->span_count += column.count - old.count;
  terrain->cell_count += (column.count > 0) - (old.count > 0);
  terrain->reach = cw_box_union(terrain->reach, cw_column_bounds(&terrain->grid, cell, column));
  return true;
}

static Covered *covered_new(CwColumn column, bool stored) {
  Covered *covered = g_malloc(sizeof(Covered) + (size_t)column.count * sizeof(CwSpan));
  *covered = (Covered){stored, column.count};
  for (int i = 0; i < column.count; i++)
    covered->spans[i] = column.spans[i];
  return covered;
}

static bool put_ground(CwTerrain *terrain, CwCell cell, CwColumn column, bool stored,
                       GError **error) {
  const Covered *old = covered_at(terrain, cell);
  if (!old)
    return put(terrain, cell, column, stored, error);
  if (!cw_column_check(&terrain->grid, column, error))
    return false;
  if (old->stored != stored || !cw_column_equal(column, (CwColumn){old->spans, old->count}))
    cw_tree_set(&terrain->covered, cw_cell_key(wrapped(terrain, cell)),
                covered_new(column, stored));
  return true;
}

bool cw_terrain_store(CwTerrain *terrain, CwCell cell, CwColumn column, GError **error) {
  return put_ground(terrain, cell, column, true, error);
}

void cw_terrain_forget(CwTerrain *terrain, CwCell cell) {
  put_ground(terrain, cell, (CwColumn){NULL, 0}, false, NULL);
}

bool cw_terrain_set_column(CwTerrain *terrain, CwCell cell, CwColumn column, GError **error) {
  if (terrain->source && cw_column_equal(column, cw_terrain_ground(terrain, cell)))
    return true;
  bool differs = !cw_column_equal(column, generated_column(terrain, cell));
  return put_ground(terrain, cell, differs ? column : (CwColumn){NULL, 0}, differs, error);
}

static void uncover(uint64_t key, const void *value, void *terrain) {
  const Covered *covered = value;
  put(terrain, cw_cell_of_key(key), (CwColumn){covered->spans, covered->count}, covered->stored,
      NULL);
}

void cw_terrain_build_over(CwTerrain *terrain, CwCell cell, CwColumn column) {
  uint64_t key = cw_cell_key(wrapped(terrain, cell));
  bool differs = !cw_column_equal(column, cw_terrain_ground(terrain, cell));
  if (differs && !covered_at(terrain, cell)) {
    CwColumn ground;
    bool stored = cw_terrain_stored_column(terrain, cell, &ground);
    cw_tree_set(&terrain->covered, key, covered_new(ground, stored));
  }
  if ((differs && put(terrain, cell, column, true, NULL)) || !covered_at(terrain, cell))
    return;
  uncover(key, covered_at(terrain, cell), terrain);
  cw_tree_set(&terrain->covered, key, NULL);
}

CwTerrain cw_terrain_copy_ground(const CwTerrain *terrain) {
  CwTerrain ground = cw_terrain_copy(terrain);
  cw_tree_each(&terrain->covered, 0, UINT64_MAX, uncover, &ground);
  cw_tree_clear(&ground.covered);
  return ground;
}

static void add_memory(uint64_t key, const void *chunk, void *bytes) {
  *(size_t *)bytes += sizeof(CwChunk) + ((const CwChunk *)chunk)->capacity * sizeof(CwSpan);
}

size_t cw_terrain_memory(const CwTerrain *terrain) {
  size_t bytes = 0;
  cw_tree_each(&terrain->chunks, 0, UINT64_MAX, add_memory, &bytes);
  return bytes;
}
