#include "formats/tiled/tiled.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "base/transaction.h"
#include "formats/tiled/writer.h"

#define BLOCK_SHIFT 4
#define BLOCK_SIDE (1 << BLOCK_SHIFT)

typedef struct {
  const CwLevel *level;
  CwTiledLayout layout;
  CwPalette *palette;
  GPtrArray *layers; /* those that were imported, then one for each storey of other spans */
  guint kept_count;
  GArray *tiles; /* for each layer a CwTree: a block's key -> its GIDs */
  CwCellRange places;
  size_t blocks, sloped;
} Writer;

CwValue *cw_tiled_layer_new(const char *type, const char *name) {
  CwValue *layer = cw_value_new_map();
  cw_value_set_text(layer, "type", type);
  cw_value_set_text(layer, "name", name);
  cw_value_set_number(layer, "opacity", 1);
  cw_value_set_bool(layer, "visible", true);
  return layer;
}

static bool has_tiles(const CwValue *layer) {
  return g_str_equal(cw_value_get_text(layer, "type"), "tilelayer");
}

static void add_layer(Writer *writer, CwValue *layer) {
  g_ptr_array_add(writer->layers, layer);
  g_array_append_vals(writer->tiles, &(CwTree){.free_value = g_free}, 1);
}

static void add_storey(Writer *writer) {
  g_autofree char *name =
      g_strdup_printf("Terrain %u", writer->layers->len - writer->kept_count + 1);
  g_autoptr(CwValue) properties = cw_value_new_map();
  cw_value_set_bool(properties, CW_TILED_OURS, true);
  cw_value_set_number(properties, CW_TILED_ELEVATION, 0);
  CwValue *layer = cw_tiled_layer_new("tilelayer", name);
  cw_tiled_set_properties(layer, properties, NULL);
  add_layer(writer, layer);
}

static uint64_t block_of(CwCell place) {
  return cw_cell_key((CwCell){place.x >> BLOCK_SHIFT, place.z >> BLOCK_SHIFT});
}

static int index_in_block(CwCell place) {
  return (place.z & (BLOCK_SIDE - 1)) * BLOCK_SIDE + (place.x & (BLOCK_SIDE - 1));
}

static void put(Writer *writer, guint layer, CwCell cell, uint32_t gid) {
  CwCell shift = cw_tiled_shift(&writer->layout, writer->layers->pdata[layer]);
  CwCell place = cw_tiled_place(&writer->layout, cw_cell_subtract(cell, shift));
  CwTree *blocks = &g_array_index(writer->tiles, CwTree, layer);
  uint32_t *gids = cw_tree_get_unshared(blocks, block_of(place));
  if (!gids) {
    gids = g_new0(uint32_t, (size_t)BLOCK_SIDE * BLOCK_SIDE);
    cw_tree_set(blocks, block_of(place), gids);
    writer->blocks++;
  }
  gids[index_in_block(place)] = gid;
  writer->places = cw_range_add(writer->places, place);
}

/* Finds the layer of each span. False unless importing those layers would give this column. */
static bool find_layers(const Writer *writer, CwColumn column, guint *layers) {
  for (int i = 0; i < column.count; i++) {
    const CwSpan *span = &column.spans[i];
    const CwValue *origin = cw_value_get(
        cw_catalog_material(writer->level->catalog, span->top_material)->values, "tiled");
    layers[i] = (guint)cw_tiled_integer(origin, "layer", -1);
    if (!cw_palette_original(writer->palette, span->top_material) ||
        layers[i] >= writer->kept_count || !has_tiles(writer->layers->pdata[layers[i]]) ||
        span->orientation || span->area)
      return false;
    for (int lower = 0; lower < i; lower++)
      if (layers[lower] == layers[i])
        return false;
    CwTiledHeight height = {cw_value_get_number(origin, "elevation"),
                            cw_value_get_number(origin, "thickness"),
                            cw_value_get_bool(origin, "film")};
    CwSpan imported = cw_tiled_span(&writer->layout.grid, height, i > 0 ? span - 1 : NULL, 0);
    if (!cw_heights_equal(imported.top, span->top) ||
        !cw_heights_equal(imported.bottom, span->bottom))
      return false;
  }
  return true;
}

static void add_column(Writer *writer, CwCell cell, CwColumn column) {
  const CwGrid *grid = &writer->layout.grid;
  guint layers[CW_MAX_SPANS];
  bool is_original = find_layers(writer, column, layers);
  for (int i = 0; i < column.count; i++) {
    const CwSpan *span = &column.spans[i];
    if (is_original) {
      put(writer, layers[i], cell, cw_palette_original(writer->palette, span->top_material));
      continue;
    }
    int16_t top = (int16_t)lround(cw_heights_mean(grid, span->top));
    int16_t bottom = (int16_t)MIN(top - 1, lround(cw_heights_mean(grid, span->bottom)));
    CwSpan level = cw_span_flat(grid, bottom, top, span->top_material);
    writer->sloped +=
        !cw_heights_equal(level.top, span->top) || !cw_heights_equal(level.bottom, span->bottom);
    level.side_material = span->side_material;
    level.area = span->area;
    level.orientation = span->orientation;
    if (writer->kept_count + (guint)i == writer->layers->len)
      add_storey(writer);
    put(writer, writer->kept_count + (guint)i, cell, cw_palette_describe(writer->palette, &level));
  }
}

static bool add_terrain(Writer *writer, CwProgress *progress, GError **error) {
  const CwTerrain *terrain = &writer->level->terrain;
  g_autoptr(GArray) chunks = cw_terrain_chunks(terrain);
  cw_progress_add_work(progress, (int)chunks->len);
  for (guint i = 0; i < chunks->len && cw_progress_check(progress, NULL); i++) {
    CW_EACH_CELL (cell, cw_chunk_cells(g_array_index(chunks, CwCell, i)))
      if (cw_terrain_is_playable(terrain, cell))
        add_column(writer, cell, cw_terrain_column(terrain, cell));
    cw_progress_step(progress);
  }
  return cw_progress_check(progress, error);
}

static void set_cells(CwValue *block, const CwTree *blocks, CwCellRange places) {
  CwValue *list = cw_value_new_list();
  g_autoptr(CwValue) empty = cw_value_new_number(0);
  CW_EACH_CELL (place, places) {
    const uint32_t *gids = cw_tree_get(blocks, block_of(place));
    uint32_t gid = gids ? gids[index_in_block(place)] : 0;
    cw_value_append(list, gid ? cw_value_new_number(gid) : cw_value_ref(empty));
  }
  cw_value_set(block, "data", list);
  cw_value_set_number(block, "x", places.low.x);
  cw_value_set_number(block, "y", places.low.z);
  cw_value_set_number(block, "width", places.high.x - places.low.x + 1);
  cw_value_set_number(block, "height", places.high.z - places.low.z + 1);
}

typedef struct {
  CwValue *layer;
  const CwTree *blocks;
} Chunking;

static void add_chunk(uint64_t key, const void *gids, void *data) {
  const Chunking *chunking = data;
  CwCell at = cw_cell_of_key(key), low = {at.x * BLOCK_SIDE, at.z * BLOCK_SIDE};
  CwValue *chunk = cw_value_new_map();
  set_cells(chunk, chunking->blocks,
            (CwCellRange){low, {low.x + BLOCK_SIDE - 1, low.z + BLOCK_SIDE - 1}});
  cw_value_append_to(chunking->layer, "chunks", chunk);
}

/* A finite map begins at place (0, 0), and holds every cell of every layer, however empty. */
static void add_layers(const Writer *writer, CwValue *map) {
  CwCellRange places = writer->places;
  int width = places.high.x + 1, height = places.high.z + 1;
  double kept_area = (double)cw_tiled_integer(map, "width", 0) * cw_tiled_integer(map, "height", 0);
  bool is_sparse = (double)width * height >
                   MAX(kept_area, 8.0 * BLOCK_SIDE * BLOCK_SIDE * (double)writer->blocks);
  bool is_infinite = cw_value_get_bool(map, "infinite") || places.low.x < 0 || places.low.z < 0 ||
                     is_sparse || (double)width * height > CW_MAX_CELLS;
  cw_value_set_bool(map, "infinite", is_infinite);
  cw_value_set_number(map, "width", width);
  cw_value_set_number(map, "height", height);
  cw_value_set(map, "layers", cw_value_new_list());
  for (guint i = 0; i < writer->layers->len; i++) {
    CwValue *layer = writer->layers->pdata[i];
    const CwTree *blocks = has_tiles(layer) ? &g_array_index(writer->tiles, CwTree, i) : NULL;
    cw_value_set_number(layer, "id", i + 1);
    if (blocks && is_infinite) {
      cw_value_set_number(layer, "width", width);
      cw_value_set_number(layer, "height", height);
      cw_value_set(layer, "chunks", cw_value_new_list());
      cw_tree_each(blocks, 0, UINT64_MAX, add_chunk, &(Chunking){layer, blocks});
    } else if (blocks) {
      set_cells(layer, blocks, places);
    } else if (!cw_value_get(layer, "objects")) {
      cw_value_set(layer, "objects", cw_value_new_list());
    }
    cw_value_append_to(map, "layers", cw_value_ref(layer));
  }
  cw_value_set_number(map, "nextlayerid", writer->layers->len + 1);
}

/* The map that the level came from, or else one that suits its grid. */
static CwValue *begin_map(const CwLevel *level, CwTiledLayout *layout) {
  static const char *const usual[CW_GRID_KINDS] = {
      "{\"orientation\": \"orthogonal\", \"tilewidth\": 32, \"tileheight\": 32}",
      "{\"orientation\": \"hexagonal\", \"tilewidth\": 56, \"tileheight\": 64, "
      "\"hexsidelength\": 32, \"staggeraxis\": \"y\", \"staggerindex\": \"odd\"}",
      "{\"orientation\": \"hexagonal\", \"tilewidth\": 64, \"tileheight\": 56, "
      "\"hexsidelength\": 32, \"staggeraxis\": \"x\", \"staggerindex\": \"odd\"}"};
  const CwGrid *grid = &level->terrain.grid;
  const CwValue *kept = cw_value_get(level->settings, "tiled");
  bool suits = cw_tiled_layout(kept, grid->size, layout, NULL) && layout->grid.kind == grid->kind;
  CwValue *map = suits ? cw_tiled_copy(kept) : cw_json_parse(usual[grid->kind], "", 1, NULL);
  cw_tiled_layout(map, grid->size, layout, NULL);
  g_autoptr(CwValue) properties = cw_tiled_copy(cw_value_get(level->settings, "properties"));
  cw_value_set_number(properties, CW_TILED_CELL_SIZE, grid->size);
  if (cw_tiled_number(map, CW_TILED_LAYER_HEIGHT, 1) != 1)
    cw_value_set_number(properties, CW_TILED_LAYER_HEIGHT,
                        cw_value_get_number(map, CW_TILED_LAYER_HEIGHT));
  cw_tiled_set_properties(map, properties, cw_value_get(kept, "types"));
  cw_value_set(map, CW_TILED_LAYER_HEIGHT, NULL);
  cw_value_set(map, "types", NULL);
  cw_value_set_text(map, "type", "map");
  cw_value_set_text(map, "version", "1.8");
  cw_value_set_number(map, "nextobjectid", level->next_id);
  return map;
}

static void list_losses(const Writer *writer, GPtrArray *warnings) {
  const CwLevel *level = writer->level;
  if (writer->sloped > 0)
    cw_warn(
        warnings,
        ngettext("%zu sloped span is levelled", "%zu sloped spans are levelled", writer->sloped),
        writer->sloped);
  if (level->terrain.source)
    cw_warn(warnings, _("only the cells of the playable region are written, without the world's "
                        "features and their trees"));
  g_autoptr(GString) kinds = g_string_new(NULL);
  for (size_t i = 0; i < cw_value_count(level->definitions); i++) {
    const char *kind = cw_value_key(level->definitions, i);
    bool was_imported =
        cw_value_get(level->settings, "tiled") &&
        g_strv_contains((const char *const[]){"material", "layer", "entity_type", NULL}, kind);
    if (!was_imported)
      g_string_append_printf(kinds, "%s%s", kinds->len > 0 ? ", " : "", kind);
  }
  if (kinds->len > 0)
    cw_warn(warnings, _("the level's own definitions are left out, but for their names: %s"),
            kinds->str);
  if (cw_value_count(level->libraries) > 0)
    cw_warn(warnings, _("the links to libraries are left out"));
  for (size_t i = 0; i < cw_value_count(level->settings); i++)
    if (!g_strv_contains((const char *const[]){"tiled", "properties", NULL},
                         cw_value_key(level->settings, i)))
      cw_warn(warnings, _("the level's title, light and other settings are left out"));
}

bool cw_tiled_save(const CwLevel *level, const char *path, CwProgress *progress,
                   GPtrArray *warnings, GError **error) {
  g_autoptr(GPtrArray) layers = g_ptr_array_new_with_free_func((GDestroyNotify)cw_value_unref);
  g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(CwTree));
  g_array_set_clear_func(tiles, (GDestroyNotify)cw_tree_clear);
  Writer writer = {level, .layers = layers, .tiles = tiles};
  g_autoptr(CwValue) map = begin_map(level, &writer.layout);
  g_autoptr(CwPalette) palette = writer.palette = cw_palette_new(level, &writer.layout, path);
  writer.places.high =
      (CwCell){CLAMP(cw_tiled_integer(map, "width", 1), 1, CW_MAX_CELL_INDEX) - 1,
               CLAMP(cw_tiled_integer(map, "height", 1), 1, CW_MAX_CELL_INDEX) - 1};
  const CwValue *kept = cw_value_get(map, "layers");
  for (; cw_value_kind(cw_value_item(kept, writer.kept_count)) == CW_VALUE_MAP; writer.kept_count++)
    add_layer(&writer, cw_tiled_copy(cw_value_item(kept, writer.kept_count)));
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  if (!add_terrain(&writer, progress, error) || !cw_palette_finish(palette, map, error))
    return false;
  cw_tiled_write_objects(level, &writer.layout, palette, layers, warnings);
  add_layers(&writer, map);
  list_losses(&writer, warnings);
  g_autoptr(CwValue) bare =
      cw_path_has_extension(path, ".tmj") ? cw_tiled_without_member_types(map) : NULL;
  g_autofree char *json = bare ? cw_json_format(bare, 3) : NULL;
  g_autoptr(GString) text = json ? g_string_append_c(g_string_new(json), '\n') : cw_tmx_format(map);
  return cw_file_write(path, text->str, text->len, error) &&
         cw_transaction_commit(transaction, error);
}
