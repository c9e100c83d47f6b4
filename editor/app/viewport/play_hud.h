/* What a player sees over the picture: crosshair, hit marks, health, weapons, keys, prompts and
 * news. */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_play_hud_new(CwWorkbench *workbench);
