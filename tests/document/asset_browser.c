/* What the library lists, and what dropping its things does. */
#include "tools/asset_browser.h"

#include "import/import.h"
#include "schema/schemas.h"
#include "support/support.h"

static CwLevel *level_new(void) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_add_slab(level, 0, 0, 12, 12, -1, 0, "grass");
  return level;
}

static void assert_found(const CwLevel *level, const char *kind, const char *search,
                         const char *expected) {
  g_autoptr(GArray) items = cw_browser_items(level->catalog, &(CwBrowserFilter){kind, search});
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < items->len; i++)
    g_string_append_printf(names, "%s%s", i ? " " : "",
                           g_array_index(items, CwBrowserItem, i).name);
  g_assert_cmpstr(names->str, ==, expected);
}

static void test_search(void) {
  g_autoptr(CwLevel) level = level_new();
  cw_test_define(level, "material", "Pavé_rouge", "{}");
  assert_found(level, NULL, "ROUGE pave", "Pavé_rouge");
  assert_found(level, NULL, "torch prefab", "lit_torch");
  assert_found(level, "model", "Tree ", "tree autumn_tree");
  assert_found(level, "area", "water", "water");
  assert_found(level, NULL, "marker start", "");
  assert_found(level, "model", "marker start", "marker_start");
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    cw_test_define(level, (*kind)->name, "zebra", "{}");
    assert_found(level, (*kind)->name, "zeb", "zebra");
  }
}

static void drop(CwWorkbench *workbench, const char *kind, const char *name, CwVec3 point) {
  double x = 0, y = 0;
  g_assert_true(cw_camera_project(&workbench->camera, point, &x, &y));
  cw_browser_drop(workbench, &(CwBrowserItem){g_intern_string(kind), g_intern_string(name), name},
                  x, y);
}

static const char *top_of(CwDocument *document, CwCell cell) {
  return g_quark_to_string(
      cw_terrain_column(&cw_document_level(document)->terrain, cell).spans[0].top_material);
}

static void test_drops(void) {
  CwLevel *level = level_new();
  cw_test_define(level, "agent", "ogre", "{}");
  CwId goal = cw_test_place(level, "{'type': 'goal', 'at': [9.5, 0, 9.5]}");
  CwId start = cw_test_place(
      level, "{'type': 'player_start', 'at': [5.5, 0, 9.5], 'loadout': 'rifle, bow'}");
  g_autoptr(CwDocument) document = cw_document_new(level, NULL);
  g_autoptr(CwSession) session = cw_session_open(document);
  CwWorkbench *workbench = session->workbench;
  CwCamera camera = workbench->camera;
  cw_camera_set_view(&camera, CW_VIEW_TOP);
  cw_camera_frame(&camera, cw_level_bounds(level));
  cw_workbench_set_camera(workbench, camera);

  drop(workbench, "agent", "ogre", cw_vec3(2.5, 0, 2.5));
  g_assert_cmpuint(cw_document_position(document), ==, 0);
  drop(workbench, "agent", "ogre", cw_vec3(9.5, 0, 9.5));
  g_assert_cmpstr(
      cw_value_get_text(cw_level_entity(cw_document_level(document), goal)->values, "agent"), ==,
      "ogre");

  g_autoptr(CwSelection) selection = cw_selection_new();
  g_array_append_vals(selection->cells, ((CwCell[]){{2, 2}, {7, 2}}), 2);
  cw_document_select(document, selection, CW_SELECT_REPLACE);
  drop(workbench, "material", "brick", cw_vec3(2.5, 0, 2.5));
  g_assert_cmpstr(top_of(document, (CwCell){7, 2}), ==, "brick");
  g_assert_cmpstr(top_of(document, (CwCell){3, 2}), ==, "grass");
  drop(workbench, "area", "road", cw_vec3(2.5, 0, 2.5));
  g_assert_cmpuint(cw_document_position(document), ==, 3);

  drop(workbench, "weapon", "bow", cw_vec3(5.5, 0, 9.5));
  g_assert_cmpstr(
      cw_value_get_text(cw_level_entity(cw_document_level(document), start)->values, "loadout"), ==,
      "bow, rifle");
  drop(workbench, "emitter", "smoke", cw_vec3(2.5, 0, 6.5));
  g_assert_cmpstr(cw_document_step_label(document, 5), ==, "Place · smoke");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/shelf/search", test_search);
  g_test_add_func("/shelf/drops", test_drops);
  return g_test_run();
}
