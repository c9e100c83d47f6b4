/* The tools, beside the viewport. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_tool_rail_new(CwWorkbench *workbench);
