/* The minimap in a corner of the viewport, and the full map that covers it. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_minimap_new(CwWorkbench *workbench);
/* Covers the viewport while the workbench shows the map. */
GtkWidget *cw_full_map_new(CwWorkbench *workbench);
