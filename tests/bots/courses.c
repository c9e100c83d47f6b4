/* With no foes, bots win what the solver calls winnable. */
#include "bots/dungeons.h"
#include "bots/trial.h"
#include "import/import.h"

#define STAGES 5

typedef enum {
  GAP,
  LEDGE,
  LADDER,
  LIFT,
  WIRED_LIFT,
  TELEPORTER,
  POOL,
  CRATE,
  KEY_DOOR,
  USE_DOOR,
  FAR_SWITCH,
  TIMED_DOOR,
  HURDLES,
} Hurdle;

/* Platforms 8 m square in a row, each with a hurdle at its far edge. */
typedef struct {
  GString *text;
  GRand *random;
  double x, y;
  int stage;
} Builder;

#define WRITE(builder, ...) g_string_append_printf((builder)->text, __VA_ARGS__)

static void add_platform(const Builder *builder) {
  WRITE(builder, "{'op': 'fill', 'rect': [%g,0,%g,8], 'bottom': -30, 'top': %g}\n", builder->x - 8,
        builder->x, builder->y);
}

static void add_carrier(Builder *builder, Hurdle hurdle, double z) {
  double x = builder->x, y = builder->y, rise = g_rand_double_range(builder->random, 2, 6);
  bool descends = hurdle != WIRED_LIFT && g_rand_boolean(builder->random);
  double next = descends ? y - rise - 14 : y + rise, side = descends ? -1 : 1;
  CwVec3 low = {x - side * (hurdle == LADDER ? 0.5 : 1.1), fmin(y, next), z},
         high = {x + side * (hurdle == LADDER ? 0.5 : 1.1), fmax(y, next), z};
  const char *type = hurdle == LADDER ? "'ladder'"
                     : hurdle == LIFT ? "'lift'"
                                      : "'lift', 'automatic': false";
  WRITE(builder, "{'op': 'place', 'type': %s, 'name': 'n%d', 'at': [%g,%g,%g], 'to': [%g,%g,%g]}\n",
        type, builder->stage, low.x, low.y, low.z, high.x, high.y, high.z);
  if (hurdle == WIRED_LIFT)
    WRITE(builder,
          "{'op': 'place', 'type': 'switch', 'at': [%g,%g,%g], 'logic_wires': [{'on': 'on', 'to': "
          "'n%d', 'do': 'go'}]}\n",
          x - g_rand_double_range(builder->random, 2.5, 7), y, z, builder->stage);
  builder->y = next;
}

static void add_doorway(Builder *builder, Hurdle hurdle, double z) {
  double x = builder->x, y = builder->y, aside = x - g_rand_double_range(builder->random, 2, 5);
  WRITE(builder,
        "{'op': 'fill', 'rect': [%g,-3,%g,11], 'bottom': -30, 'top': %g}\n"
        "{'op': 'carve', 'rect': [%g,%g,%g,%g], 'bottom': %g, 'top': %g}\n",
        x, x + 2, y + 4, x, z - 1, x + 2, z + 1, y, y + 2.5);
  builder->x += 2;
  if (hurdle == CRATE) {
    WRITE(builder,
          "{'op': 'place', 'type': 'prop', 'model': 'crate', 'scale': [1,2.5,2.2], 'health': 150, "
          "'at': [%g,%g,%g]}\n",
          x + 1, y, z);
    return;
  }
  WRITE(builder,
        "{'op': 'place', 'type': 'door', 'name': 'n%d', 'yaw': 90, 'size': [2.4,2.5,0.2], 'at': "
        "[%g,%g,%g], 'open': false",
        builder->stage, x + 1, y, z);
  if (hurdle == KEY_DOOR)
    WRITE(builder,
          ", 'key': 'k%d'}\n{'op': 'place', 'type': 'pickup', 'gives': 'key', 'key': 'k%d', 'at': "
          "[%g,%g,1]}\n",
          builder->stage, builder->stage, aside, y + g_rand_double_range(builder->random, 0, 2.5));
  else if (hurdle == USE_DOOR)
    WRITE(builder, ", 'opens': 'use'}\n");
  else
    WRITE(builder,
          "}\n{'op': 'place', 'type': 'switch', 'at': [%g,%g,%g], 'logic_wires': [{'on': 'on', "
          "'to': 'n%d', 'do': 'open'}%s",
          aside, y, hurdle == FAR_SWITCH ? -9.0 : 1, builder->stage,
          hurdle == FAR_SWITCH ? "]}\n" : "");
  if (hurdle == TIMED_DOOR)
    WRITE(builder, ", {'on': 'on', 'to': 'n%d', 'do': 'close', 'delay': 4}]}\n", builder->stage);
}

static void add_hurdle(Builder *builder, Hurdle hurdle) {
  double x = builder->x, y = builder->y, z = g_rand_int_range(builder->random, 3, 7);
  if (hurdle == GAP) {
    builder->x += 0.5 * g_rand_int_range(builder->random, 2, 9);
    builder->y += g_rand_double_range(builder->random, -3, 0.6);
  } else if (hurdle == LEDGE) {
    builder->y += g_rand_double_range(builder->random, 0.6, 1.1);
  } else if (hurdle == TELEPORTER) {
    builder->x += 12;
    WRITE(
        builder,
        "{'op': 'place', 'type': 'teleporter', 'two_way': %s, 'at': [%g,%g,%g], 'to': [%g,%g,4]}\n",
        g_rand_boolean(builder->random) ? "true" : "false", x - 1.5, y, z, builder->x + 1.5, y);
  } else if (hurdle == POOL) {
    builder->x += 6;
    WRITE(builder,
          "{'op': 'fill', 'rect': [%g,0,%g,8], 'bottom': -30, 'top': %g}\n"
          "{'op': 'fill', 'rect': [%g,0,%g,8], 'bottom': %g, 'top': %g, 'material': 'water'}\n",
          x, x + 6, y - 3, x, x + 6, y - 3, y - 0.1);
  } else {
    (hurdle < TELEPORTER ? add_carrier : add_doorway)(builder, hurdle, z);
  }
}

static CwLevel *build_hurdles(GRand *random) {
  g_autoptr(GString) text =
      g_string_new("{'op': 'place', 'type': 'player_start', 'at': [2,80,4]}\n");
  Builder builder = {text, random, 8, 80};
  for (; builder.stage < STAGES; builder.stage++, builder.x += 8) {
    add_platform(&builder);
    add_hurdle(&builder, (Hurdle)g_rand_int_range(random, 0, HURDLES));
  }
  add_platform(&builder);
  WRITE(&builder, "{'op': 'place', 'type': 'goal', 'at': [%g,%g,4]}\n", builder.x - 2, builder.y);
  CwGrid grid =
      g_rand_int_range(random, 0, 4) ? cw_grid(CW_GRID_SQUARE, 0.5) : cw_grid(CW_GRID_HEX, 0.25);
  CwLevel *level = cw_level_create(grid, &cw_import_loader);
  cw_test_apply(level, text->str);
  return level;
}

static CwLevel *build_random_dungeon(GRand *random) {
  Dungeon dungeon = plan_dungeon(random);
  return build_dungeon(&dungeon);
}

static void try_levels(CwLevel *(*build)(GRand *random), guint32 count) {
  static const char *const skills[] = {"novice", "average", "expert"};
  int winnable = 0, won = 0;
  for (guint32 seed = 1; seed <= (g_test_thorough() ? 10 * count : count); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(CwLevel) level = build(random);
    g_autoptr(CwCourse) course =
        cw_course_new(level, &(CwCourseOptions){.solving.threads = 1}, NULL);
    if (course->winnability != CW_WINNABLE)
      continue;
    CwTrialOptions options = {.seed = seed, 1, CW_TRIAL_SECONDS, 1};
    g_autoptr(GArray) trial = cw_trial_new();
    cw_skill_find(&options.skill, level->catalog, skills[seed % 3], NULL);
    cw_trial_run(trial, course, &options, NULL);
    const CwTrialRun *run = &g_array_index(trial, CwTrialRun, 0);
    winnable++;
    won += run->ending == CW_ENDING_WON;
    if (run->ending == CW_ENDING_WON)
      continue;
    g_test_message("seed %u: %s at %.1f,%.1f,%.1f: %s", seed, cw_ending_name(run->ending),
                   run->at.x, run->at.y, run->at.z, run->objective);
    g_assert_true(cw_ending_is_failure(run->ending));
  }
  g_test_message("won %d of %d", won, winnable);
  g_assert_cmpint(winnable, >, count / 3);
  g_assert_cmpfloat(won, >=, 0.99 * winnable);
}

static void test_dungeons(void) {
  try_levels(build_random_dungeon, 200);
}

static void test_hurdles(void) {
  try_levels(build_hurdles, 100);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/courses/dungeons", test_dungeons);
  g_test_add_func("/courses/hurdles", test_hurdles);
  return g_test_run();
}
