/* Adding and taking away blocks, out from or into the face under the pointer. */
#include "tools/stroke.h"

/* Heights on a wall snap to this. */
#define RUNG 0.25

static const CwField build_options[] = {
    CW_SHAPE_OPTION("brush"),
    CW_SIZE_OPTION("1"),
    CW_HOLLOW_OPTION,
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("Of a wall, or the thickness of a floor"), "1",
     0.0625, 256, "m"},
    {NULL},
};

static const CwField carve_options[] = {
    CW_SHAPE_OPTION("brush"),
    CW_SIZE_OPTION("1"),
    CW_HOLLOW_OPTION,
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("Of a passage, or the depth of a pit"), "2.5",
     0.0625, 256, "m"},
    {NULL},
};

static void plan_block(const CwToolCall *call, CwStrokePlan *plan, const char *name, double bottom,
                       double top) {
  bottom = fmax(bottom, -CW_MAX_HEIGHT);
  top = fmin(top, CW_MAX_HEIGHT);
  plan->operation = cw_tool_operation(call, name);
  cw_value_set_number(plan->operation, "bottom", bottom);
  cw_value_set_number(plan->operation, "top", top);
  plan->level = true;
  plan->look = (CwCellLook){g_str_equal(name, "fill") ? CW_TINT_ADD : CW_TINT_REMOVE,
                            .is_block = true, .bottom = bottom, .top = top};
}

static void plan_build(const CwToolCall *call, CwStrokePlan *plan) {
  const CwPointer *pointer = call->pointer;
  const CwSpan *span = cw_pointer_span(pointer, call->level);
  double height = cw_value_get_number(call->options, CW_KEY_HEIGHT);
  double top = plan->start.y;
  if (span && cw_pointer_on_face(pointer, CW_FACE_TOP)) {
    plan_block(call, plan, "fill", cw_metres(cw_heights_lowest(call->grid, span->top)),
               top + height);
    return;
  }
  if (span && cw_pointer_on_face(pointer, CW_FACE_UNDERSIDE))
    top = cw_metres(cw_heights_highest(call->grid, span->bottom));
  if (span && cw_pointer_on_face(pointer, CW_FACE_WALL)) {
    /* Near the top of a wall, the block comes out flush with it. */
    double brink = cw_metres(cw_heights_mean(call->grid, span->top));
    top = brink - top < fmax(height, 2 * RUNG) ? brink : cw_snap_number(top + height / 2, RUNG);
    plan->start = cw_add(cw_grid_centre(call->grid, cw_pointer_open_cell(pointer, call->grid)),
                         cw_vec3(0, plan->start.y, 0));
  }
  plan_block(call, plan, "fill", top - height, top);
}

static void plan_carve(const CwToolCall *call, CwStrokePlan *plan) {
  const CwPointer *pointer = call->pointer;
  const CwSpan *span = cw_pointer_span(pointer, call->level);
  double height = cw_value_get_number(call->options, CW_KEY_HEIGHT);
  double bottom = call->workbench->planes.working_height;
  if (span && cw_pointer_on_face(pointer, CW_FACE_TOP)) {
    plan_block(call, plan, "carve", plan->start.y - height,
               cw_metres(cw_heights_highest(call->grid, span->top)));
    /* An upper floor or a bridge is cut through, but the ground is dug. */
    cw_value_set_bool(plan->operation, "pit", pointer->hit.face.span == 0);
    return;
  }
  if (span && cw_pointer_on_face(pointer, CW_FACE_UNDERSIDE))
    bottom = cw_metres(cw_heights_lowest(call->grid, span->bottom));
  /* Low on a wall, the hole is a doorway; higher up, a window. */
  if (cw_pointer_on_face(pointer, CW_FACE_WALL) &&
      !(cw_pointer_wall_foot(pointer, call->level, &bottom) && plan->start.y - bottom < height))
    bottom = cw_snap_number(plan->start.y - height / 2, RUNG);
  plan_block(call, plan, "carve", bottom, bottom + height);
}

const CwTool cw_build_tool = {
    {"build", N_("Build"), N_("Add walls, floors and overhangs, out from any face"), build_options},
    CW_TOOLS_TERRAIN,
    "g",
    N_("Drag on a top for walls, from a wall for a ledge, or on the working plane for a floor"),
    CW_RAY_SOLID,
    .uses_material = true,
    CW_STROKE_TOOL(plan_build, cw_stroke_press),
};

const CwTool cw_carve_tool = {
    {"carve", N_("Carve"), N_("Cut pits, doorways and caves"), carve_options},
    CW_TOOLS_TERRAIN,
    "c",
    N_("Drag on a top for a pit, into a wall for a passage, or on a cut-away to dig at the working "
       "height"),
    CW_RAY_SOLID,
    CW_STROKE_TOOL(plan_carve, cw_stroke_press),
};

static const CwField erase_options[] = {
    CW_SHAPE_OPTION("brush"),
    CW_SIZE_OPTION("1"),
    {"all", CW_FIELD_BOOL, N_("Whole columns"),
     N_("Takes every span of a cell, not only the one under the pointer"), "false"},
    {NULL},
};

static void plan_erase(const CwToolCall *call, CwStrokePlan *plan) {
  plan->operation = cw_tool_operation(call, "erase");
  plan->look.tint = CW_TINT_REMOVE;
  plan->look.face = CW_FACE_WALL;
  plan->look.liquids = true;
}

const CwTool cw_erase_tool = {
    {"erase", N_("Erase"), N_("Remove spans or whole columns"), erase_options},
    CW_TOOLS_TERRAIN,
    "x",
    N_("Drag to erase"),
    CW_RAY_TERRAIN,
    CW_STROKE_TOOL(plan_erase, cw_stroke_press),
};
