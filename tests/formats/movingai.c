#include "support/support.h"

#include "formats/movingai.h"

static double top_of(const CwLevel *level, int column, int row) {
  CwColumn spans = cw_terrain_column(&level->terrain, (CwCell){column, row});
  return cw_metres(spans.spans[spans.count - 1].top[0]);
}

static void test_cells(void) {
  const char *const texts[] = {
      "type octile\nheight 2\nwidth 3\nmap\n.@W\nTGS\n",
      "\xef\xbb\xbftype octile\r\nwidth\t3\r\nheight 2 \r\nmap\r\n.@W\r\nTGS\r\n\r\n",
      "type octile\rheight 2\rwidth 3\rmap\r.@W\rTGS",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autofree char *path = cw_test_write("small.map", texts[i]);
    g_autoptr(GError) error = NULL;
    g_autoptr(CwLevel) level = cw_movingai_load(path, 2, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(level->terrain.cell_count, ==, 6);
    g_assert_cmpfloat(level->terrain.grid.size, ==, 2);
    g_assert_true(top_of(level, 0, 0) == 0 && top_of(level, 2, 0) == 0 && top_of(level, 1, 1) == 0);
    g_assert_true(top_of(level, 1, 0) > 2 && top_of(level, 0, 1) > 2);
  }
}

static void test_bad_files(void) {
  const char *const cases[][2] = {
      {"", "empty"},
      {"<map/>", "bad.map:1: this is not a Moving AI map"},
      {"type octile\nheight -2\n", "bad.map:2: the size"},
      {"type octile\nheight 2\nmap\n", "bad.map:3: the header"},
      {"type octile\nheight 99999\nwidth 99999\nmap\n", "more than the 64000000 cells"},
      {"type octile\nheight 2\nwidth 2\nmap\n..\n", "bad.map:6: the file is cut short"},
      {"type octile\nheight 2\nwidth 2\nmap\n..\n.", "bad.map:6: this row has 1 cells"},
      {"type octile\nheight 1\nwidth 2\nmap\n.x\n", "bad.map:5: character 2"},
      {"type octile\nheight 1\nwidth 2\nmap\n..\n..\n", "bad.map:6: there are more rows"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = cw_test_write("bad.map", cases[i][0]);
    g_autoptr(GError) error = NULL;
    g_assert_null(cw_movingai_load(path, 1, NULL, &error));
    cw_test_assert_error_says(&error, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/movingai/cells", test_cells);
  g_test_add_func("/movingai/bad-files", test_bad_files);
  return g_test_run();
}
