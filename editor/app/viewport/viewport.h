/* The live picture of the level, and the pointer and keys over it. */
#pragma once

#include "app/widgets/window.h"

/* Returns a GtkOverlay. `area` gets the widget that takes the focus. */
GtkWidget *cw_viewport_new(CwWorkbench *workbench, GtkWidget **area);
