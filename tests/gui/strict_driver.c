/* The window as it is on a real desktop: GTK's own choice of renderer, the renderer's branches for
 * hardware, and a driver that keeps EGL's rule that shared contexts are of one API. */
#include "gui/driver.h"

#include <epoxy/egl.h>
#include <gmodule.h>

static PFNEGLCREATECONTEXTPROC create_context;
static int shared_contexts;

static EGLContext create_strictly(EGLDisplay display, EGLConfig config, EGLContext shared,
                                  const EGLint *attributes) {
  EGLint api = 0;
  if (shared != EGL_NO_CONTEXT) {
    g_assert_true(eglQueryContext(display, shared, EGL_CONTEXT_CLIENT_TYPE, &api));
    if ((EGLenum)api != eglQueryAPI())
      return EGL_NO_CONTEXT;
    shared_contexts++;
  }
  return create_context(display, config, shared, attributes);
}

static void test_viewport(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwWindow *window = cw_gui_show(cw_gui_lawn(&grid, 4));
  g_assert_null(cw_gui_find(window, "No OpenGL 3.3"));
  GtkGLArea *area = GTK_GL_AREA(cw_gui_find(window, "Viewport"));
  g_assert_false(gdk_gl_context_get_use_es(gtk_gl_area_get_context(area)));
  g_assert_cmpint(shared_contexts, >, 0);
  g_assert_false(GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(GTK_NATIVE(window))));
  cw_gui_settle();
  gtk_gl_area_make_current(area);
  g_assert_cmpstr((const char *)glGetString(GL_RENDERER), ==, "Radeon");
  g_assert_cmpuint(glGetError(), ==, GL_NO_ERROR);
  cw_gui_picture("strict-driver");
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  /* Otherwise GTK may go round a refusal by way of GLX. */
  if (gtk_get_minor_version() < 16)
    g_setenv("GDK_DEBUG", "gl-egl", true);
  else
    g_setenv("GDK_DISABLE", "glx", true);
  g_setenv("force_gl_renderer", "Radeon", true);
  g_assert_true(g_module_symbol(g_module_open("libEGL.so.1", G_MODULE_BIND_LOCAL),
                                "eglCreateContext", (void **)&create_context));
  epoxy_eglCreateContext = create_strictly;
  cw_gui_init(&argc, &argv);
  g_unsetenv("GSK_RENDERER");
  g_test_add_func("/strict-driver/viewport", test_viewport);
  return cw_gui_run();
}
