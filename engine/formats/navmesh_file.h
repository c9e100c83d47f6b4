/* .navmesh: RecastDemo's MSET, which any Detour with 32-bit references loads, and the JSON sidecar
 * that holds what MSET has no room for: the agent, the origin, areas and doors.
 *
 * Detour trusts its input, so reading checks every count and index first. */
#pragma once

#include "formats/navmesh_sidecar.h"

G_BEGIN_DECLS

/* The same bake gives the same bytes, whatever the navmesh followed before. */
GBytes *cw_navmesh_format(const CwNavmesh *navmesh);
/* Writes `path`, and the sidecar as `path`.json. */
bool cw_navmesh_save(const CwNavmesh *navmesh, const char *path, GError **error);

/* `sidecar` may be NULL; `name` stands for the file in errors. */
CwNavmesh *cw_navmesh_parse(GBytes *bytes, const CwValue *sidecar, const char *name,
                            GError **error);
/* Reads the sidecar too, if there is one. */
CwNavmesh *cw_navmesh_load(const char *path, GError **error);

G_END_DECLS
