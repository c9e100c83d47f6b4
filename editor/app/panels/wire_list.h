/* The wires into and out of the selected entity, as sentences. A click on one changes it. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_wire_list_new(CwWorkbench *workbench);
