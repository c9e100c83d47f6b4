/* Run in Game: exports the level, and starts the project's command on it. */
#pragma once

#include "app/widgets/window.h"

void cw_run_in_game(CwWindow *window);
