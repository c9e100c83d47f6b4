/* The base of every fixed panel: a type with a template in ui/, which follows one workbench.
 *
 * In a template, a button with an icon becomes flat. One with a `win.` action and no tooltip takes
 * its name and keys from the action. A generated control goes in an empty AdwBin. */
#pragma once

#include "app/widgets/widgets.h"
#include "app/widgets/window.h"

#define CW_TYPE_PANEL cw_panel_get_type()
GType cw_panel_get_type(void);

/* A panel's own struct begins with this. */
typedef struct {
  AdwBin parent;
  CwWorkbench *workbench; /* its session lasts as long as the panel */
} CwPanel;

/* A child of the template that goes in the member of its name, or a handler that it names. */
typedef struct {
  const char *name;
  gssize offset;
  GCallback handler;
} CwTemplateBinding;

#define CW_CHILD(member)                                                                           \
  { #member, G_STRUCT_OFFSET(Self, member), NULL }
#define CW_HANDLER(function)                                                                       \
  { #function, 0, G_CALLBACK(function) }

/* Describes a type whose struct is called `Self` in its file. The functions are given that. */
typedef struct {
  const char *type_name, *template_name;
  size_t size;
  const CwTemplateBinding *bindings; /* ends with a NULL name */
  GCallback attach;                  /* once it has its workbench */
  GCallback clear;                   /* may be NULL */
} CwPanelInfo;

GtkWidget *cw_panel_new(const CwPanelInfo *info, CwWorkbench *workbench);

/* cw_sync(), for a function that takes the panel's own struct. */
#define CW_PANEL_SYNC(self, source, signal, refresh)                                               \
  cw_sync(GTK_WIDGET(self), source, signal, (CwRefresh)G_CALLBACK(refresh))

/* Puts a control in the AdwBin that a member names, and then has the member name the control. */
void cw_panel_fill(GtkWidget **member, GtkWidget *control);

static inline const CwLevel *cw_panel_level(const CwPanel *panel) {
  return cw_document_level(panel->workbench->document);
}
