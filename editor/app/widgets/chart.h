/* A widget that shows one of the charts, in the window's light or dark style. */
#pragma once

#include "app/widgets/toolkit.h"
#include "charts/chart_files.h"

CwInk cw_window_ink(cairo_t *cairo);
/* `data` must last as long as the widget. */
GtkWidget *cw_chart_new(int height, CwChartDraw draw, const void *data);
