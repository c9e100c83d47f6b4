/* Asking what a new definition is called, and which library it is kept in. */
#pragma once

#include "app/widgets/dialogs.h"
#include "app/widgets/window.h"

/* Asks which library something should go in, and answers with its path. */
void cw_ask_library(GtkWidget *asker, CwWorkbench *workbench, CwAnswer answered);
/* Asks for a name, makes a definition and shows it. `base` may be NULL. */
void cw_ask_new_definition(CwWorkbench *workbench, const char *kind, const char *base);
/* Asks for a name, and saves the selection as a prefab. */
void cw_ask_prefab(CwWindow *window);
/* The same for features, as a pattern. */
void cw_ask_pattern(CwWindow *window);
