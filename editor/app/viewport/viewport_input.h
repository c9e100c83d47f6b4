/* The pointer and keys over the viewport. */
#pragma once

#include "app/widgets/window.h"

/* Feeds the workbench from a widget's events. */
void cw_viewport_attach_input(GtkWidget *area, CwWorkbench *workbench);
