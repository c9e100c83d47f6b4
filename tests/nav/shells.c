/* The rules for closed shells and for the direction of faces. */
#include "nav/blocks.h"

#include "document/checks/checker.h"
#include "edit/operation.h"
#include "nav/diagnose/warnings.h"

/* The default agent keeps 0.4 m from a wall, and a voxel more from a drop. */
#define WITHIN_WALLS(side) (((side)-0.8) * ((side)-0.8))
#define ON_TOP(side) (((side)-1.2) * ((side)-1.2))

static CwBox cube(double side, double bottom, double top) {
  return (CwBox){{-side / 2, bottom, -side / 2}, {side / 2, top, side / 2}};
}

static void add_floor(CwBlocks *blocks, double side, double y, bool faces_up) {
  double a = side / 2, b = faces_up ? a : -a;
  cw_blocks_add_quad(blocks, (CwVec3[]){{-a, y, -b}, {-a, y, b}, {a, y, b}, {a, y, -b}});
}

static CwLevel *level_of(CwBlocks *blocks, double field, const char *fields) {
  CwLevel *level = cw_test_field(1, 0, 0);
  cw_test_add_slab(level, -field / 2, -field / 2, field / 2, field / 2, -1, 0, "grass");
  cw_test_define(level, "agent", "default", "{'voxel': 0.2}");
  cw_blocks_finish(blocks, level, fields);
  return level;
}

/* `says` is NULL where there must be no warning. */
static void assert_bakes(const CwLevel *level, double area, const char *says) {
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_assert_cmpfloat_with_epsilon(cw_navmesh_stats(navmesh).area, area, 0.5);
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  cw_navmesh_add_warnings(navmesh, warnings);
  g_assert_cmpint(warnings->len > 0, ==, says != NULL);
  if (says)
    g_assert_nonnull(strstr(warnings->pdata[0], says));
}

static void apply_the_fix(CwLevel *level) {
  g_autoptr(CwChecker) checker = cw_checker_new();
  g_autoptr(GPtrArray) problems = cw_checker_run(checker, level, &(CwCheckOptions){0}, NULL);
  for (guint i = 0; i < problems->len; i++) {
    const CwProblem *problem = problems->pdata[i];
    if (g_str_equal(problem->kind, "lost_floor"))
      g_assert_true(cw_edit_apply(&(CwEdit){level}, problem->fix, NULL));
  }
}

static void test_duplicates(void) {
  for (int copies = 0; copies < 4; copies++) {
    CwBlocks blocks = cw_blocks_new();
    for (int i = 0; i <= copies % 2; i++)
      cw_blocks_add_box(&blocks, cube(22, -1, 5));
    for (int i = 0; i <= copies / 2; i++)
      cw_blocks_add_room(&blocks, cube(20, 0, 4));
    g_autoptr(CwLevel) level = level_of(&blocks, 0, "");
    assert_bakes(level, ON_TOP(22) + WITHIN_WALLS(20), NULL);
  }
}

static void test_sky_box(void) {
  static const struct {
    const char *fields;
    double area;
  } cases[] = {{"", ON_TOP(30) + ON_TOP(20)}, {"'inside': 'solid'", ON_TOP(30)}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    CwBlocks blocks = cw_blocks_new();
    cw_blocks_add_box(&blocks, cube(30, -5, 15));
    add_floor(&blocks, 20, 0, true);
    g_autoptr(CwLevel) level = level_of(&blocks, 0, cases[i].fields);
    assert_bakes(level, cases[i].area, NULL);
  }
}

static void test_buried_floor_is_told(void) {
  CwBlocks blocks = cw_blocks_new();
  cw_blocks_add_box(&blocks, cube(24, -5, 15));
  g_autoptr(CwLevel) level = level_of(&blocks, 20, "");
  assert_bakes(level, ON_TOP(24), "400 m² of floor lie inside");
  apply_the_fix(level);
  assert_bakes(level, ON_TOP(24) + ON_TOP(20), NULL);
}

static void test_floor_that_faces_down_is_told(void) {
  CwBlocks blocks = cw_blocks_new();
  add_floor(&blocks, 20, 0, false);
  g_autoptr(CwLevel) level = level_of(&blocks, 0, "");
  assert_bakes(level, 0, "400 m² of floor face down");
  apply_the_fix(level);
  assert_bakes(level, ON_TOP(20), NULL);
}

static void test_double_sided_material(void) {
  /* A square of 16 m that faces down. */
  static const float corners[] = {-8, 0, -8, 8, 0, -8, 8, 0, 8, -8, 0, -8, 8, 0, 8, -8, 0, 8};
  g_autofree char *data = g_base64_encode((const guchar *)corners, sizeof corners);
  g_autofree char *text = g_strdup_printf(
      "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': "
      "0}], "
      "'materials': [{'doubleSided': true}], "
      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}], "
      "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC3', "
      "'min': [-8, 0, -8], 'max': [8, 0, 8]}], 'bufferViews': [{'buffer': 0, 'byteLength': 72}], "
      "'buffers': [{'byteLength': 72, 'uri': 'data:application/octet-stream;base64,%s'}]}",
      data);
  g_autofree char *path = cw_test_write("sheet.gltf", g_strdelimit(text, "'", '"'));
  g_autoptr(CwLevel) level = cw_test_field(1, 0, 0);
  cw_test_add_mesh(level, path, "");
  assert_bakes(level, ON_TOP(16), NULL);
  cw_test_apply(level, "{'op': 'define', 'kind': 'model', 'name': 'scene', 'faces': 'front'}");
  assert_bakes(level, 0, "Nothing is walkable");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/shells/duplicates", test_duplicates);
  g_test_add_func("/shells/sky-box", test_sky_box);
  g_test_add_func("/shells/buried-floor-is-told", test_buried_floor_is_told);
  g_test_add_func("/shells/floor-that-faces-down-is-told", test_floor_that_faces_down_is_told);
  g_test_add_func("/shells/double-sided-material", test_double_sided_material);
  return g_test_run();
}
