/* Edits a Lua file. What is typed is saved at once, so that all that follows files follows it too,
 * and what another program saves is shown. A built-in script can only be read. */
#pragma once

#include "app/widgets/dialogs.h"
#include "workbench/workbench.h"

#define CW_FIRST_WEAPON_SCRIPT CW_BUILTIN_PREFIX "shotgun"

GtkWidget *cw_script_editor_new(CwWorkbench *workbench);
void cw_script_editor_show(GtkWidget *editor, const char *path);

/* The same in a window of its own, over the one that `asker` is in. The cursor goes to the
 * script's error, if it has one. */
void cw_show_script(GtkWidget *asker, const char *path);

/* Asks where a script of the user's own is to go, and answers with a name or a path. */
void cw_ask_script_file(GtkWidget *asker, const char *suggestion, CwAnswer answered);
/* Copies a script to that answer, unless a file is there already, and returns its path. NULL after
 * showing an error. */
char *cw_copy_script(GtkWidget *asker, const char *original, const char *answer);
