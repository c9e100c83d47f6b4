/* While a play-test runs it takes the viewport's events before the editor sees them. */
#pragma once

#include "app/widgets/window.h"
#include "render/renderer.h"

/* Gives the play-test the viewport's events and its frame clock for as long as it runs. */
void cw_play_attach_input(GtkWidget *area, CwWorkbench *workbench);
/* Adds what is being played to a frame, and takes out what only editing needs. */
void cw_play_dress_frame(CwWorkbench *workbench, CwFrame *frame);
