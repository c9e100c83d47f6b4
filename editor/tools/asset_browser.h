/* What the library offers, and what choosing or dropping each thing does. */
#pragma once

#include "tools/toolbox.h"

/* A definition, or a built-in entity type. The strings are interned. */
typedef struct {
  const char *kind, *name;
  const char *label; /* translated */
} CwBrowserItem;

/* Zeroed, it lets everything pass. */
typedef struct {
  const char *kind;
  const char *search;    /* each word is a part of the name, the kind, the folder or a tag */
  const char *folder;    /* this one, or one in it */
  const CwValue *picked; /* a list of cw_browser_key(): only these, and in this order */
} CwBrowserFilter;

/* CwBrowserItem. Those whose name is just what is searched for come first. */
GArray *cw_browser_items(const CwCatalog *catalog, const CwBrowserFilter *filter);
/* A map whose keys are the folders that definitions are in, and those above them. */
CwValue *cw_browser_folders(const CwCatalog *catalog);
/* What stands for it in a list of favourites. */
char *cw_browser_key(const CwBrowserItem *item);

/* Hands it to the tool that uses it. False if none does. */
bool cw_browser_choose(CwWorkbench *workbench, const CwBrowserItem *item);
/* Whether the tool in hand is working with it. */
bool cw_browser_is_in_hand(const CwWorkbench *workbench, const CwBrowserItem *item);

/* While it is dragged over the viewport, at a pixel: takes up its tool, which previews it. */
void cw_browser_hover(CwWorkbench *workbench, const CwBrowserItem *item, double x, double y);
/* Places it there, paints with it, or sets it on the object or the selected cells that are there.
 * One undo step. */
void cw_browser_drop(CwWorkbench *workbench, const CwBrowserItem *item, double x, double y);
