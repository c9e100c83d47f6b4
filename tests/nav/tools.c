/* The navigator and the navigation tools, driven as the window drives them. */
#include "nav/fixture.h"

#include "tools/agent_presets.h"
#include "tools/navigation_tools.h"
#include "workbench/job.h"

typedef struct {
  CwWorkbench *workbench;
  CwNavigator *navigator;
  char *told;
} Desk;

static void on_told(CwWorkbench *workbench, const char *message, void *data) {
  Desk *desk = data;
  g_free(desk->told);
  desk->told = g_strdup(message);
}

/* Two banks, with a gap from x = 10 to 12, seen from above. */
static void set_up(Desk *desk, const void *unused) {
  CwLevel *level = cw_test_field(1, 10, 10);
  cw_test_add_slab(level, 12, 0, 24, 10, -1, 0, "grass");
  g_autoptr(CwDocument) document = cw_document_new(level, NULL);
  desk->workbench = cw_session_open(document)->workbench;
  desk->navigator = desk->workbench->session->navigator;
  g_signal_connect(desk->workbench, "told", G_CALLBACK(on_told), desk);
  CwCamera camera = desk->workbench->camera;
  cw_camera_set_view(&camera, CW_VIEW_TOP);
  cw_camera_frame(&camera, cw_level_bounds(level));
  cw_workbench_set_camera(desk->workbench, camera);
}

static void tear_down(Desk *desk, const void *unused) {
  g_object_unref(desk->workbench->session);
  g_free(desk->told);
}

static void point_at(Desk *desk, double x, double z) {
  double across = 0, down = 0;
  g_assert_true(cw_camera_project(&desk->workbench->camera, cw_vec3(x, 0, z), &across, &down));
  cw_workbench_move(desk->workbench, across, down, 0);
}

static void click(Desk *desk, double x, double z) {
  point_at(desk, x, z);
  cw_workbench_press(desk->workbench, 1);
  cw_workbench_release(desk->workbench);
}

static void click_twice(Desk *desk, const CwTool *tool, double x0, double z0, double x1,
                        double z1) {
  cw_workbench_set_tool(desk->workbench, tool);
  click(desk, x0, z0);
  click(desk, x1, z1);
}

static void finish_jobs(Desk *desk) {
  while (desk->workbench->jobs)
    g_main_context_iteration(NULL, true);
  cw_navigator_wait(desk->navigator);
}

static void assert_shows(Desk *desk, const char *part) {
  cw_navigator_wait(desk->navigator);
  g_autoptr(GPtrArray) drawings = cw_workbench_drawings(desk->workbench);
  g_autoptr(GString) all = g_string_new(NULL);
  for (guint i = 0; i < drawings->len; i++) {
    const GArray *labels = ((const CwDebugDraw *)drawings->pdata[i])->labels;
    for (guint j = 0; j < labels->len; j++)
      g_string_append_printf(all, "<%s>", g_array_index(labels, CwDebugLabel, j).text);
  }
  if (!strstr(g_strdelimit(all->str, "\n", ' '), part))
    g_error("expected a label with <%s>, but there are: %s", part, all->str);
}

static bool has_problem(Desk *desk, const char *kind) {
  cw_navigator_wait(desk->navigator);
  const GPtrArray *problems = desk->navigator->review->problems;
  for (guint i = 0; i < problems->len; i++)
    if (g_str_equal(((const CwProblem *)problems->pdata[i])->kind, kind))
      return true;
  return false;
}

static void test_path_link_and_promise(Desk *desk, const void *unused) {
  click_twice(desk, &cw_path_tool, 3, 5, 20, 5);
  assert_shows(desk, "No path. There is no ground");
  click_twice(desk, &cw_link_tool, 9.5, 5, 12.5, 5);
  click_twice(desk, &cw_path_tool, 3, 5, 20, 5);
  assert_shows(desk, "<17.0 m>");
  g_assert_true(cw_workbench_type(desk->workbench, CW_TYPED_ENTER));
  assert_shows(desk, "<17.0 of 22 m>");
  g_assert_false(has_problem(desk, "broken_promise"));

  /* The promise follows while the brush is still down. */
  cw_workbench_set_tool(desk->workbench, &cw_area_tool);
  cw_workbench_set_option(desk->workbench, &cw_area_tool, "area", cw_value_new_text("blocked"));
  point_at(desk, 16.5, 0.5);
  cw_workbench_press(desk->workbench, 1);
  point_at(desk, 16.5, 9.5);
  assert_shows(desk, "<no path>");
  g_assert_true(has_problem(desk, "broken_promise"));
  cw_workbench_cancel(desk->workbench);
  assert_shows(desk, "<17.0 of 22 m>");
}

static void test_why_and_probes(Desk *desk, const void *unused) {
  cw_workbench_set_tool(desk->workbench, &cw_why_tool);
  point_at(desk, 9.75, 5);
  assert_shows(desk, "edge of the ground");
  cw_workbench_set_tool(desk->workbench, &cw_probe_tool);
  point_at(desk, 7, 5);
  assert_shows(desk, "2.40 m to the nearest wall");
  click(desk, 3, 5);
  point_at(desk, 20, 5);
  assert_shows(desk, "Blocked after 6.40 m");
}

static void test_volume_and_blocker(Desk *desk, const void *unused) {
  click_twice(desk, &cw_volume_tool, 2, 2, 8, 2);
  click(desk, 5, 8);
  click(desk, 2, 2);
  cw_workbench_set_tool(desk->workbench, &cw_why_tool);
  point_at(desk, 5, 4);
  assert_shows(desk, "rough, at a cost of 3");

  cw_workbench_set_option(desk->workbench, &cw_door_tool, "kind", cw_value_new_text("blocker"));
  click_twice(desk, &cw_door_tool, 15, 0.1, 19, 9.9);
  click_twice(desk, &cw_path_tool, 14, 8, 22, 2);
  assert_shows(desk, "The blocker");
}

static void test_doors_line_up(Desk *desk, const void *unused) {
  click_twice(desk, &cw_door_tool, 2, 2, 6, 2.2);
  click_twice(desk, &cw_door_tool, 2, 6, 6, 8);
  const CwLevel *level = cw_document_level(desk->workbench->document);
  g_assert_cmpfloat(cw_value_get_number(cw_level_entity(level, 1)->values, "yaw"), ==, 0);
  g_assert_cmpfloat_with_epsilon(cw_value_get_number(cw_level_entity(level, 2)->values, "yaw"),
                                 -cw_degrees(atan(0.5)), 0.1);
}

static void test_live_can_be_switched_off(Desk *desk, const void *unused) {
  cw_navigator_wait(desk->navigator);
  cw_navigator_set_live(desk->navigator, false);
  g_assert_false(cw_navigator_is_stale(desk->navigator));
  cw_navigator_propose_links(desk->navigator);
  finish_jobs(desk);
  g_assert_true(g_str_has_prefix(desk->told, "Proposed"));
  g_assert_true(cw_navigator_is_stale(desk->navigator));
  g_assert_cmpuint(desk->navigator->review->stats.islands, ==, 2);

  cw_navigator_bake(desk->navigator);
  finish_jobs(desk);
  g_assert_true(g_str_has_prefix(desk->told, "Baked 2 tiles"));
  g_assert_cmpuint(desk->navigator->review->stats.islands, ==, 1);
}

static void apply(Desk *desk, const char *json) {
  g_autoptr(CwValue) operation = cw_test_value(json);
  g_assert_true(cw_workbench_apply(desk->workbench, NULL, operation));
}

static void test_cancel_and_failure(Desk *desk, const void *unused) {
  cw_navigator_wait(desk->navigator);
  apply(desk, "[{'op': 'fill', 'rect': [0,0,200,200], 'bottom': -1, 'top': 0}, {'op': 'agent', "
              "'voxel': 0.02, 'voxel_height': 0.1}]");
  cw_navigator_bake(desk->navigator);
  cw_jobs_cancel(desk->workbench);
  finish_jobs(desk);
  g_assert_false(desk->navigator->live);
  g_assert_cmpuint(desk->navigator->picture->bake->tiles.count, ==, 2);
  g_assert_cmpfloat(desk->navigator->review->cost.voxel_columns, >=, pow(200 / 0.02, 2));

  apply(desk, "{'op': 'agent', 'radius': 5}");
  cw_navigator_set_live(desk->navigator, true);
  g_assert_true(has_problem(desk, "bake_failed"));
  g_assert_nonnull(strstr(desk->told, "Raise its voxel"));
}

static void test_presets_are_consistent(Desk *desk, const void *unused) {
  for (const CwAgentPreset *preset = cw_agent_presets; preset->label; preset++) {
    g_autoptr(CwValue) operations =
        cw_agent_preset_operations(cw_document_level(desk->workbench->document), "default", preset);
    g_assert_true(cw_workbench_apply(desk->workbench, NULL, operations));
    g_assert_false(has_problem(desk, "settings"));
    g_assert_cmpfloat(desk->navigator->picture->bake->agent.radius, ==, preset->radius);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add("/tools/path-link-and-promise", Desk, NULL, set_up, test_path_link_and_promise,
             tear_down);
  g_test_add("/tools/why-and-probes", Desk, NULL, set_up, test_why_and_probes, tear_down);
  g_test_add("/tools/volume-and-blocker", Desk, NULL, set_up, test_volume_and_blocker, tear_down);
  g_test_add("/doors-line-up", Desk, NULL, set_up, test_doors_line_up, tear_down);
  g_test_add("/tools/live-can-be-switched-off", Desk, NULL, set_up, test_live_can_be_switched_off,
             tear_down);
  g_test_add("/tools/cancel-and-failure", Desk, NULL, set_up, test_cancel_and_failure, tear_down);
  g_test_add("/tools/presets-are-consistent", Desk, NULL, set_up, test_presets_are_consistent,
             tear_down);
  return g_test_run();
}
