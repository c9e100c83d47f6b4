#include "session/jump_arc.h"

#include "sim/arena/arena.h"
#include "sim/player/player.h"
#include "workbench/preview.h"

#define DIRECTIONS 12
#define LONGEST_FLIGHT (3 * CW_TICK_RATE)

static void draw_jump(CwDebugDraw *drawing, const CwJumpArc *arc, const CwBodyRules *rules,
                      double yaw, bool leading) {
  CwBody body = cw_body_place(rules, arc->level, arc->from);
  CwStride stride = {cw_scale(cw_direction(yaw, 0), rules->speed / CW_TICK_RATE), true, 0,
                     1.0 / CW_TICK_RATE};
  CwVec3 points[LONGEST_FLIGHT + 1] = {body.at};
  CwFooting footing = {0};
  int count = 1;
  body.grounded = true;
  while (count <= LONGEST_FLIGHT && (count == 1 || !body.grounded) &&
         cw_water_coverage(arc->level, body.at, rules->height) < 0.7) {
    footing = cw_body_move(&body, rules, arc->level, stride);
    stride.jump = false;
    points[count++] = body.at;
  }
  bool lands = body.grounded || count <= LONGEST_FLIGHT;
  uint32_t tint = !lands || footing.fall > rules->safe_fall ? CW_TINT_REMOVE
                  : leading                                 ? CW_TINT_GOOD
                                                            : CW_TINT_NEUTRAL;
  CwPen pen = cw_pen(tint | (leading ? 0xff : 0xa0), leading ? 3 : 1.5F, CW_DEPTH_FAINT);
  for (int i = 1; i < count; i++)
    cw_draw_line(drawing, pen, points[i - 1], points[i]);
  if (lands)
    cw_draw_circle(drawing, pen, body.at, cw_vec3(0, 1, 0), leading ? rules->radius : 0.12);
  if (leading && lands)
    cw_draw_label(drawing, body.at, _("%.1f m across, %+.1f m"),
                  cw_distance_across(points[0], body.at),
                  cw_snap_number(body.at.y - points[0].y, 0.1) + 0.0);
}

static void resync(CwJumpArc *arc) {
  CwWorkbench *workbench = arc->workbench;
  const CwPointer *pointer = &workbench->pointer;
  const CwLevel *level = cw_document_level(workbench->document);
  bool visible = arc->shown && pointer->over > CW_OVER_PLANE && pointer->hit.normal.y > 0.5 &&
                 !workbench->held;
  if (visible == arc->visible &&
      (!visible || (cw_distance(arc->from, pointer->hit.point) == 0 &&
                    arc->yaw == workbench->camera.yaw && cw_level_same(arc->level, level))))
    return;
  cw_level_free(arc->level);
  *arc = (CwJumpArc){
      workbench, arc->shown, cw_level_copy(level), pointer->hit.point, workbench->camera.yaw,
      visible};
  CwDebugDraw *drawing = cw_debug_draw_new();
  CwBodyRules rules = cw_body_rules(level->catalog, "default");
  /* The one across the screen shows its shape best. */
  for (int i = 0; visible && i < DIRECTIONS; i++)
    draw_jump(drawing, arc, &rules, arc->yaw - 90 + 360.0 * i / DIRECTIONS, i == 0);
  cw_workbench_show(workbench, "jump", drawing);
}

void cw_jump_arc_init(CwJumpArc *arc, CwWorkbench *workbench) {
  *arc = (CwJumpArc){workbench};
  g_signal_connect_swapped(workbench, "redraw", G_CALLBACK(resync), arc);
}

void cw_jump_arc_show(CwJumpArc *arc, bool shown) {
  arc->shown = shown;
  resync(arc);
}
