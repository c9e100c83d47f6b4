/* bake, path, why and check, run as a build script runs them. */
#include "support/support.h"

#include "base/json.h"

#include <sys/wait.h>

/* Runs in the test's folder with --json, and gives what was printed. */
static CwValue *run(int expected_status, const char *arguments) {
  g_autofree char *program = cw_test_build_path("editor/cli/causeway-cli");
  g_autofree char *quoted = g_shell_quote(program);
  g_autofree char *line = g_strdup_printf("%s %s --json", quoted, arguments);
  g_autofree char *folder = cw_test_path(".");
  g_autofree char *output = NULL;
  g_autofree char *complaints = NULL;
  g_auto(GStrv) argv = NULL;
  int status = 0;
  g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
  g_assert_true(g_spawn_sync(folder, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &complaints,
                             &status, NULL));
  if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status)
    g_error("`%s` ended with %d: %s", arguments, status, complaints);
  g_assert_true(expected_status == 0 || complaints[0]);
  return cw_json_parse(output, "output", 1, NULL);
}

static void run_quietly(int expected_status, const char *arguments) {
  cw_value_unref(run(expected_status, arguments));
}

static void write_file(const char *name, const char *text) {
  g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
  g_free(cw_test_write(name, quoted));
}

static void assert_fails(int status, const char *arguments, const char *says) {
  g_autoptr(CwValue) result = run(status, arguments);
  g_assert_nonnull(strstr(cw_value_get_text(result, "error"), says));
}

static void test_mesh_to_navmesh(void) {
  write_file("floor.obj", "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n");
  write_file("settings.jsonl",
             "{'op': 'agent', 'radius': 3, 'voxel': 0.25, 'avoid_ledges': false}\n");
  g_autoptr(CwValue) baked =
      run(0, "bake floor.obj -o floor.navmesh --settings settings.jsonl --radius 1");
  g_autoptr(CwValue) info = run(0, "info floor.navmesh");
  g_assert_cmpfloat(cw_value_get_number(baked, "area"), ==, 18 * 18);
  g_assert_cmpfloat(cw_value_get_number(info, "area"), ==, 18 * 18);
  g_assert_cmpfloat(cw_value_get_number(baked, "bake_ms"), >, 0);

  write_file("queries.txt", "# start, goal\r\n-3 0 -4  0 0 0\r\n\r\n0,0,0, 40,0,0\r\n");
  g_autoptr(CwValue) found = run(0, "path floor.navmesh --queries queries.txt");
  const CwValue *paths = cw_value_get(found, "paths");
  g_assert_cmpfloat(cw_value_get_number(cw_value_item(paths, 0), "length"), ==, 5);
  g_assert_cmpstr(cw_value_get_text(cw_value_item(paths, 1), "status"), ==, "off_mesh");

  write_file("short.txt", "0 0 0 1 0 1\n0 0 0 1\n");
  assert_fails(1, "path floor.navmesh --queries short.txt", "short.txt:2");
  assert_fails(2, "path floor.navmesh --from -1,0,0", "--to");
  assert_fails(2, "bake floor.obj -o floor.obj", ".navmesh");
  assert_fails(1, "bake floor.obj --agent troll", "troll");
  assert_fails(1, "why floor.navmesh --at 0,0,0", "needs the level");
}

static void test_promise_guards_a_level(void) {
  write_file("city.map",
             "type octile\nheight 5\nwidth 7\nmap\n...@...\n...@...\n.......\n...@...\n...@...\n");
  write_file(
      "pin.jsonl",
      "{'op': 'place', 'type': 'promise', 'at': [1.5,0,2.5], 'to': [5.5,0,2.5], 'within': 5}\n");
  write_file("wall.jsonl", "{'op': 'fill', 'rect': [3,2,4,3], 'bottom': 1.5, 'top': 3}\n");
  run_quietly(0, "import city.map -o city.cwlevel");
  run_quietly(0, "edit city.cwlevel pin.jsonl");
  run_quietly(0, "check city.cwlevel");
  run_quietly(0, "edit city.cwlevel wall.jsonl");
  run_quietly(0, "export city.cwlevel -o city.cwmap");

  g_autoptr(CwValue) checked = run(1, "check city.cwmap");
  const CwValue *problem = cw_value_item(cw_value_get(checked, "problems"), 0);
  g_assert_cmpstr(cw_value_get_text(problem, "kind"), ==, "broken_promise");
  g_assert_cmpstr(cw_value_get_text(problem, "severity"), ==, "error");
  g_autoptr(CwValue) why = run(0, "why city.cwmap --at 3.5,0,2.5");
  g_assert_cmpstr(cw_value_get_text(why, "reason"), ==, "headroom");
  g_autoptr(CwValue) found = run(0, "path city.cwmap --from 1.5,0,2.5 --to 5.5,0,2.5");
  g_assert_cmpstr(cw_value_get_text(cw_value_item(cw_value_get(found, "paths"), 0), "status"), ==,
                  "unreachable");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/verbs/mesh-to-navmesh", test_mesh_to_navmesh);
  g_test_add_func("/verbs/promise-guards-a-level", test_promise_guards_a_level);
  return g_test_run();
}
