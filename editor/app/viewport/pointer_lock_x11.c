/* A mouse reports raw motion, which no edge of the screen clips. A tablet, or the pointer of a
 * virtual machine, has only its place, which is measured from the centre that it is put back to. */
#include "app/viewport/pointer_lock.h"

#include <X11/extensions/XInput2.h>
#include <gdk/x11/gdkx.h>

typedef struct {
  CwPointerLock lock;
  Display *display;
  Window window;
  gulong handler;
  int opcode, device;
  bool device_is_mouse, has_raw_motion;
  int centre[2], measured[2];
} Lock;

static void select_raw_motion(const Lock *self, bool wanted) {
  unsigned char bits[XIMaskLen(XI_LASTEVENT)] = {0};
  if (wanted)
    XISetMask(bits, XI_RawMotion);
  XISelectEvents(self->display, DefaultRootWindow(self->display),
                 &(XIEventMask){XIAllMasterDevices, sizeof bits, bits}, 1);
}

static bool is_mouse(const Lock *self, int device) {
  GdkDisplay *display = gdk_surface_get_display(self->lock.surface);
  int count = 0;
  bool relative = false;
  gdk_x11_display_error_trap_push(display);
  XIDeviceInfo *info = XIQueryDevice(self->display, device, &count);
  gdk_x11_display_error_trap_pop_ignored(display);
  for (int i = 0; info && i < info->num_classes; i++) {
    const XIValuatorClassInfo *axis = (const XIValuatorClassInfo *)info->classes[i];
    relative |= info->classes[i]->type == XIValuatorClass && axis->number == 0 &&
                axis->mode == XIModeRelative;
  }
  if (info)
    XIFreeDeviceInfo(info);
  return relative;
}

static gboolean on_event(GdkDisplay *display, const XEvent *event, Lock *self) {
  const XGenericEventCookie *cookie = &event->xcookie;
  if (event->type != GenericEvent || cookie->extension != self->opcode ||
      cookie->evtype != XI_RawMotion || !cookie->data)
    return false;
  const XIRawEvent *raw = cookie->data;
  if (raw->sourceid != self->device)
    self->device_is_mouse = is_mouse(self, self->device = raw->sourceid);
  if (self->device_is_mouse && !self->has_raw_motion) {
    /* The last frame measured this very motion. */
    self->lock.right -= self->measured[0];
    self->lock.down -= self->measured[1];
  }
  self->has_raw_motion = self->device_is_mouse;
  const double *value = raw->raw_values;
  if (self->device_is_mouse && raw->valuators.mask_len > 0) {
    self->lock.right += XIMaskIsSet(raw->valuators.mask, 0) ? *value++ : 0;
    self->lock.down += XIMaskIsSet(raw->valuators.mask, 1) ? *value : 0;
  }
  return false;
}

static void recentre(Lock *self) {
  graphene_point_t centre = cw_pointer_lock_centre(&self->lock);
  int scale = gdk_surface_get_scale_factor(self->lock.surface);
  self->centre[0] = (int)centre.x * scale;
  self->centre[1] = (int)centre.y * scale;
  XWarpPointer(self->display, None, self->window, 0, 0, 0, 0, self->centre[0], self->centre[1]);
  XFlush(self->display);
}

static void poll_pointer(CwPointerLock *lock) {
  Lock *self = (Lock *)lock;
  Window root = None, child = None;
  int root_x = 0, root_y = 0, x = 0, y = 0;
  unsigned buttons = 0;
  if (!XQueryPointer(self->display, self->window, &root, &child, &root_x, &root_y, &x, &y,
                     &buttons))
    return;
  self->measured[0] = x - self->centre[0];
  self->measured[1] = y - self->centre[1];
  if (!self->has_raw_motion) {
    lock->right += self->measured[0];
    lock->down += self->measured[1];
  }
  if (self->measured[0] != 0 || self->measured[1] != 0)
    recentre(self);
}

static void release(CwPointerLock *lock) {
  const Lock *self = (const Lock *)lock;
  g_signal_handler_disconnect(gdk_surface_get_display(lock->surface), self->handler);
  select_raw_motion(self, false);
}

CwPointerLock *cw_pointer_lock_x11(GtkWidget *widget, GdkSurface *surface) {
  if (!GDK_IS_X11_SURFACE(surface))
    return NULL;
  GdkDisplay *display = gdk_surface_get_display(surface);
  Lock *self = g_new(Lock, 1);
  *self = (Lock){{widget, surface, .poll = poll_pointer, .release = release},
                 gdk_x11_display_get_xdisplay(display),
                 gdk_x11_surface_get_xid(surface)};
  XQueryExtension(self->display, "XInputExtension", &self->opcode, &(int){0}, &(int){0});
  self->handler = g_signal_connect(display, "xevent", G_CALLBACK(on_event), self);
  select_raw_motion(self, true);
  recentre(self);
  return &self->lock;
}
