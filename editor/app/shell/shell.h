/* Makes a new window the editor: its pages, title, menus and shortcuts. */
#pragma once

#include "app/widgets/window.h"

void cw_shell_attach(CwWindow *self);
