/* What the library offers, and what choosing or dropping each thing does. */
#pragma once

#include "tools/toolbox.h"

/* A definition, or a built-in entity type. The strings are interned. */
typedef struct {
  const char *kind, *name;
  const char *label; /* translated */
} CwBrowserItem;

/* The CwBrowserItem of one kind, or of all if that is NULL, in which every word of `search` begins
 * a word of the name or the kind. Those with just that name come first. */
GArray *cw_browser_items(const CwCatalog *catalog, const char *kind, const char *search);

/* Hands it to the tool that uses it. False if none does. */
bool cw_browser_choose(CwWorkbench *workbench, const CwBrowserItem *item);
/* Whether the tool in hand is working with it. */
bool cw_browser_is_in_hand(const CwWorkbench *workbench, const CwBrowserItem *item);

/* While it is dragged over the viewport, at a pixel: takes up its tool, which previews it. */
void cw_browser_hover(CwWorkbench *workbench, const CwBrowserItem *item, double x, double y);
/* Places it there, paints with it, or sets it on the object or the selected cells that are there.
 * One undo step. */
void cw_browser_drop(CwWorkbench *workbench, const CwBrowserItem *item, double x, double y);
