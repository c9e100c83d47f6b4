/* A map of the level, with what the camera sees of it. A click moves the camera, the wheel zooms,
 * and the middle or right button pans. It points north or the way the camera faces. */
#pragma once

#include "app/widgets/window.h"

/* A small one keeps the camera's target in the middle of a generated world, and leaves out the
 * platters and the scale. */
GtkWidget *cw_map_new(CwWorkbench *workbench, bool small);
/* Centres it on the camera's target, with some platters of that level in sight. */
void cw_map_show_platters(GtkWidget *widget, int level);
/* The same, with the whole level or playable region in sight. */
void cw_map_reset(GtkWidget *widget);
