/* A navmesh as one triangle mesh, for engines that join polygons by their shared vertices. */
#pragma once

#include "nav/query/navmesh.h"

G_BEGIN_DECLS

/* The open ground, welded across the seams of tiles and with no T-junctions. Positions count from
 * `origin`, which it sets. Links, closed doors and pruned islands are left out. Each area is a
 * surface. */
CwMesh *cw_navmesh_welded(const CwNavmesh *navmesh, CwVec3 *origin);

G_END_DECLS
