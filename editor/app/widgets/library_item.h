/* An item of the library, and dragging it onto a field, or into the viewport, where the tool in
 * hand comes back afterwards. */
#pragma once

#include "app/widgets/window.h"
#include "tools/asset_browser.h"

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
