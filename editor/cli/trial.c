#include "base/path.h"
#include "charts/trial_charts.h"
#include "cli/navigation.h"

static const CwField flags[] = {
    {"runs", CW_FIELD_INTEGER, N_("Runs"), N_("How many to play"), "100", 1, 1e6},
    {"skill", CW_FIELD_TEXT, N_("Skill"), N_("novice, average, expert, or one of your own"),
     CW_USUAL_SKILL},
    {"seed", CW_FIELD_INTEGER, N_("Seed"), N_("That of the first run; the others follow it"), "1",
     0, UINT32_MAX - 1e6},
    {"seconds", CW_FIELD_NUMBER, N_("Seconds"), N_("The time limit of a run"),
     G_STRINGIFY(CW_TRIAL_SECONDS), 0.1, CW_LONGEST_RUN, "s"},
    {"sweep", CW_FIELD_TEXT, N_("Sweep"),
     N_("Tries each value of a number, as in npc.knight.damage=5,10,20")},
    {"target", CW_FIELD_NUMBER, N_("Target"),
     N_("Searches between a sweep's first and last value for this win rate"), NULL, 0, 100, "%"},
    {"output", CW_FIELD_FILE, N_("Output"), N_("A .png or .csv file for a sweep's chart")},
    {"record", CW_FIELD_FILE, N_("Record"), N_("A folder for the recordings")},
    CW_THREADS_FLAG,
    {NULL},
};

static CwValue *number_or_null(double number) {
  return isfinite(number) ? cw_value_new_number(number) : cw_value_new_null();
}

static void set_estimate(CwValue *map, const char *key, const char *interval_key,
                         CwEstimate estimate) {
  cw_value_set(map, key, number_or_null(estimate.value));
  cw_value_append_to(map, interval_key, number_or_null(estimate.low));
  cw_value_append_to(map, interval_key, number_or_null(estimate.high));
}

static void print_mean(GString *text, const char *format, CwEstimate mean) {
  if (mean.runs > 1)
    g_string_append_printf(text, format, mean.value, MAX(0, mean.low), mean.high, mean.runs);
}

static bool list_runs(CwCall *call, CwValue *map, const GArray *trial, const char *stem,
                      GError **error) {
  CW_EACH_RECORD (CwTrialRun, run, trial) {
    CwValue *item = cw_value_new_map();
    cw_value_set_number(item, "seed", run->seed);
    cw_value_set_text(item, "outcome", cw_outcome_name(run->outcome));
    cw_value_set_text(item, "ending", cw_ending_name(run->ending));
    cw_value_set_number(item, "time", run->seconds);
    cw_value_set_number(item, "damage", run->damage);
    cw_value_set_number(item, "shots", run->shots);
    cw_value_set_point(item, "at", cw_round_to_millimetres(run->at));
    cw_value_set_text(item, "state_hash", run->state_hash);
    g_autofree char *name = g_strdup_printf("%s-%u", stem, run->seed);
    bool is_saved = cw_call_record(call, item, run->recording, name, error);
    cw_value_append_to(map, "runs", item);
    if (!is_saved)
      return false;
  }
  return true;
}

static bool report(CwCall *call, CwValue *map, const GArray *trial, const char *stem,
                   GError **error) {
  CwTrialSummary summary = cw_trial_summarise(trial);
  g_autofree char *wins = cw_wins_describe(summary.wins), *caveat = cw_trial_caveat(trial);
  set_estimate(map, "win_rate", "win_interval", summary.wins);
  set_estimate(map, "time", "time_interval", summary.seconds);
  set_estimate(map, "damage", "damage_interval", summary.damage);
  set_estimate(map, "shots", "shots_interval", summary.shots);
  cw_value_set_number(map, "wins", summary.endings[CW_ENDING_WON]);
  cw_value_set_number(map, "counted", summary.wins.runs);
  cw_value_set_number(map, "bot_failures", summary.failures);
  g_string_append_printf(call->text, _("Wins        %s\n"), wins);
  if (map == call->result) {
    print_mean(call->text, _("Time to win %.1f s (%.1f to %.1f, %u runs)\n"), summary.seconds);
    print_mean(call->text, _("Damage      %.0f (%.0f to %.0f, %u runs)\n"), summary.damage);
    print_mean(call->text, _("Shots       %.0f (%.0f to %.0f, %u runs)\n"), summary.shots);
  }
  if (caveat) {
    cw_value_set_text(map, "caveat", caveat);
    g_string_append_printf(call->text, "%s\n", caveat);
  }
  return list_runs(call, map, trial, stem, error);
}

static bool report_sweep(CwCall *call, const CwSweep *sweep, GError **error) {
  CW_EACH_RECORD (CwSweepPoint, point, sweep->points) {
    CwValue *item = cw_value_new_map();
    g_autoptr(GString) stem = g_string_new(sweep->dial.field->name);
    cw_append_number(g_string_append_c(stem, '='), point->value);
    cw_value_set_number(item, "value", point->value);
    g_string_append_printf(call->text, "%-24s", stem->str);
    bool is_reported = report(call, item, point->trial, stem->str, error);
    cw_value_append_to(call->result, "sweep", item);
    if (!is_reported)
      return false;
  }
  const CwValue *output = cw_value_get(call->flags, CW_KEY_OUTPUT);
  return !output || cw_sweep_save(sweep, cw_value_text(output), error);
}

static bool seek(CwCall *call, CwSweep *sweep, const GArray *values, GError **error) {
  const CwSweepPoint *best = cw_sweep_seek(
      sweep, g_array_index(values, double, 0), g_array_index(values, double, values->len - 1),
      cw_value_get_number(call->flags, CW_KEY_TARGET) / 100, error);
  if (!best)
    return false;
  cw_value_set(call->result, "edit", cw_dial_operation(sweep->dial, sweep->level, best->value));
  g_string_append_printf(call->text, _("Nearest to the target: %g\n"), best->value);
  return true;
}

static CwSweep *read_sweep(CwCall *call, const CwLevel *level, const CwTrialOptions *options,
                           GArray **values, GError **error) {
  const char *text = cw_value_get_text(call->flags, CW_KEY_SWEEP), *equals = strrchr(text, '=');
  g_autofree char *name = equals ? g_strndup(text, (size_t)(equals - text)) : NULL;
  CwDial dial;
  *values = equals ? cw_parse_numbers(equals + 1) : NULL;
  if (!*values || (*values)->len == 0)
    (void)cw_fail_usage(call, error,
                        _("--sweep should be KIND.NAME.FIELD=A,B,C, with numbers for A, B and C"));
  else if (cw_dial_parse(&dial, level, name, error))
    return cw_sweep_new(level, dial, options, NULL);
  return NULL;
}

static bool try_level(CwCall *call, const CwLevel *level, GError **error) {
  const CwValue *given = call->flags;
  CwTrialOptions options = {.seed = (uint32_t)cw_value_get_number(given, CW_KEY_SEED),
                            (guint)cw_value_get_number(given, CW_KEY_RUNS),
                            cw_value_get_number(given, CW_KEY_SECONDS),
                            (int)cw_value_get_number(given, CW_KEY_THREADS),
                            cw_value_get(given, CW_KEY_RECORD) != NULL,
                            call->progress};
  if (!cw_skill_find(&options.skill, level->catalog, cw_value_get_text(given, CW_KEY_SKILL), error))
    return false;
  g_autoptr(GArray) values = NULL, trial = cw_trial_new();
  g_autoptr(CwSweep) sweep = NULL;
  if (cw_value_get(given, CW_KEY_SWEEP) &&
      !(sweep = read_sweep(call, level, &options, &values, error)))
    return false;
  g_autoptr(CwCourse) course =
      cw_course_new(level, &(CwCourseOptions){{NULL, options.threads, call->progress}}, error);
  if (!course || !cw_course_check(course, error) || !cw_trial_run(trial, course, &options, error) ||
      !report(call, call->result, trial, options.skill.name, error))
    return false;
  if (course->verdict)
    g_string_append_printf(call->text, "%s\n", course->verdict);
  if (!sweep)
    return true;
  g_ptr_array_unref(sweep->bakes);
  sweep->bakes = g_ptr_array_ref(course->bakes);
  return (cw_value_get(given, CW_KEY_TARGET)
              ? seek(call, sweep, values, error)
              : cw_sweep_try(sweep, &g_array_index(values, double, 0), values->len, error)) &&
         report_sweep(call, sweep, error);
}

static bool run(CwCall *call, GError **error) {
  const CwValue *output = cw_value_get(call->flags, CW_KEY_OUTPUT);
  if ((output || cw_value_get(call->flags, CW_KEY_TARGET)) &&
      !cw_value_get(call->flags, CW_KEY_SWEEP))
    return cw_fail_usage(call, error, _("--output and --target need --sweep"));
  if (output && !cw_path_has_extension(cw_value_text(output), ".png") &&
      !cw_path_has_extension(cw_value_text(output), ".csv"))
    return cw_fail_usage(call, error, _("%s: the name must end with .png or .csv"),
                         cw_value_text(output));
  g_autoptr(CwLevel) level = cw_call_open_level(call, error);
  if (!level || try_level(call, level, error))
    return level != NULL;
  g_prefix_error(error, "%s: ", (char *)call->operands->pdata[0]);
  return false;
}

const CwVerb cw_trial_verb = {
    "trial", "MAP", N_("Has bots play a level, and says how often they win"), 1, 1, flags,
    NULL,    run};
