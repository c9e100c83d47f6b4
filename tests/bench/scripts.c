/* A scripted shot against the built-in one, and the slowest calls that the budgets allow. */
#include "bench/measure.h"
#include "import/import.h"
#include "sim/fixture.h"

#include <stdio.h>
#include <time.h>

enum {
  ROUNDS = 21,
  SHOTS = 1024
};

/* Of this thread, so that a busy machine matters less. */
static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* Turning all the way round, from every index. */
static double time_shots(CwSim *sim, const char *name) {
  const CwWeapon *weapon = cw_arena_weapon(sim->arena, g_intern_string(name));
  CwMuzzle muzzle = cw_player_muzzle(cw_first_player(sim), sim->arena);
  double start = microseconds();
  for (int shot = 0; shot < SHOTS; shot++) {
    muzzle.yaw = 360.0 * shot / SHOTS;
    cw_sim_begin_tick(sim);
    cw_sim_shoot(sim, CW_FIRST_PLAYER, weapon, muzzle, &(uint8_t){(uint8_t)shot});
  }
  return (microseconds() - start) / SHOTS;
}

static void compare_shots(const CwLevel *level, const char *where) {
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  double built_in[ROUNDS], scripted[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    built_in[round] = time_shots(sim, "shotgun");
    scripted[round] = time_shots(sim, "scripted_shotgun");
  }
  double one = cw_median(built_in, ROUNDS), other = cw_median(scripted, ROUNDS);
  printf("A shotgun's shot %s\n  Built in %.1f us, scripted %.1f us\n", where, one, other);
  cw_bench_at_most("times the built-in shot", other / one, 2);
}

static void bench_range(void) {
  g_autofree char *path = cw_test_source_path("samples/range.cwlevel");
  g_autoptr(CwLevel) level = cw_level_load(path, &cw_import_loader, NULL);
  compare_shots(level, "on the range");
}

/* Rays are cheapest here, so the script counts for most. */
static void bench_cell(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  add_wall(level, -3, -3, 3, -2);
  add_wall(level, -3, 2, 3, 3);
  add_wall(level, -3, -2, -2, 2);
  add_wall(level, 2, -2, 3, 2);
  compare_shots(level, "in a bare room of 4 m");
}

static void call_on_test(lua_State *lua, void *unused) {
  lua_getglobal(lua, "on_test");
  lua_call(lua, 0, 0);
}

static void bench_runaways(void) {
  static const char *const loops[][2] = {
      {"An empty loop", "while true do end"},
      {"Strings as numbers", "local s, n = '0.' .. ('7'):rep(240) while true do n = s + s end"},
      {"Comparing strings", "local a, b = ('\\0'):rep(250), ('\\0'):rep(250) while a <= b do end"},
      {"Many arguments", "local function g() end local function f(...) while true do g(...) end "
                         "end f(table.unpack({}, 1, 280))"},
      {"Colliding keys",
       "local t, n = {} for i = 1, 500 do t[i * 511 << 12] = 1 end while true do n = t[0] end"},
      {"Remainders", "local a, n = 1e308 while true do n = a % 3e-308 end"},
      {"Formatting", "while true do local _ = ('%.99e'):format(1e-300) end"},
  };
  printf("A call that runs until its budget ends\n");
  for (size_t i = 0; i < G_N_ELEMENTS(loops); i++) {
    g_autofree char *text = g_strdup_printf("function on_test() %s end", loops[i][1]);
    g_autoptr(CwScript) script = cw_script_new("loop.lua", text);
    g_autoptr(GError) error = NULL;
    double start = microseconds();
    cw_script_call(script, call_on_test, NULL, NULL, &error);
    printf("  %-20s %7.2f ms\n", loops[i][0], (microseconds() - start) / 1000);
    cw_test_assert_error_says(&error, "instructions");
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/scripts/range", bench_range);
  g_test_add_func("/scripts/cell", bench_cell);
  g_test_add_func("/scripts/runaways", bench_runaways);
  return g_test_run();
}
