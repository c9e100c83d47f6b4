/* Asks what a foreign file doesn't say: its units, its up axis, the size of its cells. */
#pragma once

#include "app/widgets/window.h"
#include "world/level.h"

/* `values` are of cw_import_fields, or NULL. */
typedef void (*CwOptionsChosen)(CwWindow *window, const char *path, const CwValue *values);
/* Calls back at once for a kind of file that has no options. */
void cw_ask_import_options(CwWindow *window, const char *path, CwOptionsChosen chosen);
