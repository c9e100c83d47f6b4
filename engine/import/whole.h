/* Finds files that are cut short, before Assimp sees them: it never returns from some such PLY
 * files, and takes what there is of a text STL file for all of it. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

bool cw_mesh_file_check_whole(const char *path, GError **error);

G_END_DECLS
