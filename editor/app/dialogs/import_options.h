/* Asks what a foreign file doesn't say: its units, its up axis, the size of its cells. */
#pragma once

#include "app/widgets/window.h"
#include "world/level.h"

/* `values` are of cw_import_fields, or NULL. */
typedef void (*CwOptionsChosen)(CwWindow *window, const char *const *paths, const CwValue *values);
/* For one file, or for the files and folders of a kit; `paths` ends with NULL. Calls back at once
 * if they have no options. */
void cw_ask_import_options(CwWindow *window, const char *const *paths, bool is_kit,
                           CwOptionsChosen chosen);
