/* All that the bake sees as a Wavefront OBJ file, in the world's coordinates: solid terrain, and
 * the collision shapes of the props that take part in navigation. Any thread may call. */
#pragma once

#include "base/jobs.h"
#include "world/level.h"

G_BEGIN_DECLS

/* `progress` may be NULL. */
bool cw_obj_export(const CwLevel *level, const char *path, CwProgress *progress, GError **error);

G_END_DECLS
