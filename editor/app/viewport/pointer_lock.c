#include "app/viewport/pointer_lock.h"

#include "app/widgets/deprecated.h"

static CwPointerLock *(*const systems[])(GtkWidget *, GdkSurface *) = {
#ifdef CW_WITH_X11
    cw_pointer_lock_x11,
#endif
#ifdef CW_WITH_WAYLAND
    cw_pointer_lock_wayland,
#endif
    NULL,
};

CwPointerLock *cw_pointer_lock_new(GtkWidget *widget) {
  GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(widget));
  CwPointerLock *lock = NULL;
  for (size_t i = 0; !lock && systems[i]; i++)
    lock = systems[i](widget, surface);
  if (lock)
    gtk_widget_set_cursor_from_name(widget, "none");
  return lock;
}

void cw_pointer_lock_free(CwPointerLock *lock) {
  gtk_widget_set_cursor(lock->widget, NULL);
  lock->release(lock);
  g_free(lock);
}

void cw_pointer_lock_take(CwPointerLock *lock, double *right, double *down) {
  if (lock->poll)
    lock->poll(lock);
  *right = lock->right;
  *down = lock->down;
  lock->right = lock->down = 0;
}

graphene_point_t cw_pointer_lock_centre(const CwPointerLock *lock) {
  GtkNative *native = gtk_widget_get_native(lock->widget);
  double x = 0, y = 0, left = 0, top = 0;
  cw_translate_point(lock->widget, GTK_WIDGET(native), gtk_widget_get_width(lock->widget) / 2.0,
                     gtk_widget_get_height(lock->widget) / 2.0, &x, &y);
  gtk_native_get_surface_transform(native, &left, &top);
  return GRAPHENE_POINT_INIT((float)(x + left), (float)(y + top));
}
