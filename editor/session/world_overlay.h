/* What shows of a generated world besides its terrain: footprints, graphs, platters and the region.
 */
#pragma once

#include "workbench/workbench.h"

/* A feature's footprint, and that of each child; `values` needn't be placed yet. */
void cw_draw_feature(CwDebugDraw *drawing, const CwLevel *level, const CwValue *values,
                     uint32_t tint);
/* The sides of a box seen from above, laid on the ground. */
void cw_draw_region(CwDebugDraw *drawing, const CwLevel *level, CwBox region, CwPen pen);
/* The corners of the hexagon or square that a platter roughly is, at y = 0. */
void cw_platter_outline(const CwGrid *grid, CwCell platter, int level, CwVec3 *corners);
/* A closed line through the points, laid on the ground. */
void cw_draw_on_ground(CwDebugDraw *drawing, const CwLevel *level, CwPen pen, const CwVec3 *points,
                       size_t count);

/* Keeps the workbench's overlay of the region and the features up to date. */
void cw_workbench_outline_world(CwWorkbench *workbench);
