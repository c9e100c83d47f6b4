/* This program is linked with bramble.c, which no other file names. */
#include "sim/fixture.h"

#include "nav/query/navmesh.h"
#include "present/outlines.h"

static double walkable_area(const CwLevel *level) {
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, CW_DEFAULT_AGENT, NULL, NULL);
  return cw_navmesh_stats(navmesh).area;
}

static void test_a_new_type(void) {
  g_autoptr(CwLevel) level = yard_new(cw_grid(CW_GRID_SQUARE, 1), 10);
  double area = walkable_area(level);
  cw_test_place(level, "{'type': 'bramble', 'size': [6, 1, 6], 'damage': 30}");
  g_assert_cmpfloat(walkable_area(level), <=, area - 36);

  CwDebugDraw *drawing = cw_draw_outlines(level);
  g_assert_cmpuint(drawing->lines->len, >=, 12);
  cw_debug_draw_unref(drawing);

  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  g_autoptr(GArray) events = hold(sim, (CwInput){0}, 2);
  g_assert_cmpfloat_with_epsilon(sum_events(events, CW_EVENT_DAMAGE), 60, 1e-6);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/new-type", test_a_new_type);
  return g_test_run();
}
