#include "app/widgets/chart.h"

typedef struct {
  CwChartDraw draw;
  const void *data;
} Painter;

CwInk cw_window_ink(cairo_t *cairo) {
  return (CwInk){cairo, adw_style_manager_get_dark(adw_style_manager_get_default())};
}

static void paint(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data) {
  const Painter *painter = data;
  painter->draw(cw_window_ink(cairo), (CwRect){0, 0, width, height}, painter->data);
}

GtkWidget *cw_chart_new(int height, CwChartDraw draw, const void *data) {
  GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", height, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), paint,
                                 g_memdup2(&(Painter){draw, data}, sizeof(Painter)), g_free);
  return area;
}
