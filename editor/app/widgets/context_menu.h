/* The commands that suit what is selected, at the pointer. */
#pragma once

#include "app/widgets/window.h"

/* At a point of a widget. */
void cw_show_context_menu(CwWorkbench *workbench, GtkWidget *widget, double x, double y);
