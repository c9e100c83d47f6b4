/* Finds any command by a few of its letters. */
#pragma once

#include "app/widgets/window.h"

void cw_show_palette(CwWindow *window);
