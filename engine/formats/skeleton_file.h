/* .cwskel: a mesh's skeleton and clips inside a package; see docs/formats/package.md. Any thread
 * may call. */
#pragma once

#include "assets/skeleton.h"

G_BEGIN_DECLS

GBytes *cw_skeleton_format(const CwSkeleton *skeleton);
/* Fills an empty skeleton, and checks every count and index. `name` stands for the file. */
bool cw_skeleton_parse(CwSkeleton *skeleton, GBytes *bytes, size_t vertex_count, const char *name,
                       GError **error);

G_END_DECLS
