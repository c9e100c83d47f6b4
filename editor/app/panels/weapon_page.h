/* The weapon page: a weapon's fields beside what they come to. It has a window of its own, so that
 * the level stays in sight. */
#pragma once

#include "app/widgets/window.h"

/* Shows the weapon page. With no name it keeps its weapon. */
void cw_show_weapons(CwWindow *window, const char *name);
/* The pattern, and the way to that page, for a weapon in the inspector. */
GtkWidget *cw_weapon_preview_new(CwWorkbench *workbench, const char *kind, const char *name);
