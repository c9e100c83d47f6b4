/* The library panel, the previews of definitions and the minimap. */
#include "gui/driver.h"

#include "app/panels/library.h"
#include "app/widgets/portrait.h"

static CwWindow *show_lawn(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  return cw_gui_show(cw_gui_lawn(&grid, 6));
}

static void search(CwWindow *window, const char *words) {
  if (!cw_gui_find(window, "Search the library"))
    cw_gui_press(window, "Library");
  cw_gui_point(cw_gui_find(window, "Search the library"));
  cw_gui_xdotool("mousemove_relative 40 0 mousedown 1 mouseup 1"); /* past its icon */
  cw_gui_keys("ctrl+a");
  cw_gui_type(words);
}

static void drag_to(CwWindow *window, const char *tile, CwVec3 point) {
  CW_GUI_WAIT(cw_gui_find(window, tile));
  cw_gui_point(cw_gui_find(window, tile));
  cw_gui_xdotool("mousedown 1");
  /* A drag begins only with a motion that comes some time after the press. */
  for (int i = 0; i < 100 && window->workbench->tool == &cw_select_tool; i++)
    cw_gui_point_at(window, cw_add(point, cw_vec3(1 + i % 2, 0, 0)));
  cw_gui_point_at(window, point);
  size_t position = cw_document_position(window->document);
  cw_gui_xdotool("mouseup 1");
  CW_GUI_WAIT(cw_document_position(window->document) == position + 1);
  g_assert_true(window->workbench->tool == &cw_select_tool);
}

static void test_choose_and_drag(void) {
  CwWindow *window = show_lawn();
  search(window, "cra");
  g_assert_null(cw_gui_find(window, "Material: brick"));
  drag_to(window, "Model: crate", cw_vec3(2.5, 0, -1.5));
  const CwEntity *crate = cw_level_entity(cw_gui_level(window), 1);
  g_assert_cmpstr(cw_entity_title(crate), ==, "crate");
  g_assert_cmpfloat(cw_distance(crate->at, cw_vec3(2.5, 0, -1.5)), <, 1e-9);

  search(window, "brick");
  drag_to(window, "Material: brick", cw_vec3(-2.5, 0, 1.5));
  CwColumn column = cw_terrain_column(&cw_gui_level(window)->terrain, (CwCell){-3, 1});
  g_assert_cmpstr(g_quark_to_string(column.spans[0].top_material), ==, "brick");

  search(window, "point light");
  cw_gui_press(window, "Entity type: Point light");
  cw_gui_click_at(window, cw_vec3(0.5, 0, 0.5));
  g_assert_cmpstr(cw_level_entity(cw_gui_level(window), 2)->type_name, ==, "light");
  g_assert_cmpfloat(cw_level_entity(cw_gui_level(window), 2)->at.y, ==, 1.5);
  cw_gui_close(window);
}

/* The mean of one channel, of those that Cairo's format packs into a word. */
static double mean_channel(GdkTexture *texture, int shift) {
  int width = gdk_texture_get_width(texture);
  size_t count = (size_t)width * (size_t)gdk_texture_get_height(texture);
  g_autofree uint32_t *pixels = g_new(uint32_t, count);
  gdk_texture_download(texture, (guchar *)pixels, 4 * (size_t)width);
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += pixels[i] >> shift & 0xff;
  return sum / (double)count;
}

/* Waits for a preview other than `before`, and replaces that. */
static double next_blueness(CwWindow *window, GdkTexture **before) {
  GtkWidget *preview = NULL;
  CW_GUI_WAIT((preview = cw_gui_find(window, "Preview")) && cw_portrait_texture(preview) &&
              cw_portrait_texture(preview) != *before);
  g_set_object(before, cw_portrait_texture(preview));
  return mean_channel(*before, 0) - mean_channel(*before, 16);
}

static void test_previews(void) {
  CwWindow *window = show_lawn();
  g_autoptr(GdkTexture) shown = NULL;
  search(window, "plaster");
  cw_gui_press(window, "Material: plaster");
  g_assert_cmpstr(window->workbench->material, ==, "plaster");
  cw_gui_press(window, "Duplicate this definition");
  cw_gui_dialog("New: Material");
  cw_gui_type("blue_plaster");
  cw_gui_keys("Return");
  CW_GUI_WAIT(gtk_window_is_active(GTK_WINDOW(window)) &&
              cw_gui_find(window, "Material: blue_plaster"));
  g_assert_cmpfloat(next_blueness(window, &shown), <, 0);
  g_autoptr(CwValue) tint = cw_test_value(
      "{'op': 'define', 'kind': 'material', 'name': 'blue_plaster', 'color': '#2040ff'}");
  g_assert_true(cw_workbench_apply(window->workbench, NULL, tint));
  g_assert_cmpfloat(next_blueness(window, &shown), >, 20);

  search(window, "barrel");
  cw_gui_press(window, "Model: barrel");
  cw_gui_press(window, "Edit this definition");
  double with_shape = next_blueness(window, &shown);
  cw_gui_picture("model-page");
  cw_gui_press(window, "Show the collision shape");
  g_assert_cmpfloat(next_blueness(window, &shown), <, with_shape - 5);
  cw_gui_close(window);
}

static void test_minimap(void) {
  CwWindow *window = show_lawn();
  const CwCamera *camera = &window->workbench->camera;
  CW_GUI_WAIT(cw_gui_find(window, "Minimap"));
  cw_gui_look_at(window, cw_vec3(40, 0, -30), 3);
  cw_gui_press(window, "Minimap");
  g_assert_cmpfloat(cw_distance(camera->target, cw_vec3(0, 0, 0)), <, 0.3);
  cw_gui_xdotool("mousedown 1 mousemove_relative 40 20 mouseup 1");
  g_assert_cmpfloat(camera->target.x, >, 3);
  g_assert_cmpfloat_with_epsilon(camera->target.z, camera->target.x / 2, 0.3);
  g_assert_cmpuint(cw_document_position(window->document), ==, 0);
  cw_gui_keys("shift+n");
  g_assert_null(cw_gui_find(window, "Minimap"));
  cw_gui_keys("shift+n");
  cw_gui_close(window);
}

static void test_typing_in_a_list(void) {
  CwWindow *window = show_lawn();
  static const char *const cases[][2] = {{"stone", "stone"}, {"gsto", "flagstone"}};
  cw_gui_keys("b");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    cw_gui_press(window, "Material");
    CW_GUI_WAIT(cw_gui_find(window, "Search…"));
    cw_gui_xdotool("mousemove_relative 0 300"); /* over a row, which takes the focus */
    cw_gui_type(cases[i][0]);
    cw_gui_keys("Return");
    CW_GUI_WAIT(g_str_equal(window->workbench->material, cases[i][1]));
  }
  cw_gui_close(window);
}

static const char *loadout_of(CwWindow *window) {
  return cw_value_get_text(cw_level_entity(cw_gui_level(window), 1)->values, "loadout");
}

static void test_loadout(void) {
  CwWindow *window = show_lawn();
  g_autoptr(CwValue) start =
      cw_test_value("{'op': 'place', 'type': 'player_start', 'loadout': 'rifle, sword'}");
  g_assert_true(cw_workbench_apply(window->workbench, NULL, start));
  cw_document_select_placed(window->document);
  cw_gui_press(window, "Choose from a list");
  cw_gui_press(window, "bow");
  cw_gui_press(window, "rifle");
  g_assert_cmpstr(loadout_of(window), ==, "sword, bow");
  cw_gui_keys("Escape");
  cw_gui_keys("F4");
  CW_GUI_WAIT(cw_gui_find_text(cw_gui_dialog("Weapons"), "sword"));
  cw_gui_choose(cw_gui_dialog("Weapons"), "Weapon", "shotgun");
  cw_gui_answer("Weapons", "Give to Player");
  g_assert_cmpstr(loadout_of(window), ==, "shotgun, sword, bow");
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/choose-and-drag", test_choose_and_drag);
  g_test_add_func("/previews", test_previews);
  g_test_add_func("/typing-in-a-list", test_typing_in_a_list);
  g_test_add_func("/loadout", test_loadout);
  g_test_add_func("/minimap", test_minimap);
  return cw_gui_run();
}
