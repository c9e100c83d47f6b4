/* The dialog for a new level. */
#pragma once

#include "app/widgets/window.h"

/* In the project of the window's level, if it has one. */
void cw_new_level(CwWindow *window);
/* `project` may be NULL. */
void cw_new_level_in(CwWindow *window, const CwProject *project);
