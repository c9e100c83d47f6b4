/* The compositor holds the pointer still, and reports the mouse's motion. */
#include "app/viewport/pointer_lock.h"

#include <gdk/wayland/gdkwayland.h>
#include <pointer-constraints-unstable-v1.h>
#include <relative-pointer-unstable-v1.h>

typedef struct {
  CwPointerLock lock;
  struct zwp_pointer_constraints_v1 *constraints;
  struct zwp_relative_pointer_manager_v1 *manager;
  struct zwp_locked_pointer_v1 *locked;
  struct zwp_relative_pointer_v1 *motion;
} Lock;

static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version) {
  Lock *self = data;
  if (g_str_equal(interface, zwp_pointer_constraints_v1_interface.name))
    self->constraints = wl_registry_bind(registry, name, &zwp_pointer_constraints_v1_interface, 1);
  if (g_str_equal(interface, zwp_relative_pointer_manager_v1_interface.name))
    self->manager = wl_registry_bind(registry, name, &zwp_relative_pointer_manager_v1_interface, 1);
}

static void on_global_removed(void *data, struct wl_registry *registry, uint32_t name) {
}

/* On a queue of its own, so that none of GTK's events are dispatched in the middle of one. */
static void bind_globals(Lock *self, struct wl_display *display) {
  static const struct wl_registry_listener listener = {on_global, on_global_removed};
  struct wl_event_queue *queue = wl_display_create_queue(display);
  struct wl_display *wrapper = wl_proxy_create_wrapper(display);
  wl_proxy_set_queue((struct wl_proxy *)wrapper, queue);
  struct wl_registry *registry = wl_display_get_registry(wrapper);
  wl_registry_add_listener(registry, &listener, self);
  wl_display_roundtrip_queue(display, queue);
  if (self->constraints)
    wl_proxy_set_queue((struct wl_proxy *)self->constraints, NULL);
  if (self->manager)
    wl_proxy_set_queue((struct wl_proxy *)self->manager, NULL);
  wl_registry_destroy(registry);
  wl_proxy_wrapper_destroy(wrapper);
  wl_event_queue_destroy(queue);
}

static void on_motion(void *data, struct zwp_relative_pointer_v1 *pointer, uint32_t time_high,
                      uint32_t time_low, wl_fixed_t dx, wl_fixed_t dy, wl_fixed_t raw_dx,
                      wl_fixed_t raw_dy) {
  CwPointerLock *lock = data;
  lock->right += wl_fixed_to_double(raw_dx);
  lock->down += wl_fixed_to_double(raw_dy);
}

static void release(CwPointerLock *lock) {
  Lock *self = (Lock *)lock;
  g_clear_pointer(&self->motion, zwp_relative_pointer_v1_destroy);
  g_clear_pointer(&self->locked, zwp_locked_pointer_v1_destroy);
  g_clear_pointer(&self->manager, zwp_relative_pointer_manager_v1_destroy);
  g_clear_pointer(&self->constraints, zwp_pointer_constraints_v1_destroy);
}

CwPointerLock *cw_pointer_lock_wayland(GtkWidget *widget, GdkSurface *surface) {
  static const struct zwp_relative_pointer_v1_listener listener = {on_motion};
  GdkDisplay *display = gdk_surface_get_display(surface);
  GdkSeat *seat = gdk_display_get_default_seat(display);
  GdkDevice *device = seat && GDK_IS_WAYLAND_SURFACE(surface) ? gdk_seat_get_pointer(seat) : NULL;
  struct wl_pointer *pointer = device ? gdk_wayland_device_get_wl_pointer(device) : NULL;
  if (!pointer)
    return NULL;
  Lock *self = g_new(Lock, 1);
  *self = (Lock){{widget, surface, .release = release}};
  bind_globals(self, gdk_wayland_display_get_wl_display(display));
  if (!self->constraints || !self->manager) {
    release(&self->lock);
    g_free(self);
    return NULL;
  }
  /* No pointer can be moved here, so it is locked once it comes over the widget. */
  graphene_point_t centre = cw_pointer_lock_centre(&self->lock);
  int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  struct wl_region *region =
      wl_compositor_create_region(gdk_wayland_display_get_wl_compositor(display));
  wl_region_add(region, (int)centre.x - width / 2, (int)centre.y - height / 2, width, height);
  self->locked = zwp_pointer_constraints_v1_lock_pointer(
      self->constraints, gdk_wayland_surface_get_wl_surface(surface), pointer, region,
      ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT);
  wl_region_destroy(region);
  self->motion = zwp_relative_pointer_manager_v1_get_relative_pointer(self->manager, pointer);
  zwp_relative_pointer_v1_add_listener(self->motion, &listener, self);
  return &self->lock;
}
