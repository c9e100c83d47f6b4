/* Takes the manual's screenshots: `./dev pictures`. */
#include "gui/driver.h"

#include "support/program.h"
#include "tools/toolbox.h"

static void keep(void) {
  CwWindow *window = cw_gui_sample("keep");
  cw_gui_press(window, "Library");
  cw_gui_press(window, "Navigation");
  cw_gui_look_at(window, cw_vec3(0, 3, 0), 19);
  cw_navigator_wait(window->session->navigator);
  cw_gui_press(window, "Tools: Navigation");
  cw_gui_press(window, "Path");
  cw_gui_click_at(window, cw_vec3(0, 0, 22));
  cw_gui_click_at(window, cw_vec3(-4, 0, -2));
  cw_gui_picture("keep");
  cw_gui_close(window);
}

static void bots(void) {
  CwWindow *window = cw_gui_sample("keep");
  g_autoptr(CwValue) more = cw_test_value("{'op': 'set', 'ids': [35], 'count': 38}");
  cw_workbench_apply(window->workbench, NULL, more);
  cw_gui_press(window, "Bots");
  cw_gui_choose(window, "Bots' heat map", "Damage taken");
  cw_gui_look_at(window, cw_vec3(0, 1, 8), 17);
  cw_gui_press(window, "Run Trials");
  while (cw_trials_status(window->session->trials))
    cw_gui_settle();
  cw_gui_keys("shift+n");
  cw_gui_point_at(window, cw_vec3(0, 0, 22));
  cw_gui_picture("bots");
  cw_gui_keys("shift+n");
  cw_gui_press(window, "Run Trials");
  cw_gui_close(window);
}

static void knights(void) {
  CwWindow *window = cw_gui_sample("keep");
  CwPlaytest *playtest = window->session->playtest;
  const CwVec3 yard = {3.4, 0, 2.2};
  cw_gui_press(gtk_widget_get_ancestor(cw_gui_find(window, "Navigation"), GTK_TYPE_NOTEBOOK),
               "Play");
  cw_gui_press(window, "Invulnerable");
  cw_gui_press(window, "Slots");
  CwCamera camera = window->workbench->camera;
  camera.view = CW_VIEW_FREE;
  camera.target = yard;
  camera.yaw = 20;
  camera.pitch = -54;
  camera.distance = 15.5;
  cw_workbench_set_camera(window->workbench, camera);
  cw_gui_point_at(window, yard);
  cw_gui_keys("shift+F5 F7");
  cw_workbench_set_camera(window->workbench, camera);
  while (playtest->time < 12)
    cw_playtest_step(playtest);
  cw_gui_keys("shift+m shift+n");
  cw_gui_picture("knights");
  cw_gui_keys("shift+m shift+n");
  cw_gui_close(window);
}

static void together(void) {
  CwWindow *window = cw_gui_sample("range");
  CwPlaytest *playtest = window->session->playtest;
  cw_gui_command("Host a Game");
  cw_gui_dialog("Host a Game");
  cw_gui_keys("Tab 0 Return");
  CW_GUI_WAIT(playtest->shared);
  GSubprocess *guests[3];
  for (int i = 0; i < 3; i++) {
    g_autofree char *name = g_strdup_printf("%d.jsonl", i);
    g_autofree char *moves =
        g_strdup_printf("{'time': 0, 'forward': 1, 'right': %g}\n{'time': %g, 'weapon': %d, "
                        "'turn': %d}\n{'time': 2, 'fire': true}",
                        0.5 - 0.5 * i, 0.6 + 0.25 * i, i == 1 ? 1 : 3, 12 - 14 * i);
    g_autofree char *arguments = g_strdup_printf("play --join %s --seconds 600 --inputs %s",
                                                 playtest->shared->address, name);
    cw_test_write_json(name, moves);
    guests[i] = cw_test_cli_start(arguments);
    double began = playtest->time;
    CW_GUI_WAIT(playtest->shared->board->scores->len == (guint)i + 2 && playtest->time > began + 2);
  }
  double began = playtest->time;
  CW_GUI_WAIT(playtest->time > began + 1.5);
  cw_gui_picture("together");
  cw_gui_keys("Escape");
  for (int i = 0; i < 3; i++)
    cw_value_unref(cw_test_cli_finish(guests[i], 0));
  cw_gui_close(window);
}

static void causeway(void) {
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  CwWindow *window = cw_gui_sample("causeway");
  cw_gui_keys("h plus");
  cw_gui_point_at(window, window->workbench->camera.target);
  cw_gui_picture("causeway");
  cw_gui_close(window);
}

static void range(void) {
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_LIGHT);
  CwWindow *window = cw_gui_sample("range");
  const CwPlaytest *playtest = window->session->playtest;
  cw_gui_press(gtk_widget_get_ancestor(cw_gui_find(window, "Navigation"), GTK_TYPE_NOTEBOOK),
               "Play");
  cw_gui_keys("F5");
  cw_gui_xdotool("mousemove_relative -- 0 35");
  CW_GUI_WAIT(playtest->time > 6);
  cw_gui_xdotool("click 1");
  cw_gui_picture("play");
  cw_gui_keys("Escape F4");
  GtkWindow *page = cw_gui_dialog("Weapons");
  cw_gui_press(page, "All 256");
  cw_gui_press(page, "Beside");
  cw_gui_keys("End Up Return");
  cw_gui_picture("weapons");
  cw_gui_press(page, "Beside");
  cw_gui_keys("Home Return");
  cw_gui_press(page, "Weapon");
  cw_gui_keys("Home Down Return");
  cw_gui_point(cw_gui_find_text(page, "Script"));
  cw_gui_xdotool("click 1");
  cw_gui_picture("scripts");
  cw_gui_keys("Escape");
  cw_gui_close(window);
}

static void dungeon(void) {
  CwWindow *window = cw_gui_sample("crypt");
  cw_gui_press(window, "Outliner");
  CwCamera camera = window->workbench->camera;
  camera.pitch = -55;
  cw_workbench_set_camera(window->workbench, camera);
  cw_gui_look_at(window, cw_vec3(0, 2, -3), 14);
  cw_gui_keys("v shift+F4 shift+n");
  cw_navigator_wait(window->session->navigator);
  cw_gui_picture("crypt");
  cw_gui_keys("shift+n");
  cw_gui_close(window);
}

static void impacts(void) {
  static const char *const emitters[] = {"dirt_puff",    "stone_chips", "wood_splinters",
                                         "metal_sparks", "blood",       "water_splash"};
  CwWindow *window = cw_gui_sample("range");
  CwEffectsPlayer *effects = window->session->effects;
  cw_gui_keys("shift+i");
  cw_gui_look_at(window, cw_vec3(6.1, 0.3, -7.2), 2.7);
  cw_gui_press(window, "Library");
  cw_gui_press(window, "Search the library");
  cw_gui_type("emitter");
  cw_gui_press(window, "Emitter: blood");
  for (int i = 0; i < 6; i++) {
    CwVec3 at = {i < 5 ? 3.8 + 1.1 * i : 7.5, i < 5 ? 0 : -0.125, i < 5 ? -4.4 - 0.65 * i : -10.5};
    cw_particles_hear(
        effects->particles,
        &(CwEvent){CW_EVENT_IMPACT, .at = at, {0, 1, 0}, emitters[i], i < 5 ? "grass" : "water"});
  }
  cw_particles_advance(effects->particles, 0.19);
  cw_gui_point_at(window, cw_vec3(7.5, 0, -5));
  cw_gui_picture("impacts");
  cw_gui_close(window);
}

static void isles(void) {
  CwWindow *window = cw_gui_sample("isles");
  cw_gui_press(window, "Outliner");
  cw_gui_press(window, "village");
  cw_gui_press(window, "World");
  cw_navigator_wait(window->session->navigator);
  cw_gui_picture("isles");
  cw_gui_close(window);
}

static void vale(void) {
  CwWindow *window = cw_gui_sample("vale");
  g_autoptr(CwValue) tileset = cw_definition_thing("tileset", "kit_ground");
  cw_workbench_browse(window->workbench, "kit");
  cw_choose_thing(window->workbench, tileset);
  cw_workbench_inspect(window->workbench, "tileset", "kit_ground");
  cw_gui_press(window, "road");
  cw_gui_look_at(window, cw_vec3(1, 0, -1), 19);
  cw_gui_point_at(window, cw_vec3(-8, 0, 13.9));
  CW_GUI_WAIT(cw_thumbnailer_pending(window->thumbnails->thumbnailer) == 0);
  cw_gui_picture("vale");
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/keep", keep);
  g_test_add_func("/bots", bots);
  g_test_add_func("/knights", knights);
  g_test_add_func("/together", together);
  g_test_add_func("/causeway", causeway);
  g_test_add_func("/range", range);
  g_test_add_func("/crypt", dungeon);
  g_test_add_func("/impacts", impacts);
  g_test_add_func("/isles", isles);
  g_test_add_func("/vale", vale);
  return cw_gui_run();
}
