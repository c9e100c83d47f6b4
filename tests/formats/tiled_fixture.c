#include "formats/tiled_fixture.h"

#include "formats/image_file.h"
#include "formats/tiled/tiled.h"
#include "import/import.h"

char *cw_test_tileset(int width, int height) {
  enum {
    MARGIN = 3,
    SPACING = 2
  };
  g_autoptr(CwImage) image =
      cw_image_new(2 * (MARGIN + width) + SPACING, 2 * (MARGIN + height) + SPACING);
  for (int y = 0; y < 2 * height; y++)
    for (int x = 0; x < 2 * width; x++) {
      size_t at = (size_t)(MARGIN + y + y / height * SPACING) * image->width + MARGIN + x +
                  (size_t)(x / width * SPACING);
      memcpy(image->pixels + 4 * at,
             (uint8_t[]){(uint8_t)(2 * x / width * 80), (uint8_t)(2 * y / height * 80), 90, 255},
             4);
    }
  g_autofree char *path = cw_test_path("art é.png");
  g_assert_true(cw_image_save(image, path, NULL));
  return g_strdup_printf(
      "<tileset firstgid='1' name='art' tilewidth='%d' tileheight='%d' margin='%d' spacing='%d'>"
      "<image source='art é.png'/></tileset>",
      width, height, MARGIN, SPACING);
}

char *cw_test_write_map(const char *attributes, const char *body) {
  g_autofree char *tileset = strstr(body, "<tileset") ? g_strdup("") : cw_test_tileset(32, 32);
  g_autofree char *text =
      g_strdup_printf("<?xml version='1.0' encoding='UTF-8'?>\n<map %s>\n%s\n%s\n</map>\n",
                      attributes, tileset, body);
  return cw_test_write("map.tmx", text);
}

CwLevel *cw_test_load_map(const char *path, GPtrArray *warnings) {
  g_autoptr(GError) error = NULL;
  CwLevel *level =
      cw_tiled_load(path, &(CwTiledOptions){.warnings = warnings}, &cw_import_loader, &error);
  g_assert_no_error(error);
  return level;
}

char *cw_test_export_map(const CwLevel *level, const char *name) {
  g_autoptr(GError) error = NULL;
  char *path = cw_test_path(name);
  cw_tiled_save(level, path, NULL, NULL, &error);
  g_assert_no_error(error);
  return path;
}

const CwValue *cw_test_tile_at(const CwLevel *level, CwCell cell, int span) {
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  return span < column.count
             ? cw_value_get(
                   cw_catalog_material(level->catalog, column.spans[span].top_material)->values,
                   "tiled")
             : NULL;
}
