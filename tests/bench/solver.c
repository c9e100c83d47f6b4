/* The solver against the full bake of the same level, both on one thread. As in the editor, the
 * solver is handed that bake. */
#include "bots/solver.h"

#include "bench/measure.h"
#include "import/import.h"
#include "nav/bake/baker.h"

#include <stdio.h>

enum {
  COLUMNS = 10,
  ROOMS = 71, /* in a winding row, with a door from each to the next */
  PITCH = 11, /* metres */
  KEYS = 20,
  RUNS = 15,
};

static CwVec3 centre_of(int room) {
  int row = room / COLUMNS, column = row % 2 ? COLUMNS - 1 - room % COLUMNS : room % COLUMNS;
  return cw_vec3(column * PITCH, 0, row * PITCH);
}

/* What opens a door lies up to five rooms before it. Each switch also closes its door again. */
static void write_lock(GString *text, int room, GRand *random) {
  CwVec3 here = centre_of(room), door = cw_mix(here, centre_of(room + 1), 0.5),
         opener = centre_of(g_rand_int_range(random, MAX(0, room - 5), room + 1));
  bool has_key = room * KEYS / (ROOMS - 1) != (room + 1) * KEYS / (ROOMS - 1);
  opener = cw_add(
      opener, cw_vec3(g_rand_double_range(random, -4, 4), 0, g_rand_double_range(random, 2, 4)));
  g_string_append_printf(text, "{'op': 'carve', 'rect': [%g,%g,%g,%g], 'bottom': 0, 'top': 2.5}\n",
                         door.x - 1.25, door.z - 1.25, door.x + 1.25, door.z + 1.25);
  g_string_append_printf(text,
                         "{'op': 'place', 'type': 'door', 'name': 'd%d', 'at': [%g,0,%g], 'yaw': "
                         "%d, 'size': [3,2.5,0.2], 'open': false",
                         room, door.x, door.z, door.z == here.z ? 90 : 0);
  g_string_append_printf(text, has_key ? ", 'key': 'k%d'}\n" : "}\n", room);
  g_string_append_printf(text, "{'op': 'place', 'at': [%.2f,0,%.2f], ", opener.x, opener.z);
  g_string_append_printf(text,
                         has_key ? "'type': 'pickup', 'gives': 'key', 'key': 'k%d'}\n"
                                 : "'type': 'switch', 'logic_wires': [{'on': 'on', 'to': 'd%d', "
                                   "'do': 'open'}, {'on': 'off', 'to': 'd%d', 'do': 'close'}]}\n",
                         room, room);
}

static CwLevel *dungeon_new(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) text = g_string_new(NULL);
  for (int room = 0; room < ROOMS; room++) {
    CwVec3 at = centre_of(room);
    g_string_append_printf(text, "{'op': 'fill', 'rect': [%g,%g,%g,%g], 'top': 4}\n", at.x - 6,
                           at.z - 6, at.x + 6, at.z + 6);
    g_string_append_printf(text, "{'op': 'carve', 'rect': [%g,%g,%g,%g], 'bottom': 0}\n", at.x - 5,
                           at.z - 5, at.x + 5, at.z + 5);
  }
  for (int room = 0; room + 1 < ROOMS; room++)
    write_lock(text, room, random);
  g_string_append_printf(
      text,
      "{'op': 'place', 'type': 'player_start'}\n{'op': 'place', 'type': 'goal', 'at': [%g,0,%g]}",
      centre_of(ROOMS - 1).x, centre_of(ROOMS - 1).z);
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_apply(level, text->str);
  return level;
}

static void bench_solver(void) {
  g_autoptr(CwLevel) level = dungeon_new();
  double baking[RUNS], solving[RUNS];
  for (int run = 0; run < RUNS; run++) {
    g_autoptr(GPtrArray) bakes = g_ptr_array_new_with_free_func((GDestroyNotify)cw_bake_unref);
    int64_t start = g_get_monotonic_time();
    g_ptr_array_add(bakes, cw_bake_new(level, NULL, &(CwBakeOptions){.threads = 1}, NULL));
    baking[run] = cw_milliseconds_since(start);
    start = g_get_monotonic_time();
    g_autoptr(CwSolution) solution = cw_solve(level, &(CwSolveOptions){bakes, 1}, NULL);
    solving[run] = cw_milliseconds_since(start);
    /* Each switch, each key and its door, and the goal. */
    g_assert_cmpuint(solution->steps->len, ==, ROOMS + KEYS);
  }
  double bake = cw_median(baking, RUNS), solve = cw_median(solving, RUNS);
  printf("%d keys and %d switches in %d rooms\n  Full bake %.1f ms, solver %.1f ms\n", KEYS,
         ROOMS - 1 - KEYS, ROOMS, bake, solve);
  cw_bench_at_most("of the bake's time", solve / bake, 1);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/solver/dungeon", bench_solver);
  return g_test_run();
}
