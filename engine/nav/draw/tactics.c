#include "nav/draw/tactics.h"

#include "nav/draw/legend.h"

#define HALF_WIDTH 0.35 /* metres */

/* A shield as tall as what it hides, with an arrow to each side that it can peek. */
void cw_draw_cover_point(CwDebugDraw *drawing, const CwCoverPoint *point, double agent_height) {
  uint32_t color = point->is_high ? CW_COLOR_HIGH_COVER : CW_COLOR_LOW_COVER;
  CwVec3 left = cw_cover_left(point), rise = {0, agent_height * (point->is_high ? 0.9 : 0.45), 0};
  CwVec3 a = cw_add(point->at, cw_scale(left, HALF_WIDTH)),
         b = cw_add(point->at, cw_scale(left, -HALF_WIDTH));
  const CwVec3 shield[] = {a, b, cw_add(b, rise), cw_add(a, rise)};
  cw_draw_polygon(drawing, cw_pen((color & ~0xffU) | 0x90, 1, CW_DEPTH_HIDDEN), shield, 4);
  cw_draw_outline(drawing, cw_pen(color, 1.5F, CW_DEPTH_HIDDEN), shield, 4);
  CwVec3 middle = cw_add(point->at, cw_scale(rise, 0.6));
  for (int side = -1; side <= 1; side += 2)
    if (side > 0 ? point->peek_left : point->peek_right)
      cw_draw_arrow(drawing, cw_pen(CW_COLOR_PEEK, 2, CW_DEPTH_HIDDEN),
                    cw_add(middle, cw_scale(left, side * HALF_WIDTH)),
                    cw_add(middle, cw_scale(left, side * CW_PEEK_STEP)), 0.2);
}

CwDebugDraw *cw_draw_exposure(const CwExposure *exposure, double lift) {
  CwDebugDraw *drawing = cw_debug_draw_new();
  for (guint i = 0; i < exposure->pieces->len; i++) {
    CwExposedPiece piece = g_array_index(exposure->pieces, CwExposedPiece, i);
    for (int corner = 0; corner < piece.count; corner++)
      piece.corners[corner].y += lift;
    CwPen pen = {cw_heat_color(piece.exposure), 1, CW_DEPTH_HIDDEN};
    pen.color.alpha = 0.7F;
    cw_draw_polygon(drawing, pen, piece.corners, (size_t)piece.count);
  }
  for (guint i = 0; i < exposure->sight_lines->len; i++) {
    const CwVec3 *ends = g_array_index(exposure->sight_lines, CwSightLine, i).ends;
    cw_draw_line(drawing, cw_pen(CW_COLOR_SIGHT_LINE, 3, CW_DEPTH_FAINT), ends[0], ends[1]);
    cw_draw_label(drawing, cw_mix(ends[0], ends[1], 0.3), _("%.0f m"),
                  cw_distance(ends[0], ends[1]));
  }
  return drawing;
}
