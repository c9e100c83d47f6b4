/* Mouse look: hides the pointer, keeps it in a widget, and reports how the mouse moves. */
#pragma once

#include "app/widgets/toolkit.h"

typedef struct CwPointerLock CwPointerLock;

/* NULL where the window system can't do it. */
CwPointerLock *cw_pointer_lock_new(GtkWidget *widget);
void cw_pointer_lock_free(CwPointerLock *lock);
/* The movement to the right and down since the last call. Call it once a frame. */
void cw_pointer_lock_take(CwPointerLock *lock, double *right, double *down);

/* The rest is for each window system's file, whose own struct begins with this one. */
struct CwPointerLock {
  GtkWidget *widget;
  GdkSurface *surface;
  double right, down;
  void (*poll)(CwPointerLock *lock); /* may be NULL */
  void (*release)(CwPointerLock *lock);
};

/* Each is NULL on another's surface. */
CwPointerLock *cw_pointer_lock_x11(GtkWidget *widget, GdkSurface *surface);
CwPointerLock *cw_pointer_lock_wayland(GtkWidget *widget, GdkSurface *surface);
/* The widget's centre, on its surface. */
graphene_point_t cw_pointer_lock_centre(const CwPointerLock *lock);
