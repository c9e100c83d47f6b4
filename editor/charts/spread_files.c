#include "charts/spread_sheet.h"

#include "base/file.h"
#include "base/text.h"

enum {
  WIDTH = 880,
  HEIGHT = 640,
  SCALE = 2
};

static cairo_status_t append_bytes(void *text, const unsigned char *bytes, unsigned count) {
  g_string_append_len(text, (const char *)bytes, count);
  return CAIRO_STATUS_SUCCESS;
}

static bool append_picture(GString *bytes, const CwSheet *sheet) {
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH * SCALE, HEIGHT * SCALE);
  CwInk ink = {cairo_create(surface)};
  cairo_scale(ink.cairo, SCALE, SCALE);
  cw_ink_fill(ink, 0xffffffff, (CwRect){0, 0, WIDTH, HEIGHT});
  cw_sheet_draw(sheet, ink, WIDTH, HEIGHT);
  cairo_destroy(ink.cairo);
  bool written =
      cairo_surface_write_to_png_stream(surface, append_bytes, bytes) == CAIRO_STATUS_SUCCESS;
  cairo_surface_destroy(surface);
  return written;
}

/* An apostrophe keeps a spreadsheet from taking the name for a formula. What is endless is blank.
 */
static void append_row(GString *text, const char *name, const double *numbers, size_t count) {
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

static void append_pellets(GString *text, const CwSheet *sheet) {
  g_string_append(text, "weapon,index,pellet,damage,yaw,pitch,distance,right,up,hit,dealt\n");
  for (int which = 0; which < cw_sheet_count(sheet); which++) {
    const CwSpread *spread = sheet->spreads[which];
    for (int index = 0; index < CW_TABLE_SIZE; index++)
      for (int pellet = 0; pellet < spread->weapon.pellets; pellet++) {
        CwLanding at = cw_spread_landing(spread, index, pellet, sheet->distance);
        double row[] = {index,           pellet,          at.pellet.damage, at.pellet.yaw,
                        at.pellet.pitch, sheet->distance, at.right,         at.up,
                        at.hits,         at.dealt};
        append_row(text, spread->weapon.name, row, G_N_ELEMENTS(row));
      }
  }
}

static void append_curves(GString *text, const CwSheet *sheet) {
  g_string_append(text, "weapon,distance,on_target,damage_min,damage_mean,damage_max,shots_min,"
                        "shots_mean,shots_max\n");
  for (int which = 0; which < cw_sheet_count(sheet); which++)
    for (int point = 0; point < CW_CURVE_POINTS; point++) {
      const CwSpreadResult *at = &sheet->curves[which][point];
      double row[] = {cw_sheet_distance(sheet, point),
                      at->on_target,
                      at->damage.least,
                      at->damage.mean,
                      at->damage.most,
                      at->shots_to_kill.least,
                      at->shots_to_kill.mean,
                      at->shots_to_kill.most};
      append_row(text, sheet->spreads[which]->weapon.name, row, G_N_ELEMENTS(row));
    }
}

bool cw_sheet_save(const CwSheet *sheet, const char *path, bool curves, GError **error) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  if (cw_path_has_extension(path, ".csv"))
    (curves ? append_curves : append_pellets)(bytes, sheet);
  else if (!cw_path_has_extension(path, ".png"))
    return cw_fail(error, CW_ERROR_INVALID, _("%s: the name must end with .png or .csv"), path);
  else if (!append_picture(bytes, sheet))
    return cw_fail(error, CW_ERROR_IO, _("%s: the picture could not be drawn"), path);
  return cw_file_write(path, bytes->str, bytes->len, error);
}
