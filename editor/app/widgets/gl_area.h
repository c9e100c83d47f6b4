/* Gets desktop OpenGL 3.3, which the renderer needs, from any GTK. */
#pragma once

#include <gtk/gtk.h>

/* Call it before GTK starts. */
void cw_prefer_desktop_gl(void);
/* The area then draws only when it is asked to. */
void cw_gl_area_configure(GtkGLArea *area);
