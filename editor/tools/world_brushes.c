/* The tools that sweep over a generated world: painting a field, marking the playable region, and
 * giving cells back to the generator. */
#include "schema/schemas.h"
#include "session/world_overlay.h"
#include "tools/stroke.h"
#include "world/platter.h"

#define MOST_RINGS_SHOWN 4

static const CwField field_options[] = {
    {"field", CW_FIELD_REFERENCE, N_("Field"), N_("The field to paint; none means the height"),
     "height", .refers_to = "field"},
    {"level", CW_FIELD_INTEGER, N_("Platter level"),
     N_("Each level is 13 times as coarse; 0 is single cells"), "1", 0, CW_PLATTER_LEVELS},
    {"size", CW_FIELD_INTEGER, N_("Size"),
     N_("The rings of platters under the brush; [ and ] change it"), "2", 1, 16},
    {"amount", CW_FIELD_NUMBER, N_("Amount"), N_("What one stroke adds"), "3", -1000, 1000},
    {NULL},
};

static int level_of(const CwToolCall *call) {
  return (int)cw_value_get_number(call->options, CW_KEY_LEVEL);
}

static double radius_of(const CwToolCall *call) {
  double size = cw_value_get_number(call->options, CW_KEY_SIZE);
  return size > 1 ? (size - 0.1) * cw_platter_spacing(call->grid, level_of(call)) : 0;
}

static CwCell platter_under(const CwToolCall *call) {
  return cw_platter_of(call->grid, call->pointer->hit.face.cell, level_of(call));
}

static CwVec3 centre_of(const CwToolCall *call, CwCell platter) {
  return cw_grid_centre(call->grid, cw_platter_centre(call->grid, platter, level_of(call)));
}

static void clear_points(void *state) {
  g_clear_pointer((CwValue **)state, cw_value_unref);
}

/* A fast drag leaves no gaps. False if it is still on the same platter. */
static bool extend_stroke(const CwToolCall *call, CwValue *points) {
  CwVec3 to = centre_of(call, platter_under(call));
  size_t count = cw_value_count(points);
  CwVec3 from = count > 0 ? cw_value_point(cw_value_item(points, count - 1)) : to;
  int steps = count > 0 ? (int)fmin(200, ceil(cw_distance(from, to) /
                                                  cw_platter_spacing(call->grid, level_of(call)) -
                                              0.01))
                        : 1;
  for (int step = 1; step <= steps; step++)
    cw_value_append(points, cw_value_new_point(cw_mix(from, to, (double)step / steps)));
  return steps > 0;
}

static void paint_field(const CwToolCall *call) {
  CwValue **points = call->state;
  if (call->pointer->over == CW_OVER_NOTHING)
    return;
  *points = *points ? *points : cw_value_new_list();
  if (!extend_stroke(call, *points))
    return;
  g_autoptr(CwValue) operation = cw_tool_operation(call, "paint_field");
  if (!*cw_value_get_text(operation, CW_KEY_FIELD))
    cw_value_set(operation, "field", NULL);
  cw_value_set(operation, "points", cw_value_copy(*points));
  cw_value_set_number(operation, "radius", radius_of(call));
  cw_value_set_bool(operation, "erase", call->pressed->modifiers & CW_CONTROL);
  if (call->pressed->modifiers & CW_SHIFT)
    cw_value_set_number(operation, "amount", -cw_value_get_number(operation, CW_KEY_AMOUNT));
  cw_tool_revise(call, operation, NULL);
}

static void end_stroke(const CwToolCall *call) {
  clear_points(call->state);
}

static void draw_platters(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwLevel *level = cw_document_level(call->document);
  if (call->pointer->over == CW_OVER_NOTHING)
    return;
  CwCell middle = platter_under(call);
  int rings = (int)cw_value_get_number(call->options, CW_KEY_SIZE) - 1;
  CW_EACH_CELL (platter, cw_range_grow((CwCellRange){middle, middle}, rings)) {
    double distance = cw_distance(centre_of(call, platter), centre_of(call, middle));
    bool inside = rings > MOST_RINGS_SHOWN &&
                  distance < radius_of(call) - cw_platter_spacing(call->grid, level_of(call));
    if (distance > 0 && (distance >= radius_of(call) || inside))
      continue;
    CwVec3 corners[CW_MAX_CORNERS];
    cw_platter_outline(call->grid, platter, level_of(call), corners);
    cw_draw_on_ground(drawing, level,
                      cw_pen(CW_TINT_ADD | (distance > 0 ? 0xa0 : 0xff), distance > 0 ? 1.5F : 3,
                             CW_DEPTH_ON_TOP),
                      corners, (size_t)call->grid->corners);
  }
}

const CwTool cw_field_tool = {
    {"field", N_("Paint Field"),
     N_("Paint the height or another field of the world, platter by platter"), field_options},
    CW_TOOLS_WORLD,
    "<Shift>b",
    N_("Drag to add · Shift takes away · Ctrl erases what was painted"),
    CW_RAY_TERRAIN,
    .state_size = sizeof(CwValue *),
    .press = paint_field,
    .drag = paint_field,
    .release = end_stroke,
    .draw = draw_platters,
    .clear = clear_points,
};

static const CwField no_options[] = {{NULL}};

static CwBox dragged_region(const CwToolCall *call) {
  CwVec3 from = call->pressed->hit.point, to = call->pointer->hit.point;
  return cw_box_add(cw_box_add(cw_box_empty(), cw_vec3(round(from.x), 0, round(from.z))),
                    cw_vec3(round(to.x), 0, round(to.z)));
}

static bool is_dragging(const CwToolCall *call) {
  return call->dragged && call->pressed->over != CW_OVER_NOTHING &&
         call->pointer->over != CW_OVER_NOTHING;
}

static void mark_region(const CwToolCall *call) {
  if (!is_dragging(call))
    return;
  CwBox region = dragged_region(call);
  g_autoptr(CwValue) operation = cw_operation_new("world");
  cw_value_set(operation, "region",
               cw_value_new_numbers(
                   (double[]){region.low.x, region.low.z, region.high.x, region.high.z}, 4));
  if (call->level->terrain.source)
    cw_tool_apply(call, operation);
  else
    cw_workbench_tell(call->workbench, _("Only a generated world has a playable region"));
}

static void draw_region(const CwToolCall *call, CwDebugDraw *drawing) {
  if (!call->level->terrain.source)
    return;
  CwBox region =
      is_dragging(call) ? dragged_region(call) : cw_terrain_playable(&call->level->terrain);
  cw_draw_region(drawing, call->level, region, cw_pen(CW_TINT_GOOD | 0xff, 3, CW_DEPTH_ON_TOP));
  if (call->pointer->over != CW_OVER_NOTHING)
    cw_draw_label(drawing, call->pointer->hit.point, "%.0f × %.0f m", region.high.x - region.low.x,
                  region.high.z - region.low.z);
}

const CwTool cw_region_tool = {
    {"region", N_("Playable Region"), N_("Mark the part of the world that is baked and exported"),
     no_options},
    CW_TOOLS_WORLD,
    "<Shift>p",
    N_("Drag from one corner to the opposite one"),
    CW_RAY_TERRAIN,
    .release = mark_region,
    .draw = draw_region,
};

static const CwField regenerate_options[] = {CW_SHAPE_OPTION("brush"), CW_SIZE_OPTION("3"), {NULL}};

static void plan_regenerate(const CwToolCall *call, CwStrokePlan *plan) {
  plan->operation = call->level->terrain.source ? cw_tool_operation(call, "regenerate") : NULL;
  plan->look.tint = CW_TINT_GOOD;
}

const CwTool cw_regenerate_tool = {
    {"regenerate", N_("Regenerate"),
     N_("Brush hand edits away, so that the generated world shows again"), regenerate_options},
    CW_TOOLS_WORLD,
    "<Shift>x",
    N_("Drag over cells that were edited by hand"),
    CW_RAY_TERRAIN,
    CW_STROKE_TOOL(plan_regenerate, cw_stroke_press),
};
