/* Finds the cheapest corridor between two points. For engine/nav alone.
 *
 * Detour's own search has a fixed pool of nodes, and goes through the middle of each portal, which
 * among large polygons picks the wrong side of an obstacle. This one grows as it needs to, and
 * measures the way that would be walked. It keeps its memory from one path to the next. */
#pragma once

#include "nav/query/corridor.h"

G_BEGIN_DECLS

typedef struct CwSearch CwSearch;

CwSearch *cw_search_new(void);
void cw_search_free(CwSearch *search);

/* Fills in the steps between the corridor's ends. False if there is no way. */
bool cw_search_run(CwSearch *search, CwNavmesh *navmesh, CwCorridor *corridor);

G_END_DECLS
