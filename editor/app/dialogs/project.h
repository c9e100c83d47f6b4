/* Making a project, and what is done to a whole one. */
#pragma once

#include "app/widgets/window.h"

void cw_new_project(CwWindow *window);
/* These tell the user if the window's level is in none. */
void cw_show_project_settings(CwWindow *window);
void cw_check_project(CwWindow *window);
void cw_export_project(CwWindow *window);

/* Has the button name the window's project and list its levels, or hides it. */
void cw_project_button_update(CwWindow *window);
