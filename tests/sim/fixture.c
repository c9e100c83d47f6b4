#include "sim/fixture.h"

#include "import/import.h"

CwLevel *yard_new(CwGrid grid, double half) {
  CwLevel *level = cw_level_create(grid, &cw_import_loader);
  cw_test_add_slab(level, -half, -half, half, half, -1, 0, "stone");
  cw_test_place(level, "{'type': 'player_start'}");
  return level;
}

CwLevel *usual_yard_new(void) {
  return yard_new(cw_grid(CW_GRID_SQUARE, 1), 24);
}

CwSession *session_new(const CwLevel *level, const char *weapon) {
  CwSetup setup = cw_setup_default();
  setup.weapon = g_intern_string(weapon);
  g_autoptr(GError) error = NULL;
  CwSession *session = cw_session_new(level, &setup, &error);
  g_assert_no_error(error);
  return session;
}

CwSim *sim_new(const CwLevel *level, CwSetup setup) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwArena) arena = cw_arena_new(level, &setup, &error);
  g_assert_no_error(error);
  return cw_sim_new(arena);
}

GArray *hold(CwSim *sim, CwInput input, double seconds) {
  GArray *events = cw_events_new();
  for (int ticks = cw_arena_ticks(sim->arena, seconds); ticks > 0; ticks--) {
    cw_sim_step(sim, input);
    g_array_append_vals(events, sim->events->data, sim->events->len);
  }
  return events;
}

void hold_quietly(CwSim *sim, CwInput input, double seconds) {
  g_array_unref(hold(sim, input, seconds));
}

int count_events(const GArray *events, CwEventKind kind) {
  int count = 0;
  for (guint i = 0; i < events->len; i++)
    count += g_array_index(events, CwEvent, i).kind == (int)kind;
  return count;
}

double sum_events(const GArray *events, CwEventKind kind) {
  double sum = 0;
  for (guint i = 0; i < events->len; i++)
    if (g_array_index(events, CwEvent, i).kind == (int)kind)
      sum += g_array_index(events, CwEvent, i).amount;
  return sum;
}

CwInput random_input(GRand *random) {
  CwInput input = {.forward = fminf(1, (float)g_rand_int_range(random, -1, 4))};
  input.right = (float)g_rand_int_range(random, -1, 2);
  input.turn = (float)g_rand_double_range(random, -4, 4);
  input.look = (float)g_rand_double_range(random, -1, 1);
  input.fire = g_rand_int_range(random, 0, 3) == 0;
  input.jump = g_rand_int_range(random, 0, 3) == 0;
  input.reload = g_rand_int_range(random, 0, 20) == 0;
  input.weapon = g_rand_int_range(random, 0, 4) == 0 ? g_rand_int_range(random, 1, 5) : 0;
  return input;
}
