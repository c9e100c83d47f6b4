#include "formats/height_image.h"

#include "base/file.h"
#include "formats/level_file.h"

#include <png.h>

#define NO_GROUND (-1.0F)
#define STEEP_GRADIENT 1.0

typedef struct {
  int width, rows;
  float *shares; /* of white, or NO_GROUND */
} Relief;

static void clear_relief(Relief *relief) {
  g_free(relief->shares);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Relief, clear_relief)

static bool make_room(Relief *relief, uint64_t width, uint64_t rows, GError **error) {
  if (width < 1 || rows < 1)
    return cw_fail(error, CW_ERROR_INVALID, _("the image has no pixels"));
  if (MAX(width, rows) > CW_MAX_IMAGE_SIDE)
    return cw_fail(error, CW_ERROR_LIMIT, _("the image passes the limit of %d pixels a side"),
                   CW_MAX_IMAGE_SIDE);
  if (width * rows > CW_MAX_CELLS)
    return cw_fail(error, CW_ERROR_LIMIT, _("the level would pass the limit of 64 million cells"));
  *relief = (Relief){(int)width, (int)rows, g_new0(float, width *rows)};
  return true;
}

typedef struct {
  const uint8_t *at, *end;
} Cursor;

static void read_png_bytes(png_structp png, png_bytep into, size_t count) {
  Cursor *cursor = png_get_io_ptr(png);
  if (count > (size_t)(cursor->end - cursor->at))
    png_error(png, _("the file ends early"));
  memcpy(into, cursor->at, count);
  cursor->at += count;
}

static void on_png_error(png_structp png, const char *message) {
  g_set_error(png_get_error_ptr(png), CW_ERROR, CW_ERROR_INVALID, _("the PNG is damaged: %s"),
              message);
  png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, const char *message) {
}

/* Each pixel arrives as red, green, blue and alpha of two bytes each, with no gamma applied: the
 * numbers are heights, not light. It is read into its own place in `*pixels`. */
static bool decode_png(png_structp png, png_infop info, Relief *relief, uint8_t **pixels,
                       GError **error) {
  if (setjmp(png_jmpbuf(png)))
    return false;
  png_read_info(png, info);
  if (!make_room(relief, png_get_image_width(png, info), png_get_image_height(png, info), error))
    return false;
  png_set_expand_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  size_t stride = png_get_rowbytes(png, info);
  *pixels = g_malloc0(stride * (passes > 1 ? (size_t)relief->rows : 1));
  for (int pass = 0; pass < passes; pass++)
    for (int row = 0; row < relief->rows; row++) {
      uint8_t *pixel = *pixels + (passes > 1 ? (size_t)row * stride : 0);
      png_read_row(png, pixel, NULL);
      for (int x = 0; x < relief->width; x++, pixel += 8) {
        int sum = (pixel[0] + pixel[2] + pixel[4]) * 256 + pixel[1] + pixel[3] + pixel[5];
        relief->shares[(size_t)row * relief->width + x] =
            pixel[6] < 128 ? NO_GROUND : (float)sum / (3 * 65535);
      }
    }
  return true;
}

static bool read_png(Cursor cursor, Relief *relief, GError **error) {
  png_structp png =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, on_png_warning);
  png_infop info = png_create_info_struct(png);
  g_autofree uint8_t *pixels = NULL;
  png_set_read_fn(png, &cursor, read_png_bytes);
  bool decoded = decode_png(png, info, relief, &pixels, error);
  png_destroy_read_struct(&png, &info, NULL);
  return decoded;
}

static void skip_pgm_space(Cursor *cursor) {
  for (bool comment = false; cursor->at < cursor->end; cursor->at++) {
    comment = *cursor->at == '#' || (comment && *cursor->at != '\n' && *cursor->at != '\r');
    if (!comment && !g_ascii_isspace(*cursor->at))
      break;
  }
}

/* -1 if there is none. */
static int64_t read_pgm_number(Cursor *cursor) {
  skip_pgm_space(cursor);
  int64_t number = -1;
  for (; cursor->at < cursor->end && g_ascii_isdigit(*cursor->at); cursor->at++)
    number = MIN(MAX(number, 0) * 10 + (*cursor->at - '0'), INT_MAX);
  return number;
}

static int64_t read_pgm_bytes(Cursor *cursor, int count) {
  if (cursor->end - cursor->at < count)
    return -1;
  cursor->at += count;
  return count == 2 ? cursor->at[-2] * 256 + cursor->at[-1] : cursor->at[-1];
}

static bool read_pgm(Cursor cursor, Relief *relief, GError **error) {
  bool is_text = cursor.at[1] == '2';
  cursor.at += 2;
  int64_t width = read_pgm_number(&cursor), rows = read_pgm_number(&cursor),
          white = read_pgm_number(&cursor);
  if (width < 0 || rows < 0 || white < 1 || white > 65535 || read_pgm_bytes(&cursor, 1) < 0)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("the header must give a width, a height and a white from 1 to 65535"));
  if (!make_room(relief, (uint64_t)width, (uint64_t)rows, error))
    return false;
  for (int64_t i = 0; i < width * rows; i++) {
    int64_t value =
        is_text ? read_pgm_number(&cursor) : read_pgm_bytes(&cursor, white > 255 ? 2 : 1);
    if (value < 0 || value > white)
      return cw_fail(error, CW_ERROR_INVALID,
                     _("row %d, column %d: the pixel is missing or lighter than white"),
                     (int)(i / width), (int)(i % width));
    relief->shares[i] = (float)value / (float)white;
  }
  return true;
}

static bool read_relief(GBytes *bytes, Relief *relief, GError **error) {
  size_t size = 0;
  const uint8_t *data = g_bytes_get_data(bytes, &size);
  if (size >= 8 && png_sig_cmp(data, 0, 8) == 0)
    return read_png((Cursor){data, data + size}, relief, error);
  if (size >= 2 && data[0] == 'P' && (data[1] == '2' || data[1] == '5'))
    return read_pgm((Cursor){data, data + size}, relief, error);
  g_autofree char *text = cw_text_decode(bytes, "", &size, NULL);
  Cursor plain = {(const uint8_t *)text, text ? (const uint8_t *)text + size : NULL};
  skip_pgm_space(&plain);
  if (text && g_str_has_prefix((const char *)plain.at, "P2"))
    return read_pgm(plain, relief, error);
  return cw_fail(error, CW_ERROR_INVALID, _("a height image must be a PNG or a PGM"));
}

static float fraction_at(const Relief *relief, CwCell cell) {
  bool inside = cw_range_holds((CwCellRange){{0, 0}, {relief->width - 1, relief->rows - 1}}, cell);
  return inside ? relief->shares[(size_t)cell.z * relief->width + cell.x] : NO_GROUND;
}

/* The mean of the pixels that share a corner, in whole units so that each of them gets the same. */
static int16_t corner_height(const Relief *relief, const CwGrid *grid, CwCell cell, int corner,
                             double height) {
  int sum = 0, count = 0;
  for (int i = 0; i < 4; i++, cw_grid_step_round_corner(grid, &cell, &corner))
    if (fraction_at(relief, cell) >= 0) {
      sum += cw_units(fraction_at(relief, cell) * height);
      count++;
    }
  return (int16_t)((sum + count / 2) / MAX(count, 1));
}

static bool lay_terrain(const Relief *relief, CwTerrain *terrain, double height, GError **error) {
  const CwGrid *grid = &terrain->grid;
  const GQuark grass = g_quark_from_static_string("grass"),
               rock = g_quark_from_static_string("rock");
  CW_EACH_CELL (cell, ((CwCellRange){{0, 0}, {relief->width - 1, relief->rows - 1}})) {
    if (fraction_at(relief, cell) < 0)
      continue;
    CwSpan span = cw_span_flat(grid, -CW_UNITS_PER_METRE, 0, rock);
    for (int corner = 0; corner < grid->corners; corner++)
      span.top[corner] = corner_height(relief, grid, cell, corner, height);
    double rise = cw_metres(cw_heights_highest(grid, span.top) - cw_heights_lowest(grid, span.top));
    span.top_material = rise > STEEP_GRADIENT * grid->size ? rock : grass;
    if (!cw_terrain_set_column(terrain, cell, (CwColumn){&span, 1}, error))
      return false;
  }
  return true;
}

CwLevel *cw_height_image_load(const char *path, double cell_size, double height,
                              const CwAssetLoader *loader, GError **error) {
  CwGrid grid;
  g_autoptr(GBytes) bytes =
      cw_grid_parse("square", cell_size, &grid, error) ? cw_file_read(path, error) : NULL;
  if (!bytes)
    return NULL;
  g_auto(Relief) relief = {0};
  g_autoptr(CwLevel) level = cw_level_create(grid, loader);
  if (read_relief(bytes, &relief, error) && lay_terrain(&relief, &level->terrain, height, error))
    return g_steal_pointer(&level);
  g_prefix_error(error, "%s: ", path);
  return NULL;
}
