/* The library panel, and the pictures of definitions that it and the inspector show. */
#pragma once

#include "app/panels.h"
#include "tools/asset_browser.h"

GtkWidget *cw_library_new(CwWorkbench *workbench);

/* A CwBrowserItem as an object, for lists and for dragging. */
#define CW_TYPE_LIBRARY_ITEM cw_library_item_get_type()
G_DECLARE_FINAL_TYPE(CwLibraryItem, cw_library_item, CW, LIBRARY_ITEM, GObject)

struct _CwLibraryItem {
  GObject parent;
  CwBrowserItem item;
};

/* Lets what is dragged from the library be dropped on the viewport. */
void cw_accept_library_items(GtkWidget *viewport, CwWorkbench *workbench);

/* Lets a definition of one kind be dropped on a field that names such. */
void cw_accept_definitions(GtkWidget *widget, const char *kind,
                           void (*chosen)(const char *name, void *data), void *data);

/* A square picture that follows a definition: its thumbnail, or else its colour or an icon. */
GtkWidget *cw_portrait_new(CwWorkbench *workbench, int side);
void cw_portrait_show(GtkWidget *portrait, const char *kind, const char *name);
/* NULL while it has no thumbnail. */
GdkTexture *cw_portrait_texture(GtkWidget *portrait);

/* A large one for a definition's page, which a drag or the arrow keys turn. */
GtkWidget *cw_turntable_new(CwWorkbench *workbench, const char *kind, const char *name);
/* The same, with a switch that shows the collision shape. */
GtkWidget *cw_collision_turntable_new(CwWorkbench *workbench, const char *kind, const char *name);
