/* Pictures of definitions, small for the library and large for their pages. */
#pragma once

#include "app/widgets/window.h"

/* A square picture that follows a definition: its thumbnail, or else its colour or an icon. */
GtkWidget *cw_portrait_new(CwWorkbench *workbench, int side);
void cw_portrait_show(GtkWidget *portrait, const char *kind, const char *name);
/* NULL while it has no thumbnail. */
GdkTexture *cw_portrait_texture(GtkWidget *portrait);
/* A large one for a definition's page, which a drag or the arrow keys turn. */
GtkWidget *cw_turntable_new(CwWorkbench *workbench, const char *kind, const char *name);
/* The same, with a switch that shows the collision shape. */
GtkWidget *cw_collision_turntable_new(CwWorkbench *workbench, const char *kind, const char *name);
