/* The level's navigation areas, each with its colour and its cost. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_area_list_new(CwWorkbench *workbench);
