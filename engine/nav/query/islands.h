/* What can be reached from where. For engine/nav alone.
 *
 * An island is all that polygons and links join, whichever way the links go and whether or not the
 * doors are open. */
#pragma once

#include "nav/query/graph.h"

G_BEGIN_DECLS

#define CW_NO_ISLAND UINT32_MAX

size_t cw_islands_count(CwNavmesh *navmesh);
/* Islands are numbered from the largest down. A pruned polygon is on none. */
uint32_t cw_island_of(CwNavmesh *navmesh, CwPolygon polygon);

/* A zeroed mark for each polygon, by its number. */
uint8_t *cw_marks_new(CwNavmesh *navmesh);
/* Marks the unmarked polygons that an agent can reach from `start`, through those whose state is at
 * most `worst`. */
void cw_marks_flood(const CwNavmesh *navmesh, uint8_t *marks, CwPolygonRef start,
                    CwPolygonState worst, uint8_t mark);

/* Disables what no player start leads to, even with every door open. With no start on the mesh it
 * leaves all as it is. */
void cw_islands_prune(CwNavmesh *navmesh);

G_END_DECLS
