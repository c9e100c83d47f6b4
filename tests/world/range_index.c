/* The index of ranges, against trying each. */
#include "world/range_index.h"
#include "support/support.h"

static CwCellRange random_range(void) {
  CwCell low = {g_test_rand_int_range(-2000, 2000), g_test_rand_int_range(-2000, 2000)};
  int most = 1 << g_test_rand_int_range(1, 12);
  return (CwCellRange){
      low, {low.x + g_test_rand_int_range(0, most), low.z + g_test_rand_int_range(0, most)}};
}

static void test_finds_what_overlaps(void) {
  CwCellRange ranges[3000];
  g_autoptr(CwRangeIndex) index = cw_range_index_new(0);
  for (guint count = 1; count <= G_N_ELEMENTS(ranges); count++) {
    ranges[count - 1] = count == 100 ? CW_ALL_CELLS : random_range();
    cw_range_index_add(index, ranges[count - 1]);
    CwCellRange wanted = count == 200 ? CW_ALL_CELLS : random_range();
    g_autoptr(GArray) found = cw_range_index_find(index, wanted),
                      expected = g_array_new(false, false, sizeof(guint));
    for (guint i = 0; i < count; i++)
      if (cw_ranges_overlap(ranges[i], wanted))
        g_array_append_val(expected, i);
    g_assert_cmpmem(found->data, found->len * sizeof(guint), expected->data,
                    expected->len * sizeof(guint));
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/range-index/finds-what-overlaps", test_finds_what_overlaps);
  return g_test_run();
}
