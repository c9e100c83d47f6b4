/* Trials, sweeps and promises of play. */
#include "document/formats.h"
#include "document/sweep.h"
#include "edit/operation.h"
#include "import/import.h"

#include "support/program.h"

static CwLevel *build_pit(const char *loadout, const char *npc, int count) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  g_autofree char *text =
      g_strdup_printf("{'op': 'fill', 'rect': [-1,-1,17,17], 'top': 4}\n{'op': 'carve', 'rect': "
                      "[0,0,16,16], 'bottom': 0}\n"
                      "{'op': 'place', 'type': 'player_start', 'at': [2,0,2], 'loadout': '%s'}\n"
                      "{'op': 'place', 'type': 'spawner', 'name': 'Guard', 'at': [11,0,11], 'npc': "
                      "'%s', 'count': %d, 'radius': 4}\n",
                      loadout, npc, count);
  cw_test_apply(level, text);
  return level;
}

static CwTrialOptions options_for(const CwLevel *level, const char *skill, guint runs) {
  CwTrialOptions options = {.seed = 1, runs, CW_TRIAL_SECONDS};
  g_assert_true(cw_skill_find(&options.skill, level->catalog, skill, NULL));
  return options;
}

static GArray *try_with(const CwLevel *level, CwTrialOptions options) {
  g_autoptr(CwCourse) course = cw_course_new(level, &(CwCourseOptions){0}, NULL);
  GArray *trial = cw_trial_new();
  g_assert_true(cw_trial_run(trial, course, &options, NULL));
  return trial;
}

static CwTrialSummary summarise(const CwLevel *level, const char *skill, guint runs) {
  g_autoptr(GArray) trial = try_with(level, options_for(level, skill, runs));
  CwTrialSummary summary = cw_trial_summarise(trial);
  g_test_message("%s: %.2f, %.0f damage", skill, summary.wins.value, summary.damage.value);
  return summary;
}

/* Newcombe (1998), "Two-sided confidence intervals for the single proportion", table II. */
static void test_wilson(void) {
  static const double rows[][4] = {{81, 263, 0.2553, 0.3662},
                                   {15, 148, 0.0624, 0.1605},
                                   {0, 20, 0, 0.1611},
                                   {1, 29, 0.0061, 0.1718}};
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    CwEstimate interval = cw_wilson_interval((guint)rows[i][0], (guint)rows[i][1]);
    g_assert_cmpfloat_with_epsilon(interval.low, rows[i][2], 5e-5);
    g_assert_cmpfloat_with_epsilon(interval.high, rows[i][3], 5e-5);
  }
}

static void test_samples(void) {
  static const char *const names[] = {"causeway", "crypt", "keep", "vale"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *name = g_strdup_printf("samples/%s.cwlevel", names[i]),
                    *path = cw_test_source_path(name);
    g_autoptr(CwLevel) level = cw_level_open(path, NULL, NULL);
    cw_test_apply(level, "{'op': 'define', 'kind': 'player', 'name': 'default', 'health': 1e6}");
    g_assert_cmpuint(summarise(level, "average", 2).endings[CW_ENDING_WON], ==, 2);
  }
}

static void test_every_weapon(void) {
  static const char *const weapons[] = {"shotgun", "super_shotgun", "rifle", "sword", "bow"};
  for (size_t i = 0; i < G_N_ELEMENTS(weapons); i++) {
    g_autoptr(CwLevel) level = build_pit(weapons[i], i % 2 ? "knight" : "archer", 2);
    cw_test_apply(level, "{'op': 'define', 'kind': 'player', 'name': 'default', 'health': 300}");
    g_assert_cmpuint(summarise(level, "average", 3).endings[CW_ENDING_WON], ==, 3);
  }
}

static void test_skill_and_numbers_tell(void) {
  g_autoptr(CwLevel) few = build_pit("shotgun", "knight", 4),
                     some = build_pit("shotgun", "knight", 30),
                     many = build_pit("shotgun", "knight", 80);
  double novice = summarise(some, "novice", 20).wins.value,
         average = summarise(some, "average", 20).wins.value,
         expert = summarise(some, "expert", 20).wins.value;
  g_assert_true(novice < average && average < expert);
  g_assert_cmpfloat(summarise(few, "novice", 20).wins.value, >, novice);
  g_assert_cmpfloat(summarise(many, "expert", 10).wins.value, <, expert);
}

static void test_seeds_add_up(void) {
  g_autoptr(CwLevel) level = build_pit("shotgun, rifle", "archer", 4);
  CwTrialOptions options = options_for(level, "novice", 6);
  options.threads = 3;
  g_autoptr(GArray) whole = try_with(level, options);
  options = (CwTrialOptions){options.skill, 4, 3, options.seconds, 1};
  g_autoptr(GArray) half = try_with(level, options);
  for (guint i = 0; i < 3; i++) {
    g_assert_cmpstr(g_array_index(half, CwTrialRun, i).state_hash, ==,
                    g_array_index(whole, CwTrialRun, i + 3).state_hash);
    g_assert_cmpstr(g_array_index(half, CwTrialRun, i).state_hash, !=,
                    g_array_index(whole, CwTrialRun, i).state_hash);
  }
}

static void test_turns_no_faster_than_its_skill(void) {
  g_autoptr(CwLevel) level = build_pit("shotgun", "knight", 8);
  CwTrialOptions options = options_for(level, "novice", 1);
  options.records = true;
  g_autoptr(GArray) trial = try_with(level, options);
  double fastest = 0;
  CW_EACH_RECORD (CwCue, cue, g_array_index(trial, CwTrialRun, 0).recording->cues)
    fastest = fmax(fastest, hypot(cue->input.turn, cue->input.look) * CW_TICK_RATE);
  g_assert_cmpfloat_with_epsilon(fastest, 180, 1e-3);
}

static void test_fetches_ammunition(void) {
  g_autoptr(CwLevel) level = build_pit("rifle", "knight", 3);
  cw_test_apply(
      level, "{'op': 'define', 'kind': 'weapon', 'name': 'rifle', 'magazine': 2, 'ammunition': 0}\n"
             "{'op': 'define', 'kind': 'npc', 'name': 'knight', 'speed': 0}");
  CwTrialSummary dry = summarise(level, "expert", 2);
  g_assert_cmpuint(dry.endings[CW_ENDING_UNARMED], ==, 2);
  g_assert_cmpfloat(dry.wins.value, ==, 0);
  cw_test_apply(
      level,
      "{'op': 'place', 'type': 'pickup', 'gives': 'ammunition', 'amount': 30, 'at': [1,0,15]}");
  g_assert_cmpuint(summarise(level, "expert", 2).endings[CW_ENDING_WON], ==, 2);
}

static void test_fetches_health(void) {
  g_autoptr(CwLevel) level = build_pit("bow", "archer", 3);
  double without = summarise(level, "average", 6).damage.value;
  cw_test_apply(level, "{'op': 'place', 'type': 'pickup', 'amount': 100, 'at': [1,0,15]}");
  g_assert_cmpfloat(summarise(level, "average", 6).damage.value, >, without + 40);
}

/* The solver takes no account of dummies. */
static void test_stuck_is_the_bots_failure(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 0.5), &cw_import_loader);
  cw_test_apply(
      level,
      "{'op': 'fill', 'rect': [-1,-1,13,3], 'top': 4}\n{'op': 'carve', 'rect': "
      "[0,0,12,1.5], 'bottom': 0, 'top': 2.2}\n"
      "{'op': 'place', 'type': 'player_start', 'at': [1,0,0.75]}\n{'op': 'place', "
      "'type': 'dummy', 'at': [6,0,0.4]}\n{'op': 'place', 'type': 'dummy', 'at': [6,0,1.1]}\n"
      "{'op': 'place', 'type': 'goal', 'name': 'Exit', 'at': [11,0,0.75]}");
  g_autoptr(GArray) trial = try_with(level, options_for(level, "expert", 2));
  g_autofree char *caveat = cw_trial_caveat(trial);
  CwTrialSummary summary = cw_trial_summarise(trial);
  g_assert_cmpuint(summary.failures, ==, 2);
  g_assert_true(isnan(summary.wins.value));
  g_assert_nonnull(strstr(caveat, "Reach Exit"));
}

static void test_seek(void) {
  g_autoptr(CwLevel) level = build_pit("shotgun", "knight", 1);
  CwTrialOptions options = options_for(level, "novice", 10);
  CwDial dial;
  g_autoptr(GError) error = NULL;
  g_assert_false(cw_dial_parse(&dial, level, "spawner.Guard.cuont", &error));
  cw_test_assert_error_says(&error, "\"count\"");
  g_assert_true(cw_dial_parse(&dial, level, "spawner.Guard.count", NULL));
  g_autoptr(CwSweep) sweep = cw_sweep_new(level, dial, &options, NULL);
  g_assert_null(cw_sweep_seek(sweep, 1, 2, 0.6, &error));
  cw_test_assert_error_says(&error, "wider range");
  const CwSweepPoint *best = cw_sweep_seek(sweep, 1, 30, 0.6, NULL);
  g_autoptr(CwValue) edit = cw_dial_operation(dial, level, best->value);
  g_assert_true(cw_edit_apply(&(CwEdit){level}, edit, NULL));
  g_assert_cmpfloat_with_epsilon(summarise(level, "novice", 10).wins.value, 0.6, 0.21);
}

static void save(const CwLevel *level) {
  g_autofree char *path = cw_test_path("pit.cwlevel");
  g_assert_true(cw_level_save(level, path, NULL));
}

static void test_recordings_replay(void) {
  g_autoptr(CwLevel) level = build_pit("shotgun, rifle", "knight", 16);
  save(level);
  g_autoptr(CwValue) result =
      cw_test_cli(0, "trial pit.cwlevel --runs 3 --skill novice --seed 7 --record runs --sweep "
                     "npc.knight.damage=1,100 -o chart.csv");
  for (size_t point = 0; point < 2; point++) {
    const CwValue *runs = cw_value_get(cw_value_item(cw_value_get(result, "sweep"), point), "runs");
    g_assert_cmpuint(cw_value_count(runs), ==, 3);
    g_assert_cmpstr(cw_value_get_text(cw_value_item(runs, 0), "outcome"), ==,
                    point ? "lost" : "won");
  }
  for (size_t i = 0; i < 3; i++) {
    const CwValue *run = cw_value_item(cw_value_get(result, "runs"), i);
    g_autofree char *arguments =
        g_strconcat("play pit.cwlevel --inputs ", cw_value_get_text(run, "recording"), NULL);
    g_autoptr(CwValue) replay = cw_test_cli(0, arguments);
    g_assert_cmpfloat(cw_value_get_number(run, "seed"), ==, 7.0 + (double)i);
    g_assert_cmpstr(cw_value_get_text(replay, "state_hash"), ==,
                    cw_value_get_text(run, "state_hash"));
    g_assert_cmpstr(cw_value_get_text(replay, "outcome"), ==, cw_value_get_text(run, "outcome"));
  }
  g_autofree char *path = cw_test_path("chart.csv"), *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_nonnull(strstr(text, "\"npc.knight.damage\",1,1,0.438"));
  cw_test_cli_fails(1, "trial pit.cwlevel --skill expret", "\"expert\"");
  cw_test_cli_fails(2, "trial pit.cwlevel --sweep npc.knight.damage", "KIND.NAME.FIELD");
}

static void assert_check_fails(const CwLevel *level, const char *says) {
  save(level);
  g_autoptr(CwValue) result = cw_test_cli(1, "check pit.cwlevel");
  g_assert_nonnull(strstr(
      cw_value_get_text(cw_value_item(cw_value_get(result, "problems"), 0), "message"), says));
}

static void test_promises(void) {
  g_autoptr(CwLevel) level = build_pit("shotgun", "knight", 1);
  cw_test_apply(level, "{'op': 'settings', 'promise_wins_from': 50, 'promise_no_escapes': true}");
  save(level);
  cw_value_unref(cw_test_cli(0, "check pit.cwlevel"));
  cw_test_apply(level, "{'op': 'settings', 'promise_wins_to': 80}");
  assert_check_fails(level,
                     "wins 50 to 80% of its runs, but its win rate is 100% (84 to 100%, 20 runs)");
  cw_test_apply(level, "{'op': 'settings', 'promise_wins_to': null}\n{'op': 'carve', 'rect': "
                       "[4,-1,6,0], 'bottom': 0}");
  assert_check_fails(level, "leave the world");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/trial/wilson", test_wilson);
  g_test_add_func("/trial/samples", test_samples);
  g_test_add_func("/trial/every-weapon", test_every_weapon);
  g_test_add_func("/trial/skill-and-numbers-tell", test_skill_and_numbers_tell);
  g_test_add_func("/trial/seeds-add-up", test_seeds_add_up);
  g_test_add_func("/trial/turns-no-faster-than-its-skill", test_turns_no_faster_than_its_skill);
  g_test_add_func("/trial/fetches-ammunition", test_fetches_ammunition);
  g_test_add_func("/trial/fetches-health", test_fetches_health);
  g_test_add_func("/trial/stuck-is-the-bots-failure", test_stuck_is_the_bots_failure);
  g_test_add_func("/trial/seek", test_seek);
  g_test_add_func("/trial/recordings-replay", test_recordings_replay);
  g_test_add_func("/trial/promises", test_promises);
  return g_test_run();
}
