/* Bringing meshes and images into the library: one question, one job and one undo step. */
#pragma once

#include "app/widgets/window.h"

/* `paths` are files and folders, and end with NULL. In a project they go to a library of it. */
void cw_import_kit(CwWindow *window, const char *const *paths);
