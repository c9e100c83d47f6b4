#include "charts/sound_chart.h"

/* A long clip is only sampled, so that drawing it stays quick. */
#define MOST_SAMPLES_A_COLUMN 2048

void cw_chart_wave(CwInk ink, CwRect area, const CwWave *wave) {
  size_t count = wave->frames * (size_t)wave->channels, columns = (size_t)fmax(1, area.width);
  double middle = area.y + area.height / 2, scale = area.height / 2 / INT16_MAX;
  cw_ink_color(ink, cw_ink_series(ink, 1) | 0xff);
  for (size_t x = 0; x < columns; x++) {
    size_t first = x * count / columns, end = (x + 1) * count / columns;
    int low = 0, high = 0;
    for (size_t i = first; i < end; i += 1 + (end - first) / MOST_SAMPLES_A_COLUMN) {
      low = MIN(low, wave->samples[i]);
      high = MAX(high, wave->samples[i]);
    }
    cairo_rectangle(ink.cairo, area.x + (double)x, middle - high * scale - 0.5, 1,
                    (high - low) * scale + 1);
  }
  cairo_fill(ink.cairo);
}

static CwRect plot_of(CwRect area) {
  return (CwRect){area.x + 30, area.y + 22, area.width - 42, area.height - 42};
}

double cw_chart_falloff_distance(CwRect area, const CwProfile *profile, double x) {
  CwRect plot = plot_of(area);
  return profile->falloff.far * CLAMP((x - plot.x) / plot.width, 0, 1);
}

static void draw_axes(CwInk ink, CwRect plot, double far, double top) {
  uint32_t text = cw_ink_text(ink);
  for (int half = 0; half <= 2; half++) {
    double y = plot.y + plot.height * (1 - half / 2.0);
    cw_ink_line(ink, text | 0x24, plot.x, y, plot.x + plot.width, y);
    cw_ink_print(ink, plot.x - 5, y, (CwLettering){text | 0xa0, 10, 1}, "%g", top * half / 2);
  }
  double step = cw_round_step(far * 42 / fmax(plot.width, 1));
  for (int i = 0; i * step <= far; i++) {
    double x = plot.x + plot.width * i * step / far;
    cw_ink_line(ink, text | 0x24, x, plot.y, x, plot.y + plot.height);
    cw_ink_print(ink, x, plot.y + plot.height + 10, (CwLettering){text | 0xa0, 10, 0.5}, "%g",
                 i * step);
  }
}

static void trace(CwInk ink, CwRect plot, CwFalloff falloff, double gain, bool backward) {
  int columns = (int)fmax(1, plot.width);
  for (int i = 0; i <= columns; i++) {
    double fraction = (double)(backward ? columns - i : i) / columns;
    cairo_line_to(ink.cairo, plot.x + plot.width * fraction,
                  plot.y +
                      plot.height * (1 - gain * cw_falloff_gain(falloff, falloff.far * fraction)));
  }
}

void cw_chart_falloff(CwInk ink, CwRect area, const CwProfile *profile, double marked) {
  CwRect plot = plot_of(area);
  CwFalloff falloff = profile->falloff;
  uint32_t color = cw_ink_series(ink, 0);
  double mean = (profile->gain_min + profile->gain_max) / 2;
  double top = cw_round_step(fmax(0.1, fmax(profile->gain_min, profile->gain_max)));
  draw_axes(ink, plot, falloff.far, top);
  trace(ink, plot, falloff, profile->gain_max / top, false);
  trace(ink, plot, falloff, profile->gain_min / top, true);
  cw_ink_color(ink, color | 0x40);
  cairo_fill(ink.cairo);
  trace(ink, plot, falloff, mean / top, false);
  cw_ink_color(ink, color | 0xff);
  cairo_set_line_width(ink.cairo, 2);
  cairo_stroke(ink.cairo);

  marked = fmin(marked, falloff.far);
  double gain = mean * cw_falloff_gain(falloff, marked);
  cairo_arc(ink.cairo, plot.x + plot.width * marked / falloff.far,
            plot.y + plot.height * (1 - gain / top), 4, 0, 2 * G_PI);
  cairo_fill(ink.cairo);
  cw_ink_print(ink, area.x + 2, area.y + 8, (CwLettering){cw_ink_text(ink) | 0xe0, 12, 0, true},
               _("Fall-off"));
  cw_ink_print(ink, plot.x + plot.width, area.y + 8, (CwLettering){cw_ink_text(ink) | 0xb0, 11, 1},
               _("Gain %.2f at %.1f m"), gain, marked);
}
