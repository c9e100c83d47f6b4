/* bake, path, why and check, run as a build script runs them. */
#include "support/program.h"

static void run_quietly(int expected_status, const char *arguments) {
  cw_value_unref(cw_test_cli(expected_status, arguments));
}

static void test_mesh_to_navmesh(void) {
  cw_test_write_json("floor.obj", "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n");
  cw_test_write_json("settings.jsonl",
                     "{'op': 'agent', 'radius': 3, 'voxel': 0.25, 'avoid_ledges': false}\n");
  g_autoptr(CwValue) baked =
      cw_test_cli(0, "bake floor.obj -o floor.navmesh --settings settings.jsonl --radius 1");
  g_autoptr(CwValue) info = cw_test_cli(0, "info floor.navmesh");
  g_assert_cmpfloat(cw_value_get_number(baked, "area"), ==, 18 * 18);
  g_assert_cmpfloat(cw_value_get_number(info, "area"), ==, 18 * 18);
  g_assert_cmpfloat(cw_value_get_number(baked, "bake_ms"), >, 0);

  cw_test_write_json("queries.txt",
                     "# start, goal\r\n-3;0;'-4,0';0;0;0\r\n,,\r\n0,0,0, 40,0,0\r\n");
  g_autoptr(CwValue) found = cw_test_cli(0, "path floor.navmesh --queries queries.txt");
  const CwValue *paths = cw_value_get(found, "paths");
  g_assert_cmpfloat(cw_value_get_number(cw_value_item(paths, 0), "length"), ==, 5);
  g_assert_cmpstr(cw_value_get_text(cw_value_item(paths, 1), "status"), ==, "off_mesh");

  cw_test_write_json("short.txt", "0 0 0 1 0 1\n0 0 0 1\n");
  cw_test_cli_fails(1, "path floor.navmesh --queries short.txt", "short.txt:2");
  cw_test_cli_fails(2, "path floor.navmesh --from -1,0,0", "--to");
  cw_test_cli_fails(2, "bake floor.obj -o floor.obj", ".navmesh");
  cw_test_cli_fails(1, "bake floor.obj --agent troll", "troll");
  cw_test_cli_fails(1, "why floor.navmesh --at 0,0,0", "needs the level");
}

static void test_promise_guards_a_level(void) {
  cw_test_write_json(
      "city.map",
      "type octile\nheight 5\nwidth 7\nmap\n...@...\n...@...\n.......\n...@...\n...@...\n");
  cw_test_write_json(
      "pin.jsonl",
      "{'op': 'place', 'type': 'promise', 'at': [1.5,0,2.5], 'to': [5.5,0,2.5], 'within': 5}\n");
  cw_test_write_json("wall.jsonl", "{'op': 'fill', 'rect': [3,2,4,3], 'bottom': 1.5, 'top': 3}\n");
  run_quietly(0, "import city.map -o city.cwlevel");
  run_quietly(0, "edit city.cwlevel pin.jsonl");
  run_quietly(0, "check city.cwlevel");
  run_quietly(0, "edit city.cwlevel wall.jsonl");
  run_quietly(0, "export city.cwlevel -o city.cwmap");

  g_autoptr(CwValue) checked = cw_test_cli(1, "check city.cwmap");
  const CwValue *problem = cw_value_item(cw_value_get(checked, "problems"), 0);
  g_assert_cmpstr(cw_value_get_text(problem, "kind"), ==, "broken_promise");
  g_assert_cmpstr(cw_value_get_text(problem, "severity"), ==, "error");
  g_autoptr(CwValue) why = cw_test_cli(0, "why city.cwmap --at 3.5,0,2.5");
  g_assert_cmpstr(cw_value_get_text(why, "reason"), ==, "headroom");
  g_autoptr(CwValue) found = cw_test_cli(0, "path city.cwmap --from 1.5,0,2.5 --to 5.5,0,2.5");
  g_assert_cmpstr(cw_value_get_text(cw_value_item(cw_value_get(found, "paths"), 0), "status"), ==,
                  "unreachable");
}

static void test_queries_with_a_header(void) {
  static const char *const tables[] = {
      "x0,y0,z0,x1,y1,z1\n-3,0,-4.5,1,0,2\n",
      ("Routes of level 3\n\nid;Start X (m);Start Y (m);Start Z (m);Goal X;Goal Y;Goal Z;note\r\n"
       "7;-3;0;-4,5;1;0;2;'a; b'\r\n;;;;;;;\r\n"),
      "name,to_x,to_y,to_z,from_x,from_y,from_z\nDoor #2,1,0,2,-3,0,'-4,5'\n",
      "x2\tx1\ty2\ty1\tz2\tz1\n1\t-3\t0\t0\t2\t-4.5\n",
      "sx sz sy ex ez ey\n# a note\n-3  -4.5 0 1 2 0 # another\n",
  };
  cw_test_write_json("floor.obj", "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n");
  run_quietly(0, "bake floor.obj -o floor.navmesh");
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
    cw_test_write_json("a.csv", tables[i]);
    g_autoptr(CwValue) found = cw_test_cli(0, "path floor.navmesh --queries a.csv");
    g_assert_cmpuint(cw_value_count(cw_value_get(found, "paths")), ==, 1);
    const CwValue *points = cw_value_get(cw_value_item(cw_value_get(found, "paths"), 0), "points");
    CwVec3 from = cw_value_point(cw_value_item(points, 0));
    CwVec3 to = cw_value_point(cw_value_item(points, cw_value_count(points) - 1));
    g_assert_cmpfloat(hypot(from.x + 3, from.z + 4.5) + hypot(to.x - 1, to.z - 2), <, 0.01);
  }
  static const char *const mistakes[][2] = {
      {"1,0,1,2,0,two\n1,0,1,2,0,2\n", "a.csv:1: expected six numbers"},
      {"x0,y0,z0,x1,y1,z1\n1,5,0,1,2,0,2\n", "a.csv:2: the row has more cells"},
      {"x0,y0,z0,x1,y1,z1\n#N/A,0,1,2,0,2\n", "a.csv:2: column 1 must be a number"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
    cw_test_write_json("a.csv", mistakes[i][0]);
    cw_test_cli_fails(1, "path floor.navmesh --queries a.csv", mistakes[i][1]);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/verbs/mesh-to-navmesh", test_mesh_to_navmesh);
  g_test_add_func("/verbs/queries-with-a-header", test_queries_with_a_header);
  g_test_add_func("/verbs/promise-guards-a-level", test_promise_guards_a_level);
  return g_test_run();
}
