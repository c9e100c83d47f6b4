/* The export dialog, which shows a level's problems and what a package will hold. */
#pragma once

#include "app/widgets/window.h"

void cw_export(CwWindow *window);
void cw_export_again(CwWindow *window);
