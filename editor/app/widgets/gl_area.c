#include "app/widgets/gl_area.h"

#include <stdbool.h>

/* From 4.14 the context that GTK shares with every area is OpenGL ES unless it is told otherwise,
 * and EGL forbids sharing between the two APIs. Mesa allows it, and NVIDIA doesn't. */
void cw_prefer_desktop_gl(void) {
  if (gtk_get_minor_version() < 14)
    return;
  g_autofree char *flags = g_strjoin(",", "gl-prefer-gl", g_getenv("GDK_DEBUG"), NULL);
  g_setenv("GDK_DEBUG", flags, true);
}

void cw_gl_area_configure(GtkGLArea *area) {
  gtk_gl_area_set_required_version(area, 3, 3);
  gtk_gl_area_set_auto_render(area, false);
  if (gtk_get_minor_version() >= 12)
    g_object_set(area, "allowed-apis", GDK_GL_API_GL, NULL);
}
