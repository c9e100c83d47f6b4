#include "edit/ops/ops.h"
#include "tools/stroke.h"

static const CwField options[] = {
    {"mode", CW_FIELD_CHOICE, N_("Mode"), N_("What it does to the heights"), "raise",
     .choices = cw_sculpt_modes},
    CW_SHAPE_OPTION("brush"),
    CW_SIZE_OPTION("3"),
    {"strength", CW_FIELD_NUMBER, N_("Strength"),
     N_("Metres to raise, lower or roughen by; for the others 1 goes all the way"), "1", 0.05, 64},
    CW_FALLOFF_OPTION("0.7"),
    {"sloped", CW_FIELD_BOOL, N_("Sloped"),
     N_("Moves each corner by itself; otherwise cells stay level, in steps"), "false"},
    {"step", CW_FIELD_NUMBER, N_("Step"), N_("The height of a step or a terrace"), "0.25", 0.0625,
     16, "m"},
    {"underside", CW_FIELD_BOOL, N_("Undersides"),
     N_("Shapes the undersides beneath the pointer; pointing at one does too"), "false"},
    {NULL},
};

static const char *mode_now(const CwToolCall *call) {
  const char *mode = cw_value_get_text(call->options, CW_KEY_MODE);
  if (call->pointer->modifiers & CW_CONTROL)
    return "smooth";
  if (call->pointer->modifiers & CW_SHIFT)
    return g_str_equal(mode, "lower") ? "raise" : "lower";
  return mode;
}

static void plan_sculpt(const CwToolCall *call, CwStrokePlan *plan) {
  const CwSpan *span = cw_pointer_span(call->pointer, call->level);
  bool underside = cw_value_get_bool(call->options, CW_KEY_UNDERSIDE) ||
                   cw_pointer_on_face(call->pointer, CW_FACE_UNDERSIDE);
  if (span && call->pointer->over == CW_OVER_TERRAIN)
    plan->start.y = cw_metres(cw_heights_mean(call->grid, underside ? span->bottom : span->top));
  plan->operation = cw_tool_operation(call, "sculpt");
  cw_value_set_text(plan->operation, "mode", mode_now(call));
  cw_value_set_bool(plan->operation, "underside", underside);
  cw_value_set_number(plan->operation, "height", plan->start.y);
  cw_value_set_number(plan->operation, "seed", (double)cw_document_position(call->document));
  plan->freehand = cw_value_get_bool(call->options, CW_KEY_SLOPED) &&
                   cw_value_get_number(call->options, CW_KEY_SIZE) > 1;
  plan->look.face = underside ? CW_FACE_UNDERSIDE : CW_FACE_TOP;
  plan->look.tint = g_str_equal(mode_now(call), "lower") ? CW_TINT_REMOVE : CW_TINT_ADD;
}

const CwTool cw_sculpt_tool = {
    {"sculpt", N_("Sculpt"), N_("Raise, lower, flatten, smooth, roughen and terrace"), options},
    CW_TOOLS_TERRAIN,
    "h",
    N_("Drag to sculpt · Shift lowers · Ctrl smooths"),
    CW_RAY_SOLID,
    CW_STROKE_TOOL(plan_sculpt, cw_stroke_press),
};
