/* The top of a sound's page: its clips with their waveforms, and its fall-off. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_sound_preview_new(CwWorkbench *workbench, const char *kind, const char *name);
