#include "edit/tile_mend.h"

#include "edit/tile_index.h"
#include "world/tileset.h"

/* The tiles of one tileset on one floor. */
typedef struct {
  CwTileset *tileset; /* NULL if it can't be used, which a check reports */
  const char *name;
  double height;
  GHashTable *stale; /* the keys of cells */
} Sheet;

typedef struct {
  CwLevel *level;
  GArray *sheets;
  const CwValue *tilesets;
} Mending;

static void clear_sheet(void *data) {
  Sheet *sheet = data;
  cw_tileset_free(sheet->tileset);
  g_hash_table_unref(sheet->stale);
}

static const char *tileset_of(const CwEntity *entity) {
  return cw_is_tile(entity) ? cw_value_get_text(entity->values, CW_KEY_TILESET) : "";
}

static Sheet *sheet_of(const Mending *mending, const CwEntity *tile) {
  const char *name = g_intern_string(tileset_of(tile));
  for (guint i = 0; i < mending->sheets->len; i++) {
    Sheet *sheet = &g_array_index(mending->sheets, Sheet, i);
    if (sheet->name == name && sheet->height == tile->at.y)
      return sheet;
  }
  const CwLevel *level = mending->level;
  Sheet sheet = {cw_tileset_new(level->catalog, name, level->terrain.grid.kind, NULL), name,
                 tile->at.y, g_hash_table_new_full(cw_cell_key_hash, g_int64_equal, g_free, NULL)};
  g_array_append_val(mending->sheets, sheet);
  return &g_array_index(mending->sheets, Sheet, mending->sheets->len - 1);
}

static CwCell cell_of(const CwTileset *tileset, const CwEntity *tile) {
  return cw_grid_cell_at(&tileset->lattice, tile->at.x + tileset->shift.x,
                         tile->at.z + tileset->shift.z);
}

static void mark(const Mending *mending, const CwEntity *tile) {
  Sheet *sheet = *tileset_of(tile) ? sheet_of(mending, tile) : NULL;
  if (!sheet || !sheet->tileset)
    return;
  CwCell middle = cell_of(sheet->tileset, tile);
  CW_EACH_CELL (cell, cw_range_grow((CwCellRange){middle, middle}, 1)) {
    uint64_t key = cw_cell_key(cell);
    if (!g_hash_table_contains(sheet->stale, &key))
      g_hash_table_add(sheet->stale, g_memdup2(&key, sizeof key));
  }
}

static void mark_change(uint64_t id, const void *before, const void *after, void *mending) {
  mark(mending, before);
  mark(mending, after);
}

static void mark_if_redefined(uint64_t id, const void *tile, void *data) {
  const Mending *mending = data;
  const char *name = tileset_of(tile);
  if (*name && cw_value_get(mending->tilesets, name) !=
                   cw_catalog_find(mending->level->catalog, "tileset", name))
    mark(mending, tile);
}

static const CwEntity *tile_in(const Sheet *sheet, CwTileIndex *index, CwCell cell) {
  const CwTileset *tileset = sheet->tileset;
  const GPtrArray *near = cw_tile_index_near(
      index, cw_subtract(cw_grid_centre(&tileset->lattice, cell), tileset->shift));
  for (guint i = 0; i < near->len; i++)
    if (cw_cell_equal(cell_of(tileset, near->pdata[i]), cell) &&
        g_str_equal(tileset_of(near->pdata[i]), sheet->name))
      return near->pdata[i];
  return NULL;
}

static CwLabels drawn_on(const Sheet *sheet, const CwEntity *tile) {
  return tile ? cw_tileset_parse_labels(sheet->tileset,
                                        cw_value_get_text(tile->values, CW_KEY_DRAWN))
              : 0;
}

static CwSurroundings surroundings_of(const Sheet *sheet, CwTileIndex *index, CwCell cell,
                                      const CwEntity *tile) {
  const CwGrid *lattice = &sheet->tileset->lattice;
  CwSurroundings around = {
      drawn_on(sheet, tile), .preferred = cw_value_get_text(tile->values, CW_KEY_PREFERRED),
      .is_flipped = cw_value_get_bool(tile->values, CW_KEY_FLIPPED), .seed = cw_cell_key(cell)};
  unsigned joins = cw_tile_joins(tile, lattice);
  for (int side = 0; side < lattice->corners; side++) {
    const CwEntity *beside = tile_in(sheet, index, cw_grid_neighbour(lattice, cell, side));
    around.is_open[side] = !beside;
    around.beside[side] = drawn_on(sheet, beside);
    unsigned its_joins = beside ? cw_tile_joins(beside, lattice) : 0;
    /* Two lines that were drawn side by side stay apart. */
    if (joins && its_joins && !(joins >> side & its_joins >> cw_grid_opposite(lattice, side) & 1))
      around.beside[side] &= sheet->tileset->regions;
    around.at_corner[side] |= around.beside[side];
    around.at_corner[cw_grid_next(lattice, side)] |= around.beside[side];
    if (lattice->kind == CW_GRID_SQUARE && sheet->tileset->regions) {
      CwCell across = cw_grid_neighbour(lattice, cw_grid_neighbour(lattice, cell, side),
                                        cw_grid_next(lattice, side));
      around.at_corner[cw_grid_next(lattice, side)] |=
          drawn_on(sheet, tile_in(sheet, index, across));
    }
  }
  return around;
}

static void mend_sheet(CwLevel *level, const Sheet *sheet) {
  g_autoptr(CwTileIndex) index = cw_tile_index_new(level, sheet->tileset->module, sheet->height);
  GHashTableIter cells;
  g_hash_table_iter_init(&cells, sheet->stale);
  for (void *key; g_hash_table_iter_next(&cells, &key, NULL);) {
    CwCell cell = cw_cell_of_key(*(const uint64_t *)key);
    const CwEntity *tile = tile_in(sheet, index, cell);
    if (!tile)
      continue;
    CwSurroundings around = surroundings_of(sheet, index, cell, tile);
    CwPieceChoice choice = cw_tileset_choose(sheet->tileset, &around);
    g_autoptr(CwValue) values = cw_value_copy(tile->values);
    cw_value_set_text(values, CW_KEY_MODEL, choice.model);
    cw_value_set(values, CW_KEY_YAW, choice.yaw != 0 ? cw_value_new_number(choice.yaw) : NULL);
    cw_value_set(values, CW_KEY_MISFIT, choice.fits ? NULL : cw_value_new_bool(true));
    if (!cw_value_equal(values, tile->values))
      cw_level_set_entity(level, tile->id, values);
  }
}

void cw_tiles_mend(CwLevel *level, const CwTree *entities, const CwValue *tilesets) {
  g_autoptr(GArray) sheets = g_array_new(false, false, sizeof(Sheet));
  g_array_set_clear_func(sheets, clear_sheet);
  Mending mending = {level, sheets, tilesets};
  cw_tree_compare(entities, &level->entities, mark_change, &mending);
  if (!cw_value_equal(tilesets, cw_catalog_list(level->catalog, "tileset")))
    cw_tree_each(&level->entities, 0, UINT64_MAX, mark_if_redefined, &mending);
  for (guint i = 0; i < sheets->len; i++)
    if (g_array_index(sheets, Sheet, i).tileset)
      mend_sheet(level, &g_array_index(sheets, Sheet, i));
}
