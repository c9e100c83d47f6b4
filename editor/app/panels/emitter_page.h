/* The top of an emitter's page: the emitter at work, and its two ramps. */
#pragma once

#include "app/widgets/window.h"

/* Parts of the definitions' pages. They are given interned strings. */
GtkWidget *cw_emitter_preview_new(CwWorkbench *workbench, const char *kind, const char *name);
GtkWidget *cw_emitter_ramps_new(CwWorkbench *workbench, const char *kind, const char *name);
