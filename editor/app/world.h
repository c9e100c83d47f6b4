/* The window's parts for generated worlds. */
#pragma once

#include "app/actions.h"

extern const CwAction cw_world_actions[];

GtkWidget *cw_world_page_new(CwWorkbench *workbench);
/* Covers the viewport while the workbench shows the map. */
GtkWidget *cw_full_map_new(CwWorkbench *workbench);
