/* The body moves as the formulas say, and is never where it can't be. */
#include "sim/fixture.h"

#include "import/import.h"

static const CwInput ahead = {.forward = 1}, leap = {.forward = 1, .jump = true}, rest = {0};

static CwSim *sim_at(const CwLevel *level, CwVec3 at, double yaw) {
  CwSetup setup = cw_setup_default();
  setup.elsewhere = true;
  setup.at = at;
  setup.yaw = yaw;
  return sim_new(level, setup);
}

static void test_circle_strafe(const void *rate) {
  g_autoptr(CwLevel) level = usual_yard_new();
  CwSetup setup = cw_setup_default();
  setup.tick_rate = GPOINTER_TO_INT(rate);
  g_autoptr(CwSim) sim = sim_new(level, setup);
  /* 5 m/s at a quarter turn a second. */
  const CwVec3 centre = {0, 0, -5 / G_PI_2};
  for (int tick = 0; tick < 4 * setup.tick_rate; tick++) {
    cw_sim_step(sim, &(CwInput){.right = 1, .turn = 90.0F / (float)setup.tick_rate});
    CwVec3 seen = cw_add(cw_first_player(sim)->body.at,
                         cw_scale(cw_direction(cw_first_player(sim)->yaw, 0), -centre.z));
    g_assert_cmpfloat(cw_distance(seen, centre), <, 1e-4);
  }
  g_assert_cmpfloat(cw_length(cw_first_player(sim)->body.at), <, 0.001);
}

static void test_diagonal(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  for (int forward = -1; forward <= 1; forward++)
    for (int right = -1; right <= 1; right++) {
      g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
      hold_quietly(sim, (CwInput){(float)forward, (float)right}, 2);
      CwVec3 expected = cw_scale(cw_normalize(cw_vec3(right, 0, -forward)), 10);
      g_assert_cmpfloat(cw_distance(cw_first_player(sim)->body.at, expected), <, 1e-6);
    }
}

static double highest_jump(const CwLevel *level) {
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  double highest = 0;
  for (int tick = 0; tick < CW_TICK_RATE; tick++) {
    cw_sim_step(sim, &(CwInput){.jump = tick == 0});
    highest = MAX(highest, cw_first_player(sim)->body.at.y);
  }
  g_assert_cmpfloat(cw_first_player(sim)->body.at.y, ==, 0);
  return highest;
}

static void test_jump_and_ceiling(const void *grid) {
  g_autoptr(CwLevel) level = yard_new(*(const CwGrid *)grid, 5);
  g_assert_cmpfloat_with_epsilon(highest_jump(level), 1.1, 0.001);
  cw_test_add_slab(level, -3, -3, 3, 3, 2.25, 3, "wood");
  g_assert_cmpfloat_with_epsilon(highest_jump(level), 2.25 - 1.8, 1e-6);
}

static void test_steps_and_lintels(void) {
  static const struct {
    double bottom, top;
    bool jumps, passes;
    double height;
  } cases[] = {{0, 0.5, false, true, 0.5},  {0, 0.515625, false, false, 0},
               {0, 1, true, true, 1},       {0, 1.25, true, false, 0},
               {1.8125, 3, false, true, 0}, {1.78125, 3, false, false, 0}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwLevel) level = usual_yard_new();
    cw_test_add_slab(level, -9, -20, 9, -2, cases[i].bottom, cases[i].top, "wood");
    g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
    hold_quietly(sim, cases[i].jumps ? leap : ahead, 2);
    hold_quietly(sim, rest, 1);
    g_assert_cmpfloat(cw_first_player(sim)->body.at.y, ==, cases[i].height);
    if (cases[i].passes)
      g_assert_cmpfloat(cw_first_player(sim)->body.at.z, <, -8);
    else
      g_assert_cmpfloat_with_epsilon(cw_first_player(sim)->body.at.z, -1.6, 0.001);
  }
}

static void test_slides_along_walls_and_props(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_add_slab(level, -20, -3, 20, -1, 0, 3, "brick");
  cw_test_place(level, "{'type': 'prop', 'model': 'column', 'at': [0,0,5]}");
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  hold_quietly(sim, (CwInput){1, 1}, 2);
  g_assert_cmpfloat(cw_distance(cw_first_player(sim)->body.at, cw_vec3(10 / G_SQRT2, 0, -0.6)), <,
                    0.001);
  g_autoptr(CwSim) other = sim_at(level, cw_vec3(0, 0, 0), 180);
  for (int tick = 0; tick < 2 * CW_TICK_RATE; tick++) {
    cw_sim_step(other, &ahead);
    g_assert_cmpfloat(cw_distance(cw_first_player(other)->body.at, cw_vec3(0, 0, 5)), >, 0.8);
  }
}

static void test_grazes_corners(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_add_slab(level, 0, -3, 5, -2, 0, 3, "brick");
  for (int i = 0; i < 200; i++) {
    g_autoptr(CwSim) sim = sim_at(level, cw_vec3(-0.4 + 0.001 * i, 0, 0.0137 * (i % 7)), 0);
    hold_quietly(sim, ahead, 1);
    g_assert_cmpfloat(cw_first_player(sim)->body.at.z, <, -4.5);
  }
}

static void test_slopes(void) {
  for (int rise = 64; rise <= 80; rise += 16) {
    g_autoptr(CwLevel) level = usual_yard_new();
    const CwGrid *grid = &level->terrain.grid;
    CW_EACH_CELL (cell, ((CwCellRange){{-3, -20}, {2, -2}})) {
      CwSpan span = cw_span_flat(grid, -64, 0, g_quark_from_string("stone"));
      for (int i = 0; i < grid->corners; i++)
        span.top[i] = (int16_t)(rise * (-1 - cw_grid_corner(grid, cell, i).z));
      g_assert_true(cw_terrain_set_column(&level->terrain, cell, (CwColumn){&span, 1}, NULL));
    }
    g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
    hold_quietly(sim, ahead, 2);
    if (rise == 64)
      g_assert_cmpfloat_with_epsilon(cw_first_player(sim)->body.at.y, 10 - 1 + 0.4, 0.001);
    else
      g_assert_cmpfloat(cw_first_player(sim)->body.at.y, <=, 0.501);
  }
}

static void test_falls(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  static const double heights[][2] = {{5, 100}, {8, 70}};
  for (size_t i = 0; i < G_N_ELEMENTS(heights); i++) {
    g_autoptr(CwSim) sim = sim_at(level, cw_vec3(0, heights[i][0], 0), 0);
    hold_quietly(sim, rest, 2);
    g_assert_cmpfloat_with_epsilon(cw_first_player(sim)->health, heights[i][1], 1e-6);
  }
  g_autoptr(CwSim) sim = sim_at(level, cw_vec3(0, 0, -23), 0);
  hold_quietly(sim, ahead, 1);
  g_autoptr(GArray) events = hold(sim, rest, 15);
  g_assert_cmpint(count_events(events, CW_EVENT_DEATH), ==, 1);
  g_assert_cmpint(count_events(events, CW_EVENT_SPAWN), ==, 1);
  g_assert_cmpfloat(cw_distance(cw_first_player(sim)->body.at, cw_vec3(0, 0, -23)), ==, 0);
  g_assert_cmpfloat(cw_first_player(sim)->health, ==, 100);
}

static void test_water(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_add_slab(level, -9, -9, 9, 0, 0, 3, "water");
  cw_test_add_slab(level, -9, -20, 9, -9, 0, 3.25, "stone");
  g_autoptr(CwSim) sim = sim_at(level, cw_vec3(0, 20, -2), 0);
  hold_quietly(sim, rest, 6);
  g_assert_cmpfloat(cw_first_player(sim)->health, ==, 100);
  g_assert_cmpfloat(cw_first_player(sim)->body.at.y, ==, 0);
  hold_quietly(sim, ahead, 1);
  g_assert_cmpfloat_with_epsilon(cw_first_player(sim)->body.at.z, -2 - 2.8, 1e-6);
  hold_quietly(sim, (CwInput){.jump = true}, 3);
  g_assert_cmpfloat(cw_player_muzzle(cw_first_player(sim), sim->arena).at.y, >, 3);
  hold_quietly(sim, leap, 3);
  hold_quietly(sim, rest, 1);
  g_assert_cmpfloat(cw_first_player(sim)->body.at.y, ==, 3.25);
}

static void test_pickups(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "weapon", "pistol", "{'magazine': 6}");
  cw_test_place(level, "{'type': 'pickup', 'at': [0,0,-2], 'amount': 20}");
  cw_test_place(level, "{'type': 'pickup', 'at': [0,0,-4], 'amount': 20}");
  cw_test_place(level, "{'type': 'pickup', 'at': [0,0,-6], 'amount': 20}");
  cw_test_place(level, "{'type': 'pickup', 'at': [0,0,-8], 'gives': 'weapon', 'weapon': 'pistol'}");
  g_autoptr(CwSim) sim = sim_at(level, cw_vec3(0, 8, 0), 0);
  hold_quietly(sim, rest, 2);
  g_autoptr(GArray) events = hold(sim, ahead, 2);
  g_assert_cmpint(count_events(events, CW_EVENT_PICKUP), ==, 3);
  g_assert_cmpfloat(cw_first_player(sim)->health, ==, 100);
  g_assert_cmpint(cw_sim_actor(sim, 3)->kind, ==, CW_ACTOR_PICKUP);
  g_assert_cmpstr(cw_first_player(sim)->slots[4].weapon, ==, "pistol");
  g_assert_cmpint(cw_first_player(sim)->slots[4].loaded, ==, 6);
}

/* Worked out from the spans and the crates' boxes, with nothing of the collision code. */
static bool is_solid(const CwLevel *level, const GArray *crates, CwVec3 point) {
  const CwGrid *grid = &level->terrain.grid;
  CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  for (const CwSpan *span = column.spans; span < column.spans + column.count; span++)
    if (point.y < cw_metres(cw_heights_highest(grid, span->top)) &&
        point.y > cw_heights_at(grid, cell, span->bottom, point.x, point.z) &&
        point.y < cw_heights_at(grid, cell, span->top, point.x, point.z) &&
        !cw_catalog_material(level->catalog, span->top_material)->liquid)
      return true;
  for (guint i = 0; i < crates->len; i++) {
    CwBox box = g_array_index(crates, CwBox, i);
    if (point.x > box.low.x && point.x < box.high.x && point.y > box.low.y &&
        point.y < box.high.y && point.z > box.low.z && point.z < box.high.z)
      return true;
  }
  return false;
}

/* Slopes of all steepnesses, steps, low roofs and pools, in a walled pit with thin floors. */
static void add_rough_cell(CwLevel *level, CwCell cell, GRand *random) {
  const CwGrid *grid = &level->terrain.grid;
  CwVec3 centre = cw_grid_centre(grid, cell);
  GQuark stone = g_quark_from_string("stone");
  int base = g_rand_int_range(random, 0, 40), rough = g_rand_int_range(random, 0, 4) ? 8 : 60;
  CwSpan spans[] = {cw_span_flat(grid, 0, 0, stone), cw_span_flat(grid, 0, 0, stone)};
  bool wet = centre.x > 4, wall = cw_length(centre) > 9;
  int roof = g_rand_int_range(random, 130, 260);
  for (int i = 0; i < grid->corners; i++) {
    spans[0].top[i] = (int16_t)(base + g_rand_int_range(random, 0, rough) + 24 * -centre.x);
    spans[0].bottom[i] = (int16_t)(spans[0].top[i] - 1);
    spans[1].bottom[i] = (int16_t)(spans[0].top[i] + (wet ? 0 : roof));
    spans[1].top[i] = (int16_t)(wet ? MAX(0, spans[0].top[i]) + 1 : spans[1].bottom[i] + 2);
  }
  if (wall)
    spans[0] = cw_span_flat(grid, -1000, 2000, stone);
  if (wet)
    spans[1].top_material = spans[1].side_material = g_quark_from_string("water");
  bool two = !wall && (wet || g_rand_int_range(random, 0, 8) == 0);
  g_assert_true(cw_terrain_set_column(&level->terrain, cell, (CwColumn){spans, 1 + two}, NULL));
}

static GArray *add_crates(CwLevel *level, GRand *random) {
  GArray *crates = g_array_new(FALSE, FALSE, sizeof(CwBox));
  for (int i = 0; i < 6; i++) {
    double x = g_rand_double_range(random, -6, 6), z = g_rand_double_range(random, 2, 6);
    g_autofree char *crate = g_strdup_printf(
        "{'type': 'prop', 'model': 'crate', 'at': [%.2f,%.2f,%.2f]}", x, 0.3 - 0.375 * x, z);
    CwBox box = cw_box_grow(cw_level_entity(level, cw_test_place(level, crate))->bounds, -0.002);
    g_array_append_val(crates, box);
  }
  return crates;
}

static void test_random_input(const void *data) {
#ifdef __SANITIZE_ADDRESS__
  const int minutes = 3;
#else
  const int minutes = 60;
#endif
  const CwGrid *grid = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(5 + grid->kind);
  g_autoptr(CwLevel) level = cw_level_create(*grid, &cw_import_loader);
  CW_EACH_CELL (cell, cw_grid_range(grid, (CwBox){{-12, 0, -12}, {12, 0, 12}}))
    add_rough_cell(level, cell, random);
  g_autoptr(GArray) crates = add_crates(level, random);
  g_autoptr(CwSim) sim = sim_at(level, cw_vec3(0, 7, 0), 0);
  g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
  CwInput input = {0};
  for (int tick = 0; tick < minutes * 60 * CW_TICK_RATE; tick++) {
    if (g_rand_int_range(random, 0, 20) == 0)
      input = random_input(random);
    input.fire = false;
    cw_sim_step(sim, &input);
    CwVec3 at = cw_first_player(sim)->body.at;
    CwCell cell = cw_grid_cell_at(grid, at.x, at.z);
    g_hash_table_add(visited, GINT_TO_POINTER(cell.x * 1000 + cell.z));
    const CwSpan *ground = cw_terrain_column(&level->terrain, cell).spans;
    g_assert_cmpfloat(at.y, >, cw_heights_at(grid, cell, ground->top, at.x, at.z) - 0.001);
    CwVec3 rim = cw_add(at, cw_scale(cw_direction(tick * 137.5, 0), 0.399));
    const double heights[] = {0.001, g_rand_double_range(random, 0.001, 1.799), 1.799};
    for (size_t i = 0; i < G_N_ELEMENTS(heights); i++)
      if (is_solid(level, crates, cw_add(rim, cw_vec3(0, heights[i], 0))))
        g_error("inside a solid at tick %d, at %g,%g,%g", tick, at.x, at.y, at.z);
  }
  /* A body that is stuck would pass the rest. */
  double area = g_hash_table_size(visited) * cw_grid_spacing(grid) * cw_grid_spacing(grid);
  g_assert_cmpfloat(area, >, minutes > 10 ? 180 : 50);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_data_func("/movement/circle-strafe/30", GINT_TO_POINTER(30), test_circle_strafe);
  g_test_add_data_func("/movement/circle-strafe/60", GINT_TO_POINTER(60), test_circle_strafe);
  g_test_add_data_func("/movement/circle-strafe/144", GINT_TO_POINTER(144), test_circle_strafe);
  g_test_add_func("/movement/diagonal", test_diagonal);
  cw_test_add_grids("/movement/jump-and-ceiling", test_jump_and_ceiling);
  g_test_add_func("/movement/steps-and-lintels", test_steps_and_lintels);
  g_test_add_func("/movement/slides-along-walls-and-props", test_slides_along_walls_and_props);
  g_test_add_func("/movement/grazes-corners", test_grazes_corners);
  g_test_add_func("/movement/slopes", test_slopes);
  g_test_add_func("/movement/falls", test_falls);
  g_test_add_func("/movement/water", test_water);
  g_test_add_func("/movement/pickups", test_pickups);
  cw_test_add_grids("/movement/random-input", test_random_input);
  return g_test_run();
}
