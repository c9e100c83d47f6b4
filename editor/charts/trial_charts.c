#include "charts/trial_charts.h"

#include "base/file.h"
#include "charts/chart_files.h"

#define MOST_LINES 100

typedef struct {
  CwRect plot;
  double left, right, top; /* the values at its edges; the bottom is 0 */
} Axes;

static double x_of(const Axes *axes, double value) {
  return axes->plot.x + (value - axes->left) / (axes->right - axes->left) * axes->plot.width;
}

static double y_of(const Axes *axes, double value) {
  return axes->plot.y + (1 - value / axes->top) * axes->plot.height;
}

static void draw_axes(CwInk ink, const Axes *axes, const char *across, const char *upright) {
  uint32_t text = cw_ink_text(ink);
  CwRect plot = axes->plot;
  double step = cw_round_step((axes->right - axes->left) * 45 / plot.width);
  for (int i = (int)ceil(axes->left / step); i * step <= axes->right + step / 1000; i++)
    cw_ink_print(ink, x_of(axes, i * step), plot.y + plot.height + 10,
                 (CwLettering){text | 0xb0, 10, 0.5}, "%g%s", i * step, across);
  step = cw_round_step(axes->top * 22 / plot.height);
  for (int i = 0; i * step <= axes->top; i++) {
    double y = y_of(axes, i * step);
    cw_ink_line(ink, text | (i ? 0x20 : 0x60), plot.x, y, plot.x + plot.width, y);
    cw_ink_print(ink, plot.x - 5, y, (CwLettering){text | 0xb0, 10, 1}, "%g%s", i * step, upright);
  }
}

static void draw_dot(CwInk ink, uint32_t rgba, double x, double y, double radius) {
  cw_ink_color(ink, rgba);
  cairo_new_path(ink.cairo);
  cairo_arc(ink.cairo, x, y, radius, 0, 2 * G_PI);
  cairo_fill(ink.cairo);
}

void cw_draw_wins(CwInk ink, CwRect area, CwEstimate wins) {
  Axes axes = {{area.x + 4, area.y, area.width - 8, area.height}, 0, 1};
  double middle = area.y + area.height / 2;
  cw_ink_fill(ink, cw_ink_text(ink) | 0x20, (CwRect){axes.plot.x, middle - 2, axes.plot.width, 4});
  if (wins.runs == 0)
    return;
  cw_ink_fill(
      ink, cw_ink_series(ink, 1) | 0x90,
      (CwRect){x_of(&axes, wins.low), middle - 2, (wins.high - wins.low) * axes.plot.width, 4});
  draw_dot(ink, cw_ink_series(ink, 1) | 0xff, x_of(&axes, wins.value), middle, 4);
}

void cw_draw_health(CwInk ink, CwRect area, const GArray *trial) {
  Axes axes = {{area.x + 30, area.y + 8, area.width - 42, area.height - 26}, 0, 1, 1};
  CW_EACH_RECORD (CwTrialRun, run, trial) {
    axes.right = cw_ending_is_failure(run->ending) ? axes.right : MAX(axes.right, run->seconds);
    axes.top = MAX(axes.top, g_array_index(run->health, float, 0));
  }
  draw_axes(ink, &axes, _(" s"), "");
  cairo_set_line_width(ink.cairo, 1.2);
  for (guint i = 0; i < MIN(trial->len, MOST_LINES); i++) {
    const CwTrialRun *run = &g_array_index(trial, CwTrialRun, i);
    if (cw_ending_is_failure(run->ending))
      continue;
    cairo_new_path(ink.cairo);
    for (guint second = 0; second < run->health->len; second++)
      cairo_line_to(ink.cairo, x_of(&axes, MIN(second, run->seconds)),
                    y_of(&axes, g_array_index(run->health, float, second)));
    cw_ink_color(ink,
                 cw_ink_series(ink, run->ending == CW_ENDING_WON) | (0x30 + 0xc0 / trial->len));
    cairo_stroke(ink.cairo);
  }
}

static int by_value(const void *a, const void *b) {
  double one = ((const CwSweepPoint *)a)->value, other = ((const CwSweepPoint *)b)->value;
  return (one > other) - (one < other);
}

static GArray *sorted_points(const CwSweep *sweep) {
  GArray *points = g_array_new(FALSE, FALSE, sizeof(CwSweepPoint));
  g_array_sort(g_array_append_vals(points, sweep->points->data, sweep->points->len), by_value);
  return points;
}

void cw_draw_sweep(CwInk ink, CwRect area, const CwSweep *sweep) {
  g_autoptr(GArray) points = sorted_points(sweep);
  g_autofree char *dial = cw_dial_format(sweep->dial);
  if (points->len == 0)
    return;
  double low = g_array_index(points, CwSweepPoint, 0).value,
         high = g_array_index(points, CwSweepPoint, points->len - 1).value,
         margin = high > low ? (high - low) / 20 : 1;
  Axes axes = {{area.x + 48, area.y + 52, area.width - 68, area.height - 98},
               low - margin,
               high + margin,
               100};
  uint32_t text = cw_ink_text(ink), color = cw_ink_series(ink, 1);
  cw_ink_print(ink, area.x + 12, area.y + 16,
               (CwLettering){text | 0xff, 13, 0, true, area.width - 24},
               _("Win rate of the %s bot"), sweep->options.skill.name);
  cw_ink_print(ink, area.x + 12, area.y + 33,
               (CwLettering){text | 0xb0, 11, .room = area.width - 24},
               _("95%% intervals, each with its number of runs"));
  cw_ink_print(ink, axes.plot.x + axes.plot.width / 2, area.y + area.height - 14,
               (CwLettering){text | 0xff, 11, 0.5, .room = area.width}, "%s", dial);
  draw_axes(ink, &axes, "", "%");
  double before[2] = {NAN, NAN};
  CW_EACH_RECORD (CwSweepPoint, point, points) {
    CwEstimate wins = cw_trial_summarise(point->trial).wins;
    double x = x_of(&axes, point->value), y = y_of(&axes, wins.runs ? 100 * wins.value : 50),
           top = y_of(&axes, 100 * wins.high);
    cw_ink_fill(ink, color | 0x50, (CwRect){x - 3, top, 6, y_of(&axes, 100 * wins.low) - top});
    cw_ink_print(ink, x + 6, top + 6, (CwLettering){text | 0x90, 9}, "%u", wins.runs);
    if (wins.runs == 0)
      continue;
    if (!isnan(before[0]))
      cw_ink_line(ink, color | 0xff, before[0], before[1], x, y);
    draw_dot(ink, color | 0xff, x, y, 4);
    before[0] = x;
    before[1] = y;
  }
}

static void draw_file(CwInk ink, CwRect area, const void *sweep) {
  cw_draw_sweep(ink, area, sweep);
}

bool cw_sweep_save(const CwSweep *sweep, const char *path, GError **error) {
  if (!cw_path_has_extension(path, ".csv"))
    return cw_ink_save(path, (CwRect){0, 0, 640, 400}, draw_file, sweep, error);
  g_autoptr(GArray) points = sorted_points(sweep);
  g_autoptr(GString) text = g_string_new("number,value,win_rate,low,high,runs,bot_failures\n");
  g_autofree char *dial = cw_dial_format(sweep->dial);
  CW_EACH_RECORD (CwSweepPoint, point, points) {
    CwTrialSummary summary = cw_trial_summarise(point->trial);
    double row[] = {point->value,      summary.wins.value, summary.wins.low,
                    summary.wins.high, summary.wins.runs,  summary.failures};
    cw_append_csv_row(text, dial, row, G_N_ELEMENTS(row));
  }
  return cw_file_write(path, text->str, text->len, error);
}
