/* What bots cost on `keep`, against the same ticks without them. */
#include "bench/measure.h"
#include "bots/explore.h"
#include "bots/trial.h"
#include "document/formats.h"
#include "net/local_run.h"

#include <stdio.h>

enum {
  ROUNDS = 7,
  RUNS = 24,
  MINUTE = 60 * CW_TICK_RATE
};

static const CwChannelSettings direct = {.predict = true};

static CwCourse *keep_new(bool explores) {
  g_autofree char *path = cw_test_source_path("samples/keep.cwlevel");
  g_autoptr(CwLevel) level = cw_level_open(path, NULL, NULL);
  return cw_course_new(level, &(CwCourseOptions){.solving.threads = 1, .explores = explores}, NULL);
}

static CwSkill average_of(const CwCourse *course) {
  CwSkill skill;
  cw_skill_find(&skill, course->arena->source->catalog, CW_USUAL_SKILL, NULL);
  return skill;
}

/* Both are timed within the same ticks. The simulation is the server's alone, as `play` has it. */
static void bench_thinking(void) {
  g_autoptr(CwCourse) course = keep_new(false);
  double thinking = 0, simulating = 0, ticks = 0;
  for (uint32_t seed = 1; seed <= RUNS; seed++) {
    g_autoptr(CwLocalRun) run = cw_local_run_in(cw_arena_ref(course->arena));
    g_autoptr(CwBot) bot = cw_bot_new(course, average_of(course), seed);
    const CwSim *sim = cw_local_run_sim(run);
    while (cw_sim_tally(sim)->outcome == CW_OUTCOME_NONE && sim->tick < 5 * MINUTE) {
      int64_t start = g_get_monotonic_time();
      CwInput input = cw_bot_act(bot, sim);
      thinking += cw_milliseconds_since(start);
      cw_local_run_tick(run, input, direct);
    }
    simulating += 1000 * cw_server_seconds(run->server);
    ticks += sim->tick;
  }
  printf("A tick of keep\n  Simulation %.1f us, bot %.1f us\n", 1000 * simulating / ticks,
         1000 * thinking / ticks);
  cw_bench_at_most("of the tick's cost", thinking / simulating, 0.25);
}

static void bench_threads(void) {
  g_autoptr(CwCourse) course = keep_new(false);
  double times[2][ROUNDS];
  for (int round = 0; round < ROUNDS; round++)
    for (int threads = 1; threads <= 2; threads++) {
      g_autoptr(GArray) trial = cw_trial_new();
      int64_t start = g_get_monotonic_time();
      cw_trial_run(trial, course,
                   &(CwTrialOptions){average_of(course), 1, RUNS, CW_TRIAL_SECONDS, threads}, NULL);
      times[threads - 1][round] = cw_milliseconds_since(start);
    }
  double one = cw_median(times[0], ROUNDS), two = cw_median(times[1], ROUNDS);
  printf("%d runs of keep\n  One thread %.0f ms, two %.0f ms\n", RUNS, one, two);
  cw_bench_at_least("times the runs", one / two, 1.8);
}

/* A bot's run ends before the minute does, so its time is scaled up to one. */
static void bench_exploring(void) {
  g_autoptr(CwCourse) course = keep_new(false);
  g_autoptr(GArray) trial = cw_trial_new();
  int64_t start = g_get_monotonic_time();
  cw_trial_run(trial, course, &(CwTrialOptions){average_of(course), 1, RUNS, 60, 1}, NULL);
  double playing = cw_milliseconds_since(start), minutes = 0;
  CW_EACH_RECORD (CwTrialRun, run, trial)
    minutes += run->seconds / 60;
  start = g_get_monotonic_time();
  g_autoptr(CwCourse) explored = keep_new(true);
  g_autoptr(CwExploration) found = cw_explore(explored, NULL, NULL);
  double exploring = cw_milliseconds_since(start);
  printf("Exploring keep\n  %u places in %.0f ms; a minute's run %.0f ms\n", found->places,
         exploring, playing / minutes);
  cw_bench_at_most("one-minute runs", exploring / (playing / minutes), 100);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/trials/thinking", bench_thinking);
  g_test_add_func("/trials/threads", bench_threads);
  g_test_add_func("/trials/exploring", bench_exploring);
  return g_test_run();
}
