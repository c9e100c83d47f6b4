#include "charts/chart_files.h"

#include "base/file.h"
#include "base/text.h"

#include <math.h>

#define SCALE 2

static cairo_status_t append_bytes(void *text, const unsigned char *bytes, unsigned count) {
  g_string_append_len(text, (const char *)bytes, count);
  return CAIRO_STATUS_SUCCESS;
}

bool cw_ink_save(const char *path, CwRect area, CwChartDraw draw, const void *data,
                 GError **error) {
  if (!cw_path_has_extension(path, ".png"))
    return cw_fail(error, CW_ERROR_INVALID, _("%s: the name must end with .png or .csv"), path);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)area.width * SCALE,
                                                        (int)area.height * SCALE);
  CwInk ink = {cairo_create(surface)};
  cairo_scale(ink.cairo, SCALE, SCALE);
  cw_ink_fill(ink, 0xffffffff, area);
  draw(ink, area, data);
  cairo_destroy(ink.cairo);
  g_autoptr(GString) bytes = g_string_new(NULL);
  cairo_status_t status = cairo_surface_write_to_png_stream(surface, append_bytes, bytes);
  cairo_surface_destroy(surface);
  if (status != CAIRO_STATUS_SUCCESS)
    return cw_fail(error, CW_ERROR_IO, _("%s: the picture could not be drawn"), path);
  return cw_file_write(path, bytes->str, bytes->len, error);
}

/* An apostrophe keeps a spreadsheet from taking the name for a formula. */
void cw_append_csv_row(GString *text, const char *name, const double *numbers, size_t count) {
  g_autoptr(GString) quoted = g_string_new(name);
  g_string_replace(quoted, "\"", "\"\"", 0);
  g_string_append_printf(text, "\"%s%s\"", strchr("=+-@\t\r", name[0]) ? "'" : "", quoted->str);
  for (size_t i = 0; i < count; i++) {
    g_string_append_c(text, ',');
    if (isfinite(numbers[i]))
      cw_append_number(text, numbers[i] + 0.0);
  }
  g_string_append_c(text, '\n');
}
