#include "tools/toolbox.h"
#include "workbench/preview.h"

static const CwField options[] = {
    {"step", CW_FIELD_NUMBER, N_("Step"), N_("The heights that it snaps to"), "0.25", 1.0 / 64, 16,
     "m"},
    {"alone", CW_FIELD_BOOL, N_("This cell only"),
     N_("Leaves the other cells that meet there as they are"), "false"},
    {NULL},
};

/* A corner, or the two ends of an edge. */
typedef struct {
  CwVec3 points[2];
  int count;
  bool underside;
} Grip;

static Grip grip_at(const CwToolCall *call, const CwPointer *pointer) {
  const CwSpan *span =
      pointer->over == CW_OVER_TERRAIN ? cw_pointer_span(pointer, call->level) : NULL;
  Grip best = {0};
  double least = INFINITY;
  for (int underside = 0; span && underside < 2; underside++) {
    if (cw_pointer_on_face(pointer, underside ? CW_FACE_TOP : CW_FACE_UNDERSIDE))
      continue;
    CwVec3 corners[CW_MAX_CORNERS];
    cw_heights_outline(call->grid, pointer->hit.face.cell, underside ? span->bottom : span->top,
                       corners);
    for (int i = 0; i < 2 * call->grid->corners; i++) {
      Grip grip = {
          {corners[i / 2], corners[cw_grid_next(call->grid, i / 2)]}, 1 + i % 2, underside};
      double distance =
          cw_distance(pointer->hit.point, cw_mix(grip.points[0], grip.points[1], i % 2 ? 0.5 : 0));
      if (distance < least) {
        least = distance;
        best = grip;
      }
    }
  }
  return best;
}

static double rise_of(const CwToolCall *call) {
  double rise = cw_pointer_rise(call->pointer, call->pressed, &call->workbench->camera);
  return call->dragged ? cw_snap_number(CLAMP(rise, -CW_MAX_HEIGHT, CW_MAX_HEIGHT),
                                        cw_value_get_number(call->options, CW_KEY_STEP))
                       : 0;
}

static void drag(const CwToolCall *call) {
  Grip grip = grip_at(call, call->pressed);
  if (grip.count == 0)
    return;
  g_autoptr(CwValue) operation = cw_operation_new("corner");
  CwValue *points = cw_value_new_list();
  for (int i = 0; i < grip.count; i++)
    cw_value_append(points, cw_value_new_point(grip.points[i]));
  cw_value_set(operation, "at", points);
  cw_value_set_number(operation, "by", rise_of(call));
  cw_value_set_bool(operation, "underside", grip.underside);
  if (cw_value_get_bool(call->options, CW_KEY_ALONE) != !!(call->pressed->modifiers & CW_SHIFT))
    cw_value_set_point(operation, "only", cw_grid_centre(call->grid, call->pressed->hit.face.cell));
  cw_tool_revise(call, operation, NULL);
}

static void draw_grip(const CwToolCall *call, CwDebugDraw *drawing) {
  Grip grip = grip_at(call, call->held ? call->pressed : call->pointer);
  for (int i = 0; i < grip.count; i++) {
    grip.points[i].y += rise_of(call);
    cw_preview_dot(drawing, &call->workbench->camera, grip.points[i], 5, CW_TINT_SELECTED | 0xff);
  }
  if (grip.count == 2)
    cw_draw_line(drawing, cw_pen(CW_TINT_SELECTED | 0xff, 3, CW_DEPTH_ON_TOP), grip.points[0],
                 grip.points[1]);
  if (grip.count > 0 && call->dragged)
    cw_draw_label(drawing, grip.points[0], _("%+.4g m, to %.4g m"), rise_of(call),
                  grip.points[0].y);
}

const CwTool cw_corner_tool = {
    {"corner", N_("Corner"), N_("Drag one corner or edge up or down"), options},
    CW_TOOLS_TERRAIN,
    "k",
    N_("Drag a corner or an edge up or down · Shift moves it in this cell only"),
    CW_RAY_SOLID,
    .drag = drag,
    .draw = draw_grip,
};
