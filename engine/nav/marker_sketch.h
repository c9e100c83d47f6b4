/* Draws links, volumes, blockers, doors and promises. */
#pragma once

#include "base/sketch.h"
#include "nav/gap.h"

G_BEGIN_DECLS

/* Those of the level that aren't hidden. `navmesh` tells which links are dead and where promised
 * paths run; it may be NULL or out of date. Reads every entity. */
CwSketch *cw_sketch_markers(const CwLevel *level, CwNavmesh *navmesh);

/* One marker that isn't placed yet. */
void cw_sketch_marker_preview(CwSketch *sketch, const CwCatalog *catalog, const CwValue *values);

/* `color` is 0xRRGGBBAA. */
void cw_sketch_path(CwSketch *sketch, const CwPath *path, uint32_t color);
void cw_sketch_dashes(CwSketch *sketch, CwPen pen, CwVec3 from, CwVec3 to);
void cw_sketch_gap(CwSketch *sketch, const CwGap *gap);

#define CW_COLOR_BROKEN 0xff4d4dffU

G_END_DECLS
