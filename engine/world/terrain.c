#include "world/terrain.h"

#include <stdatomic.h>

enum {
  CHUNK_CELLS = CW_CHUNK_SIDE * CW_CHUNK_SIDE
};

typedef struct {
  uint32_t first : 24, count : 8;
} Slot;

/* A column that grows moves to the end of `spans`. The holes go when the chunk is next packed. */
struct CwChunk {
  uint64_t revision;
  uint32_t live, used, capacity; /* spans */
  Slot slots[CHUNK_CELLS];
  CwSpan spans[];
};

static atomic_uint_fast64_t last_revision;

static int slot_index(CwCell cell) {
  return (cell.z & (CW_CHUNK_SIDE - 1)) * CW_CHUNK_SIDE + (cell.x & (CW_CHUNK_SIDE - 1));
}

CwColumn cw_chunk_column(const CwChunk *chunk, CwCell cell) {
  if (!chunk)
    return (CwColumn){NULL, 0};
  Slot slot = chunk->slots[slot_index(cell)];
  return (CwColumn){chunk->spans + slot.first, slot.count};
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
  for (int i = 0; old && i < CHUNK_CELLS; i++) {
    Slot slot = old->slots[i];
    chunk->slots[i] = (Slot){chunk->used, slot.count};
    for (int span = 0; span < slot.count; span++)
      chunk->spans[chunk->used++] = old->spans[slot.first + span];
  }
  return chunk;
}

CwTerrain cw_terrain_new(CwGrid grid) {
  return (CwTerrain){.grid = grid, .chunks = {.free_value = g_free}, .reach = cw_box_empty()};
}

CwTerrain cw_terrain_copy(const CwTerrain *terrain) {
  CwTerrain copy = *terrain;
  copy.chunks = cw_tree_copy(&terrain->chunks);
  return copy;
}

void cw_terrain_clear(CwTerrain *terrain) {
  cw_tree_clear(&terrain->chunks);
  *terrain = cw_terrain_new(terrain->grid);
}

const CwChunk *cw_terrain_chunk(const CwTerrain *terrain, CwCell chunk) {
  return cw_tree_get(&terrain->chunks, cw_cell_key(chunk));
}

CwColumn cw_terrain_column(const CwTerrain *terrain, CwCell cell) {
  return cw_chunk_column(cw_terrain_chunk(terrain, cw_chunk_of(cell)), cell);
}

static bool check_room(const CwTerrain *terrain, CwCell cell, bool is_new, GError **error) {
  if (abs(cell.x) > CW_MAX_CELL_INDEX || abs(cell.z) > CW_MAX_CELL_INDEX)
    return cw_fail(error, CW_ERROR_LIMIT, _("terrain can reach at most %d cells from the origin"),
                   CW_MAX_CELL_INDEX);
  if (is_new && terrain->cell_count >= CW_MAX_CELLS)
    return cw_fail(error, CW_ERROR_LIMIT, _("the level would pass the limit of 64 million cells"));
  return true;
}

bool cw_terrain_set_column(CwTerrain *terrain, CwCell cell, CwColumn column, GError **error) {
  uint64_t key = cw_cell_key(cw_chunk_of(cell));
  CwChunk *chunk = cw_tree_get_unshared(&terrain->chunks, key);
  const CwChunk *current = chunk ? chunk : cw_tree_get(&terrain->chunks, key);
  CwColumn old = cw_chunk_column(current, cell);
  if (cw_column_equal(old, column))
    return true;
  if (!check_room(terrain, cell, old.count == 0, error) ||
      !cw_column_check(&terrain->grid, column, error))
    return false;

  uint32_t extra = column.count > old.count ? (uint32_t)column.count : 0;
  if (!chunk || chunk->used + extra > chunk->capacity) {
    chunk = pack(current, extra);
    cw_tree_set(&terrain->chunks, key, chunk);
  }
  Slot *slot = &chunk->slots[slot_index(cell)];
  *slot = (Slot){extra > 0 ? chunk->used : slot->first, column.count};
  for (int i = 0; i < column.count; i++)
    chunk->spans[slot->first + i] = column.spans[i];
  chunk->used += extra;
  chunk->live += column.count - old.count;
  chunk->revision = ++last_revision;
  if (chunk->live == 0)
    cw_tree_set(&terrain->chunks, key, NULL);

  terrain->span_count += column.count - old.count;
  terrain->cell_count += (column.count > 0) - (old.count > 0);
  terrain->reach = cw_box_union(terrain->reach, cw_column_bounds(&terrain->grid, cell, column));
  return true;
}

static void list_chunk(uint64_t key, const void *chunk, void *chunks) {
  CwCell at = cw_cell_of_key(key);
  g_array_append_val(chunks, at);
}

GArray *cw_terrain_chunks(const CwTerrain *terrain) {
  GArray *chunks = g_array_new(false, false, sizeof(CwCell));
  cw_tree_each(&terrain->chunks, 0, UINT64_MAX, list_chunk, chunks);
  return chunks;
}

static void list_cells(uint64_t key, const void *chunk, void *cells) {
  CW_EACH_CELL (cell, cw_chunk_cells(cw_cell_of_key(key)))
    if (cw_chunk_column(chunk, cell).count > 0)
      g_array_append_val(cells, cell);
}

GArray *cw_terrain_cells(const CwTerrain *terrain) {
  GArray *cells = g_array_new(false, false, sizeof(CwCell));
  cw_tree_each(&terrain->chunks, 0, UINT64_MAX, list_cells, cells);
  return cells;
}

CwBox cw_terrain_bounds(const CwTerrain *terrain) {
  g_autoptr(GArray) chunks = cw_terrain_chunks(terrain);
  CwTerrainReader reader = {terrain};
  CwBox bounds = cw_box_empty();
  for (size_t i = 0; i < chunks->len; i++)
    CW_EACH_CELL (cell, cw_chunk_cells(g_array_index(chunks, CwCell, i)))
      bounds = cw_box_union(
          bounds, cw_column_bounds(&terrain->grid, cell, cw_reader_column(&reader, cell)));
  return bounds;
}

static void add_memory(uint64_t key, const void *chunk, void *bytes) {
  *(size_t *)bytes += sizeof(CwChunk) + ((const CwChunk *)chunk)->capacity * sizeof(CwSpan);
}

size_t cw_terrain_memory(const CwTerrain *terrain) {
  size_t bytes = 0;
  cw_tree_each(&terrain->chunks, 0, UINT64_MAX, add_memory, &bytes);
  return bytes;
}

typedef struct {
  CwTerrainChange change;
  void *data;
} Comparison;

static void compare_chunks(uint64_t key, const void *before, const void *after, void *data) {
  const Comparison *comparison = data;
  CwCell chunk = cw_cell_of_key(key);
  CwCellRange all = cw_chunk_cells(chunk);
  CwCellRange changed = {all.high, all.low};
  bool any = false;
  CW_EACH_CELL (cell, all) {
    if (cw_column_equal(cw_chunk_column(before, cell), cw_chunk_column(after, cell)))
      continue;
    changed = (CwCellRange){{MIN(changed.low.x, cell.x), MIN(changed.low.z, cell.z)},
                            {MAX(changed.high.x, cell.x), MAX(changed.high.z, cell.z)}};
    any = true;
  }
  if (any)
    comparison->change(chunk, changed, comparison->data);
}

void cw_terrain_compare(const CwTerrain *before, const CwTerrain *after, CwTerrainChange change,
                        void *data) {
  Comparison comparison = {change, data};
  cw_tree_compare(&before->chunks, &after->chunks, compare_chunks, &comparison);
}
