#include "render/offscreen.h"

#include <epoxy/egl.h>

#define MOST_DEVICES 8

struct CwOffscreen {
  EGLDisplay display;
  EGLContext context;
  CwRenderer *renderer;
};

static bool open_display(CwOffscreen *offscreen, EGLenum platform, void *device) {
  static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                   3,
                                   EGL_CONTEXT_MINOR_VERSION,
                                   3,
                                   EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                   EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                   EGL_NONE};
  /* Epoxy can't find the call without EXT until there is a display. */
  offscreen->display = eglGetPlatformDisplayEXT(platform, device, NULL);
  if (offscreen->display == EGL_NO_DISPLAY || !eglInitialize(offscreen->display, NULL, NULL) ||
      !eglBindAPI(EGL_OPENGL_API))
    return false;
  offscreen->context =
      eglCreateContext(offscreen->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  return offscreen->context != EGL_NO_CONTEXT;
}

/* Mesa has a platform for this; other drivers offer their devices. */
static bool open_any_display(CwOffscreen *offscreen) {
  if (!epoxy_has_egl())
    return false;
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
      open_display(offscreen, EGL_PLATFORM_SURFACELESS_MESA, NULL))
    return true;
  EGLDeviceEXT devices[MOST_DEVICES];
  EGLint count = 0;
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
    eglQueryDevicesEXT(MOST_DEVICES, devices, &count);
  for (EGLint i = 0; i < count; i++)
    if (open_display(offscreen, EGL_PLATFORM_DEVICE_EXT, devices[i]))
      return true;
  return false;
}

CwOffscreen *cw_offscreen_new(GError **error) {
  g_autoptr(CwOffscreen) offscreen = g_new0(CwOffscreen, 1);
  if (!open_any_display(offscreen) ||
      !eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context))
    return cw_fail_null(error, CW_ERROR_UNAVAILABLE,
                        _("drawing without a window needs OpenGL 3.3 through EGL; on Debian, "
                          "install libegl1 and libgl1-mesa-dri"));
  offscreen->renderer = cw_renderer_new(error);
  return offscreen->renderer ? g_steal_pointer(&offscreen) : NULL;
}

/* The display stays open, since the whole process shares it. */
void cw_offscreen_free(CwOffscreen *offscreen) {
  if (!offscreen)
    return;
  cw_renderer_free(offscreen->renderer);
  if (offscreen->context != EGL_NO_CONTEXT) {
    eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(offscreen->display, offscreen->context);
  }
  g_free(offscreen);
}

CwRenderer *cw_offscreen_renderer(const CwOffscreen *offscreen) {
  return offscreen->renderer;
}

CwImage *cw_offscreen_draw(const CwFrame *frame, CwRenderStatistics *statistics, GError **error) {
  g_autoptr(CwOffscreen) offscreen = cw_offscreen_new(error);
  if (!offscreen)
    return NULL;
  CwFrame whole = *frame;
  whole.wait = true;
  CwImage *image = cw_renderer_capture(offscreen->renderer, &whole, error);
  if (statistics)
    *statistics = cw_renderer_statistics(offscreen->renderer);
  return image;
}
