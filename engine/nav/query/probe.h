/* Small questions to a navmesh. Each is false if the point that it starts from is off the mesh. */
#pragma once

#include "nav/query/navmesh.h"

G_BEGIN_DECLS

/* The nearest point of the mesh, however it is cut off or closed, within `reach` in any direction.
 */
bool cw_probe_nearest(CwNavmesh *navmesh, CwVec3 point, double reach, CwVec3 *nearest);

/* The same, of the open ground. */
bool cw_probe_nearest_open(CwNavmesh *navmesh, CwVec3 point, double reach, CwVec3 *nearest);

/* The middle of the largest polygon of the largest island. False if the navmesh is empty. */
bool cw_probe_open_ground(CwNavmesh *navmesh, CwVec3 *point);

typedef struct {
  CwVec3 start, end; /* on the mesh */
  bool hit;          /* `end` is on a wall */
} CwProbe;

/* How far an agent can walk straight toward a point. */
bool cw_probe_ray(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwProbe *probe);
/* The nearest point to `to` that can be walked to. It reads every polygon. */
bool cw_probe_approach(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwVec3 *nearest);

/* Answers, for many points, whether any of a few starts leads there. Doors count as open, since
 * they can be opened. It lasts until the navmesh follows another bake. */
typedef struct CwReach CwReach;

CwReach *cw_reach_new(CwNavmesh *navmesh);
void cw_reach_free(CwReach *reach);
bool cw_reach_add_start(CwReach *reach, CwVec3 start);
bool cw_reach_includes(const CwReach *reach, CwVec3 point);

/* Whether a path could end here if no door were closed and nothing pruned. */
bool cw_probe_is_on_mesh(CwNavmesh *navmesh, CwVec3 point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwReach, cw_reach_free)

G_END_DECLS
