#include "charts/ink.h"

#include <math.h>
#include <pango/pangocairo.h>

uint32_t cw_ink_text(CwInk ink) {
  return ink.dark ? 0xffffff00 : 0x1d202600;
}

/* Orange and blue, which colour-blind eyes tell apart too. */
uint32_t cw_ink_series(CwInk ink, int series) {
  static const uint32_t colors[2][2] = {{0xe0560b00, 0x1c71d800}, {0xff944d00, 0x6cb0ff00}};
  return colors[ink.dark][series];
}

void cw_ink_color(CwInk ink, uint32_t rgba) {
  CwColor color = cw_color(rgba);
  cairo_set_source_rgba(ink.cairo, color.red, color.green, color.blue, color.alpha);
}

void cw_ink_print(CwInk ink, double x, double y, CwLettering lettering, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  PangoLayout *layout = pango_cairo_create_layout(ink.cairo);
  PangoFontDescription *font = pango_font_description_from_string(
      lettering.bold ? "Cantarell, Sans Bold" : "Cantarell, Sans");
  pango_font_description_set_absolute_size(font, lettering.size * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, text, -1);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width(layout, lettering.room > 0 ? (int)(lettering.room * PANGO_SCALE) : -1);
  int width = 0, height = 0;
  pango_layout_get_pixel_size(layout, &width, &height);
  cw_ink_color(ink, lettering.rgba);
  cairo_move_to(ink.cairo, round(x - lettering.align * width), round(y - height / 2.0));
  pango_cairo_show_layout(ink.cairo, layout);
  cairo_new_path(ink.cairo);
  pango_font_description_free(font);
  g_object_unref(layout);
}

void cw_ink_line(CwInk ink, uint32_t rgba, double x0, double y0, double x1, double y1) {
  cw_ink_color(ink, rgba);
  cairo_set_line_width(ink.cairo, 1);
  cairo_move_to(ink.cairo, floor(x0) + 0.5, floor(y0) + 0.5);
  cairo_line_to(ink.cairo, floor(x1) + 0.5, floor(y1) + 0.5);
  cairo_stroke(ink.cairo);
}

void cw_ink_fill(CwInk ink, uint32_t rgba, CwRect area) {
  cw_ink_color(ink, rgba);
  cairo_rectangle(ink.cairo, area.x, area.y, area.width, area.height);
  cairo_fill(ink.cairo);
}

double cw_round_step(double least) {
  double power = pow(10, floor(log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}
