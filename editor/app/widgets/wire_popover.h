/* A popover that changes or removes one wire. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_wire_popover_new(CwWorkbench *workbench, CwWireKey key);
/* For the viewport's overlay: it shows the popover of the wire that the tool has just made. */
GtkWidget *cw_wire_popover_host_new(CwWorkbench *workbench);
