#include "edit/ops/ops.h"
#include "tools/toolbox.h"
#include "workbench/preview.h"

/* How far round the pointer the pool is previewed, in cells. */
enum {
  PREVIEW_REACH = 40
};

static const CwField options[] = {
    {"material", CW_FIELD_REFERENCE, N_("Liquid"), N_("What is poured"), "water",
     .refers_to = "material", .required = true},
    {"depth", CW_FIELD_NUMBER, N_("Depth"), N_("How deep it stands where you click"), "0.5", 0.0625,
     256, "m"},
    {NULL},
};

/* The cell that it is poured into, at the height of its surface. */
static CwVec3 pouring_point(const CwToolCall *call) {
  const CwPointer *pointer = call->held ? call->pressed : call->pointer;
  CwVec3 point = cw_grid_centre(call->grid, cw_pointer_open_cell(pointer, call->grid));
  double height = pointer->hit.point.y;
  if (cw_pointer_on_face(pointer, CW_FACE_TOP))
    height += cw_value_get_number(call->options, CW_KEY_DEPTH);
  if (call->dragged)
    height += cw_pointer_rise(call->pointer, pointer, &call->workbench->camera);
  point.y = cw_snap_number(CLAMP(height, -CW_MAX_HEIGHT, CW_MAX_HEIGHT), 1.0 / 16);
  return point;
}

static void pour(const CwToolCall *call) {
  if (call->pressed->over == CW_OVER_NOTHING)
    return;
  CwVec3 point = pouring_point(call);
  g_autoptr(CwValue) operation = cw_tool_operation(call, "water");
  cw_value_set_point(operation, "flood", point);
  cw_value_set_number(operation, "height", point.y);
  cw_tool_revise(call, operation, NULL);
}

static void draw_pool(const CwToolCall *call, CwDebugDraw *drawing) {
  if ((call->held ? call->pressed : call->pointer)->over == CW_OVER_NOTHING)
    return;
  CwVec3 point = pouring_point(call);
  cw_draw_label(drawing, point, _("Up to %.4g m"), point.y);
  CwBox near = cw_box_grow((CwBox){point, point}, PREVIEW_REACH * cw_grid_spacing(call->grid));
  g_autoptr(GArray) cells = call->held ? NULL : cw_pool_cells(call->level, point, &near, NULL);
  if (cells)
    cw_preview_cells(
        drawing, call->level, cells, INFINITY,
        &(CwCellLook){CW_TINT_ADD, .is_block = true, .bottom = point.y, .top = point.y});
}

const CwTool cw_water_tool = {
    {"water", N_("Water"), N_("Fill a hollow up to a level"), options},
    CW_TOOLS_TERRAIN,
    "o",
    N_("Click in a hollow, or on its wall at the waterline · drag up or down to set the level"),
    CW_RAY_SOLID,
    .press = pour,
    .drag = pour,
    .draw = draw_pool,
};
