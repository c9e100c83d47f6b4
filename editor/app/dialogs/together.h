/* Hosting a shared game, and joining one. */
#pragma once

#include "app/widgets/window.h"

void cw_ask_to_host(CwWindow *window);
/* The host's level opens as a copy, and never in a window that has a level. */
void cw_ask_to_join(CwWindow *window);
