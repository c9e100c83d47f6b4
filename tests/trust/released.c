/* tests/released has a file of each format and version as it was released. They must open, whole,
 * for good, so they are never made again. */
#include "gen/making.h"

#include "base/file.h"
#include "formats/navmesh_file.h"
#include "formats/package.h"
#include "formats/project.h"
#include "formats/saved_game.h"
#include "import/import.h"
#include "nav/query/path.h"
#include "net/recording.h"
#include "script/script.h"
#include "world/wiring.h"

static char *released(const char *name) {
  g_autofree char *relative = g_build_filename("tests/released", name, NULL);
  return cw_test_source_path(relative);
}

/* A yard of 12 by 8 m, parted by a wall from x = 5 to 6 that has a doorway at z = 5 to 8. */
static void assert_yard(const CwLevel *level) {
  g_assert_nonnull(level);
  g_assert_cmpuint(level->terrain.cell_count, ==, 96);
  g_assert_cmpint(cw_terrain_column(&level->terrain, (CwCell){5, 6}).count, ==, 2);
  g_assert_cmpfloat(cw_test_ground(level, 5.5, 1), ==, 3);
  g_assert_cmpstr(cw_value_get_text(level->settings, "title"), ==, "Yard <é>");
  g_assert_cmpstr(cw_level_entity(level, 1)->type_name, ==, "player_start");
  const CwEntity *shrine = cw_level_entity(level, 2);
  g_assert_cmpfloat(cw_part_number(&shrine->parts[0], "blessing"), ==, 7);
  g_assert_cmpstr(cw_value_get_text(cw_value_get(shrine->values, "properties"), "god"), ==, "none");
  g_assert_cmpstr(cw_value_get_text(cw_catalog_find(level->catalog, "material", "pink"), "color"),
                  ==, "#ffd8c0");
}

static void assert_way_through(CwNavmesh *navmesh) {
  g_assert_nonnull(navmesh);
  g_autoptr(CwPath) path = cw_path_find(navmesh, cw_vec3(2, 0, 1), cw_vec3(9, 0, 1));
  g_assert_cmpint(path->status, ==, CW_PATH_REACHED);
  g_assert_cmpfloat_with_epsilon(path->length, 1 + 2 * hypot(3, 4.5), 0.8);
  g_assert_cmpfloat(cw_navmesh_areas(navmesh)->items[0].cost, ==, 2);
}

static void test_level_and_library(void) {
  g_autofree char *path = released("level-1.cwlevel");
  g_autoptr(CwLevel) level = cw_level_load(path, NULL, NULL);
  assert_yard(level);
}

static void test_package(void) {
  g_autofree char *path = released("package-1.cwmap");
  g_autoptr(CwPackage) package = cw_package_load(path, NULL, NULL);
  g_assert_nonnull(package);
  assert_yard(package->level);
  assert_way_through(package->navmeshes->pdata[0]);
}

static void test_navmesh(void) {
  g_autofree char *path = released("navmesh-1.navmesh");
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_load(path, NULL);
  assert_way_through(navmesh);
}

static void test_recording(void) {
  g_autofree char *path = released("recording-1.cwrun");
  g_autoptr(CwRecording) recording = cw_recording_load(path, NULL);
  g_assert_nonnull(recording);
  g_assert_cmpuint(recording->ticks, ==, 120);
  g_assert_cmpfloat(cw_recording_cue(recording, 0)->input.turn, ==, 90.0 / 60);
  g_assert_true(cw_recording_cue(recording, 60)->input.fire);
  g_assert_cmpfloat(cw_recording_cue(recording, 60)->channel.latency, ==, 200);
}

static void test_saved_game(void) {
  g_autofree char *path = released("package-1.cwmap"), *saved = released("saved-game-1.json");
  g_autoptr(CwPackage) package = cw_package_load(path, NULL, NULL);
  CwSetup setup = cw_setup_default();
  g_autoptr(CwArena) arena = cw_arena_new(package->level, &setup, NULL);
  g_autoptr(GBytes) bytes = cw_file_read(saved, NULL);
  g_autoptr(CwSim) sim = cw_saved_game_parse(arena, bytes, true, NULL);
  g_assert_cmpuint(sim->players->len, ==, 2);
  g_assert_cmpfloat_with_epsilon(cw_first_player(sim)->body.at.x, 4.5, 1e-3);
}

/* A room, and a switch whose wire leads through a script to a door. */
static void assert_hall(const CwLevel *level) {
  g_assert_nonnull(level);
  g_assert_cmpuint(level->entities.count, ==, 5);
  g_assert_cmpuint(level->next_id, ==, 7);
  g_assert_cmpfloat(cw_value_get_number(level->settings, "fog"), ==, 80);
  g_assert_cmpfloat(
      cw_value_get_number(cw_catalog_find(level->catalog, "skill", "sleepy"), "reaction"), ==, 1.5);
  g_assert_cmpfloat(cw_test_ground(level, 7.5, 3.5), >, 2);
  g_autoptr(CwWiring) wiring = cw_wiring_new(level);
  g_assert_cmpuint(wiring->wires->len, ==, 2);
  const char *script = cw_part_text(cw_level_entity(level, 4)->parts, "script");
  g_assert_true(cw_script_defines(cw_catalog_script(level->catalog, script), "on_add"));
}

static void test_version_2(void) {
  g_autofree char *path = released("level-2.cwlevel"), *packed = released("package-2.cwmap");
  g_autoptr(CwLevel) level = cw_level_load(path, &cw_import_loader, NULL);
  g_autoptr(CwPackage) package = cw_package_load(packed, &cw_import_loader, NULL);
  assert_hall(level);
  g_assert_nonnull(package);
  assert_hall(package->level);
  cw_test_apply(level, "{'op': 'resolve', 'keep': 'theirs'}");
  g_assert_cmpfloat(cw_part_number(cw_level_entity(level, 1)->parts, "yaw"), ==, 20);
}

static void test_later_recording(const void *name) {
  g_autofree char *path = released(name);
  g_autoptr(CwRecording) recording = cw_recording_load(path, NULL);
  g_assert_nonnull(recording);
  g_assert_cmpuint(recording->ticks, ==, 60);
  g_assert_true(cw_recording_cue(recording, 0)->input.use);
  g_assert_true(cw_recording_cue(recording, 30)->input.alt_fire);
}

static void test_project(void) {
  g_autofree char *path = released("project-1");
  g_autoptr(CwProject) project = cw_project_open(path, NULL);
  g_assert_nonnull(project);
  g_assert_cmpstr(cw_value_get_text(project->values, "name"), ==, "Released");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/released/level-and-library", test_level_and_library);
  g_test_add_func("/released/package", test_package);
  g_test_add_func("/released/navmesh", test_navmesh);
  g_test_add_func("/released/recording", test_recording);
  g_test_add_func("/released/saved-game", test_saved_game);
  g_test_add_func("/released/version-2", test_version_2);
  g_test_add_data_func("/released/recording-2", "recording-2.cwrun", test_later_recording);
  g_test_add_data_func("/released/recording-3", "recording-3.cwrun", test_later_recording);
  g_test_add_func("/released/project", test_project);
  return g_test_run();
}
