/* The dialog for a new level. */
#pragma once

#include "app/widgets/window.h"

void cw_new_level(CwWindow *window);
