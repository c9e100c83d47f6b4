/* Ramps, bridges and tunnels: two points, with the slope shown against what the agent can walk. */
#include "edit/ops/ops.h"
#include "tools/toolbox.h"
#include "tools/two_points.h"
#include "workbench/preview.h"

#define WIDTH_OPTION                                                                               \
  { "width", CW_FIELD_NUMBER, N_("Width"), N_("From side to side"), "3", 0.25, 200, "m" }
#define STAIRS_OPTION                                                                              \
  { "stairs", CW_FIELD_BOOL, N_("Stairs"), N_("Level steps, not a slope"), "false" }
#define HEADROOM_OPTION                                                                            \
  {                                                                                                \
    "headroom", CW_FIELD_NUMBER, N_("Headroom"), N_("The height that is cleared over the floor"),  \
        "2.5", 0, 100, "m"                                                                         \
  }

extern const CwTool cw_bridge_tool, cw_tunnel_tool;

static const CwField ramp_options[] = {WIDTH_OPTION, STAIRS_OPTION, HEADROOM_OPTION, {NULL}};

static const CwField bridge_options[] = {
    WIDTH_OPTION,
    STAIRS_OPTION,
    {"thickness", CW_FIELD_NUMBER, N_("Thickness"), N_("Of the deck, in the middle"), "0.25", 0.05,
     50, "m"},
    {"arch", CW_FIELD_NUMBER, N_("Arch"), N_("How far its middle rises"), "0.5", 0, 50, "m"},
    {NULL},
};

static const CwField tunnel_options[] = {
    WIDTH_OPTION,
    HEADROOM_OPTION,
    {"arch", CW_FIELD_NUMBER, N_("Arch"),
     N_("How far the middle of its ceiling rises over the headroom"), "0.5", 0, 50, "m"},
    {"level", CW_FIELD_BOOL, N_("Flat"), N_("Keeps the floor at the height of the first point"),
     "true"},
    {NULL},
};

/* On a wall, a tunnel begins at its foot, and the others at its top. */
static CwVec3 end_at(const CwToolCall *call, const CwPointer *pointer) {
  CwVec3 point = cw_pointer_centre(pointer, call->level);
  const CwSpan *span = cw_pointer_span(pointer, call->level);
  if (pointer->over == CW_OVER_CUT)
    point.y = call->workbench->planes.working_height;
  if (!span || !cw_pointer_on_face(pointer, CW_FACE_WALL))
    return point;
  if (call->tool != &cw_tunnel_tool)
    point.y = cw_metres(cw_heights_mean(call->grid, span->top));
  else
    cw_pointer_wall_foot(pointer, call->level, &point.y);
  return point;
}

/* The nearest point on one of the grid's own directions from `from`. */
static CwVec3 straightened(const CwGrid *grid, CwVec3 from, CwVec3 to) {
  CwCell home = cw_grid_cell_at(grid, from.x, from.z);
  CwVec3 best = from;
  for (int side = 0; side < grid->corners; side++) {
    CwVec3 step = cw_subtract(cw_grid_centre(grid, cw_grid_neighbour(grid, home, side)),
                              cw_grid_centre(grid, home));
    CwVec3 candidate = cw_add(
        from, cw_scale(step, round(cw_dot(cw_subtract(to, from), step) / cw_dot(step, step))));
    if (cw_distance_across(candidate, to) < cw_distance_across(best, to))
      best = candidate;
  }
  return cw_vec3(best.x, to.y, best.z);
}

static bool find_second(const CwToolCall *call, CwVec3 from, CwVec3 *to) {
  CwPointer pointer = *call->pointer;
  if (cw_value_get_bool(call->options, CW_KEY_LEVEL))
    pointer = cw_pointer_at_height(&pointer, call->grid, from.y);
  *to = end_at(call, &pointer);
  if (pointer.modifiers & CW_SHIFT)
    *to = straightened(call->grid, from, *to);
  return pointer.over != CW_OVER_NOTHING && cw_distance_across(from, *to) > 0.01;
}

static void press(const CwToolCall *call) {
  if (call->pointer->over != CW_OVER_NOTHING)
    cw_two_points_press(call->state, end_at(call, call->pointer));
}

static void release(const CwToolCall *call) {
  CwVec3 from;
  CwVec3 to;
  if (!cw_two_points_release(call->state, call, &from) || !find_second(call, from, &to))
    return;
  g_autoptr(CwValue) operation = cw_tool_operation(call, call->tool->schema.name);
  cw_value_set_point(operation, "from", from);
  cw_value_set_point(operation, "to", to);
  cw_tool_apply(call, operation);
}

/* Writes the verdict beside the far end, and returns whether the default agent can walk it. */
static bool judge(const CwToolCall *call, CwDebugDraw *drawing, CwVec3 from, CwVec3 to) {
  const CwValue *agent = cw_catalog_find(call->level->catalog, "agent", "default");
  double length = cw_distance_across(from, to);
  double hump = call->tool == &cw_bridge_tool ? cw_value_get_number(call->options, CW_KEY_ARCH) : 0;
  double rise = fabs(to.y - from.y) + 4 * hump;
  if (cw_value_get_bool(call->options, CW_KEY_STAIRS)) {
    int steps = cw_stair_count(call->grid, from, to);
    double climb = cw_value_get_number(agent, CW_KEY_CLIMB);
    cw_draw_label(drawing, to, _("%d steps of %.2f m · the agent climbs %g m"), steps, rise / steps,
                  climb);
    return rise / steps <= climb;
  }
  double slope = cw_degrees(atan2(rise, length));
  double limit = cw_value_get_number(agent, CW_KEY_SLOPE);
  cw_draw_label(drawing, to, _("%.3g m at %.0f° · the agent walks up to %g°"), length, slope,
                limit);
  return slope <= limit + 1e-6;
}

static void draw_strip(const CwToolCall *call, CwDebugDraw *drawing, CwVec3 from, CwVec3 to,
                       uint32_t tint) {
  enum {
    PIECES = 12
  };
  double hump = call->tool == &cw_bridge_tool ? cw_value_get_number(call->options, CW_KEY_ARCH) : 0;
  CwVec3 aside = cw_scale(cw_normalize(cw_cross(cw_subtract(to, from), cw_vec3(0, 1, 0))),
                          cw_value_get_number(call->options, CW_KEY_WIDTH) / 2);
  CwVec3 rim[2 * (PIECES + 1)];
  size_t count = G_N_ELEMENTS(rim);
  for (size_t i = 0; i <= PIECES; i++) {
    double fraction = (double)i / PIECES;
    CwVec3 middle =
        cw_add(cw_mix(from, to, fraction), cw_vec3(0, hump * 4 * fraction * (1 - fraction), 0));
    rim[i] = cw_add(middle, aside);
    rim[count - 1 - i] = cw_subtract(middle, aside);
    if (i > 0)
      cw_draw_polygon(drawing, cw_pen(tint | 0x60, 0, CW_DEPTH_FAINT),
                      (CwVec3[]){rim[i - 1], rim[i], rim[count - 1 - i], rim[count - i]}, 4);
  }
  CwPen line = cw_pen(tint | 0xff, 2, CW_DEPTH_ON_TOP);
  cw_draw_outline(drawing, line, rim, count);
  if (call->tool != &cw_tunnel_tool)
    return;
  CwVec3 up = {0, cw_value_get_number(call->options, CW_KEY_HEADROOM), 0};
  const CwVec3 feet[4] = {rim[0], rim[PIECES], rim[PIECES + 1], rim[count - 1]};
  for (int i = 0; i < 4; i++) {
    cw_draw_line(drawing, line, feet[i], cw_add(feet[i], up));
    cw_draw_line(drawing, line, cw_add(feet[i], up), cw_add(feet[(i + 1) % 4], up));
  }
}

static void draw_way(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwTwoPoints *points = call->state;
  if (!points->begun && call->pointer->over == CW_OVER_NOTHING)
    return;
  CwVec3 from = points->begun ? points->first : end_at(call, call->pointer);
  CwVec3 to;
  if (points->begun && find_second(call, from, &to))
    draw_strip(call, drawing, from, to,
               judge(call, drawing, from, to) ? CW_TINT_GOOD : CW_TINT_REMOVE);
  cw_preview_dot(drawing, &call->workbench->camera, from, 5, CW_TINT_SELECTED | 0xff);
}

#define WAY_TOOL                                                                                   \
  .state_size = sizeof(CwTwoPoints), .press = press, .release = release, .draw = draw_way

const CwTool cw_ramp_tool = {
    {"ramp", N_("Ramp"), N_("A slope or stairs between two points"), ramp_options},
    CW_TOOLS_TERRAIN,
    "a",
    N_("Click its foot, then its head, or drag · Shift keeps it straight"),
    CW_RAY_SOLID,
    .uses_material = true,
    WAY_TOOL,
};

const CwTool cw_bridge_tool = {
    {"bridge", N_("Bridge"), N_("A deck between two points, open beneath"), bridge_options},
    CW_TOOLS_TERRAIN,
    "j",
    N_("Click one bank, then the other, or drag · Shift keeps it straight"),
    CW_RAY_SOLID,
    .uses_material = true,
    WAY_TOOL,
};

const CwTool cw_tunnel_tool = {
    {"tunnel", N_("Tunnel"), N_("A passage between two points"), tunnel_options},
    CW_TOOLS_TERRAIN,
    "u",
    N_("Click its mouth, then its end, or drag · Shift keeps it straight"),
    CW_RAY_SOLID,
    WAY_TOOL,
};
