/* The bar over the viewport with the options of the tool in hand. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_tool_options_new(CwWorkbench *workbench);
