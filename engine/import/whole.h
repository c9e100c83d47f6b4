/* Finds files that are cut short, before Assimp sees them: it never returns from some such PLY
 * files, and takes what there is of a text STL file for all of it. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* Reads only the header. */
bool cw_mesh_file_check_size(const char *path, GError **error);
bool cw_mesh_file_check_whole(GBytes *bytes, const char *path, GError **error);

G_END_DECLS
