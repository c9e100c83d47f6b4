/* The nodes of a model's mesh file, each of which can be hidden, left out or split off. */
#pragma once

#include "app/widgets/window.h"

/* `model` is interned. */
GtkWidget *cw_node_list_new(CwWorkbench *workbench, const char *model);
