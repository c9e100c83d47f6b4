/* Lists every command with its keys, and changes them. */
#pragma once

#include "app/widgets/window.h"

void cw_show_shortcuts(CwWindow *window);
