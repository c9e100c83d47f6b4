/* From a new project to the export of a room made of a kit, by mouse and keys. */
#include "gui/driver.h"

#include "base/file.h"
#include "edit/tile_index.h"

#include <glib/gstdio.h>

static const CwEntity *tile_at(CwWindow *window, double x, double z, CwPieceSlot slot) {
  g_autoptr(CwTileIndex) index = cw_tile_index_new(cw_gui_level(window), 2, 0);
  return cw_tile_index_at(index, cw_vec3(x, 0, z), slot);
}

static void search(CwWindow *window, const char *words) {
  cw_gui_point(cw_gui_find(window, "Search the library"));
  cw_gui_xdotool("mousemove_relative 40 0 mousedown 1 mouseup 1"); /* past its icon */
  cw_gui_keys("ctrl+a");
  cw_gui_type(words);
}

static void take(CwWindow *window, const char *name) {
  search(window, name);
  cw_gui_keys("Return");
}

static void ask_of(CwWindow *window, const char *item, const char *command) {
  CW_GUI_WAIT(cw_gui_find(window, item));
  cw_gui_point(cw_gui_find(window, item));
  cw_gui_xdotool("click 3");
  cw_gui_press(window, command);
}

static CwWindow *begin_project(void) {
  g_autofree char *folder = cw_test_path("game"), *kit = cw_test_source_path("samples/kit");
  g_mkdir(folder, 0777);
  CwWindow *window = cw_gui_welcome();
  cw_gui_press(window, "New Project…");
  cw_gui_choose_file("Choose or Make the Project's Folder", folder);
  cw_gui_answer("New Level", "Create");
  CW_GUI_WAIT(window->workbench);
  cw_gui_command("Import a Folder");
  cw_gui_choose_file("Import a Folder of Models", kit);
  cw_gui_answer("Import Options", "Import");
  CW_GUI_WAIT(cw_gui_find(window, "Tileset: kit_walls"));
  g_assert_cmpuint(cw_document_position(window->document), ==, 1);
  CwCamera camera = window->workbench->camera;
  camera.pitch = -70;
  cw_workbench_set_camera(window->workbench, camera);
  cw_gui_look_at(window, cw_vec3(4, 0, 3), 9);
  return window;
}

static void build_room(CwWindow *window) {
  search(window, "oor_a");
  ask_of(window, "Model: floor_A", "Paint as Tiles");
  cw_gui_choose(window, "Shape", "Rectangle");
  cw_gui_drag(window, cw_vec3(1, 0, 1), cw_vec3(7, 0, 5));
  g_assert_cmpuint(cw_gui_level(window)->entities.count, ==, 12);
  take(window, "kit_walls");
  cw_gui_choose(window, "Shape", "Brush");
  cw_gui_drag(window, cw_vec3(0, 0, 6), cw_vec3(0, 0, 0));
  cw_gui_drag(window, cw_vec3(8, 0, 0), cw_vec3(0, 0, 0));
  g_assert_cmpuint(cw_document_position(window->document), ==, 4);
  g_assert_cmpstr(cw_entity_title(tile_at(window, 0, 0, CW_SLOT_EDGE)), ==, "wall_corner");
  take(window, "wall_doorway");
  cw_gui_click_at(window, cw_vec3(4, 1.5, 0.2));
  g_assert_cmpstr(cw_entity_title(tile_at(window, 4, 0, CW_SLOT_EDGE)), ==, "wall_doorway");

  take(window, "sconce");
  cw_gui_keys("p");
  cw_gui_click_at(window, cw_vec3(0.2, 1.55, 3.1));
  const CwEntity *sconce = cw_level_entity(cw_gui_level(window), cw_gui_level(window)->next_id - 1);
  g_assert_cmpfloat(cw_distance(sconce->at, cw_vec3(0.2, 1.5, 3)), <, 1e-6);
  g_assert_cmpfloat_with_epsilon(sconce->parts->transform.z.x, 1, 1e-9);
}

static const CwValue *definition(CwWindow *window, const char *kind, const char *name) {
  return cw_catalog_find(cw_gui_level(window)->catalog, kind, name);
}

static void edit_definitions(CwWindow *window) {
  search(window, "doorway");
  ask_of(window, "Model: wall_doorway", "Edit");
  cw_gui_press(window, "Nodes");
  cw_gui_press(window, "Split off door");
  g_assert_cmpstr(cw_value_get_text(definition(window, "model", "door"), CW_KEY_ONLY_NODES), ==,
                  "door");
  ask_of(window, "Model: wall_doorway", "Rename…");
  cw_gui_dialog("Rename");
  cw_gui_type("gate");
  cw_gui_answer("Rename", "OK");
  CW_GUI_WAIT(definition(window, "model", "gate"));
  g_assert_cmpstr(cw_entity_title(tile_at(window, 4, 0, CW_SLOT_EDGE)), ==, "gate");

  search(window, "kit_walls");
  ask_of(window, "Tileset: kit_walls", "Add to Favourites");
  ask_of(window, "Tileset: kit_walls", "Edit");
  /* The straight wall loses its edge at +X, and then nothing fits where it stood. */
  CW_GUI_WAIT(cw_gui_find(window, "Edges of wall"));
  cw_gui_point(cw_gui_find(window, "Edges of wall"));
  cw_gui_xdotool("mousemove_relative 44 0 click 1");
  CW_GUI_WAIT(tile_at(window, 2, 0, CW_SLOT_EDGE)->type == &cw_misfit_tile_type);
  cw_gui_xdotool("click 1");
  CW_GUI_WAIT(tile_at(window, 2, 0, CW_SLOT_EDGE)->type == &cw_tile_type);
  ask_of(window, "Tileset: kit_walls", "Find Uses");
  cw_gui_press(cw_gui_dialog("Uses of “kit_walls”"), "Tile × 8");
  CW_GUI_WAIT(cw_document_selection(window->document)->ids->len == 8);
}

static void test_project(void) {
  CwWindow *window = begin_project();
  build_room(window);
  edit_definitions(window);
  search(window, "spawner"); /* which is not in the folder that the import chose */
  CW_GUI_WAIT(cw_gui_find(window, "Entity type: Spawner"));
  search(window, "warden");
  ask_of(window, "Model: warden", "Edit");
  cw_gui_press(window, "Play: Run");
  cw_gui_press(window, "Use as an NPC");
  cw_gui_look_at(window, cw_vec3(4, 0, 3), 9);
  cw_gui_click_at(window, cw_vec3(5.5, 0, 3.5));
  const CwLevel *level = cw_gui_level(window);
  g_assert_true(cw_level_entity(level, level->next_id - 1)->parts->model ==
                cw_catalog_model(level->catalog, "warden"));
  cw_gui_keys("ctrl+s");
  CW_GUI_WAIT(!cw_document_is_modified(window->document));
  cw_gui_command("Export All Levels");
  g_autofree char *package = cw_test_path("game/export/level_1.cwmap"),
                  *library = cw_test_path("game/kit.cwlib");
  CW_GUI_WAIT(g_file_test(package, G_FILE_TEST_EXISTS) && !window->workbench->jobs);
  g_autofree char *text = cw_file_read_text(library, NULL, NULL);
  g_assert_nonnull(strstr(text, "\"gate\""));
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/kits/project", test_project);
  return cw_gui_run();
}
