/* The parts of the editing page. A panel is a function that makes a widget for a workbench, and a
 * line in the table in editor.c. It follows the workbench and its document with cw_sync(), and
 * holds a reference to the workbench if it uses it while being destroyed. */
#pragma once

#include "app/dialogs.h"
#include "app/window.h"

typedef enum {
  CW_PANEL_LEFT,   /* a page beside the tool rail */
  CW_PANEL_RIGHT,  /* a page beside the viewport */
  CW_PANEL_BOTTOM, /* under the viewport */
  CW_PANEL_OVER, /* over the viewport, where its alignment puts it; the style "floating" suits it */
  CW_PANEL_OVER_PLAY, /* the same, but it stays while a play-test runs */
} CwPanelPlace;

typedef struct {
  const char *name, *title; /* the action win.show-panel takes the name */
  CwPanelPlace place;
  GtkWidget *(*create)(CwWorkbench *workbench);
} CwPanel;

GtkWidget *cw_tool_rail_new(CwWorkbench *workbench);
GtkWidget *cw_tool_options_new(CwWorkbench *workbench);
GtkWidget *cw_view_switches_new(CwWorkbench *workbench);
GtkWidget *cw_minimap_new(CwWorkbench *workbench);
GtkWidget *cw_status_line_new(CwWorkbench *workbench);
GtkWidget *cw_outliner_new(CwWorkbench *workbench);
GtkWidget *cw_inspector_new(CwWorkbench *workbench);
GtkWidget *cw_level_page_new(CwWorkbench *workbench);
GtkWidget *cw_history_page_new(CwWorkbench *workbench);

/* The inspector's page for one definition. */
GtkWidget *cw_definition_page_new(CwWorkbench *workbench, const char *kind, const char *name);
/* The part of that page that declares an entity type's fields. `type` is interned. */
GtkWidget *cw_declared_fields_new(CwWorkbench *workbench, const char *type);

/* Asks which library something should go in, and answers with its path. */
void cw_ask_library(GtkWidget *asker, CwWorkbench *workbench, CwAnswer answered);
/* Asks for a name, makes a definition and shows it. `base` may be NULL. */
void cw_ask_new_definition(CwWorkbench *workbench, const char *kind, const char *base);
/* Asks for a name, and saves the selection as a prefab. */
void cw_ask_prefab(CwWindow *window);
/* The same for features, as a pattern. */
void cw_ask_pattern(CwWindow *window);
