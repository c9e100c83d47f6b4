/* Draws the extents of entities, and the wires between them. Those that concern the navmesh are in
 * nav/draw/markers.h. */
#pragma once

#include "base/debug_draw.h"
#include "world/level.h"

/* Its box, route or radii, if its type has such an outline. */
void cw_draw_outline_of(CwDebugDraw *drawing, const CwPart *part);
/* `points` is a list. */
void cw_draw_patrol(CwDebugDraw *drawing, const CwValue *points, bool loop);
void cw_draw_wire(CwDebugDraw *drawing, CwVec3 from, CwVec3 to);
/* One that has just fired. `left` runs from 1 down to 0 as it fades. */
void cw_draw_wire_flash(CwDebugDraw *drawing, CwVec3 from, CwVec3 to, double left);

/* Whether the next function reads the type. */
bool cw_type_is_outlined(const CwEntityType *type);
/* The outlines that always show, and the wires, but for those of hidden entities. */
CwDebugDraw *cw_draw_outlines(const CwLevel *level);
