/* Pictures of definitions, small for the library and large for their pages. */
#pragma once

#include "app/widgets/window.h"

/* A square picture that follows a definition: its thumbnail, or else its colour or an icon. */
GtkWidget *cw_portrait_new(CwWorkbench *workbench, int side);
void cw_portrait_show(GtkWidget *portrait, const char *kind, const char *name);
/* Shows it from above, with its pivot amid so many metres. */
void cw_portrait_show_plan(GtkWidget *portrait, const char *model, double width);
/* NULL while it has no thumbnail. */
GdkTexture *cw_portrait_texture(GtkWidget *portrait);
/* A large one for a definition's page, which a drag or the arrow keys turn. */
GtkWidget *cw_turntable_new(CwWorkbench *workbench, const char *kind, const char *name);
/* The same, with a switch that shows the collision shape. */
GtkWidget *cw_collision_turntable_new(CwWorkbench *workbench, const char *kind, const char *name);
/* Has that one play a clip of its model over and over; NULL stops it. */
void cw_turntable_play(GtkWidget *turntable, const char *clip);
