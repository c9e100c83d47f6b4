#include "edit/tile_index.h"

/* In buckets, which are squares of the module. */
enum {
  BLOCK_SIDE = 8
};

typedef struct {
  uint64_t key;
  GPtrArray *buckets[BLOCK_SIDE][BLOCK_SIDE];
} Block;

struct CwTileIndex {
  CwLevel *level;
  CwGrid buckets;
  double height;
  GHashTable *read;
};

static void free_block(void *data) {
  Block *block = data;
  for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++)
    g_ptr_array_unref(block->buckets[i / BLOCK_SIDE][i % BLOCK_SIDE]);
  g_free(block);
}

CwTileIndex *cw_tile_index_new(const CwLevel *level, double module, double height) {
  CwTileIndex *index = g_new(CwTileIndex, 1);
  *index = (CwTileIndex){cw_level_copy(level), cw_grid(CW_GRID_SQUARE, module), height,
                         g_hash_table_new_full(cw_cell_key_hash, g_int64_equal, NULL, free_block)};
  return index;
}

void cw_tile_index_free(CwTileIndex *index) {
  if (!index)
    return;
  g_hash_table_unref(index->read);
  cw_level_free(index->level);
  g_free(index);
}

static Block *read_block(const CwTileIndex *index, CwCell at) {
  Block *block = g_new(Block, 1);
  block->key = cw_cell_key(at);
  for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++)
    block->buckets[i / BLOCK_SIDE][i % BLOCK_SIDE] = g_ptr_array_new();
  CwCell first = {at.x * BLOCK_SIDE, at.z * BLOCK_SIDE};
  CwCellRange own = {first, {first.x + BLOCK_SIDE - 1, first.z + BLOCK_SIDE - 1}};
  CwBox box = cw_box_grow(cw_grid_range_bounds(&index->buckets, own), index->buckets.size);
  box.low.y = index->height - CW_TILE_FLOOR;
  box.high.y = index->height + CW_TILE_FLOOR;
  g_autoptr(GPtrArray) entities = cw_level_entities_in(index->level, box);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *tile = entities->pdata[i];
    if (!cw_is_tile(tile) || fabs(tile->at.y - index->height) >= CW_TILE_FLOOR)
      continue;
    /* A hex reaches a little more than half its module. */
    double reach = 0.6 * MAX(cw_part_number(tile->parts, CW_KEY_MODULE), index->buckets.size);
    CwCellRange range =
        cw_grid_range(&index->buckets, cw_box_grow((CwBox){tile->at, tile->at}, reach));
    CW_EACH_CELL (cell, cw_range_clip(range, own))
      g_ptr_array_add(block->buckets[cell.z - first.z][cell.x - first.x], (void *)tile);
  }
  return block;
}

const GPtrArray *cw_tile_index_near(CwTileIndex *index, CwVec3 point) {
  CwCell cell = cw_grid_cell_at(&index->buckets, point.x, point.z);
  CwCell at = {(int)floor((double)cell.x / BLOCK_SIDE), (int)floor((double)cell.z / BLOCK_SIDE)};
  Block *block = g_hash_table_lookup(index->read, &(uint64_t){cw_cell_key(at)});
  if (!block) {
    block = read_block(index, at);
    g_hash_table_insert(index->read, &block->key, block);
  }
  return block->buckets[cell.z - at.z * BLOCK_SIDE][cell.x - at.x * BLOCK_SIDE];
}

bool cw_tile_cell_holds(CwGridKind kind, double module, CwVec3 centre, CwVec3 point) {
  CwGrid lattice = cw_tile_lattice(kind, module);
  CwVec3 moved = cw_add(cw_grid_centre(&lattice, (CwCell){0, 0}), cw_subtract(point, centre));
  return cw_cell_equal(cw_grid_cell_at(&lattice, moved.x, moved.z), (CwCell){0, 0});
}

const CwEntity *cw_tile_index_at(CwTileIndex *index, CwVec3 point, CwPieceSlot slot) {
  const GPtrArray *near = cw_tile_index_near(index, point);
  for (guint i = 0; i < near->len; i++) {
    const CwEntity *tile = near->pdata[i];
    if (cw_tile_cell_holds(index->level->terrain.grid.kind,
                           cw_part_number(tile->parts, CW_KEY_MODULE), tile->at, point) &&
        cw_slot_of(tile) == slot)
      return tile;
  }
  return NULL;
}

unsigned cw_tile_joins(const CwEntity *tile, const CwGrid *lattice) {
  const CwValue *points = cw_value_get(tile->values, CW_KEY_JOINS);
  unsigned sides = 0;
  for (size_t i = 0; i < cw_value_count(points); i++)
    sides |= 1U << cw_lattice_side_towards(
                 lattice, cw_subtract(cw_value_point(cw_value_item(points, i)), tile->at));
  return sides;
}

CwValue *cw_joins_to_value(const CwGrid *lattice, CwVec3 at, unsigned sides) {
  CwValue *points = sides ? cw_value_new_list() : NULL;
  for (int side = 0; side < lattice->corners; side++)
    if (sides >> side & 1)
      cw_value_append(points, cw_value_new_point(
                                  cw_tile_point(cw_add(at, cw_lattice_half_step(lattice, side)))));
  return points;
}
