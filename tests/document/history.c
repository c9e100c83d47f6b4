#include "document/document.h"
#include "document/random_edits.h"
#include "import/import.h"

static CwDocument *rough_ground(const CwGrid *grid, GRand *random) {
  CwLevel *level = cw_level_create(*grid, &cw_import_loader);
  cw_test_random_terrain(level, random, (CwCellRange){{-10, -10}, {10, 10}},
                         (const char *[]){"grass", "stone", NULL});
  return cw_document_new(level, NULL);
}

static void assert_bytes(const CwLevel *level, GBytes *expected) {
  g_autoptr(GBytes) bytes = cw_level_format(level, "/");
  g_assert_true(g_bytes_equal(bytes, expected));
}

/* The bytes are taken as it goes, so a snapshot that a later edit changed would show. */
static void test_any_edits_undone(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  g_autoptr(CwDocument) document = rough_ground(grid, random);
  g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_ptr_array_add(states, cw_level_format(cw_document_level(document), "/"));
  for (int i = 0; i < 300; i++) {
    g_autoptr(CwValue) operation = cw_test_random_operation(random, cw_document_level(document));
    cw_document_apply(document, NULL, operation, NULL);
    if (cw_document_position(document) == states->len)
      g_ptr_array_add(states, cw_level_format(cw_document_level(document), "/"));
    else
      assert_bytes(cw_document_level(document), states->pdata[states->len - 1]);
  }
  g_assert_cmpuint(states->len, >, 150);
  g_autoptr(CwLevel) reread =
      cw_level_parse(states->pdata[states->len - 1], "last", "/", &cw_import_loader, NULL);
  assert_bytes(reread, states->pdata[states->len - 1]);
  for (size_t step = states->len - 1; step > 0; step--) {
    cw_document_undo(document);
    assert_bytes(cw_document_level(document), states->pdata[step - 1]);
  }
  g_assert_false(cw_document_is_modified(document));
  cw_document_go_to(document, states->len - 1);
  assert_bytes(cw_document_level(document), states->pdata[states->len - 1]);
}

static void test_a_stroke_equals_its_operation(const void *grid) {
  static const char *const brushes[] = {
      "{'op': 'sculpt', 'sloped': true, 'falloff': 0.7}", "{'op': 'sculpt', 'mode': 'smooth'}",
      "{'op': 'paint', 'material': 'sand'}", "{'op': 'carve', 'bottom': 0, 'top': 2}"};
  for (size_t i = 0; i < G_N_ELEMENTS(brushes); i++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(i);
    g_autoptr(CwDocument) document = rough_ground(grid, random);
    g_autoptr(CwLevel) whole = cw_level_copy(cw_document_level(document));
    g_autoptr(CwValue) operation = cw_test_value(brushes[i]);
    g_autoptr(CwValue) line = cw_value_new_list();
    cw_value_set_number(operation, "radius", 2);
    cw_document_begin(document, "Stroke");
    CwVec3 last = {-6, 1, -6};
    for (int dab = 0; dab < 12; dab++) {
      CwVec3 tip = cw_add(
          last, cw_vec3(g_rand_double_range(random, -1, 3), 0, g_rand_double_range(random, -1, 3)));
      CwBox fresh =
          cw_box_grow(cw_box_add((CwBox){last, last}, tip), 2 + 2 * cw_grid_spacing(grid));
      cw_value_append(line, cw_value_new_point(tip));
      cw_value_set(operation, "line", cw_value_copy(line));
      g_assert_true(cw_document_revise(document, operation, dab ? &fresh : NULL, NULL));
      last = tip;
    }
    cw_document_commit(document);
    g_assert_cmpuint(cw_document_position(document), ==, 1);
    g_assert_true(cw_edit_apply(&(CwEdit){whole}, operation, NULL));
    cw_test_assert_same_file(cw_document_level(document), whole);
  }
}

static void test_all_or_none(void) {
  g_autoptr(CwDocument) document =
      cw_document_new(cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader), NULL);
  g_autoptr(CwValue) operations =
      cw_test_value("[{'op': 'fill', 'rect': [0, 0, 4, 4]}, {'op': 'paint', 'rect': [0, 0, 4, 4], "
                    "'material': 'gras'}]");
  GError *error = NULL;
  g_assert_false(cw_document_apply(document, NULL, operations, &error));
  cw_test_assert_error_says(&error, "Did you mean \"grass\"?");
  g_assert_cmpuint(cw_document_level(document)->terrain.cell_count, ==, 0);
  g_assert_cmpuint(cw_document_step_count(document), ==, 1);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/any-edits-undone", test_any_edits_undone);
  cw_test_add_grids("/a-stroke-equals-its-operation", test_a_stroke_equals_its_operation);
  g_test_add_func("/all-or-none", test_all_or_none);
  return g_test_run();
}
