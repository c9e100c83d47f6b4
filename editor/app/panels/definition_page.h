/* The inspector's page for a material, model or any other definition. */
#pragma once

#include "app/widgets/window.h"

/* The inspector's page for one definition. */
GtkWidget *cw_definition_page_new(CwWorkbench *workbench, const char *kind, const char *name);
