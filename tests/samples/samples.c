/* The sample levels are what their program makes, and can be walked as they are meant to be. */
#include "base/file.h"
#include "import/import.h"
#include "nav/query/path.h"
#include "support/program.h"
#include "world/ray.h"

static void test_files_are_current(void) {
  static const char *const names[] = {"keep.cwlevel",
                                      "causeway.cwlevel",
                                      "range.cwlevel",
                                      "isles.cwlevel",
                                      "crypt.cwlevel",
                                      "crypt.cwrun",
                                      "vale.cwlevel",
                                      "kit/warden.gltf",
                                      "kit/countryside/mouth_B.glb",
                                      "kit/cellar/wall_doorway.glb"};
  g_autofree char *program = cw_test_build_path("samples/make-samples"),
                  *first = cw_test_path(names[0]);
  g_autofree char *folder = g_path_get_dirname(first);
  int status = -1;
  g_assert_true(g_spawn_sync(NULL, (char *[]){program, folder, NULL}, NULL, 0, NULL, NULL, NULL,
                             NULL, &status, NULL));
  g_assert_cmpint(status, ==, 0);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *relative = g_build_filename("samples", names[i], NULL);
    g_autofree char *made_path = cw_test_path(names[i]), *kept_path = cw_test_source_path(relative);
    g_autoptr(GBytes) made = cw_file_read(made_path, NULL);
    g_autoptr(GBytes) kept = cw_file_read(kept_path, NULL);
    if (!g_bytes_equal(made, kept))
      g_test_fail_printf("%s is out of date: run build/samples/make-samples samples", relative);
  }
}

static CwLevel *load(const char *name) {
  g_autofree char *path = cw_test_source_path(name);
  g_autoptr(GError) error = NULL;
  CwLevel *level = cw_level_load(path, &cw_import_loader, &error);
  g_assert_no_error(error);
  return level;
}

static void assert_reached(const CwLevel *level, const CwVec3 *goals, size_t count) {
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  CwVec3 start = {NAN, NAN, NAN};
  for (guint i = 0; i < entities->len; i++)
    if (((const CwEntity *)entities->pdata[i])->type == &cw_player_start_type)
      start = ((const CwEntity *)entities->pdata[i])->at;
  g_autoptr(GError) error = NULL;
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, NULL, NULL, &error);
  g_assert_no_error(error);
  for (size_t i = 0; i < count; i++) {
    g_test_message("to %g,%g,%g", goals[i].x, goals[i].y, goals[i].z);
    g_autoptr(CwPath) path = cw_path_find(navmesh, start, goals[i]);
    g_assert_cmpstr(cw_path_status_name(path->status), ==, "reached");
    g_assert_cmpfloat(
        cw_distance(g_array_index(path->points, CwVec3, path->points->len - 1), goals[i]), <, 0.5);
  }
}

static void test_keep(void) {
  /* The courtyard, the hall, and the walk on each of the four ramparts. */
  static const CwVec3 goals[] = {{0, 0, 4},      {0, 0, -7.5},  {-12.75, 4, 0},
                                 {0, 4, -11.75}, {12.75, 4, 0}, {0, 4, 8.75}};
  g_autoptr(CwLevel) level = load("samples/keep.cwlevel");
  assert_reached(level, goals, G_N_ELEMENTS(goals));
}

static void test_causeway(void) {
  g_autoptr(CwLevel) level = load("samples/causeway.cwlevel");
  CwVec3 goals[2];
  const double heights[] = {20, 2.5};
  for (int i = 0; i < 2; i++) {
    CwHit hit;
    g_assert_true(cw_level_cast(level, (CwRay){{1, heights[i], -10.2}, {0, -1, 0}}, 30,
                                CW_RAY_TERRAIN, &hit));
    g_assert_cmpstr(g_quark_to_string(hit.material), !=, "water");
    goals[i] = hit.point;
  }
  g_assert_cmpfloat(goals[0].y - goals[1].y, >, 6);
  assert_reached(level, goals, 2);
}

static void test_vale(void) {
  g_autoptr(CwLevel) level = load("samples/vale.cwlevel");
  /* Over the bridge, to the windmill's door. */
  assert_reached(level, (CwVec3[]){{6, 0, -10.4}}, 1);
  g_assert_cmpuint(cw_level_index(level, &cw_misfit_tile_type)->count, ==, 0);
}

static CwValue *run_on_sample(const char *verb, const char *name, const char *flags) {
  g_autofree char *path = cw_test_source_path(name), *quoted = g_shell_quote(path),
                  *arguments = g_strjoin(" ", verb, quoted, flags, NULL);
  return cw_test_cli(0, arguments);
}

static void test_objectives(void) {
  static const char *const cases[][2] = {
      {"samples/keep.cwlevel", "Defeat Garrison. Reach Treasure. "},
      {"samples/crypt.cwlevel",
       "Open the side door. Take the red key. Open the red door. Enter the ambush. Defeat the "
       "guards. "
       "Turn the lever on. Take the blue key. Open the blue door. Reach the exit. "}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwValue) solved = run_on_sample("solve", cases[i][0], "");
    g_autoptr(GString) steps = g_string_new(NULL);
    for (size_t j = 0; j < cw_value_count(cw_value_get(solved, "steps")); j++)
      g_string_append_printf(
          steps, "%s. ",
          cw_value_get_text(cw_value_item(cw_value_get(solved, "steps"), j), "message"));
    g_assert_cmpstr(steps->str, ==, cases[i][1]);
    cw_value_unref(run_on_sample("check", cases[i][0], "--strict"));
  }
}

static void test_recording_wins_crypt(void) {
  g_autofree char *path = cw_test_source_path("samples/crypt.cwrun"), *quoted = g_shell_quote(path),
                  *flags = g_strconcat("--strict --inputs ", quoted, NULL);
  g_autoptr(CwValue) played = run_on_sample("play", "samples/crypt.cwlevel", flags);
  g_assert_cmpstr(cw_value_get_text(played, "outcome"), ==, "won");
  g_assert_cmpfloat(cw_value_get_number(played, "outcome_time"), >, 10);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/samples/files-are-current", test_files_are_current);
  g_test_add_func("/samples/keep", test_keep);
  g_test_add_func("/samples/causeway", test_causeway);
  g_test_add_func("/samples/vale", test_vale);
  g_test_add_func("/samples/objectives", test_objectives);
  g_test_add_func("/samples/recording-wins-crypt", test_recording_wins_crypt);
  return g_test_run();
}
