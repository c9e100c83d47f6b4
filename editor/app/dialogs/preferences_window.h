/* The Preferences window. */
#pragma once

#include "app/widgets/window.h"

void cw_show_preferences(CwWindow *window);
