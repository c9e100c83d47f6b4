/* Damage, hit fraction and shots to kill against distance. A band runs from the least to the most.
 */
#include "charts/spread_sheet.h"

#define MOST_SHOTS_SHOWN 20.0

typedef enum {
  DAMAGE,
  HIT_FRACTION,
  SHOTS,
  CURVES
} Curve;

typedef struct {
  const CwSheet *sheet;
  CwInk ink;
  Curve curve;
  CwRect area;
  double top;
} Plot;

static CwExtremes value_of(const Plot *plot, int which, int point) {
  const CwSpreadResult *result = &plot->sheet->curves[which][point];
  double percent = 100 * result->on_target;
  return plot->curve == DAMAGE  ? result->damage
         : plot->curve == SHOTS ? result->shots_to_kill
                                : (CwExtremes){percent, percent, percent};
}

static double x_of(const Plot *plot, double distance) {
  return plot->area.x + plot->area.width * distance / plot->sheet->horizon;
}

/* What is off the scale leaves through its top. */
static double y_of(const Plot *plot, double value) {
  return plot->area.y + plot->area.height * (1 - MIN(value / plot->top, 2));
}

static void draw_axes(Plot *plot) {
  CwRect area = plot->area;
  uint32_t text = cw_ink_text(plot->ink);
  double highest = 1;
  for (int i = 0; i < cw_sheet_count(plot->sheet) * CW_CURVE_POINTS; i++) {
    double most = value_of(plot, i / CW_CURVE_POINTS, i % CW_CURVE_POINTS).most;
    highest = MAX(highest, plot->curve != SHOTS ? most
                           : isfinite(most)     ? MIN(most + 1, MOST_SHOTS_SHOWN)
                                                : 0);
  }
  double step = cw_round_step(MAX(highest / 5, 1)),
         across = cw_round_step(plot->sheet->horizon / MAX(area.width / 50, 1));
  plot->top = step * ceil(highest / step);
  for (int i = 0; i * step <= plot->top; i++) {
    double y = y_of(plot, i * step);
    cw_ink_line(plot->ink, text | (i ? 0x18 : 0x60), area.x, y, area.x + area.width, y);
    cw_ink_print(plot->ink, area.x - 5, y, (CwLettering){text | 0x99, 11, 1}, "%g", i * step);
  }
  for (int i = 0; i * across <= plot->sheet->horizon; i++)
    cw_ink_print(plot->ink, x_of(plot, i * across), area.y + area.height + 11,
                 (CwLettering){text | 0x99, 11, 0.5}, i ? _("%g m") : "%g", i * across);
}

static void draw_series(const Plot *plot, int which) {
  cairo_t *cairo = plot->ink.cairo;
  for (int i = 0; i < 2 * CW_CURVE_POINTS; i++) {
    int point = i < CW_CURVE_POINTS ? i : 2 * CW_CURVE_POINTS - 1 - i;
    CwExtremes value = value_of(plot, which, point);
    cairo_line_to(cairo, x_of(plot, cw_sheet_distance(plot->sheet, point)),
                  y_of(plot, i < CW_CURVE_POINTS ? value.least : value.most));
  }
  cw_ink_color(plot->ink, cw_ink_series(plot->ink, which) | 0x28);
  cairo_fill(cairo);
  for (int point = 0; point < CW_CURVE_POINTS; point++)
    cairo_line_to(cairo, x_of(plot, cw_sheet_distance(plot->sheet, point)),
                  y_of(plot, value_of(plot, which, point).mean));
  cw_ink_color(plot->ink, cw_ink_series(plot->ink, which) | 0xff);
  cairo_set_line_width(cairo, 2);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke(cairo);
}

void cw_sheet_draw_curves(const CwSheet *sheet, CwInk ink, CwRect area) {
  static const char *const titles[CURVES] = {
      N_("Damage of a shot"), N_("Pellets on target, in percent"), N_("Shots to kill")};
  double each = area.width / CURVES;
  for (Curve curve = 0; curve < CURVES; curve++) {
    double left = area.x + curve * each;
    Plot plot = {
        sheet, ink, curve, {left + 30, area.y + 32, MAX(each - 52, 1), MAX(area.height - 56, 1)}};
    cw_ink_print(ink, left, area.y + 11,
                 (CwLettering){cw_ink_text(ink) | 0xe6, 12.5, 0, true, MAX(each, 1)}, "%s",
                 _(titles[curve]));
    draw_axes(&plot);
    cairo_save(ink.cairo);
    cairo_rectangle(ink.cairo, plot.area.x, plot.area.y - 2, plot.area.width + 1,
                    plot.area.height + 4);
    cairo_clip(ink.cairo);
    double x = x_of(&plot, MIN(sheet->distance, 2 * sheet->horizon));
    cw_ink_line(ink, cw_ink_text(ink) | 0x70, x, plot.area.y, x, plot.area.y + plot.area.height);
    for (int which = cw_sheet_count(sheet) - 1; which >= 0; which--)
      draw_series(&plot, which);
    cairo_restore(ink.cairo);
  }
}
