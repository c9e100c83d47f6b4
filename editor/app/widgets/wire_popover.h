/* A popover that changes or removes one wire. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_wire_popover_new(CwWorkbench *workbench, CwWireKey key);
/* The same for the wire that the tool has just made, as a card over the viewport. A real popover
 * would take the first click of the next wire. */
GtkWidget *cw_wire_card_new(CwWorkbench *workbench);
