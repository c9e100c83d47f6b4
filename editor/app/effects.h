/* The window's parts of emitters and sound. */
#pragma once

#include "app/field_editor.h"
#include "app/panels.h"

/* Gives the workbench's effects player the preferences, and the viewport a frame when particles
 * move. */
void cw_effects_attach(GtkWidget *area, CwWorkbench *workbench);
/* What the colours of the surfaces' overlay mean. */
GtkWidget *cw_surface_legend_new(CwWorkbench *workbench);

/* Parts of the definitions' pages. They are given interned strings. */
GtkWidget *cw_emitter_preview_new(CwWorkbench *workbench, const char *kind, const char *name);
GtkWidget *cw_emitter_ramps_new(CwWorkbench *workbench, const char *kind, const char *name);
GtkWidget *cw_sound_preview_new(CwWorkbench *workbench, const char *kind, const char *name);
/* Which emitter a hit on a material gets, and why. With no name it follows the selected object. */
GtkWidget *cw_applied_emitter_new(CwWorkbench *workbench, const char *kind, const char *name);

/* Edits the stops of an emitter's `sizes`, or with `colored` of its `colors`. */
GtkWidget *cw_ramp_editor_new(const CwField *field, bool colored, CwFieldEdited edited, void *data);
/* `own` says that it can be reset. */
void cw_ramp_editor_show(GtkWidget *editor, const CwValue *stops, bool own);
