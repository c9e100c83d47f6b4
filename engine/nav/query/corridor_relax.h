/* Takes out of a corridor's line what a search leaves in it: kinks round a vertex in open ground,
 * and bends on a border that belong elsewhere along it. For engine/nav alone. */
#pragma once

#include "nav/query/corridor.h"

G_BEGIN_DECLS

/* Leaves the corridor pulled taut. `spare` and `corners` are memory to work in. */
void cw_corridor_relax(const CwNavmesh *navmesh, CwCorridor *corridor, CwCorridor *spare,
                       CwFunnelCorners *corners);

G_END_DECLS
