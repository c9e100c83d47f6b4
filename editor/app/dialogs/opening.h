/* Getting files into a window. */
#pragma once

#include "app/widgets/window.h"

void cw_open(CwWindow *window);
/* Reads a level, package or mesh on a worker, and shows it. */
void cw_open_path(CwWindow *window, const char *path);
/* Brings a model, an image or a library into the level, or holds another level ready to paste. */
void cw_import(CwWindow *window);
void cw_accept_drops(CwWindow *window);
