/* A corridor is the polygons that a path crosses, as an array of CwPolygonRef. For engine/nav
 * alone. */
#pragma once

#include "nav/query/graph.h"

G_BEGIN_DECLS

/* The cheapest corridor, or NULL if there is none.
 *
 * Detour's own search has a fixed pool of nodes, and goes through the middle of each portal, which
 * among large polygons picks the wrong side of an obstacle. This one grows as it needs to, and
 * tries several points along each portal. */
GArray *cw_corridor_search(CwNavmesh *navmesh, CwWaypoint from, CwWaypoint to);

/* Takes out the kinks where the line through a corridor bends round a vertex in open ground. */
void cw_corridor_relax(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, GArray *corridor);

G_END_DECLS
