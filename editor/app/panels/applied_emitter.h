/* Which emitter a hit on a material gets, and why. */
#pragma once

#include "app/widgets/window.h"

/* `name` is interned. With none it follows the selected object. */
GtkWidget *cw_applied_emitter_new(CwWorkbench *workbench, const char *kind, const char *name);
