#include "formats/tiled_fixture.h"

#include "base/json.h"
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

void cw_test_assert_json(const CwValue *value, const char *json) {
  g_autoptr(CwValue) wanted = cw_test_value(json);
  g_autofree char *expected = cw_json_format(wanted, 0);
  g_autofree char *found = cw_json_format(value, 0);
  g_assert_cmpstr(found, ==, expected);
}

void cw_test_assert_warned(const GPtrArray *warnings, const char *part) {
  for (guint i = 0; i < warnings->len; i++)
    if (strstr(warnings->pdata[i], part))
      return;
  g_error("none of %u warnings says <%s>", warnings->len, part);
}

void cw_test_place_footprints(CwLevel *level) {
  static const char *const entities[] = {
      "{'type': 'blocker', 'at': [1, 0, 2]}",
      "{'type': 'blocker', 'at': [3, 5, 1], 'size': [4, 7, 1.5], 'yaw': 90, 'scale': [2, 1, 3]}",
      "{'type': 'door', 'at': [-2, 0, 2.25], 'yaw': -33, 'open': false}",
      "{'type': 'trigger', 'at': [0, 0, 0], 'size': [1, 3, 6], 'yaw': 170, 'targets': 'a, b'}",
      "{'type': 'volume', 'at': [1, 0, 1], 'yaw': 9, 'points': [[1, 0, 1], [5, 2, 1], [5, 0, 4]]}",
      "{'type': 'patrol', 'at': [0, 0, 1], 'points': [[1, 0, 1], [2, 3.5, 1]], 'loop': false}",
      "{'type': 'patrol', 'at': [1, 0, 1], 'points': [[1, 0, 1], [2, 0, 1], [-4, 0, 3]]}",
      "{'type': 'link', 'at': [1, 3.5, 1], 'to': [6, -1, 1], 'two_way': false}",
      "{'type': 'spawner', 'at': [2, 0, -3], 'radius': 3.5, 'yaw': 20}",
      "{'type': 'spawner', 'at': [2, 0, -3], 'radius': 0}",
      "{'type': 'light', 'at': [2, 2, 2], 'range': 4, 'color': '#ff800040'}",
      "{'type': 'point', 'properties': {'a': '#102030', 'b': {'c': 76561198012345679}}}",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(entities); i++)
    cw_test_place(level, entities[i]);
}

static bool are_near(const CwValue *a, const CwValue *b) {
  if (cw_value_kind(a) == CW_VALUE_NUMBER && cw_value_kind(b) == CW_VALUE_NUMBER)
    return fabs(cw_value_number(a) - cw_value_number(b)) < 0.001;
  if (cw_value_kind(a) != CW_VALUE_LIST || cw_value_count(a) != cw_value_count(b))
    return cw_value_equal(a, b);
  for (size_t i = 0; i < cw_value_count(a); i++)
    if (!are_near(cw_value_item(a, i), cw_value_item(b, i)))
      return false;
  return true;
}

void cw_test_assert_same_entities(const CwLevel *a, const CwLevel *b) {
  g_assert_cmpuint(a->entities.count, ==, b->entities.count);
  for (CwId id = 1; id <= a->entities.count; id++) {
    const CwValue *was = cw_level_entity(a, id)->values, *is = cw_level_entity(b, id)->values;
    g_autoptr(CwValue) both = cw_value_merge(was, is);
    cw_value_set(both, "tiled", NULL);
    cw_value_set(both, "layer", NULL);
    for (size_t i = 0; i < cw_value_count(both); i++) {
      const char *key = cw_value_key(both, i);
      if (!are_near(cw_entity_get(a->catalog, was, key), cw_entity_get(b->catalog, is, key)))
        g_error("%s differs: %s became %s", key, cw_json_format(was, 0), cw_json_format(is, 0));
    }
  }
}
