/* Emitters and sounds in the window. */
#include "app/shell/editor.h"
#include "driver.h"
#include "tools/toolbox.h"

static CwWindow *show_yard(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_gui_lawn(&grid, 6);
  cw_test_add_slab(level, -4, 0, -1, 3, 0, 0.25, "metal");
  cw_test_place(level, "{'type':'prop','model':'crate','at':[2,0,-2]}");
  cw_test_place(level, "{'type':'player_start','at':[2,0,4]}");
  CwWindow *window = cw_gui_show(level);
  cw_gui_look_at(window, cw_vec3(0, 0, 0), 7);
  return window;
}

static void search(CwWindow *window, const char *text) {
  cw_editor_show_panel(window->editor, "library");
  cw_gui_press(window, "Search the library");
  cw_gui_keys("ctrl+a");
  cw_gui_type(text);
}

static void drag_to(CwWindow *window, const char *tile, CwVec3 point) {
  size_t position = cw_document_position(window->document);
  CW_GUI_WAIT(cw_gui_find(window, tile));
  cw_gui_point(cw_gui_find(window, tile));
  cw_gui_xdotool("mousedown 1");
  /* A drag begins only with a motion that comes some time after the press. */
  for (int i = 0; i < 100 && window->workbench->tool == &cw_test_shot_tool; i++)
    cw_gui_point_at(window, cw_add(point, cw_vec3(0.2 + 0.2 * (i % 2), 0, 0)));
  cw_gui_point_at(window, point);
  cw_gui_xdotool("mouseup 1");
  CW_GUI_WAIT(cw_document_position(window->document) == position + 1);
}

static const CwValue *field_of(CwWindow *window, const char *kind, const char *name,
                               const char *field) {
  return cw_value_get(cw_catalog_find(cw_gui_level(window)->catalog, kind, name), field);
}

static void count(int *calls) {
  ++*calls;
}

static void test_shoot_and_assign(void) {
  CwWindow *window = show_yard();
  CwEffectsPlayer *effects = window->session->effects;
  int told = 0;
  g_signal_connect_swapped(window->workbench, "told", G_CALLBACK(count), &told);
  cw_gui_point_at(window, cw_vec3(0, 0, 0));
  cw_gui_keys("shift+i");
  cw_gui_click_at(window, cw_vec3(-2.5, 0.25, 1.5));
  g_assert_nonnull(cw_gui_drawn(window, "metal_sparks · from the material “metal”"));
  g_assert_nonnull(cw_gui_find_text(window, "no sound device"));
  cw_gui_click_at(window, cw_vec3(1, 0, 1));
  g_assert_cmpint(told, ==, 1);
  CW_GUI_WAIT(effects->timer == 0);
  g_assert_cmpuint(cw_particles_count(effects->particles).hits, ==, 0);
  g_assert_cmpuint(cw_particles_count(effects->particles).marks, ==, 2);
  cw_gui_keys("BackSpace");
  g_assert_cmpuint(cw_particles_count(effects->particles).marks, ==, 0);

  search(window, "blood");
  drag_to(window, "Emitter: blood", cw_vec3(-2.5, 0.25, 1.5));
  g_assert_cmpstr(cw_value_text(field_of(window, "material", "metal", "emitter")), ==, "blood");
  drag_to(window, "Emitter: blood", cw_vec3(2, 0.5, -2));
  g_assert_cmpstr(cw_value_get_text(cw_level_entity(cw_gui_level(window), 1)->values, "emitter"),
                  ==, "blood");
  cw_gui_look_at(window, cw_vec3(-6, 0, 0), 7);
  drag_to(window, "Emitter: blood", cw_vec3(-8, 0, 0));
  g_assert_cmpstr(cw_value_get_text(cw_gui_level(window)->settings, "emitter"), ==, "blood");

  cw_gui_keys("v");
  cw_gui_click_at(window, cw_vec3(2, 0.5, -2));
  CW_GUI_WAIT(cw_gui_find_text(window, "the object's own"));
  cw_gui_keys("shift+f");
  const CwCatalog *drawn = cw_surfaces_level(window->session->surfaces)->catalog;
  g_assert_nonnull(cw_gui_find(window, "Footsteps"));
  g_assert_cmpstr(cw_value_get_text(cw_catalog_find(drawn, "material", "grass"), "color"), ==,
                  cw_value_get_text(cw_surfaces_legend(window->session->surfaces), "soft"));
  cw_gui_close(window);
}

static void test_pages(void) {
  CwWindow *window = show_yard();
  search(window, "wood_spl");
  cw_gui_press(window, "Emitter: wood_splinters");
  cw_gui_press(window, "Pause the preview");
  cw_gui_press(window, "Size over life");
  const CwValue *added = cw_value_item(field_of(window, "emitter", "wood_splinters", "sizes"), 1);
  g_assert_cmpfloat_with_epsilon(cw_value_point(added).x, 0.5, 0.03);
  cw_gui_keys("BackSpace");
  g_assert_cmpuint(cw_value_count(field_of(window, "emitter", "wood_splinters", "sizes")), ==, 2);
  cw_gui_enter(window, "Mark size", "0.5");
  g_assert_cmpfloat(cw_value_number(field_of(window, "emitter", "wood_splinters", "mark_size")), ==,
                    0.5);
  cw_gui_picture("emitter-page");

  search(window, "hit_wood");
  cw_gui_press(window, "Sound: hit_wood");
  cw_gui_press(window, "Remove hit_wood_2");
  g_autofree char *path = cw_test_write("knock.wav", "not a sound");
  cw_gui_press(window, "Add Clip…");
  cw_gui_choose_file("Add Clip", path);
  CW_GUI_WAIT(cw_gui_find(window, "Play knock.wav"));
  const CwValue *clips = field_of(window, "sound", "hit_wood", "clips");
  g_assert_cmpstr(cw_value_text(cw_value_item(clips, 1)), ==, "builtin:hit_wood_3");
  g_assert_cmpstr(cw_value_text(cw_value_item(clips, 2)), ==, path);
  cw_gui_picture("sound-page");
  cw_gui_close(window);
}

static void test_place_and_play(void) {
  CwWindow *window = show_yard();
  CwEffectsPlayer *effects = window->session->effects;
  search(window, "stream");
  cw_gui_press(window, "Sound: stream");
  cw_gui_click_at(window, cw_vec3(-0.5, 0, -0.5));
  cw_gui_keys("v");
  CwVec3 right = cw_direction(window->workbench->camera.yaw - 90, 0), at = {-0.5, 0, -0.5};
  cw_gui_drag(window, cw_add(at, cw_scale(right, 3)), cw_add(at, cw_scale(right, 4.5)));
  g_assert_cmpfloat(cw_value_get_number(cw_level_entity(cw_gui_level(window), 3)->values, "near"),
                    ==, 4.5);

  CwPlaytest *playtest = window->session->playtest;
  cw_playtest_play(playtest);
  playtest->controller.look = -30;
  cw_gui_xdotool("mousedown 1");
  CW_GUI_WAIT(cw_particles_count(effects->particles).marks >= 10);
  cw_gui_xdotool("mouseup 1");
  cw_gui_picture("impacts-in-play");
  cw_playtest_stop(playtest);
  g_assert_cmpuint(cw_effects_player_sprites(effects)->len, ==, 0);
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  g_setenv("ALSOFT_DRIVERS", "absent", true);
  cw_gui_init(&argc, &argv);
  g_test_add_func("/shoot-and-assign", test_shoot_and_assign);
  g_test_add_func("/pages", test_pages);
  g_test_add_func("/place-and-play", test_place_and_play);
  return cw_gui_run();
}
