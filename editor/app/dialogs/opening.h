/* Getting files into a window. */
#pragma once

#include "app/widgets/window.h"

void cw_open(CwWindow *window);
/* Reads a level, package or mesh, or one of a project's levels, on a worker, and shows it. */
void cw_open_path(CwWindow *window, const char *path);
/* Brings models, images or a library into the level, or holds another level ready to paste. */
void cw_import(CwWindow *window);
void cw_import_folder(CwWindow *window);
void cw_accept_drops(CwWindow *window);
