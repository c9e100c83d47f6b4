/* The window's parts of the play-test. */
#pragma once

#include "app/panels.h"
#include "render/renderer.h"

/* Gives the play-test the viewport's events and its frame clock for as long as it runs. */
void cw_play_attach_input(GtkWidget *area, CwWorkbench *workbench);
/* Adds what is being played to a frame, and takes out what only editing needs. */
void cw_play_dress_frame(CwWorkbench *workbench, CwFrame *frame);

GtkWidget *cw_play_hud_new(CwWorkbench *workbench);
GtkWidget *cw_play_page_new(CwWorkbench *workbench);
GtkWidget *cw_play_bar_new(CwWorkbench *workbench);
GtkWidget *cw_swarm_section_new(CwWorkbench *workbench);
GtkWidget *cw_swarm_bar_new(CwWorkbench *workbench);
/* Hidden, and with a label as its first child. */
GtkWidget *cw_run_bar_new(void);

/* Shows the weapon page. With no name it keeps its weapon. */
void cw_show_weapons(CwWindow *window, const char *name);
/* The pattern, and the way to that page, for a weapon in the inspector. */
GtkWidget *cw_weapon_preview_new(CwWorkbench *workbench, const char *kind, const char *name);
