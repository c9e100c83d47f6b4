/* Questions about the open ground that can be walked to from a point without leaving a circle. Each
 * is false if that point is off the mesh. */
#pragma once

#include "nav/query/probe.h"

G_BEGIN_DECLS

/* The nearest edge of the mesh within `reach`. */
bool cw_probe_wall(CwNavmesh *navmesh, CwVec3 from, double reach, CwProbe *probe);
/* Takes a short step, sliding along walls. */
bool cw_probe_move(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwProbe *probe);
/* Evenly by area. The same seed gives the same point. */
bool cw_probe_random(CwNavmesh *navmesh, CwVec3 from, double reach, uint64_t seed, CwVec3 *point);

G_END_DECLS
