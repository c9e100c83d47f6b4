#include "formats/tiled/writer.h"

#include "base/file.h"
#include "formats/image_file.h"

struct CwPalette {
  const CwLevel *level;
  const CwTiledLayout *layout;
  char *folder, *art_folder;
  CwValue *tilesets;
  uint32_t next_gid;     /* after the tilesets that were imported */
  GHashTable *originals; /* a material's quark -> its GID */
  GHashTable *gids;      /* a span's bytes -> its GID */
  GArray *spans;         /* those, in the order of their GIDs */
};

/* NULL unless the material still shows a tile as it was imported. */
static const CwValue *origin_of(const CwValue *material) {
  bool has_art = *cw_value_get_text(material, "texture");
  return !has_art || cw_value_get(material, "crop") ? cw_value_get(material, "tiled") : NULL;
}

static void set_image(const CwPalette *palette, CwValue *element, const char *path, int width,
                      int height) {
  g_autofree char *relative = cw_path_relative(palette->folder, path);
  cw_value_set_text(element, "image", relative);
  cw_value_set_number(element, "imagewidth", width);
  cw_value_set_number(element, "imageheight", height);
}

/* Gives a tileset, or the tile if it has an image of its own, the material's image. Returns how
 * many ids the tileset needs for that. */
static int restore_image(const CwPalette *palette, CwValue *set, CwValue *tiles,
                         const CwValue *material) {
  const CwValue *origin = origin_of(material), *crop = cw_value_get(material, "crop");
  const char *path = cw_value_get_text(material, "texture");
  int id = MAX(0, cw_tiled_integer(origin, "tile", 0));
  if (!*path)
    return id + 1;
  g_autoptr(CwAsset) asset = cw_assets_get(palette->level->assets, path);
  const CwImage *image = cw_asset_image(asset);
  if (cw_value_get_bool(origin, "own_image")) {
    g_autofree char *key = g_strdup_printf("%010d", id);
    CwValue *tile = cw_tiled_copy(cw_value_get(tiles, key));
    cw_value_set_number(tile, "id", id);
    set_image(palette, tile, path, image->width, image->height);
    static const char *const sides[] = {"x", "y", "width", "height"};
    for (size_t i = 0; i < 4; i++)
      cw_value_set_number(tile, sides[i],
                          cw_value_number(cw_value_item(cw_value_get(crop, "rect"), i)));
    cw_value_set(tiles, key, tile);
    return id + 1;
  }
  set_image(palette, set, path, image->width, image->height);
  if (*cw_value_get_text(crop, "clear"))
    cw_value_set_text(set, "transparentcolor", cw_value_get_text(crop, "clear"));
  int margin = MAX(0, cw_tiled_integer(set, "margin", 0)),
      spacing = MAX(0, cw_tiled_integer(set, "spacing", 0));
  int columns = MAX(1, (image->width - margin + spacing) /
                           (MAX(1, cw_tiled_integer(set, "tilewidth", 1)) + spacing));
  int rows = MAX(1, (image->height - margin + spacing) /
                        (MAX(1, cw_tiled_integer(set, "tileheight", 1)) + spacing));
  cw_value_set_number(set, "columns", columns);
  cw_value_set_number(set, "tilecount", columns * rows);
  return MAX(id + 1, columns * rows);
}

static void restore_tileset(CwPalette *palette, const CwValue *kept, int index) {
  g_autoptr(CwValue) set = cw_tiled_copy(kept);
  g_autoptr(CwValue) tiles = cw_value_new_map(); /* in the order of their ids */
  for (size_t i = 0; i < cw_value_count(cw_value_get(kept, "tiles")); i++) {
    const CwValue *tile = cw_value_item(cw_value_get(kept, "tiles"), i);
    g_autofree char *key = g_strdup_printf("%010d", cw_tiled_integer(tile, "id", 0));
    cw_value_set(tiles, key, cw_value_ref(tile));
  }
  const CwValue *materials = cw_catalog_list(palette->level->catalog, "material");
  int count = 0;
  for (size_t i = 0; i < cw_value_count(materials); i++) {
    const CwValue *origin = origin_of(cw_value_item(materials, i));
    if (cw_tiled_integer(origin, "tileset", -1) != index)
      continue;
    int needed = restore_image(palette, set, tiles, cw_value_item(materials, i));
    count = MAX(count, needed);
    uint32_t flags =
        (uint32_t)fmax(0, fmin(UINT32_MAX, cw_value_get_number(origin, "flags"))) & CW_TILE_FLAGS;
    g_hash_table_insert(
        palette->originals, GUINT_TO_POINTER(g_quark_from_string(cw_value_key(materials, i))),
        GUINT_TO_POINTER((palette->next_gid + (uint32_t)cw_tiled_integer(origin, "tile", 0)) |
                         flags));
  }
  if (count == 0)
    return;
  cw_value_set(set, "tiles", NULL);
  for (size_t i = 0; i < cw_value_count(tiles); i++) {
    cw_value_append_to(set, "tiles", cw_value_ref(cw_value_item(tiles, i)));
    count = MAX(count, cw_tiled_integer(cw_value_item(tiles, i), "id", 0) + 1);
  }
  cw_value_set_number(set, "firstgid", palette->next_gid);
  palette->next_gid += (uint32_t)count;
  cw_value_append(palette->tilesets, g_steal_pointer(&set));
}

CwPalette *cw_palette_new(const CwLevel *level, const CwTiledLayout *layout, const char *path) {
  g_autofree char *stem = cw_path_stem(path);
  char *folder = cw_path_folder(path);
  CwPalette *palette = g_new(CwPalette, 1);
  *palette = (CwPalette){
      level,
      layout,
      folder,
      g_strdup_printf("%s/%s_tiles", folder, stem),
      cw_value_new_list(),
      1,
      g_hash_table_new(NULL, NULL),
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
      g_array_new(FALSE, FALSE, sizeof(CwSpan))};
  const CwValue *kept = cw_value_get(cw_value_get(level->settings, "tiled"), "tilesets");
  for (size_t i = 0; i < cw_value_count(kept); i++)
    if (cw_value_kind(cw_value_item(kept, i)) == CW_VALUE_MAP)
      restore_tileset(palette, cw_value_item(kept, i), (int)i);
  return palette;
}

void cw_palette_free(CwPalette *palette) {
  g_free(palette->folder);
  g_free(palette->art_folder);
  cw_value_unref(palette->tilesets);
  g_hash_table_unref(palette->originals);
  g_hash_table_unref(palette->gids);
  g_array_unref(palette->spans);
  g_free(palette);
}

uint32_t cw_palette_original(const CwPalette *palette, GQuark material) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(palette->originals, GUINT_TO_POINTER(material)));
}

uint32_t cw_palette_describe(CwPalette *palette, const CwSpan *span) {
  g_autoptr(GBytes) key = g_bytes_new(span, sizeof *span);
  uint32_t gid = GPOINTER_TO_UINT(g_hash_table_lookup(palette->gids, key));
  if (!gid) {
    gid = palette->next_gid + palette->spans->len;
    g_array_append_vals(palette->spans, span, 1);
    g_hash_table_insert(palette->gids, g_steal_pointer(&key), GUINT_TO_POINTER(gid));
  }
  return gid;
}

/* A span's top as the map's screen shows it. */
static CwImage *draw_tile(const CwPalette *palette, const CwSpan *span) {
  const CwTiledLayout *layout = palette->layout;
  const CwGrid *grid = &layout->grid;
  const CwMaterial *material = cw_catalog_material(palette->level->catalog, span->top_material);
  const CwImage *art = material->texture ? cw_asset_image(material->texture) : NULL;
  const float tint[] = {material->color.red, material->color.green, material->color.blue,
                        material->color.alpha};
  double repeat = material->per_cell ? cw_grid_cell_width(grid) : material->texture_size;
  CwVec3 axes[2], centre = cw_grid_centre(grid, (CwCell){0, 0});
  cw_orientation_axes(grid, span->orientation, axes);
  CwImage *image = cw_image_new((int)layout->tile_width, (int)layout->tile_height);
  uint8_t *pixel = image->pixels;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++, pixel += 4) {
      CwVec3 offset =
          cw_transform_vector(&layout->to_world, cw_vec3(x + 0.5 - layout->tile_width / 2, 0,
                                                         y + 0.5 - layout->tile_height / 2));
      CwVec3 within = cw_add(centre, cw_scale(offset, 0.98));
      if (!cw_cell_equal(cw_grid_cell_at(grid, within.x, within.z), (CwCell){0, 0}))
        continue;
      double u = fmod(cw_dot(offset, axes[0]) / repeat + 1000.5, 1);
      double v = fmod(cw_dot(offset, axes[1]) / repeat + 1000.5, 1);
      const uint8_t *texel = art ? art->pixels + 4 * ((size_t)(v * art->height) * art->width +
                                                      (size_t)(u * art->width))
                                 : NULL;
      for (int i = 0; i < 4; i++)
        pixel[i] = (uint8_t)lroundf(tint[i] *
                                    (texel && (i < 3 || material->cutout) ? (float)texel[i] : 255));
    }
  return image;
}

static CwValue *describe_span(const CwPalette *palette, const CwSpan *span) {
  CwValue *properties = cw_value_new_map();
  cw_value_set_text(properties, "material", g_quark_to_string(span->top_material));
  cw_value_set_number(properties, CW_TILED_ELEVATION, cw_metres(span->top[0]));
  cw_value_set_number(properties, CW_TILED_THICKNESS, cw_metres(span->top[0] - span->bottom[0]));
  if (span->side_material != span->top_material)
    cw_value_set_text(properties, "side", g_quark_to_string(span->side_material));
  if (span->area)
    cw_value_set_text(properties, "area", g_quark_to_string(span->area));
  if (span->orientation)
    cw_value_set_number(properties, "orientation", span->orientation);
  if (cw_catalog_material(palette->level->catalog, span->top_material)->liquid)
    cw_value_set_bool(properties, "liquid", true);
  return properties;
}

static const char *save_art(const CwPalette *palette, CwValue *saved, const CwSpan *span,
                            GError **error) {
  g_autofree char *key = g_strdup_printf("%u %u", span->top_material, span->orientation);
  if (cw_value_get(saved, key))
    return cw_value_get_text(saved, key);
  g_autoptr(CwImage) image = draw_tile(palette, span);
  g_autofree char *path = cw_image_save_in(image, palette->art_folder, error);
  if (!path)
    return NULL;
  cw_value_set_text(saved, key, path);
  return cw_value_get_text(saved, key);
}

bool cw_palette_finish(CwPalette *palette, CwValue *map, GError **error) {
  cw_value_set(map, "tilesets", cw_value_ref(palette->tilesets));
  if (palette->spans->len == 0)
    return true;
  int width = (int)palette->layout->tile_width, height = (int)palette->layout->tile_height;
  g_autoptr(CwValue) saved = cw_value_new_map();
  g_autoptr(CwValue) mark = cw_value_new_map();
  CwValue *set = cw_value_new_map();
  cw_value_append(palette->tilesets, set);
  cw_value_set_text(set, "name", "Causeway");
  cw_value_set_number(set, "firstgid", palette->next_gid);
  cw_value_set_number(set, "tilewidth", width);
  cw_value_set_number(set, "tileheight", height);
  cw_value_set_number(set, "tilecount", palette->spans->len);
  cw_value_set_number(set, "columns", 0);
  cw_value_set_bool(mark, CW_TILED_OURS, true);
  cw_tiled_set_properties(set, mark, NULL);
  for (guint i = 0; i < palette->spans->len; i++) {
    const CwSpan *span = &g_array_index(palette->spans, CwSpan, i);
    const char *path = save_art(palette, saved, span, error);
    if (!path)
      return false;
    g_autoptr(CwValue) properties = describe_span(palette, span);
    CwValue *tile = cw_value_new_map();
    cw_value_set_number(tile, "id", i);
    set_image(palette, tile, path, width, height);
    cw_tiled_set_properties(tile, properties, NULL);
    cw_value_append_to(set, "tiles", tile);
  }
  return true;
}
