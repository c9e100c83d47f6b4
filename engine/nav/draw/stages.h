/* Draws the inner stages of one tile's bake, by baking it again. For overlay.c alone. */
#pragma once

#include "base/debug_draw.h"
#include "nav/bake/bake.h"
#include "nav/draw/legend.h"

G_BEGIN_DECLS

/* `view` is one of rejected, voxels, walkable, regions and contours. */
void cw_draw_stage(CwDebugDraw *drawing, const CwBake *bake, CwCell tile, CwNavView view);

/* Colours as 0xRRGGBBAA that differ plainly between numbers that are near each other. */
uint32_t cw_distinct_color(uint32_t number, uint8_t alpha);

G_END_DECLS
