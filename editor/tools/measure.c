#include "tools/toolbox.h"
#include "tools/two_points.h"
#include "workbench/preview.h"

static const CwField options[] = {
    {"snap", CW_FIELD_CHOICE, N_("Snap"), N_("What the ends jump to"), "off",
     .choices = cw_snap_choices},
    {NULL},
};

typedef struct {
  CwTwoPoints points;
  bool finished;
  CwVec3 ends[2];
} Tape;

static CwVec3 end_of(const CwToolCall *call) {
  return cw_snap_point(call->grid, (CwSnap)cw_tool_choice(call, CW_KEY_SNAP),
                       call->pointer->hit.point);
}

static void press(const CwToolCall *call) {
  Tape *tape = call->state;
  tape->finished = false;
  if (call->pointer->over != CW_OVER_NOTHING)
    cw_two_points_press(&tape->points, end_of(call));
}

static void release(const CwToolCall *call) {
  Tape *tape = call->state;
  tape->finished = cw_two_points_release(&tape->points, call, &tape->ends[0]) &&
                   call->pointer->over != CW_OVER_NOTHING;
  tape->ends[1] = end_of(call);
}

static void draw_tape(const CwToolCall *call, CwDebugDraw *drawing) {
  const Tape *tape = call->state;
  if (!tape->finished && !(tape->points.begun && call->pointer->over != CW_OVER_NOTHING))
    return;
  CwVec3 from = tape->finished ? tape->ends[0] : tape->points.first;
  CwVec3 to = tape->finished ? tape->ends[1] : end_of(call);
  CwVec3 knee = {to.x, from.y, to.z};
  CwPen leg = cw_pen(CW_TINT_NEUTRAL | 0xa0, 1, CW_DEPTH_ON_TOP);
  cw_draw_line(drawing, leg, from, knee);
  cw_draw_line(drawing, leg, knee, to);
  cw_draw_line(drawing, cw_pen(CW_TINT_SELECTED | 0xff, 2.5F, CW_DEPTH_ON_TOP), from, to);
  cw_preview_dot(drawing, &call->workbench->camera, from, 4, CW_TINT_SELECTED | 0xff);
  cw_preview_dot(drawing, &call->workbench->camera, to, 4, CW_TINT_SELECTED | 0xff);
  double across = cw_distance_across(from, to);
  double rise = cw_snap_number(to.y - from.y, 0) + 0.0;
  cw_draw_label(drawing, cw_mix(from, to, 0.5), _("%.2f m\n%.2f m across, %+.2f m up, %.0f°"),
                cw_distance(from, to), across, rise, cw_degrees(atan2(fabs(rise), across)));
}

const CwTool cw_measure_tool = {
    {"measure", N_("Measure"), N_("The distance, rise and slope between two points"), options},
    CW_TOOLS_GENERAL,
    "m",
    N_("Click two points, or drag"),
    CW_RAY_TERRAIN | CW_RAY_PICK,
    .state_size = sizeof(Tape),
    .press = press,
    .release = release,
    .draw = draw_tape,
};
