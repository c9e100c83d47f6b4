/* The page that a level is edited in: the viewport with the panels round it. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_editor;

/* The widget that has the focus while the keys go to the viewport. */
GtkWidget *cw_editor_viewport(GtkWidget *editor);
void cw_editor_show_panel(GtkWidget *editor, const char *name);
void cw_editor_remember_layout(GtkWidget *editor);
