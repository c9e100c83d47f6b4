/* Tilesets, and the materials that their tiles become. */
#include "formats/tiled/reader.h"

#include "assets/crop.h"
#include "base/file.h"
#include "base/text.h"

/* With more of its cell clear than this, a tile is a decoration rather than ground. */
#define MOST_CLEAR 0.15
#define OVERLAP 0.15 /* of a cell */
#define OVERHANG_SAMPLES 32
/* What a tileset has again in an export. */
#define KEPT_KEYS                                                                                  \
  "name", "class", "tilewidth", "tileheight", "margin", "spacing", "tileoffset", "grid",           \
      "objectalignment", "tilerendersize", "fillmode", "backgroundcolor", "transformations"

void cw_tiled_tileset_free(CwTiledTileset *set) {
  g_free(set->file);
  cw_value_unref(set->source);
  g_hash_table_unref(set->tiles);
  g_free(set);
}

static void index_tiles(const CwTiledReader *reader, CwTiledTileset *set) {
  const char *name = cw_value_get_text(set->source, "name");
  const CwValue *tiles = cw_value_get(set->source, "tiles");
  for (size_t i = 0; i < cw_value_count(tiles); i++) {
    const CwValue *tile = cw_value_item(tiles, i);
    /* Before Tiled 1.2 they were a map from ids. */
    int id = cw_value_kind(tiles) == CW_VALUE_MAP
                 ? (int)g_ascii_strtoll(cw_value_key(tiles, i), NULL, 10)
                 : cw_tiled_integer(tile, "id", 0);
    CwValue *whole = cw_tiled_with_class(reader->project, tile, "tile", set->file);
    cw_value_set(whole, "own", cw_tiled_own_properties(reader->project, tile, set->file));
    g_hash_table_insert(set->tiles, GINT_TO_POINTER(id), whole);
    cw_tiled_warn_of_unknown(reader->warnings, tile, "tile",
                             CW_WORDS("image", "imagewidth", "imageheight", "x", "y", "width",
                                      "height", "probability", "terrain", "animation",
                                      "objectgroup"));
    if (cw_value_get(tile, "animation"))
      cw_warn(reader->warnings, _("the animations of the tileset \"%s\" are left out"), name);
    if (cw_value_get(tile, "objectgroup"))
      cw_warn(reader->warnings, _("the collision shapes of the tileset \"%s\" are left out"), name);
  }
  if (cw_value_get(set->source, "wangsets") || cw_value_get(set->source, "terraintypes") ||
      cw_value_get(set->source, "terrains"))
    cw_warn(reader->warnings, _("the terrain sets of the tileset \"%s\" are left out"), name);
  if (cw_value_get(set->source, "tileproperties"))
    cw_warn(reader->warnings,
            _("the tiles' properties in \"%s\" are left out; save it with Tiled 1.2 or later"),
            name);
}

/* A missing file loses only the art, so the map still opens. */
static CwValue *load_source(const CwTiledReader *reader, const char *file, GError **error) {
  if (g_file_test(file, G_FILE_TEST_EXISTS))
    return cw_tiled_document_load(file, error);
  cw_warn(reader->warnings, _("%s: the tileset is missing, so its tiles have no art"), file);
  g_autofree char *stem = cw_path_stem(file);
  CwValue *source = cw_value_new_map();
  cw_value_set_text(source, "name", stem);
  cw_value_set_number(source, "tilewidth", reader->layout.tile_width);
  cw_value_set_number(source, "tileheight", reader->layout.tile_height);
  return source;
}

CwTiledTileset *cw_tiled_tileset_add(CwTiledReader *reader, const CwValue *entry, const char *owner,
                                     GError **error) {
  const char *named = cw_value_get_text(entry, "source");
  g_autofree char *file = *named ? cw_path_beside(owner, named) : g_strdup(owner);
  for (guint i = 0; *named && i < reader->tilesets->len; i++) {
    CwTiledTileset *known = reader->tilesets->pdata[i];
    if (!known->is_embedded && g_str_equal(known->file, file))
      return known;
  }
  g_autoptr(CwValue) given = *named ? load_source(reader, file, error) : cw_value_ref(entry);
  if (!given)
    return NULL;
  cw_tiled_warn_of_unknown(reader->warnings, given, "tileset",
                           CW_WORDS(KEPT_KEYS, "firstgid", "tilecount", "columns", "image",
                                    "imagewidth", "imageheight", "transparentcolor", "tiles",
                                    "wangsets", "terraintypes", "terrains", "tileproperties",
                                    "tilepropertytypes"));
  CwValue *source = cw_tiled_with_class(reader->project, given, "tileset", file);
  g_autoptr(CwValue) properties = cw_tiled_properties(source);
  CwTiledTileset *set = g_new(CwTiledTileset, 1);
  *set = (CwTiledTileset){
      .file = g_steal_pointer(&file),
      .is_embedded = !*named,
      .source = source,
      .tiles = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cw_value_unref),
      .is_ours = cw_value_get_bool(properties, CW_TILED_OURS),
  };
  index_tiles(reader, set);
  g_ptr_array_add(reader->tilesets, set);
  return set;
}

static void describe_properties(CwValue *description, const CwValue *element) {
  g_autoptr(CwValue) properties = cw_tiled_properties(element);
  g_autoptr(CwValue) types = cw_value_new_map();
  cw_tiled_note_types(element, types);
  cw_tiled_set_properties(description, properties, types);
}

CwValue *cw_tiled_tileset_describe(const CwTiledTileset *set) {
  CwValue *description = cw_tiled_pick(set->source, CW_WORDS(KEPT_KEYS));
  describe_properties(description, set->source);
  const CwValue *tiles = set->is_ours ? NULL : cw_value_get(set->source, "tiles");
  for (size_t i = 0; cw_value_kind(tiles) == CW_VALUE_LIST && i < cw_value_count(tiles); i++) {
    const CwValue *source = g_hash_table_lookup(
        set->tiles, GINT_TO_POINTER(cw_tiled_integer(cw_value_item(tiles, i), "id", 0)));
    g_autoptr(CwValue) tile = cw_tiled_pick(source, CW_WORDS("id", "probability"));
    describe_properties(tile, source);
    if (*cw_tiled_class(source))
      cw_value_set_text(tile, "type", cw_tiled_class(source));
    if (cw_value_count(tile) > 1)
      cw_value_append_to(description, "tiles", cw_value_ref(tile));
  }
  return description;
}

bool cw_tiled_find_tile(const CwTiledReader *reader, uint32_t gid, const CwTiledTileset *only,
                        uint32_t first_gid, CwTiledTile *tile, GError **error) {
  uint32_t number = gid & ~CW_TILE_FLAGS, best = 0;
  *tile = (CwTiledTile){.flags = gid & CW_TILE_FLAGS};
  for (guint i = 0; i < reader->tilesets->len; i++) {
    const CwTiledTileset *set = reader->tilesets->pdata[i];
    uint32_t first = !only ? set->first_gid : set == only ? first_gid : 0;
    if (first > best && first <= number) {
      best = first;
      *tile = (CwTiledTile){set, i, number - first, tile->flags,
                            g_hash_table_lookup(set->tiles, GUINT_TO_POINTER(number - first))};
    }
  }
  return tile->set || cw_fail(error, CW_ERROR_INVALID, _("tile %u is in no tileset"), number);
}

static CwVec3 pair_in(const CwValue *crop, const char *key) {
  const CwValue *pair = cw_value_get(crop, key);
  return cw_vec3(cw_value_number(cw_value_item(pair, 0)), 0,
                 cw_value_number(cw_value_item(pair, 1)));
}

static void set_pair(CwValue *crop, const char *key, CwVec3 pixel) {
  cw_value_set(
      crop, key,
      cw_value_new_numbers(
          (double[]){round(pixel.x * 1e4) / 1e4 + 0.0, round(pixel.z * 1e4) / 1e4 + 0.0}, 2));
}

/* Where a tile lies in its image: x, y, width and height. */
static void find_rect(const CwTiledTile *tile, const CwImage *image, double rect[4]) {
  const CwValue *source = tile->set->source;
  if (cw_value_get(tile->element, "image")) {
    static const char *const keys[] = {"x", "y", "width", "height"};
    for (int i = 0; i < 4; i++)
      rect[i] = cw_tiled_integer(tile->element, keys[i],
                                 i < 2    ? 0
                                 : i == 2 ? image->width
                                          : image->height);
    return;
  }
  double margin = cw_tiled_integer(source, "margin", 0);
  double spacing = MAX(0, cw_tiled_integer(source, "spacing", 0));
  rect[2] = MAX(1, cw_tiled_integer(source, "tilewidth", 1));
  rect[3] = MAX(1, cw_tiled_integer(source, "tileheight", 1));
  double columns = fmax(1, floor((image->width - margin + spacing) / (rect[2] + spacing)));
  rect[0] = margin + fmod(tile->id, columns) * (rect[2] + spacing);
  rect[1] = margin + floor(tile->id / columns) * (rect[3] + spacing);
}

/* From pixels round a cell's centre to those of the tile's image: Tiled's drawing, undone. */
static CwTransform find_drawing(const CwTiledLayout *layout, const CwTiledTile *tile,
                                const double rect[4]) {
  CwVec3 cell = {layout->tile_width, 0, layout->tile_height};
  bool fits = g_str_equal(cw_value_get_text(tile->set->source, "tilerendersize"), "grid");
  CwVec3 size = fits ? cell : cw_vec3(fmax(rect[2], 1), 0, fmax(rect[3], 1));
  const CwValue *offset = cw_value_get(tile->set->source, "tileoffset");
  CwVec3 middle = {(size.x - cell.x) / 2 + cw_tiled_integer(offset, "x", 0), 0,
                   (cell.z - size.z) / 2 + cw_tiled_integer(offset, "y", 0)};
  bool across = tile->flags & CW_TILE_FLIP_ACROSS, down = tile->flags & CW_TILE_FLIP_DOWN;
  double clockwise = 0;
  if (layout->orientation == CW_TILED_HEXAGONAL) {
    clockwise =
        (tile->flags & CW_TILE_FLIP_DIAGONAL ? 60 : 0) + (tile->flags & CW_TILE_TURN_120 ? 120 : 0);
  } else if (tile->flags & CW_TILE_FLIP_DIAGONAL) {
    clockwise = 90;
    across = down;
    down = !(tile->flags & CW_TILE_FLIP_ACROSS);
    middle = cw_add(middle, cw_scale(cw_vec3(1, 0, 1), (size.z - size.x) / 2));
  }
  /* Art much taller than its cell is of something that stands, and the cell shows its top. */
  if (layout->orientation == CW_TILED_ORTHOGONAL && size.z >= 1.5 * cell.z && clockwise == 0)
    middle = cw_vec3(copysign(fmax(0, size.x - cell.x) / 2, -middle.x), 0, (size.z - cell.z) / 2);
  CwTransform drawn = cw_transform_make(middle, -clockwise, 0, 0,
                                        cw_vec3((across ? -size.x : size.x) / fmax(rect[2], 1), 1,
                                                (down ? -size.z : size.z) / fmax(rect[3], 1)));
  CwTransform undone = cw_transform_invert(&drawn);
  undone.origin = cw_add(undone.origin, cw_vec3(rect[0] + rect[2] / 2, 0, rect[1] + rect[3] / 2));
  return undone;
}

uint32_t cw_tiled_orientation(const CwTiledLayout *layout, const CwTiledTile *tile,
                              uint32_t drawn) {
  const CwGrid *grid = &layout->grid;
  CwTransform drawing =
      find_drawing(layout, tile, (double[]){0, 0, layout->tile_width, layout->tile_height});
  CwTransform on_screen = cw_transform_compose(&drawing, &layout->to_screen);
  CwTransform undone = cw_transform_compose(&layout->to_world, &on_screen);
  CwVec3 wanted[2], axes[2];
  cw_orientation_axes(grid, drawn, wanted);
  for (int i = 0; i < 2; i++)
    wanted[i] = cw_vec3(cw_dot(undone.x, wanted[i]), 0, cw_dot(undone.z, wanted[i]));
  uint32_t best = drawn;
  double closest = -INFINITY;
  for (int i = 0; i < 2 * grid->corners; i++) {
    uint32_t orientation = (uint32_t)(i / 2) | (i % 2 ? CW_ORIENTATION_MIRRORED : 0);
    cw_orientation_axes(grid, orientation, axes);
    double closeness = cw_dot(axes[0], wanted[0]) + cw_dot(axes[1], wanted[1]);
    if (closeness > closest) {
      closest = closeness;
      best = orientation;
    }
  }
  return best;
}

static CwValue *find_crop(const CwTiledLayout *layout, const CwTiledTile *tile,
                          const CwImage *image) {
  double rect[4], width = cw_grid_cell_width(&layout->grid);
  find_rect(tile, image, rect);
  CwTransform drawing = find_drawing(layout, tile, rect), screen = layout->to_screen;
  screen.origin = cw_vec3(0, 0, 0);
  CwTransform into = cw_transform_compose(&drawing, &screen);
  CwValue *crop = cw_value_new_map();
  cw_value_set(crop, "rect", cw_value_new_numbers(rect, 4));
  set_pair(crop, "origin", cw_transform_point(&into, cw_vec3(-width / 2, 0, -width / 2)));
  set_pair(crop, "across", cw_scale(into.x, width));
  set_pair(crop, "down", cw_scale(into.z, width));
  /* Pixels that are sheared or stretched need finer ones to keep their shape. */
  double longest = MAX(layout->tile_width, layout->tile_height),
         side = CLAMP(2 * longest, 64, MAX(256, longest));
  set_pair(crop, "size",
           layout->orientation == CW_TILED_ORTHOGONAL
               ? cw_vec3(round(cw_length(into.x) * width), 0, round(cw_length(into.z) * width))
               : cw_vec3(side, 0, side));
  const char *key = cw_value_get_text(tile->set->source, "transparentcolor");
  g_autofree char *clear = g_strconcat("#", key + (*key == '#'), NULL);
  if (*key)
    cw_value_set_text(crop, "clear", clear);
  return crop;
}

static double clear_fraction(const CwGrid *grid, const CwImage *whole, const CwValue *crop) {
  g_autoptr(CwImage) image = cw_image_crop(whole, crop, false);
  CwVec3 centre = cw_grid_centre(grid, (CwCell){0, 0});
  double width = cw_grid_cell_width(grid), inside = 0, clear = 0;
  const uint8_t *pixel = image->pixels;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++, pixel += 4) {
      CwCell cell = cw_grid_cell_at(grid, centre.x + ((x + 0.5) / image->width - 0.5) * width,
                                    centre.z + ((y + 0.5) / image->height - 0.5) * width);
      inside += cell.x == 0 && cell.z == 0;
      clear += cell.x == 0 && cell.z == 0 && pixel[3] < 128;
    }
  return clear / inside;
}

/* Whether an isometric tile's art reaches well over the edges of its diamond. */
static bool overhangs(const CwTiledLayout *layout, const CwImage *whole, const CwValue *crop) {
  if (layout->grid.kind != CW_GRID_SQUARE || layout->orientation == CW_TILED_ORTHOGONAL)
    return false;
  int covered = 0;
  for (int side = -1; side <= 1; side += 2) {
    g_autoptr(CwValue) beyond = cw_value_copy(crop);
    CwVec3 diagonal = cw_add(pair_in(crop, "across"), pair_in(crop, "down"));
    set_pair(beyond, "origin",
             cw_add(pair_in(crop, "origin"), cw_scale(diagonal, side * OVERLAP / 2)));
    set_pair(beyond, "size", cw_vec3(OVERHANG_SAMPLES, 0, OVERHANG_SAMPLES));
    g_autoptr(CwImage) image = cw_image_crop(whole, beyond, false);
    int edge = side < 0 ? 0 : OVERHANG_SAMPLES - 1;
    for (int i = 0; i < OVERHANG_SAMPLES; i++)
      covered += (image->pixels[4 * (edge * OVERHANG_SAMPLES + i) + 3] > 127) +
                 (image->pixels[4 * (i * OVERHANG_SAMPLES + edge) + 3] > 127);
  }
  return covered > OVERHANG_SAMPLES / 2;
}

static bool add_art(const CwTiledReader *reader, const CwTiledTile *tile, CwValue *material) {
  const char *named = cw_value_get_text(
      cw_value_get(tile->element, "image") ? tile->element : tile->set->source, "image");
  const char *set_name = cw_value_get_text(tile->set->source, "name");
  if (!*named) {
    g_autofree char *color = cw_color_format(cw_color(CW_PLACEHOLDER_COLOR));
    cw_value_set_text(material, "color", color);
    cw_warn(reader->warnings, _("tiles of the tileset \"%s\" have no image file"), set_name);
    return false;
  }
  g_autofree char *path = cw_path_beside(tile->set->file, named);
  g_autoptr(CwAsset) asset = cw_assets_get(reader->level->assets, path);
  const CwImage *image = cw_asset_image(asset);
  CwImage stated = {cw_tiled_integer(tile->set->source, "imagewidth", image->width), image->height};
  CwValue *crop = find_crop(&reader->layout, tile, cw_asset_failure(asset) ? &stated : image);
  if (!cw_asset_failure(asset) && overhangs(&reader->layout, image, crop))
    cw_value_set_number(crop, "overlap", OVERLAP);
  cw_value_set_text(material, "texture", path);
  cw_value_set(material, "crop", crop);
  if (cw_asset_failure(asset)) {
    cw_warn(reader->warnings, "%s", cw_asset_failure(asset));
    return false;
  }
  if (cw_value_number(cw_value_item(cw_value_get(crop, "rect"), 1)) >= image->height)
    cw_warn(reader->warnings, _("the map uses tiles that the tileset \"%s\" lacks"), set_name);
  return clear_fraction(&reader->layout.grid, image, crop) > MOST_CLEAR;
}

GQuark cw_tiled_named_material(const CwTiledReader *reader, const CwValue *properties,
                               const char *key) {
  const char *name = cw_value_get_text(properties, key);
  g_autoptr(GError) error = NULL;
  if (*name && cw_catalog_require(reader->level->catalog, "material", name, &error))
    return g_quark_from_string(name);
  if (error)
    cw_warn(reader->warnings, _("the property \"%s\" has no effect: %s"), key, error->message);
  return 0;
}

CwValue *cw_tiled_material(const CwTiledReader *reader, const CwTiledTile *tile, bool *is_sparse) {
  CwValue *material = cw_value_new_map(), *origin = cw_value_new_map();
  g_autoptr(CwValue) properties = cw_tiled_properties(tile->element);
  GQuark base = tile->set->is_ours ? 0 : cw_tiled_named_material(reader, properties, "material");
  if (base)
    cw_value_set_text(material, "base", g_quark_to_string(base));
  cw_value_set_bool(material, "per_cell", true);
  cw_value_set_number(material, "texture_size", cw_grid_cell_width(&reader->layout.grid));
  *is_sparse = add_art(reader, tile, material);
  cw_value_set_number(origin, "tileset", tile->set_index);
  cw_value_set_number(origin, "tile", tile->id);
  cw_value_set_number(origin, "flags", tile->flags);
  if (cw_value_get(tile->element, "image"))
    cw_value_set_bool(origin, "own_image", true);
  cw_value_set(material, "tiled", origin);
  if (cw_value_count(properties) > 0)
    cw_value_set(material, "properties", cw_value_ref(properties));
  return material;
}

GQuark cw_tiled_define_material(CwTiledReader *reader, const CwTiledTile *tile, CwValue *material) {
  g_autoptr(GString) name = g_string_new(NULL);
  for (const char *at = cw_value_get_text(tile->set->source, "name"); *at; at++)
    g_string_append_c(name, (unsigned char)*at <= ' ' ? '_' : *at);
  g_string_append_printf(name, "_%u", tile->id);
  for (int i = 0; i < 4; i++)
    if (tile->flags & CW_TILE_FLIP_ACROSS >> i)
      g_string_append_c(name, "hvdr"[i]);
  size_t stem = name->len;
  for (int number = 2; cw_value_get(reader->materials, name->str) ||
                       cw_catalog_find(reader->level->catalog, "material", name->str);
       number++)
    g_string_append_printf(g_string_truncate(name, stem), "_%d", number);
  cw_value_set(reader->materials, name->str, material);
  return g_quark_from_string(name->str);
}
