/* All that the bake sees as a Wavefront OBJ file, in the world's coordinates: solid terrain, and
 * the collision shapes of the props that take part in navigation. Any thread may call. */
#pragma once

#include "nav/query/navmesh.h"

G_BEGIN_DECLS

/* Writes an MTL and a folder of textures beside it. `progress` may be NULL. */
bool cw_obj_export(const CwLevel *level, const char *path, CwProgress *progress, GError **error);
/* The navmesh alone, welded. */
bool cw_obj_export_navmesh(const CwNavmesh *navmesh, const char *path, GError **error);

G_END_DECLS
