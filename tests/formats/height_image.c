#include "formats/height_image.h"
#include "support/support.h"

#include <png.h>

enum {
  SIDE = 6
};

static CwLevel *load(const char *path, GError **error) {
  return cw_height_image_load(path, 2, 255, NULL, error);
}

/* Each column of pixels is `rise` metres over the one before. */
static void assert_ramp(const char *path, double rise) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwLevel) level = load(path, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(level->terrain.cell_count, ==, (size_t)SIDE * SIDE);
  CW_EACH_CELL (cell, ((CwCellRange){{1, 0}, {SIDE - 2, SIDE - 1}})) {
    CwColumn column = cw_terrain_column(&level->terrain, cell);
    g_assert_cmpfloat_with_epsilon(cw_heights_at(&level->terrain.grid, cell, column.spans[0].top,
                                                 2 * cell.x + 1, 2 * cell.z + 1),
                                   rise * cell.x, 1.01 / 64);
  }
}

static char *write_png(const char *name, unsigned format, const void *pixels) {
  char *path = cw_test_path(name);
  png_image image = {.version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = format};
  g_assert_true(png_image_write_to_file(&image, path, false, pixels, 0, NULL));
  return path;
}

/* 16 bits give steps of a quarter of a metre, which 8 can't. */
static void test_depths(void) {
  uint8_t grey[SIDE * SIDE], color[3 * SIDE * SIDE];
  uint16_t deep[SIDE * SIDE];
  g_autoptr(GString) text = g_string_new("P2\r\n# a ramp\r\n6 6\r\n1020\r\n");
  for (int i = 0; i < SIDE * SIDE; i++) {
    grey[i] = (uint8_t)(3 * (i % SIDE));
    memset(&color[(size_t)3 * i], grey[i], 3);
    deep[i] = (uint16_t)(64 * (i % SIDE));
    g_string_append_printf(text, "%d ", i % SIDE);
  }
  g_autofree char *grey_path = write_png("grey.png", PNG_FORMAT_GRAY, grey);
  g_autofree char *color_path = write_png("color.PNG", PNG_FORMAT_RGB, color);
  g_autofree char *deep_path = write_png("deep.png", PNG_FORMAT_LINEAR_Y, deep);
  g_autofree char *text_path = cw_test_write("ramp.pgm", text->str);
  assert_ramp(grey_path, 3);
  assert_ramp(color_path, 3);
  assert_ramp(deep_path, 64 * 255.0 / 65535);
  assert_ramp(text_path, 0.25);
}

static void test_bad_files(void) {
  static const char *const cases[][2] = {{"P5 2 2 255 abc", "row 1, column 1"},
                                         {"P2 1 1 9 10", "lighter than white"},
                                         {"P5 20000 2 255 ", "16384"},
                                         {"P5 16000 16000 255 ", "64 million"},
                                         {"P5 0 0 255 ", "no pixels"},
                                         {"\x89PNG\r\n\x1a\nab", "ends early"},
                                         {"GIF89a", "PNG or a PGM"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = cw_test_write("bad.pgm", cases[i][0]);
    GError *error = NULL;
    g_assert_null(load(path, &error));
    g_assert_nonnull(strstr(error->message, "bad.pgm: "));
    cw_test_assert_error_says(&error, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/height-image/depths", test_depths);
  g_test_add_func("/height-image/bad-files", test_bad_files);
  return g_test_run();
}
