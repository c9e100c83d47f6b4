/* Draws links, volumes, blockers, doors and promises. */
#pragma once

#include "base/debug_draw.h"
#include "nav/diagnose/gap.h"

G_BEGIN_DECLS

/* Those of the level that aren't hidden. `navmesh` tells which links are dead and where promised
 * paths run; it may be NULL or out of date. */
CwDebugDraw *cw_draw_markers(const CwLevel *level, CwNavmesh *navmesh);

/* One marker that isn't placed yet. */
void cw_draw_marker_preview(CwDebugDraw *drawing, const CwCatalog *catalog, const CwValue *values);

/* `color` is 0xRRGGBBAA. */
void cw_draw_path(CwDebugDraw *drawing, const CwPath *path, uint32_t color);
void cw_draw_dashes(CwDebugDraw *drawing, CwPen pen, CwVec3 from, CwVec3 to);
void cw_draw_gap(CwDebugDraw *drawing, const CwGap *gap);

#define CW_COLOR_BROKEN 0xff4d4dffU

G_END_DECLS
