/* Other people's levels, against the figures that stock Recast and the grid optimum give. */
#include "nav/fixture.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/movingai.h"
#include "formats/navmesh_file.h"

static GStrv read_lines(const char *path) {
  g_autofree char *text = cw_file_read_text(path, NULL, NULL);
  return g_strsplit(g_strstrip(text), "\n", -1);
}

static CwNavmesh *bake_like_stock(const char *path) {
  g_autoptr(CwLevel) level = cw_test_field(1, 0, 0);
  cw_test_add_mesh(level, path, "");
  cw_test_use_demo_agent(level);
  CwNavmesh *navmesh = cw_test_bake(level);
  g_autoptr(CwStockMesh) triangles = cw_test_triangles(level);
  double area = cw_navmesh_stats(navmesh).area,
         stock = cw_stock_bake(triangles, cw_navmesh_agent(navmesh)).area;
  g_test_message("area %.1f, stock %.1f", area, stock);
  g_assert_cmpfloat_with_epsilon(area / stock, 1, 0.03);
  return navmesh;
}

static void test_dungeon(void) {
  g_autofree char *path = cw_test_data_path("recast/dungeon.obj");
  if (path)
    cw_navmesh_free(bake_like_stock(path));
}

static void test_nav_test(void) {
  g_autofree char *path = cw_test_data_path("recast/nav_test.obj");
  g_autofree char *queries_path = cw_test_data_path("recast/nav_test.queries");
  if (!path || !queries_path)
    return;
  g_autoptr(CwNavmesh) navmesh = bake_like_stock(path);
  g_autoptr(GBytes) bytes = cw_navmesh_format(navmesh);
  g_autoptr(CwStockNavmesh) loaded = cw_stock_navmesh_new(bytes);
  g_assert_cmpfloat_with_epsilon(cw_stock_navmesh_measure(loaded).area,
                                 cw_navmesh_stats(navmesh).area, 0.1);
  g_auto(GStrv) lines = read_lines(queries_path);
  g_assert_cmpuint(g_strv_length(lines), ==, 21);
  for (char **line = lines; *line; line++) {
    g_autoptr(GArray) numbers = cw_parse_numbers(*line);
    const CwVec3 *ends = (const CwVec3 *)(void *)numbers->data;
    double length = cw_test_distance(navmesh, ends[0], ends[1]),
           stock = cw_stock_navmesh_path(loaded, ends[0], ends[1]);
    g_test_message("length %.2f, stock %.2f", length, stock);
    g_assert_cmpfloat(stock, >, 0);
    /* Detour's search may go a longer way, and its length leaves out the rise and fall between
     * corners. */
    g_assert_true(length >= cw_distance(ends[0], ends[1]) - 1 && length < 1.03 * stock);
  }
}

static void test_berlin(void) {
  g_autofree char *path = cw_test_data_path("movingai/Berlin_0_256.map");
  g_autofree char *scenario = cw_test_data_path("movingai/Berlin_0_256.map.scen");
  if (!path || !scenario)
    return;
  g_autoptr(CwLevel) level = cw_movingai_load(path, 1, NULL, NULL);
  cw_test_define(level, "agent", "default", "{'radius': 0.125, 'voxel': 0.125}");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_auto(GStrv) lines = read_lines(scenario);
  g_assert_cmpuint(g_strv_length(lines + 1), ==, 930);
  double worst = 0, sum = 0, long_routes = 0;
  gint64 start = g_get_monotonic_time();
  for (char **line = lines + 1; *line; line++) {
    g_autoptr(GArray) numbers = cw_parse_numbers(strstr(*line, ".map") + strlen(".map"));
    const double *row = &g_array_index(numbers, double, 2);
    double length = cw_test_distance(navmesh, cw_vec3(row[0] + 0.5, 0, row[1] + 0.5),
                                     cw_vec3(row[2] + 0.5, 0, row[3] + 0.5));
    g_assert_cmpfloat(length, >=, hypot(row[0] - row[2], row[1] - row[3]) - 0.3);
    if (row[4] <= 20)
      continue;
    worst = MAX(worst, length / row[4]);
    sum += length / row[4];
    long_routes++;
  }
  g_test_message("of the grid optimum: mean %.4f, worst %.4f; %.2f ms a path", sum / long_routes,
                 worst, (g_get_monotonic_time() - start) / 930e3);
  g_assert_cmpfloat(worst, <=, 1.02);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/reference/dungeon", test_dungeon);
  g_test_add_func("/reference/nav-test", test_nav_test);
  g_test_add_func("/reference/berlin", test_berlin);
  return g_test_run();
}
