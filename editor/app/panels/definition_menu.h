/* What can be done to any definition, as the library's context menu and its page both offer it. */
#pragma once

#include "app/widgets/window.h"

/* Gives `owner` the actions for one definition, in place of any that it had, and returns their
 * menu. */
GMenuModel *cw_definition_menu_new(GtkWidget *owner, CwWorkbench *workbench, const char *kind,
                                   const char *name);
