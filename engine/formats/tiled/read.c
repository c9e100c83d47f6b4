#include "formats/tiled/tiled.h"

#include "base/text.h"
#include "formats/level_file.h"
#include "formats/tiled/reader.h"
#include "schema/definitions.h"

/* What a map and a layer have again in an export. */
#define MAP_KEYS                                                                                   \
  "orientation", "renderorder", "width", "height", "infinite", "tilewidth", "tileheight",          \
      "hexsidelength", "staggeraxis", "staggerindex", "backgroundcolor", "class",                  \
      "parallaxoriginx", "parallaxoriginy"
#define LAYER_KEYS                                                                                 \
  "type", "name", "class", "offsetx", "offsety", "opacity", "visible", "locked", "tintcolor",      \
      "color", "draworder", "parallaxx", "parallaxy", "mode"

/* What one GID comes to in one layer. */
typedef struct {
  CwTiledTile tile;
  CwValue *material;
  CwTiledHeight height;
  GQuark names[2]; /* of its material as a block and as a film; 0 until that is wanted */
  GQuark side;     /* 0 for the same as its top */
  GQuark area;
  uint32_t orientation;
} Stamp;

typedef struct {
  CwTiledReader *reader;
  const CwValue *layer;
  CwCell shift;
  GHashTable *stamps; /* by GID */
} Stamping;

static void stamp_free(void *stamp) {
  cw_value_unref(((Stamp *)stamp)->material);
  g_free(stamp);
}

static bool is_a(const CwValue *layer, const char *type) {
  return g_str_equal(cw_value_get_text(layer, "type"), type);
}

static bool is_hidden(const CwValue *layer) {
  return cw_value_get(layer, "visible") && !cw_value_get_bool(layer, "visible");
}

/* Tiled puts alpha first. */
static CwColor tint_of(const CwValue *layer) {
  const char *text = cw_value_get_text(layer, "tintcolor");
  CwColor color;
  if (cw_color_parse(text, &color) && strlen(text) > 7)
    color = (CwColor){color.green, color.blue, color.alpha, color.red};
  return color;
}

static void inherit(CwValue *layer, const CwValue *group) {
  static const char *const sums[] = {"offsetx", "offsety", "elevation"};
  for (size_t i = 0; i < G_N_ELEMENTS(sums); i++)
    if (cw_value_get(group, sums[i]))
      cw_value_set_number(layer, sums[i],
                          cw_value_get_number(layer, sums[i]) +
                              cw_value_get_number(group, sums[i]));
  cw_value_set_number(layer, "opacity",
                      cw_tiled_number(layer, "opacity", 1) * cw_tiled_number(group, "opacity", 1));
  cw_value_set_bool(layer, "visible", !is_hidden(layer) && !is_hidden(group));
  if (!cw_value_get(group, "tintcolor"))
    return;
  CwColor own = tint_of(layer), over = tint_of(group);
  g_autofree char *tint =
      g_strdup_printf("#%02lx%02lx%02lx%02lx", lroundf(own.alpha * over.alpha * 255),
                      lroundf(own.red * over.red * 255), lroundf(own.green * over.green * 255),
                      lroundf(own.blue * over.blue * 255));
  cw_value_set_text(layer, "tintcolor", tint);
}

static void check_properties(const CwTiledReader *reader, const CwValue *properties) {
  static const char *const known[] = {CW_TILED_ELEVATION, CW_TILED_THICKNESS, NULL};
  cw_tiled_check_numbers(properties, reader->warnings);
  for (size_t i = 0; i < cw_value_count(properties); i++) {
    const char *key = cw_value_key(properties, i);
    g_autofree char *hint = cw_suggest(key, known, G_N_ELEMENTS(known) - 1);
    if (*hint && !g_strv_contains(known, key))
      cw_warn(reader->warnings, _("the property \"%s\" has no effect.%s"), key, hint);
  }
}

static void warn_of_losses(const CwTiledReader *reader, const CwValue *layer,
                           const CwValue *properties) {
  const char *name = cw_value_get_text(layer, "name"), *mode = cw_value_get_text(layer, "mode");
  if (cw_tiled_number(layer, "parallaxx", 1) != 1 || cw_tiled_number(layer, "parallaxy", 1) != 1)
    cw_warn(reader->warnings, _("the parallax of the layer \"%s\" has no effect"), name);
  if (*mode && !g_str_equal(mode, "normal"))
    cw_warn(reader->warnings, _("the blend mode of the layer \"%s\" has no effect"), name);
  for (size_t i = 0; is_a(layer, "group") && i < cw_value_count(properties); i++)
    if (!g_str_equal(cw_value_key(properties, i), CW_TILED_ELEVATION))
      cw_warn(reader->warnings, _("the property \"%s\" of the group \"%s\" is left out"),
              cw_value_key(properties, i), name);
  if (!is_a(layer, "imagelayer"))
    cw_tiled_warn_of_unknown(reader->warnings, layer, "layer",
                             CW_WORDS(LAYER_KEYS, "x", "y", "width", "height", "startx", "starty",
                                      "data", "chunks", "encoding", "compression", "objects",
                                      "layers"));
}

/* Appends each layer in drawing order, with what its groups give it and any `elevation`. */
static void flatten(const CwTiledReader *reader, const CwValue *group, GPtrArray *flat) {
  const CwValue *layers = cw_value_get(group, "layers");
  for (size_t i = 0; i < cw_value_count(layers); i++) {
    if (cw_value_kind(cw_value_item(layers, i)) != CW_VALUE_MAP)
      continue;
    g_autoptr(CwValue) layer =
        cw_tiled_with_class(reader->project, cw_value_item(layers, i), "layer", reader->path);
    g_autoptr(CwValue) properties = cw_tiled_properties(layer);
    const char *name = cw_value_get_text(layer, "name");
    double elevation = cw_tiled_number(properties, CW_TILED_ELEVATION, NAN);
    check_properties(reader, properties);
    warn_of_losses(reader, layer, properties);
    if (!isnan(elevation))
      cw_value_set_number(layer, "elevation", elevation);
    inherit(layer, group);
    if (is_a(layer, "group")) {
      cw_warn(reader->warnings, _("the group \"%s\" is dissolved into its layers"), name);
      flatten(reader, layer, flat);
    } else if (is_a(layer, "tilelayer") || is_a(layer, "objectgroup")) {
      g_ptr_array_add(flat, g_steal_pointer(&layer));
    } else {
      cw_warn(reader->warnings,
              _("the layer \"%s\" is left out, since it has neither tiles nor objects"), name);
    }
  }
}

static GQuark quark_of(const CwValue *properties, const char *key) {
  const char *name = cw_value_get_text(properties, key);
  return *name ? g_quark_from_string(name) : 0;
}

/* A tile of our own export stands for a material, which is defined unless it is built in. */
static void name_our_material(CwTiledReader *reader, Stamp *stamp, const CwValue *properties) {
  const char *name = cw_value_get_text(properties, "material");
  stamp->names[0] = stamp->names[1] = quark_of(properties, "material");
  stamp->side = quark_of(properties, "side");
  stamp->area = quark_of(properties, "area");
  int orientation = cw_tiled_integer(properties, "orientation", 0) & 15;
  stamp->orientation = orientation % 8 < reader->layout.grid.corners ? (uint32_t)orientation : 0;
  if (stamp->tile.flags)
    stamp->orientation = cw_tiled_orientation(&reader->layout, &stamp->tile, stamp->orientation);
  if (cw_catalog_find(reader->level->catalog, "material", name) ||
      cw_value_get(reader->materials, name))
    return;
  bool is_sparse = false;
  CwTiledTile upright = stamp->tile;
  upright.flags = 0;
  g_autoptr(CwValue) art = cw_tiled_material(reader, &upright, &is_sparse);
  CwValue *material = cw_tiled_pick(
      art, (const char *const[]){"texture", "crop", "per_cell", "texture_size", NULL});
  cw_value_set_bool(material, "liquid", cw_value_get_bool(properties, "liquid"));
  cw_value_set(reader->materials, name, material);
}

static Stamp *stamp_new(const Stamping *stamping, uint32_t gid, GError **error) {
  CwTiledReader *reader = stamping->reader;
  CwTiledTile tile;
  if (!cw_tiled_find_tile(reader, gid, NULL, 0, &tile, error))
    return NULL;
  g_autoptr(CwValue) own = cw_tiled_properties(tile.element);
  g_autoptr(CwValue) shared = cw_tiled_properties(stamping->layer);
  g_autoptr(CwValue) properties = cw_value_merge(shared, own);
  check_properties(reader, own);
  bool is_sparse = false;
  Stamp *stamp = g_new(Stamp, 1);
  bool is_ours = tile.set->is_ours && quark_of(properties, "material");
  *stamp = (Stamp){tile, is_ours ? NULL : cw_tiled_material(reader, &tile, &is_sparse)};
  bool is_placed =
      cw_value_get(stamping->layer, "elevation") || cw_value_get(own, CW_TILED_ELEVATION);
  stamp->height = (CwTiledHeight){
      cw_value_get_number(stamping->layer, "base") + cw_tiled_number(own, CW_TILED_ELEVATION, 0),
      cw_tiled_number(properties, CW_TILED_THICKNESS, 0),
      !is_placed && (is_sparse || is_hidden(stamping->layer) ||
                     cw_tiled_number(stamping->layer, "opacity", 1) < 1)};
  if (is_ours)
    name_our_material(reader, stamp, properties);
  else if (!(stamp->side = cw_tiled_named_material(reader, properties, "side")))
    stamp->side = g_quark_from_static_string(stamp->height.elevation > 0 ? "stone" : "dirt");
  return stamp;
}

static GQuark material_of(const Stamping *stamping, Stamp *stamp, bool is_film) {
  if (stamp->names[is_film])
    return stamp->names[is_film];
  CwValue *material = cw_tiled_copy(stamp->material);
  CwValue *origin = cw_tiled_copy(cw_value_get(material, "tiled"));
  cw_value_set_number(origin, "layer", cw_value_get_number(stamping->layer, "index"));
  cw_value_set_number(origin, "elevation", stamp->height.elevation);
  cw_value_set_number(origin, "thickness", stamp->height.thickness);
  cw_value_set_bool(origin, "film", stamp->height.is_film);
  cw_value_set(material, "tiled", origin);
  if (is_film)
    cw_value_set_bool(material, "cutout", true);
  else
    cw_value_set_text(material, "side", g_quark_to_string(stamp->side));
  CwColor color = tint_of(stamping->layer);
  double opacity = is_hidden(stamping->layer) ? 0 : cw_tiled_number(stamping->layer, "opacity", 1);
  color.alpha *= (float)CLAMP(opacity, 0, 1);
  g_autofree char *text = cw_color_format(color);
  if (cw_value_get(material, "texture") && !g_str_equal(text, "#ffffff"))
    cw_value_set_text(material, "color", text);
  return stamp->names[is_film] = cw_tiled_define_material(stamping->reader, &stamp->tile, material);
}

static bool place_tile(CwCell place, uint32_t gid, void *data, GError **error) {
  const Stamping *stamping = data;
  Stamp *stamp = g_hash_table_lookup(stamping->stamps, GUINT_TO_POINTER(gid));
  if (!stamp) {
    if (!(stamp = stamp_new(stamping, gid, error)))
      return false;
    g_hash_table_insert(stamping->stamps, GUINT_TO_POINTER(gid), stamp);
  }
  CwTerrain *terrain = &stamping->reader->level->terrain;
  CwCell cell = cw_cell_add(cw_tiled_cell(&stamping->reader->layout, place), stamping->shift);
  CwColumn column = cw_terrain_column(terrain, cell);
  CwSpan spans[CW_MAX_SPANS + 1];
  for (int i = 0; i < column.count; i++)
    spans[i] = column.spans[i];
  CwSpan *span = &spans[column.count], *beneath = column.count > 0 ? span - 1 : NULL;
  bool is_film = stamp->height.is_film && beneath;
  *span =
      cw_tiled_span(&terrain->grid, stamp->height, beneath, material_of(stamping, stamp, is_film));
  bool shows_itself = is_film || is_hidden(stamping->layer) || !stamp->side;
  span->side_material = shows_itself ? span->top_material : stamp->side;
  span->area = stamp->area;
  span->orientation = stamp->orientation;
  return cw_terrain_set_column(terrain, cell, (CwColumn){spans, column.count + 1}, error);
}

static bool read_tiles(CwTiledReader *reader, const CwValue *layer, GError **error) {
  const CwTiledLayout *layout = &reader->layout;
  const char *name = cw_value_get_text(layer, "name");
  g_autoptr(GHashTable) stamps = g_hash_table_new_full(NULL, NULL, NULL, stamp_free);
  Stamping stamping = {reader, layer, cw_tiled_shift(layout, layer), stamps};
  CwVec3 moved = cw_subtract(cw_grid_centre(&layout->grid, stamping.shift),
                             cw_grid_centre(&layout->grid, (CwCell){0, 0}));
  if (cw_distance(cw_transform_vector(&layout->to_screen, moved), cw_tiled_offset(layer)) > 0.01)
    cw_warn(reader->warnings, _("the offset of the layer \"%s\" is rounded to whole cells"), name);
  if (is_hidden(layer))
    cw_warn(reader->warnings, _("the layer \"%s\" is hidden, so its tiles are clear, but solid"),
            name);
  return cw_tiled_each_tile(layer, place_tile, &stamping, error);
}

static CwValue *describe_layer(const CwValue *layer) {
  CwValue *description = cw_tiled_pick(layer, CW_WORDS(LAYER_KEYS));
  g_autoptr(CwValue) properties = cw_tiled_properties(layer);
  g_autoptr(CwValue) types = cw_value_new_map();
  cw_tiled_note_types(layer, types);
  if (cw_value_get(layer, "elevation"))
    cw_value_set_number(properties, CW_TILED_ELEVATION, cw_value_get_number(layer, "elevation"));
  cw_tiled_set_properties(description, properties, types);
  return description;
}

static void define_layer(CwTiledReader *reader, CwValue *layer) {
  const char *wanted =
      *cw_value_get_text(layer, "name") ? cw_value_get_text(layer, "name") : "objects";
  g_autoptr(GString) name = g_string_new(wanted);
  for (int number = 2; cw_value_get(reader->layers, name->str); number++)
    g_string_printf(name, "%s_%d", wanted, number);
  CwValue *definition = cw_value_new_map();
  cw_value_set_bool(definition, "hidden", is_hidden(layer));
  cw_value_set_bool(definition, "locked", cw_value_get_bool(layer, "locked"));
  cw_value_set(reader->layers, name->str, definition);
  cw_value_set_text(layer, "name", name->str);
}

/* Gives each layer its `base` height and its `index` among those that `kept` describes. */
static void arrange_layers(CwTiledReader *reader, GPtrArray *layers, double step, CwValue *kept) {
  double next = 0;
  for (guint i = 0; i < layers->len; i++) {
    CwValue *layer = layers->pdata[i];
    g_autoptr(CwValue) properties = cw_tiled_properties(layer);
    if (is_a(layer, "tilelayer")) {
      cw_value_set_number(layer, "base", cw_tiled_number(layer, "elevation", next));
      next = cw_value_get_number(layer, "base") + step;
    } else {
      define_layer(reader, layer);
    }
    bool is_ours = cw_value_get_bool(properties, CW_TILED_OURS);
    cw_value_set_number(layer, "index",
                        is_ours ? -1 : (double)cw_value_count(cw_value_get(kept, "layers")));
    if (!is_ours)
      cw_value_append_to(kept, "layers", describe_layer(layer));
  }
}

/* Objects come last, since they stand on the tiles. */
static int compare_layers(const void *a, const void *b) {
  double first = cw_tiled_number(*(CwValue *const *)a, "base", INFINITY);
  double second = cw_tiled_number(*(CwValue *const *)b, "base", INFINITY);
  return (first > second) - (first < second);
}

static bool read_layers(CwTiledReader *reader, GPtrArray *layers, bool is_infinite,
                        GError **error) {
  g_ptr_array_sort(layers, compare_layers);
  for (guint i = 0; i < layers->len; i++) {
    const CwValue *layer = layers->pdata[i];
    const char *name = cw_value_get_text(layer, "name");
    bool is_empty = is_infinite && !cw_value_get(layer, "chunks");
    if (is_a(layer, "tilelayer") ? is_empty || read_tiles(reader, layer, error)
                                 : cw_tiled_read_objects(reader, layer, name, error))
      continue;
    if (cw_value_get(layer, "line"))
      g_prefix_error(error, _("%s:%d: the layer \"%s\": "), reader->path,
                     cw_tiled_integer(layer, "line", 0), name);
    else
      g_prefix_error(error, _("%s: the layer \"%s\": "), reader->path, name);
    return false;
  }
  return true;
}

static bool define_all(CwTiledReader *reader, const char *kind, const CwValue *named,
                       GError **error) {
  g_autoptr(CwValue) checked = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(named); i++) {
    CwValue *values = cw_definition_check(kind, cw_value_key(named, i), cw_value_item(named, i),
                                          CW_UNKNOWN_KEEP, error);
    if (!values) {
      g_prefix_error(error, "%s: ", reader->path);
      return false;
    }
    cw_value_set(checked, cw_value_key(named, i), values);
  }
  g_autoptr(CwValue) definitions = cw_tiled_copy(reader->level->definitions);
  if (cw_value_count(checked) > 0)
    cw_value_set(definitions, kind, cw_value_ref(checked));
  cw_level_set_definitions(reader->level, definitions);
  return true;
}

static bool read_map(CwTiledReader *reader, const CwValue *map, CwValue *properties, double step,
                     GError **error) {
  const CwValue *tilesets = cw_value_get(map, "tilesets");
  for (size_t i = 0; i < cw_value_count(tilesets); i++) {
    CwTiledTileset *set =
        cw_tiled_tileset_add(reader, cw_value_item(tilesets, i), reader->path, error);
    if (!set)
      return false;
    set->first_gid = (uint32_t)MAX(1, cw_tiled_integer(cw_value_item(tilesets, i), "firstgid", 1));
  }
  g_autoptr(CwValue) kept = cw_tiled_pick(map, CW_WORDS(MAP_KEYS));
  cw_tiled_warn_of_unknown(
      reader->warnings, map, "map",
      CW_WORDS(MAP_KEYS, "compressionlevel", "nextlayerid", "nextobjectid", "tilesets", "layers"));
  g_autoptr(GPtrArray) layers = g_ptr_array_new_with_free_func((GDestroyNotify)cw_value_unref);
  flatten(reader, map, layers);
  arrange_layers(reader, layers, step, kept);
  if (!read_layers(reader, layers, cw_value_get_bool(map, "infinite"), error) ||
      !define_all(reader, "material", reader->materials, error) ||
      !define_all(reader, "layer", reader->layers, error))
    return false;

  cw_tiled_follow_references(reader);
  for (guint i = 0; i < reader->tilesets->len; i++)
    cw_value_append_to(kept, "tilesets", cw_tiled_tileset_describe(reader->tilesets->pdata[i]));
  cw_value_set(kept, "types", cw_value_new_map());
  cw_tiled_note_types(map, (CwValue *)cw_value_get(kept, "types"));
  cw_value_set_number(kept, CW_TILED_LAYER_HEIGHT, step);
  cw_value_set(properties, CW_TILED_CELL_SIZE, NULL);
  cw_value_set(properties, CW_TILED_LAYER_HEIGHT, NULL);
  g_autoptr(CwValue) settings = cw_value_new_map();
  cw_value_set(settings, "tiled", cw_value_ref(kept));
  if (cw_value_count(properties) > 0)
    cw_value_set(settings, "properties", cw_value_ref(properties));
  cw_level_set_settings(reader->level, settings);
  return true;
}

CwLevel *cw_tiled_load(const char *path, const CwTiledOptions *options, const CwAssetLoader *loader,
                       GError **error) {
  g_autoptr(CwValue) document = cw_tiled_document_load(path, error);
  if (!document)
    return NULL;
  g_auto(CwTiledProject) project = cw_tiled_project_find(path, options->warnings);
  g_autoptr(CwValue) map = cw_tiled_with_class(&project, document, "map", path);
  g_autoptr(CwValue) properties = cw_tiled_properties(map);
  cw_tiled_check_numbers(properties, options->warnings);
  double cell_size = options->cell_size > 0 ? options->cell_size
                                            : cw_tiled_number(properties, CW_TILED_CELL_SIZE, 1);
  double step = options->layer_height > 0 ? options->layer_height
                                          : cw_tiled_number(properties, CW_TILED_LAYER_HEIGHT, 1);
  CwTiledLayout layout;
  if (!cw_tiled_layout(map, cell_size, &layout, error)) {
    g_prefix_error(error, "%s:%d: ", path, cw_tiled_integer(map, "line", 1));
    return NULL;
  }
  g_autoptr(CwLevel) level = cw_level_create(layout.grid, loader);
  g_autoptr(GPtrArray) tilesets =
      g_ptr_array_new_with_free_func((GDestroyNotify)cw_tiled_tileset_free);
  g_autoptr(CwValue) materials = cw_value_new_map();
  g_autoptr(CwValue) layers = cw_value_new_map();
  g_autoptr(GArray) referrers = g_array_new(false, false, sizeof(CwId));
  CwTiledReader reader = {path,
                          &project,
                          layout,
                          cw_value_get(properties, CW_TILED_CELL_SIZE) != NULL,
                          options->warnings,
                          level,
                          tilesets,
                          materials,
                          layers,
                          referrers};
  return read_map(&reader, map, properties, CLAMP(step, 0, CW_MAX_HEIGHT), error)
             ? g_steal_pointer(&level)
             : NULL;
}
