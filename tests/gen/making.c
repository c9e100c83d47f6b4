#include "gen/making.h"

#include "base/noise.h"

CwId cw_test_edit(CwLevel *level, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *json = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autoptr(CwValue) operation = cw_test_value(json);
  g_autoptr(GArray) placed = g_array_new(false, false, sizeof(CwId));
  g_autoptr(GError) error = NULL;
  cw_edit_apply(&(CwEdit){level, .placed = placed}, operation, &error);
  g_assert_no_error(error);
  return placed->len > 0 ? g_array_index(placed, CwId, placed->len - 1) : 0;
}

void cw_test_edit_fails(const CwLevel *level, const char *json, const char *says) {
  g_autoptr(CwLevel) copy = cw_level_copy(level);
  g_autoptr(CwValue) operation = cw_test_value(json);
  GError *error = NULL;
  g_assert_false(cw_edit_apply(&(CwEdit){copy}, operation, &error));
  cw_test_assert_error_says(&error, says);
}

CwLevel *cw_test_world(const CwGrid *grid, const char *fields) {
  CwLevel *level = cw_level_create(*grid, NULL);
  cw_test_edit(level, "{'op':'world', %s}", fields);
  return level;
}

CwLevel *cw_test_reopen(const CwLevel *level) {
  g_autoptr(GBytes) bytes = cw_level_format(level, "/");
  g_autoptr(GError) error = NULL;
  CwLevel *again = cw_level_parse(bytes, "level", "/", NULL, &error);
  g_assert_no_error(error);
  cw_test_assert_same_file(level, again);
  return again;
}

uint64_t cw_test_hash_cells(const CwLevel *level, CwCellRange cells) {
  uint64_t hash = 0;
  CwTerrainReader reader = {&level->terrain};
  CW_EACH_CELL (cell, cells) {
    CwColumn column = cw_reader_column(&reader, cell);
    hash = cw_hash_mix(hash, (uint64_t)column.count);
    for (int i = 0; i < column.count; i++) {
      const CwSpan *span = &column.spans[i];
      for (int corner = 0; corner < CW_MAX_CORNERS; corner++)
        hash = hash * 0x100000001b3U +
               ((uint32_t)(uint16_t)span->top[corner] << 16 | (uint16_t)span->bottom[corner]);
      hash = cw_hash_mix(hash + g_str_hash(g_quark_to_string(span->top_material)),
                         g_str_hash(g_quark_to_string(span->side_material)));
    }
  }
  return hash;
}

double cw_test_ground(const CwLevel *level, double x, double z) {
  const CwGrid *grid = &level->terrain.grid;
  double height = NAN;
  cw_aim_height(&(CwSpanChoice){CW_FACE_TOP, INFINITY, INFINITY}, level,
                cw_grid_centre(grid, cw_grid_cell_at(grid, x, z)), &height);
  return height;
}

CwCellRange cw_test_cells_within(const CwLevel *level, double metres) {
  return cw_grid_range(&level->terrain.grid, cw_box_grow((CwBox){0}, metres));
}
