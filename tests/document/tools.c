/* The tools, fed a pointer with no window. */
#include "import/import.h"
#include "support/support.h"
#include "tools/commands.h"

static CwWorkbench *workbench_on(const CwGrid *grid) {
  CwLevel *level = cw_level_create(*grid, &cw_import_loader);
  cw_test_add_slab(level, -12, -12, 12, 12, -3, 0, "sand");
  cw_test_add_slab(level, -12, -12, 12, -6, 0, 4, "stone");
  cw_test_place(level, "{'type': 'prop', 'model': 'crate', 'at': [8, 0, 8]}");
  g_autoptr(CwDocument) document = cw_document_new(level, NULL);
  CwWorkbench *workbench = cw_session_open(document)->workbench;
  cw_workbench_set_camera(workbench, cw_camera_default(1000, 800));
  cw_command_frame(workbench);
  return workbench;
}

static void point_at(CwWorkbench *workbench, CwVec3 point) {
  double x = 0;
  double y = 0;
  g_assert_true(cw_camera_project(&workbench->camera, point, &x, &y));
  cw_workbench_move(workbench, x, y, 0);
}

static void hold_and_move(CwWorkbench *workbench, CwVec3 from, CwVec3 to, int moves) {
  point_at(workbench, from);
  cw_workbench_press(workbench, 1);
  for (int i = 1; i <= moves; i++)
    point_at(workbench, cw_mix(from, to, (double)i / moves));
}

static bool shows_something(CwWorkbench *workbench) {
  g_autoptr(GPtrArray) drawings = cw_workbench_drawings(workbench);
  const CwDebugDraw *drawing = workbench->drawing;
  return drawing->lines->len + drawing->triangles->len > 0;
}

static void test_one_step_each(const void *grid) {
  static const char *const names[] = {"paint",  "sculpt", "corner", "build", "carve", "ramp",
                                      "bridge", "tunnel", "water",  "erase", "place", "scatter"};
  const CwVec3 from = {0.2, 0, 2.1};
  const CwVec3 to = {-2, 0, -5};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    CwWorkbench *workbench = workbench_on(grid);
    G_GNUC_UNUSED g_autoptr(CwSession) session = workbench->session;
    CwDocument *document = workbench->document;
    g_autoptr(CwLevel) before = cw_level_copy(cw_document_level(document));
    g_test_message("%s", names[i]);
    cw_workbench_set_tool(workbench, cw_tool_find(names[i]));
    point_at(workbench, from);
    g_assert_true(shows_something(workbench));
    CwVec3 end = g_str_equal(names[i], "tunnel") ? cw_vec3(0, 0, -10) : to;
    hold_and_move(workbench, from, end, 5);
    cw_workbench_cancel(workbench);
    cw_workbench_release(workbench);
    cw_test_assert_same_file(cw_document_level(document), before);
    hold_and_move(workbench, from, end, 5);
    cw_workbench_release(workbench);
    g_assert_cmpuint(cw_document_step_count(document), ==, 2);
    cw_document_undo(document);
    cw_test_assert_same_file(cw_document_level(document), before);
  }
}

static void test_a_fast_drag_leaves_no_gaps(const void *grid) {
  CwWorkbench *workbench = workbench_on(grid);
  G_GNUC_UNUSED g_autoptr(CwSession) session = workbench->session;
  const CwVec3 from = {-9.3, 0, -2.2};
  const CwVec3 to = {5.4, 0, 10.3};
  cw_choose_material(workbench, "snow");
  hold_and_move(workbench, from, to, 1);
  cw_workbench_release(workbench);
  for (int i = 0; i <= 200; i++) {
    CwVec3 at = cw_mix(from, to, i / 200.0);
    CwColumn column = cw_terrain_column(&cw_document_level(workbench->document)->terrain,
                                        cw_grid_cell_at(grid, at.x, at.z));
    g_assert_cmpstr(g_quark_to_string(column.spans[0].top_material), ==, "snow");
  }
}

static void test_a_ledge_from_a_wall(const void *grid) {
  CwWorkbench *workbench = workbench_on(grid);
  G_GNUC_UNUSED g_autoptr(CwSession) session = workbench->session;
  cw_workbench_set_tool(workbench, &cw_build_tool);
  point_at(workbench, cw_vec3(0.3, 3.4, -6));
  g_assert_true(cw_pointer_on_face(&workbench->pointer, CW_FACE_WALL));
  CwCell open = cw_pointer_open_cell(&workbench->pointer, grid);
  cw_workbench_press(workbench, 1);
  cw_workbench_release(workbench);
  CwColumn column = cw_terrain_column(&cw_document_level(workbench->document)->terrain, open);
  g_assert_cmpint(column.count, ==, 2);
  g_assert_cmpfloat(cw_metres(column.spans[1].bottom[0]), ==, 3);
  g_assert_cmpfloat(cw_metres(column.spans[1].top[0]), ==, 4);
}

static void test_eyedropper_and_dragging(const void *grid) {
  CwWorkbench *workbench = workbench_on(grid);
  G_GNUC_UNUSED g_autoptr(CwSession) session = workbench->session;
  hold_and_move(workbench, cw_vec3(8, 0.5, 8), cw_vec3(2.1, 0.5, 3.2), 3);
  cw_workbench_release(workbench);
  CwVec3 at = cw_level_entity(cw_document_level(workbench->document), 1)->at;
  g_assert_cmpfloat(cw_distance(at, cw_grid_centre(grid, cw_grid_cell_at(grid, 2.1, 3.2))), <,
                    0.002);
  cw_workbench_set_tool(workbench, &cw_eyedropper_tool);
  hold_and_move(workbench, cw_vec3(0, 4, -9), at, 0);
  cw_workbench_release(workbench);
  g_assert_cmpstr(workbench->material, ==, "stone");
}

static void adjust_yaw(CwWorkbench *workbench, CwId id, int yaw) {
  g_autofree char *json = g_strdup_printf("{'op': 'set', 'ids': [%u], 'yaw': %d}", id, yaw);
  g_autoptr(CwValue) operation = cw_test_value(json);
  g_assert_true(cw_workbench_adjust(workbench, cw_fields_find(cw_entity_fields, "yaw"), operation));
}

static void test_quick_edits_join_by_entity(const void *grid) {
  CwWorkbench *workbench = workbench_on(grid);
  G_GNUC_UNUSED g_autoptr(CwSession) session = workbench->session;
  g_autoptr(CwValue) place = cw_test_value("{'op': 'place', 'type': 'point'}");
  g_assert_true(cw_workbench_apply(workbench, "Place", place));
  size_t steps = cw_document_step_count(workbench->document);
  adjust_yaw(workbench, 1, 10);
  adjust_yaw(workbench, 1, 20);
  g_assert_cmpuint(cw_document_step_count(workbench->document), ==, steps + 1);
  adjust_yaw(workbench, 2, 20);
  g_assert_cmpuint(cw_document_step_count(workbench->document), ==, steps + 2);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/one-step-each", test_one_step_each);
  cw_test_add_grids("/a-fast-drag-leaves-no-gaps", test_a_fast_drag_leaves_no_gaps);
  cw_test_add_grids("/a-ledge-from-a-wall", test_a_ledge_from_a_wall);
  cw_test_add_grids("/eyedropper-and-dragging", test_eyedropper_and_dragging);
  cw_test_add_grids("/quick-edits-join-by-entity", test_quick_edits_join_by_entity);
  return g_test_run();
}
