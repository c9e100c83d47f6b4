/* What a model's page has over its fields: its picture, its clips and its nodes. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_model_preview_new(CwWorkbench *workbench, const char *kind, const char *name);
/* Those that it has its own controls for. Ends with NULL. */
extern const char *const cw_model_preview_fields[];
