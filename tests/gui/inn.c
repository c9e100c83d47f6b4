/* An inn of two storeys by mouse and keys: built, changed, dressed and played. */
#include "gui/driver.h"

#include "gen/building.h"
#include "import/import.h"
#include "nav/query/path.h"

/* A click, a drag or a key. */
static int gestures;

static void keys(const char *name) {
  gestures++;
  cw_gui_keys(name);
}

static void drag(CwWindow *window, CwVec3 from, CwVec3 to) {
  gestures++;
  cw_gui_drag(window, from, to);
}

static void click(CwWindow *window, double x, double y, double z) {
  gestures++;
  cw_gui_click_at(window, cw_vec3(x, y, z));
}

static void press(CwWindow *window, const char *name) {
  gestures++;
  cw_gui_press(window, name);
}

static size_t count(CwWindow *window, const CwEntityType *type) {
  return cw_level_index(cw_gui_level(window), type)->count;
}

static void assert_walkable(CwWindow *window, CwVec3 to) {
  g_autoptr(CwLevel) open = cw_level_copy(cw_gui_level(window));
  g_autoptr(GArray) doors = cw_level_parts(cw_gui_level(window), &cw_door_type);
  CW_EACH_PART (door, doors)
    cw_level_set_entity(open, door->entity->id, NULL);
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(open, NULL, NULL, NULL);
  g_autoptr(CwPath) path = cw_path_find(navmesh, cw_vec3(0, 0, 16), to);
  g_assert_cmpint(path->status, ==, CW_PATH_REACHED);
  g_assert_cmpfloat(cw_distance(g_array_index(path->points, CwVec3, path->points->len - 1), to), <,
                    0.3);
}

static const CwStructure *structure_of(CwWindow *window, CwId id) {
  return cw_structures_find(cw_level_structures(cw_gui_level(window)), id);
}

static void build(CwWindow *window) {
  press(window, "Tools: Buildings");
  press(window, "Room");
  drag(window, cw_vec3(-7.5, 0, -4.5), cw_vec3(0.5, 0, 5.5));
  drag(window, cw_vec3(1.5, 0, -4.5), cw_vec3(8.5, 0, 5.5));
  press(window, "Stairs");
  drag(window, cw_vec3(-5.5, 0, 3.5), cw_vec3(-5.5, 0, -2.5));
  press(window, "Doorway");
  click(window, 5, 2, 5.5);
  click(window, 0.5, 2, 1);
  press(window, "Window");
  click(window, -2.5, 2, 5.5);
  click(window, 8.5, 2, 0.5);
  press(window, "New Storey");
  keys("alt+r");
  drag(window, cw_vec3(-7.5, 3, -4.5), cw_vec3(0.5, 3, 5.5));
  drag(window, cw_vec3(0.5, 3, -4.5), cw_vec3(8.5, 3, 5.5));
  keys("alt+d");
  click(window, 0.5, 5, 1);
  keys("alt+w");
  click(window, -2.5, 5, 5.5);
  click(window, 4.5, 5, 5.5);
  click(window, 8.5, 5, 0.5);
  keys("alt+t");
  click(window, 4, 3, 0);
  g_assert_cmpint(gestures, <, 30);
  g_assert_cmpuint(count(window, &cw_room_type), ==, 4);
  g_assert_cmpuint(count(window, &cw_door_type), ==, 3);
  g_assert_cmpuint(count(window, &cw_window_type), ==, 5);
  g_assert_cmpuint(structure_of(window, cw_gui_level(window)->next_id - 1)->rooms->len, ==, 2);
  assert_walkable(window, cw_vec3(5, 3, 0));
}

static void change(CwWindow *window) {
  cw_gui_press(window, "Ground floor");
  cw_gui_keys("v");
  cw_gui_click_at(window, cw_vec3(3, 0, -2));
  cw_gui_picture("inn");
  cw_gui_drag(window, cw_vec3(3, 0, -2), cw_vec3(3, 0, 0));
  g_assert_cmpfloat(cw_room_corner(structure_of(window, 2), 0).z, ==, -2.5);
  g_assert_cmpfloat(structure_of(window, 4)->at.z, ==, 7.5);
  cw_gui_drag(window, cw_vec3(8.5, 2, 2.5), cw_vec3(10.5, 2, 2.5));
  g_assert_cmpfloat(cw_room_corner(structure_of(window, 2), 1).x, ==, 10.5);
  g_assert_cmpfloat(structure_of(window, 9)->at.x, ==, 10.5);
  cw_gui_keys("Escape");
  cw_gui_drag(window, cw_vec3(10.5, 1.9, 2.5), cw_vec3(10.5, 1.9, 0.5));
  g_assert_cmpfloat(structure_of(window, 9)->at.z, ==, 0.5);

  cw_gui_press(window, "Floor 1");
  cw_gui_enter(window, "Storey elevation", "3.5");
  g_assert_cmpfloat(structure_of(window, 10)->bottom, ==, 3.5);
  g_assert_cmpfloat(window->workbench->planes.cut_height, ==, 5.5);
  assert_walkable(window, cw_vec3(5, 3.5, 0));
  cw_gui_press(window, "Ground floor");
}

static void dress(CwWindow *window) {
  cw_gui_point_at(window, cw_vec3(3, 0, 0));
  cw_gui_xdotool("click 3");
  cw_gui_press(window, "Select Same Type");
  g_assert_cmpuint(cw_document_selection(window->document)->ids->len, ==, 2);
  cw_gui_choose(window, "Kit", "kit_walls");
  g_assert_cmpuint(cw_level_entity(cw_gui_level(window), 1)->part_count, >, 10);
}

static void play(CwWindow *window) {
  CwPlaytest *playtest = window->session->playtest;
  cw_gui_press(window, "Tools: Objects");
  cw_gui_press(window, "Light");
  cw_gui_click_at(window, cw_vec3(6.5, 0, -0.5));
  cw_gui_click_at(window, cw_vec3(-2.5, 0, -1.5));
  g_assert_cmpuint(count(window, &cw_light_type), ==, 2);
  cw_gui_press(window, "Tools: Gameplay");
  cw_gui_press(window, "Start");
  cw_gui_click_at(window, cw_vec3(3.5, 0, 0.5));
  cw_playtest_set_option(playtest, "view", cw_value_new_text("iso"));
  cw_gui_keys("F5");
  CW_GUI_WAIT(playtest->frame.cut_away.extent == 1);
  g_assert_cmpint(gtk_widget_get_width(window->viewport), ==, gtk_widget_get_width(window->editor));
  cw_gui_picture("inn-played");
  /* Under the storey above, and behind the wall in front. */
  CwVec3 goal = {7, 0, 4};
  cw_gui_click_at(window, goal);
  CW_GUI_WAIT(cw_distance(playtest->frame.feet, goal) < 0.3);
  /* The cut follows the player through two doors and up the stairs. */
  goal = cw_vec3(5, 3.5, 0);
  cw_controller_order(&playtest->controller, goal, CW_NOBODY);
  for (int tick = 0; tick < 400; tick++)
    cw_playtest_advance(playtest, 0.05);
  g_assert_cmpfloat(cw_distance(playtest->frame.feet, goal), <, 0.3);
  g_assert_cmpfloat_with_epsilon(playtest->frame.cut_away.height, 6.2, 0.1);
  cw_gui_keys("Escape");
  CW_GUI_WAIT(cw_gui_find(window, "Tools: Terrain"));
}

static void test_inn(void) {
  CwLevel *level = cw_test_kit_level(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_add_slab(level, -20, -20, 20, 20, -1, 0, "grass");
  CwWindow *window = cw_gui_show(level);
  cw_gui_look_at(window, cw_vec3(0, 2.5, 0), 10);
  build(window);
  change(window);
  dress(window);
  play(window);
  cw_gui_close(window);
}

static void test_outline_at_a_typed_height(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwWindow *window = cw_gui_show(cw_gui_lawn(&grid, 12));
  cw_gui_look_at(window, cw_vec3(0, 2, 0), 9);
  g_assert_nonnull(cw_gui_find(window, "Sun bearing"));
  cw_gui_enter(window, "Working height", "2");
  cw_gui_keys("alt+r");
  const double corners[][2] = {{-4, -4}, {4, -4}, {4, 0}, {0, 0}, {0, 4}, {-4, 4}, {-4, -4}};
  for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
    cw_gui_click_at(window, cw_vec3(corners[i][0] + 0.5, 2, corners[i][1] + 0.5));
  const CwStructure *room = structure_of(window, 1);
  g_assert_cmpfloat(room->bottom, ==, 2);
  g_assert_true(cw_room_holds(room, cw_vec3(2.5, 3, -2)) &&
                !cw_room_holds(room, cw_vec3(2.5, 3, 3)));
  cw_gui_keys("b");
  cw_gui_click_at(window, cw_vec3(-1.5, 2, -2.8));
  g_assert_cmpstr(cw_value_get_text(structure_of(window, 1)->values, CW_KEY_FLOOR), ==, "grass");
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/inn/all", test_inn);
  g_test_add_func("/inn/outline", test_outline_at_a_typed_height);
  return cw_gui_run();
}
