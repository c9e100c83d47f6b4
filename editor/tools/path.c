/* Two clicks give a path, which follows the level from then on and can be pinned as a promise. */
#include "tools/navigation_tools.h"
#include "tools/two_points.h"

#define PATH_COLOR 0xfff36bffU
/* A search that takes longer no longer follows the pointer. */
#define QUICK_MICROSECONDS 20000

static const CwField options[] = {
    {"slack", CW_FIELD_INTEGER, N_("Pin with slack"),
     N_("How much longer a pinned path may grow before its promise breaks"), "25", 0, 1000, "%"},
    {NULL},
};

typedef struct {
  CwTwoPoints points;
  bool finished, slow;
  CwVec3 ends[2];

  /* For the finished path, as long as the bake is the same. */
  CwBake *bake;
  CwPath *path;
  CwGap gap;
  char *failure;
} Route;

static void forget_result(void *state) {
  Route *route = state;
  g_clear_pointer(&route->bake, cw_bake_unref);
  g_clear_pointer(&route->path, cw_path_free);
  g_clear_pointer(&route->failure, g_free);
  cw_gap_clear(&route->gap);
}

static void update_result(Route *route, CwNavmesh *navmesh) {
  if (route->bake == cw_navmesh_source(navmesh))
    return;
  forget_result(route);
  route->bake = cw_bake_ref(cw_navmesh_source(navmesh));
  route->path = cw_path_find(navmesh, route->ends[0], route->ends[1]);
  if (route->path->status != CW_PATH_REACHED)
    route->failure =
        cw_path_explain(navmesh, route->ends[0], route->ends[1], route->path, &route->gap);
}

static void press(const CwToolCall *call) {
  Route *route = call->state;
  CwVec3 point;
  if (!cw_tool_ground(call, &point))
    return;
  route->finished = false;
  forget_result(route);
  cw_two_points_press(&route->points, point);
}

static void release(const CwToolCall *call) {
  Route *route = call->state;
  if (route->points.begun && cw_tool_ground(call, &route->ends[1]))
    route->finished = cw_two_points_release(&route->points, call, &route->ends[0]);
}

static void draw_route(const CwToolCall *call, CwDebugDraw *drawing, const CwVec3 ends[2],
                       const CwPath *path) {
  bool reached = path && path->status == CW_PATH_REACHED;
  uint32_t color = path && !reached ? CW_COLOR_BROKEN : PATH_COLOR;
  if (reached) {
    cw_draw_path(drawing, path, color);
    cw_draw_label(drawing, ends[1], _("%.1f m"), path->length);
  } else {
    cw_draw_dashes(drawing, cw_pen(color, 1.5F, CW_DEPTH_ON_TOP), ends[0], ends[1]);
  }
  for (int end = 0; end < 2; end++)
    cw_preview_dot(drawing, &call->workbench->camera, ends[end], 6, color);
}

static void draw_finished(const CwToolCall *call, CwDebugDraw *drawing, CwNavmesh *navmesh) {
  Route *route = call->state;
  update_result(route, navmesh);
  draw_route(call, drawing, route->ends, route->path);
  if (route->gap.why.message) {
    g_autofree char *text = g_strdup_printf(_("No path. %s"), route->gap.why.message);
    cw_draw_gap(drawing, &route->gap);
    cw_draw_paragraph(drawing, route->gap.ends[1], text);
  } else if (route->failure) {
    cw_draw_paragraph(drawing, route->ends[route->path->start_on_mesh], route->failure);
  }
}

static void draw_path(const CwToolCall *call, CwDebugDraw *drawing) {
  Route *route = call->state;
  CwNavmesh *navmesh = cw_tool_navmesh(call, drawing);
  CwVec3 ends[2] = {route->points.first};
  if (navmesh && route->finished) {
    draw_finished(call, drawing, navmesh);
  } else if (navmesh && route->points.begun && cw_tool_ground(call, &ends[1])) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(CwPath) path = route->slow ? NULL : cw_path_find(navmesh, ends[0], ends[1]);
    route->slow |= g_get_monotonic_time() - start > QUICK_MICROSECONDS;
    draw_route(call, drawing, ends, path);
  }
}

void cw_command_pin_path(CwWorkbench *workbench) {
  CwNavigator *navigator = workbench->session->navigator;
  CwNavmesh *navmesh = cw_navigator_navmesh(navigator);
  Route *route = workbench->tool == &cw_path_tool ? workbench->state : NULL;
  if (!route || !route->finished || !navmesh) {
    cw_workbench_set_tool(workbench, &cw_path_tool);
    cw_workbench_tell(workbench, _("Click a start and a goal, then pin the path."));
    return;
  }
  update_result(route, navmesh);
  g_autoptr(CwValue) settings = cw_workbench_options(workbench, &cw_path_tool);
  g_autoptr(CwValue) place = cw_operation_new("place");
  cw_set_type(place, &cw_promise_type);
  cw_value_set_text(place, "agent", navigator->agent);
  cw_value_set_point(place, "at", route->ends[0]);
  cw_value_set_point(place, "to", route->ends[1]);
  cw_value_set_number(
      place, "within",
      ceil(route->path->length * (1 + cw_value_get_number(settings, CW_KEY_SLACK) / 100)));
  route->finished = false;
  if (cw_workbench_apply(workbench, _("Pin path"), place))
    cw_document_select_placed(workbench->document);
}

static bool type(const CwToolCall *call, gunichar key) {
  if (key == CW_TYPED_ENTER)
    cw_command_pin_path(call->workbench);
  return key == CW_TYPED_ENTER;
}

const CwTool cw_path_tool = {
    {"path", N_("Path"), N_("Find the way between two points, and pin it as a promise"), options},
    CW_TOOLS_NAVIGATION,
    "d",
    N_("Click a start and a goal · Enter pins the path as a promise"),
    CW_RAY_GROUND,
    .state_size = sizeof(Route),
    .press = press,
    .release = release,
    .type = type,
    .draw = draw_path,
    .clear = forget_result,
};
