#include "app/panels/timeline_bar.h"

#include "app/widgets/chart.h"

#define INSET 10 /* pixels from the slider's ends to those of its trough */

typedef struct {
  CwPlaytest *playtest;
  GtkWidget *marks, *slider;
} Bar;

static double pixels_a_tick(const Bar *bar) {
  return (gtk_widget_get_width(bar->marks) - 2.0 * INSET) /
         MAX(1, cw_playtest_length(bar->playtest));
}

static void draw_marks(CwInk ink, CwRect area, const void *data) {
  static const uint32_t colors[] = {0x8a8f99ff, 0x3d8bffff, 0xff8a3dff, 0x2ec27eff, 0xe01b24ff};
  const Bar *bar = data;
  if (!bar->playtest->run)
    return;
  CW_EACH_RECORD (CwMoment, moment, bar->playtest->moments) {
    double height = moment->kind == CW_MOMENT_KILL ? area.height / 2 : area.height,
           width = moment->kind >= CW_MOMENT_WON ? 4 : 2;
    cw_ink_fill(ink, colors[moment->kind],
                (CwRect){round(INSET + moment->tick * pixels_a_tick(bar) - width / 2),
                         area.height - height, width, height});
  }
}

static const CwMoment *moment_at(const Bar *bar, double x) {
  return bar->playtest->run
             ? cw_moment_near(bar->playtest->moments, (x - INSET) / pixels_a_tick(bar),
                              4 / pixels_a_tick(bar))
             : NULL;
}

static gboolean on_tooltip(GtkWidget *marks, int x, int y, gboolean by_key, GtkTooltip *tooltip,
                           const Bar *bar) {
  const CwMoment *moment = moment_at(bar, x);
  g_autofree char *text =
      moment ? g_strdup_printf(_("%.1f s: %s"),
                               moment->tick * bar->playtest->run->arena->tick_seconds, moment->text)
             : NULL;
  if (moment)
    gtk_tooltip_set_text(tooltip, text);
  return moment != NULL;
}

static void on_pressed(GtkGestureClick *click, int count, double x, double y, const Bar *bar) {
  const CwMoment *moment = moment_at(bar, x);
  if (moment)
    cw_playtest_seek(bar->playtest, moment->tick);
}

static gboolean on_slid(GtkRange *slider, GtkScrollType type, double value, const Bar *bar) {
  cw_playtest_seek(bar->playtest, (uint32_t)round(MAX(0, value)));
  return false;
}

static void refresh(GtkWidget *widget) {
  const Bar *bar = cw_state(widget);
  const CwPlaytest *playtest = bar->playtest;
  if (!playtest->run)
    return;
  gtk_range_set_range(GTK_RANGE(bar->slider), 0, MAX(1, cw_playtest_length(playtest)));
  gtk_range_set_value(GTK_RANGE(bar->slider),
                      playtest->seeker ? playtest->sought : playtest->run->recording->ticks);
  gtk_widget_queue_draw(bar->marks);
}

GtkWidget *cw_timeline_bar_new(CwPlaytest *playtest) {
  GtkWidget *widget = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "width-request", 300, NULL);
  Bar *bar = cw_state_new(widget, sizeof(Bar), NULL);
  *bar = (Bar){playtest, cw_chart_new(10, draw_marks, bar),
               gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 1)};
  GtkGesture *click = gtk_gesture_click_new();
  gtk_range_set_increments(GTK_RANGE(bar->slider), 1, CW_TICK_RATE);
  gtk_widget_add_css_class(widget, "timeline");
  cw_describe(bar->slider, _("Timeline"), _("Drag to any moment of the run"));
  cw_describe(
      bar->marks, _("Events"),
      _("Grey marks are kills, blue ones logic and orange ones damage. Click one to go there"));
  g_signal_connect(bar->slider, "change-value", G_CALLBACK(on_slid), bar);
  g_signal_connect(bar->marks, "query-tooltip", G_CALLBACK(on_tooltip), bar);
  g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), bar);
  gtk_widget_add_controller(bar->marks, GTK_EVENT_CONTROLLER(click));
  gtk_box_append(GTK_BOX(widget), bar->marks);
  gtk_box_append(GTK_BOX(widget), bar->slider);
  cw_sync(widget, playtest, "changed", refresh);
  cw_sync(widget, playtest, "ticked", refresh);
  return widget;
}
