/* The panels that show what the navigator knows. */
#pragma once

#include "app/panels.h"

GtkWidget *cw_navigation_page_new(CwWorkbench *workbench);
GtkWidget *cw_navigation_legend_new(CwWorkbench *workbench);
GtkWidget *cw_problems_new(CwWorkbench *workbench);

/* The parts of the Navigation page: the agent's settings in sections, and the level's areas. */
GtkWidget *cw_agent_form_new(CwNavigator *navigator);
GtkWidget *cw_area_list_new(CwWorkbench *workbench);
