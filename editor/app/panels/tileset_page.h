/* A tileset's pieces from above, with the label of each edge and corner, which a click changes. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_tileset_pieces_new(CwWorkbench *workbench, const char *kind, const char *name);
