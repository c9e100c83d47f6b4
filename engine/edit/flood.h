/* Spreads from a point over neighbouring cells. */
#pragma once

#include "edit/cells.h"

/* Says whether a flood passes from a face at `from` into a cell, and at which height it arrives. */
typedef bool (*CwFloodTest)(CwCell cell, double from, double *height, void *data);

/* The CwRegionCell that a flood reaches, sorted. It stops at the edge of `within`, which may be
 * NULL, and fails if it runs out past the terrain. */
GArray *cw_flood(const CwLevel *level, CwVec3 start, const CwBox *within, CwFloodTest test,
                 void *data, GError **error);

/* Over the tops of the material at `start`, or over the void if there is no terrain there. */
GArray *cw_flood_alike(const CwLevel *level, CwVec3 start, double below, const CwBox *within,
                       GError **error);
/* From a point within a wall: the cells that are solid at that height, with walls of its material.
 */
GArray *cw_flood_wall(const CwLevel *level, CwVec3 start, const CwBox *within, GError **error);
