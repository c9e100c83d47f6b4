#include "world/platter.h"
#include "support/support.h"

static int steps_from_centre(const CwGrid *grid, CwCell offset) {
  int most = MAX(abs(offset.x), abs(offset.z));
  return grid->kind == CW_GRID_SQUARE ? most : MAX(most, abs(offset.x + offset.z));
}

static CwCell random_cell(GRand *random, int reach) {
  return (CwCell){g_rand_int_range(random, -reach, reach + 1),
                  g_rand_int_range(random, -reach, reach + 1)};
}

/* 169 cells lie that near a centre, and a centre has that many to itself, so this is the only
 * split. */
static void check_there_and_back(const CwGrid *grid, CwCell cell) {
  CwCell remainders[CW_PLATTER_LEVELS], platter = cell;
  for (int level = 0; level < CW_PLATTER_LEVELS; level++) {
    remainders[level] = cw_platter_remainder(grid, platter);
    g_assert_cmpint(steps_from_centre(grid, remainders[level]), <=,
                    grid->kind == CW_GRID_SQUARE ? 6 : 7);
    platter = cw_platter_of(grid, platter, 1);
  }
  g_assert_true(cw_cell_equal(platter, cw_platter_of(grid, cell, CW_PLATTER_LEVELS)));
  for (int level = CW_PLATTER_LEVELS - 1; level >= 0; level--)
    platter = cw_cell_add(cw_platter_centre(grid, platter, 1), remainders[level]);
  g_assert_true(cw_cell_equal(platter, cell));
}

static void test_exact(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  CW_EACH_CELL (cell, ((CwCellRange){{-350, -350}, {350, 350}}))
    check_there_and_back(grid, cell);
  for (int i = 0; i < 500000; i++)
    check_there_and_back(grid, random_cell(random, CW_MAX_CELL_INDEX));
  int members = 0;
  CW_EACH_CELL (cell, ((CwCellRange){{-130, -130}, {130, 130}}))
    members += cw_cell_equal(cw_platter_of(grid, cell, 2), (CwCell){0, 0});
  g_assert_cmpint(members, ==, 28561); /* 169 of 169 */
}

/* Interpolating the centres' own places gives the cell's place. */
static void test_shares(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int i = 0; i < 20000; i++) {
    CwCell cell = random_cell(random, 100000);
    int level = i % (CW_PLATTER_LEVELS + 1);
    CwPlatterWeight shares[4];
    int count = cw_platter_weights(grid, cell, level, shares);
    CwVec3 sum = {0};
    for (int j = 0; j < count; j++) {
      CwVec3 centre = cw_grid_centre(grid, cw_platter_centre(grid, shares[j].platter, level));
      g_assert_cmpfloat(shares[j].weight, >=, 0);
      g_assert_cmpfloat(cw_distance(centre, cw_grid_centre(grid, cell)), <,
                        1.42 * cw_platter_spacing(grid, level));
      sum = cw_add(sum, cw_scale(centre, shares[j].weight));
    }
    g_assert_cmpfloat(cw_distance(sum, cw_grid_centre(grid, cell)), <, 1e-6);
  }
}

static void test_wrap(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int i = 0; i < 60000; i++) {
    int poles = 1 + i % CW_PLATTER_LEVELS;
    CwCell vectors[2], cell = random_cell(random, 500000), home = cw_wrap_cell(poles, cell);
    cw_wrap_vectors(poles, vectors);
    g_assert_true(cw_cell_equal(home, cw_wrap_cell(poles, cw_cell_add(cell, vectors[i / 4 % 2]))));
    g_assert_true(cw_wrap_meets(poles, (CwCellRange){home, home}, (CwCellRange){cell, cell}, NULL));
    CwCell beside = {cell.x + 1, cell.z};
    g_assert_false(
        cw_wrap_meets(poles, (CwCellRange){home, home}, (CwCellRange){beside, beside}, NULL));
  }
  int homes = 0;
  CW_EACH_CELL (cell, ((CwCellRange){{-50, -50}, {50, 50}}))
    homes += cw_cell_equal(cw_wrap_cell(1, cell), cell);
  g_assert_cmpint(homes, ==, 507); /* three platters */
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/platter/exact", test_exact);
  cw_test_add_grids("/platter/shares", test_shares);
  g_test_add_func("/platter/wrap", test_wrap);
  return g_test_run();
}
