/* Placing, selecting, moving and organising objects in the real window. */
#include "gui/driver.h"

#include "app/widgets/window.h"
#include "tools/gizmo.h"

static const CwEntity *entity(CwWindow *window, CwId id) {
  return cw_level_entity(cw_gui_level(window), id);
}

static unsigned selected(CwWindow *window) {
  return cw_document_selection(window->document)->ids->len;
}

static void assert_at(CwWindow *window, CwId id, double x, double y, double z) {
  g_assert_cmpfloat(cw_distance(entity(window, id)->at, cw_vec3(x, y, z)), <, 1e-6);
}

/* Crates 1 and 2, and barrel 3. */
static CwWindow *yard(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_gui_lawn(&grid, 8);
  cw_test_place(level, "{'type': 'prop', 'model': 'crate', 'at': [-3.5, 0, 2.5]}");
  cw_test_place(level, "{'type': 'prop', 'model': 'crate', 'at': [2.5, 0, -3.5]}");
  cw_test_place(level, "{'type': 'prop', 'model': 'barrel', 'at': [3.5, 0, 3.5]}");
  return cw_gui_show(level);
}

static void click_on(CwWindow *window, CwId id) {
  cw_gui_click_at(window, cw_box_centre(entity(window, id)->bounds));
}

/* A point on the handle of the selection's gizmo that points along x. */
static CwVec3 x_handle(CwWindow *window, CwId id) {
  CwGizmo gizmo = {CW_GIZMO_MOVE, entity(window, id)->at, &window->workbench->camera};
  for (int step = 40; step > 0; step--) {
    CwVec3 point = cw_add(gizmo.at, cw_vec3(step / 10.0, 0, 0));
    CwPointer pointer = {0};
    cw_camera_project(gizmo.camera, point, &pointer.x, &pointer.y);
    if (cw_gizmo_pick(&gizmo, &pointer) == CW_HANDLE_X)
      return cw_subtract(point, cw_vec3(0.5, 0, 0));
  }
  g_error("The gizmo has no handle along x");
}

static void test_select_and_move(void) {
  CwWindow *window = yard();
  click_on(window, 1);
  cw_gui_drag(window, x_handle(window, 1), cw_add(x_handle(window, 1), cw_vec3(2.2, 0, 0)));
  assert_at(window, 1, -1.5, 0, 2.5);
  cw_gui_point_at(window, x_handle(window, 1));
  cw_gui_xdotool("mousedown 1");
  cw_gui_keys("minus 1 period 2 5 Return");
  cw_gui_xdotool("mouseup 1");
  assert_at(window, 1, -2.75, 0, 2.5);
  cw_gui_keys("ctrl+Up ctrl+Up");
  assert_at(window, 1, -2.75, 0.5, 2.5);
  cw_gui_keys("End");
  assert_at(window, 1, -2.75, 0, 2.5);

  cw_gui_keys("shift+v");
  g_assert_cmpuint(selected(window), ==, 2);
  cw_gui_enter(window, "Position Y", "2");
  assert_at(window, 1, -2.75, 2, 2.5);
  assert_at(window, 2, 2.5, 2, -3.5);
  cw_gui_xdotool("keydown shift");
  click_on(window, 3);
  cw_gui_xdotool("keyup shift");
  g_assert_cmpuint(selected(window), ==, 3);
  cw_gui_picture("selection");
  cw_gui_keys("Escape");
  cw_gui_drag(window, cw_vec3(0, 0, 5), cw_vec3(7, 0, 3));
  cw_gui_keys("Delete");
  g_assert_null(entity(window, 3));
  g_assert_nonnull(entity(window, 1));
  cw_gui_close(window);
}

static void test_layers_and_prefabs(void) {
  CwWindow *window = yard();
  cw_gui_press(window, "Outliner");
  cw_gui_press(window, "Lock base");
  click_on(window, 1);
  g_assert_cmpuint(selected(window), ==, 0);
  cw_gui_press(window, "Lock base");
  click_on(window, 1);
  cw_gui_keys("shift+v ctrl+p");
  cw_gui_dialog("Save as Prefab");
  cw_gui_type("pair <&>");
  cw_gui_answer("Save as Prefab", "OK");
  g_assert_cmpstr(cw_value_get_text(entity(window, 4)->values, "prefab"), ==, "pair <&>");
  cw_gui_keys("ctrl+d");
  cw_gui_click_at(window, cw_vec3(-3.5, 0, -3.5));
  g_assert_cmpuint(entity(window, 5)->part_count, ==, 2);

  /* The copy is unpacked, given the barrel and saved again, and the first follows. */
  cw_gui_keys("ctrl+u");
  cw_gui_xdotool("keydown shift");
  click_on(window, 3);
  cw_gui_xdotool("keyup shift");
  cw_gui_keys("ctrl+p");
  cw_gui_answer("Save as Prefab", "OK");
  g_assert_cmpuint(entity(window, 4)->part_count, ==, 3);
  cw_gui_picture("prefabs");
  cw_gui_close(window);
}

static void test_paste_between_levels(void) {
  CwWindow *source = yard();
  cw_gui_choose(source, "Select", "Cells and objects");
  cw_gui_drag(source, cw_vec3(2.5, 0, 2.5), cw_vec3(5.5, 0, 3.5));
  size_t cells = cw_document_selection(source->document)->cells->len;
  g_assert_cmpuint(cells, ==, 8);
  cw_gui_keys("ctrl+c");

  CwWindow *target = cw_gui_show(cw_gui_lawn(&cw_gui_level(source)->terrain.grid, 0));
  cw_gui_keys("ctrl+v");
  CW_GUI_WAIT(target->workbench->clip);
  cw_gui_keys("r");
  cw_gui_click_at(target, cw_vec3(0.5, 0, 0.5));
  CwBox pasted = cw_terrain_bounds(&cw_gui_level(target)->terrain);
  g_assert_cmpfloat(pasted.high.x - pasted.low.x, ==, 2);
  g_assert_cmpfloat(pasted.high.z - pasted.low.z, ==, 4);
  g_assert_cmpstr(cw_entity_title(entity(target, 1)), ==, "barrel");
  cw_gui_close(target);
  cw_gui_close(source);
}

static void test_import_and_reload(void) {
  static const char *const triangle = "v 0 0 0\nv 0 0 1\nv 1 1 0\nf 1 2 3\n";
  g_autofree char *path = cw_test_write("sail.obj", triangle);
  CwWindow *window = yard();
  cw_gui_keys("ctrl+i");
  cw_gui_choose_file("Import Models, Images, a Library or a Level", path);
  CW_GUI_WAIT(cw_gui_find_text(cw_gui_dialog("Import Options"), "1 m high, on 1 × 1 m"));
  cw_gui_answer("Import Options", "Import");
  CW_GUI_WAIT(window->workbench->tool == &cw_place_tool);
  cw_gui_click_at(window, cw_vec3(0.5, 0, 0.5));
  g_assert_cmpfloat(entity(window, 4)->bounds.high.y, ==, 1);
  g_free(cw_test_write("sail.obj", "v 0 0 0\nv 0 0 1\nv 1 2.5 0\nf 1 2 3\n"));
  CW_GUI_WAIT(entity(window, 4)->bounds.high.y == 2.5);
  cw_gui_close(window);
}

static void test_own_types_and_properties(void) {
  CwWindow *window = yard();
  click_on(window, 3);
  cw_gui_choose(window, "Kind of property", "Number");
  cw_gui_enter(window, "New property", "litres");
  cw_gui_enter(window, "litres", "40");
  const CwValue *properties = cw_value_get(entity(window, 3)->values, "properties");
  g_assert_cmpfloat(cw_value_get_number(properties, "litres"), ==, 40);
  g_assert_cmpuint(selected(window), ==, 1);

  cw_gui_keys("ctrl+shift+a");
  cw_gui_press(window, "New: Entity type");
  cw_gui_dialog("New: Entity type");
  cw_gui_type("shrine");
  cw_gui_answer("New: Entity type", "OK");
  cw_gui_press(window, "Add Field…");
  cw_gui_dialog("New Field");
  cw_gui_type("god");
  cw_gui_answer("New Field", "OK");
  const CwEntityType *type = cw_catalog_type(cw_gui_level(window)->catalog, "shrine");
  g_assert_nonnull(cw_fields_find(type->schema.fields, "god"));
  cw_gui_picture("entity-type");
  cw_gui_close(window);
}

static unsigned count_widgets(GtkWidget *widget) {
  unsigned count = 1;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    count += count_widgets(child);
  return count;
}

/* They are far out of sight, since it is the list that is tried here. */
static void test_outliner_of_thousands(void) {
  CwWindow *window = yard();
  cw_gui_press(window, "Outliner");
  g_autoptr(CwValue) scatter = cw_test_value("[{'op': 'fill', 'rect': [1000, 0, 1250, 250]},"
                                             " {'op': 'scatter', 'rect': [1000, 0, 1250, 250], "
                                             "'spacing': 0.7, 'entity': {'type': 'point'}},"
                                             " {'op': 'erase', 'rect': [1000, 0, 1250, 250]}]");
  g_assert_true(cw_document_apply(window->document, NULL, scatter, NULL));
  g_assert_cmpuint(cw_gui_level(window)->entities.count, >=, 50000);
  cw_gui_settle();
  g_assert_cmpuint(count_widgets(GTK_WIDGET(window)), <, 10000);
  cw_gui_press(window, "Search objects");
  cw_gui_type("BARR");
  CW_GUI_WAIT(!cw_gui_find(window, "#1"));
  cw_gui_press(window, "#3");
  g_assert_true(cw_selection_has(cw_document_selection(window->document), 3));
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/select-and-move", test_select_and_move);
  g_test_add_func("/layers-and-prefabs", test_layers_and_prefabs);
  g_test_add_func("/paste-between-levels", test_paste_between_levels);
  g_test_add_func("/import-and-reload", test_import_and_reload);
  g_test_add_func("/own-types-and-properties", test_own_types_and_properties);
  g_test_add_func("/outliner-of-thousands", test_outliner_of_thousands);
  return cw_gui_run();
}
