/* Giving ground a navigation area: with a brush, or with a volume drawn corner by corner. A patrol
 * route is drawn in the same way. */
#include "present/outlines.h"
#include "tools/navigation_tools.h"
#include "tools/stroke.h"

/* In pixels: a click this near the first or the latest corner closes the outline. */
#define CLOSING_DISTANCE 8

#define AREA_OPTION                                                                                \
  {                                                                                                \
    "area", CW_FIELD_REFERENCE, N_("Area"), N_("What the ground becomes, to paths"), "rough",      \
        .refers_to = "area"                                                                        \
  }

static const CwField brush_options[] = {
    AREA_OPTION, CW_SHAPE_OPTION("brush"), CW_SIZE_OPTION("2"), {NULL}};

static void plan_area(const CwToolCall *call, CwStrokePlan *plan) {
  const CwSpan *span = cw_pointer_span(call->pointer, call->level);
  if (span && cw_pointer_on_face(call->pointer, CW_FACE_WALL))
    plan->start.y = cw_metres(cw_heights_mean(call->grid, span->top));
  plan->operation = cw_tool_operation(call, "area");
  if (call->pointer->modifiers & CW_SHIFT) {
    cw_value_set_text(plan->operation, "area", "");
    plan->look.tint = CW_TINT_REMOVE;
  }
}

const CwTool cw_area_tool = {
    {"area", N_("Area brush"), N_("Paint what the ground costs, or block it"), brush_options},
    CW_TOOLS_NAVIGATION,
    "q",
    N_("Drag to paint the area · Shift+drag leaves it to the material again"),
    CW_RAY_SOLID,
    CW_STROKE_TOOL(plan_area, cw_stroke_press),
};

static const CwField volume_options[] = {
    AREA_OPTION,
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("How far it reaches above its highest corner"),
     "1", 0, 1024, "m"},
    {NULL},
};

typedef struct {
  GArray *corners; /* CwVec3; NULL before the first */
} Outline;

static void clear_outline(void *state) {
  g_clear_pointer(&((Outline *)state)->corners, g_array_unref);
}

static CwValue *make_marker(const CwToolCall *call, const GArray *corners) {
  CwValue *place = cw_tool_marker(call, cw_builtin_entity_type(call->tool->schema.name),
                                  g_array_index(corners, CwVec3, 0)),
          *points = cw_value_new_list();
  for (guint i = 0; i < corners->len; i++)
    cw_value_append(points, cw_value_new_point(g_array_index(corners, CwVec3, i)));
  cw_value_set(place, "points", points);
  return place;
}

static void close_outline(const CwToolCall *call) {
  Outline *outline = call->state;
  if (outline->corners->len < (call->tool == &cw_patrol_tool ? 2 : 3))
    return;
  g_autoptr(CwValue) place = make_marker(call, outline->corners);
  clear_outline(outline);
  if (cw_tool_apply(call, place))
    cw_document_select_placed(call->document);
}

static bool is_at_corner(const CwToolCall *call, CwVec3 point, guint index) {
  CwVec3 corner = g_array_index(((Outline *)call->state)->corners, CwVec3, index);
  return cw_distance(point, corner) <
         CLOSING_DISTANCE * cw_camera_metres_per_pixel(&call->workbench->camera, corner);
}

static void add_corner(const CwToolCall *call) {
  Outline *outline = call->state;
  CwVec3 point;
  if (!cw_tool_ground(call, &point))
    return;
  if (!outline->corners)
    outline->corners = g_array_new(FALSE, FALSE, sizeof point);
  if (outline->corners->len > 0 &&
      (is_at_corner(call, point, 0) || is_at_corner(call, point, outline->corners->len - 1)))
    close_outline(call);
  else
    g_array_append_val(outline->corners, point);
}

static bool type(const CwToolCall *call, gunichar key) {
  Outline *outline = call->state;
  if (!outline->corners || (key != CW_TYPED_ENTER && key != CW_TYPED_BACKSPACE))
    return false;
  if (key == CW_TYPED_ENTER)
    close_outline(call);
  else if (outline->corners->len > 1)
    g_array_set_size(outline->corners, outline->corners->len - 1);
  else
    clear_outline(outline);
  return true;
}

static void draw_outline(const CwToolCall *call, CwDebugDraw *drawing) {
  const Outline *outline = call->state;
  if (!outline->corners)
    return;
  g_autoptr(GArray) corners = g_array_copy(outline->corners);
  CwVec3 point;
  if (cw_tool_ground(call, &point))
    g_array_append_val(corners, point);
  g_autoptr(CwValue) place = make_marker(call, corners);
  if (call->tool == &cw_patrol_tool)
    cw_draw_patrol(drawing, cw_value_get(place, CW_KEY_POINTS),
                   cw_value_get_bool(place, CW_KEY_LOOP));
  else
    cw_draw_marker_preview(drawing, call->level->catalog, place);
  for (guint i = 0; i < corners->len; i++)
    cw_preview_dot(drawing, &call->workbench->camera, g_array_index(corners, CwVec3, i),
                   i == 0 ? 6 : 4, CW_TINT_NEUTRAL | 0xff);
}

const CwTool cw_volume_tool = {
    {"volume", N_("Area volume"),
     N_("Draw an outline that gives an area to all within it, props too"), volume_options},
    CW_TOOLS_NAVIGATION,
    "<Shift>q",
    N_("Click each corner · the first corner or Enter closes it · Backspace takes one back"),
    CW_RAY_GROUND,
    .state_size = sizeof(Outline),
    .release = add_corner,
    .type = type,
    .draw = draw_outline,
    .clear = clear_outline,
};

static const CwField patrol_options[] = {
    {"loop", CW_FIELD_BOOL, N_("Loop"), N_("The first point follows the last; off, it turns back"),
     "true"},
    {NULL},
};

const CwTool cw_patrol_tool = {
    {"patrol", N_("Patrol route"), N_("Draw a route for a spawner's NPCs to walk"), patrol_options},
    CW_TOOLS_GAMEPLAY,
    "<Shift>r",
    N_("Click each point · the first point or Enter ends it · then wire a spawner to it"),
    CW_RAY_GROUND,
    .state_size = sizeof(Outline),
    .release = add_corner,
    .type = type,
    .draw = draw_outline,
    .clear = clear_outline,
};
