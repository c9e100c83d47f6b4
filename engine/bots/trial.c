#include "bots/trial.h"

#include "base/jobs.h"
#include "net/local_run.h"

#define Z 1.959963984540054 /* of a two-sided 95% */
#define TRAIL_TICKS 10
#define UNDER_ATTACK 5.0 /* seconds after a foe's hit */

static void clear_run(void *data) {
  CwTrialRun *run = data;
  g_free(run->objective);
  g_clear_pointer(&run->health, g_array_unref);
  g_clear_pointer(&run->marks, g_array_unref);
  cw_recording_free(run->recording);
}

GArray *cw_trial_new(void) {
  GArray *trial = g_array_new(FALSE, TRUE, sizeof(CwTrialRun));
  g_array_set_clear_func(trial, clear_run);
  return trial;
}

typedef struct {
  CwTrialRun *run;
  CwVec3 trail, foothold;
  double last_hit;
  bool has_fallen;
} Watcher;

static void mark(const Watcher *watcher, CwHeatKind kind, CwVec3 at, double amount) {
  g_array_append_vals(watcher->run->marks, &(CwRunMark){kind, at, amount}, 1);
}

static void watch(Watcher *watcher, const CwSim *sim) {
  const CwPlayer *player = cw_first_player(sim);
  double now = sim->tick * sim->arena->tick_seconds;
  watcher->foothold = player->body.grounded ? player->body.at : watcher->foothold;
  if (sim->tick % (uint32_t)sim->arena->setup.tick_rate == 0)
    g_array_append_vals(watcher->run->health, &(float){(float)player->health}, 1);
  if (sim->tick % TRAIL_TICKS == 0) {
    mark(watcher, CW_HEAT_TRAFFIC, watcher->foothold,
         MIN(1, cw_distance(watcher->trail, watcher->foothold)));
    watcher->trail = watcher->foothold;
  }
  CW_EACH_RECORD (CwEvent, event, sim->events) {
    if (event->actor != player->id)
      continue;
    if (event->kind == CW_EVENT_SHOT)
      watcher->run->shots += cw_arena_weapon(sim->arena, event->name)->magazine > 0;
    if (event->kind == CW_EVENT_DAMAGE)
      mark(watcher, CW_HEAT_DAMAGE, watcher->foothold, event->amount);
    if (event->kind == CW_EVENT_DAMAGE && event->other)
      watcher->last_hit = now;
    if (event->kind == CW_EVENT_DEATH)
      watcher->has_fallen = now - watcher->last_hit > UNDER_ATTACK;
  }
}

static CwEnding ending_of(const CwCourse *course, const CwBot *bot, const Watcher *watcher) {
  if (watcher->run->outcome == CW_OUTCOME_WON)
    return CW_ENDING_WON;
  if (watcher->run->outcome == CW_OUTCOME_LOST && !watcher->has_fallen)
    return CW_ENDING_LOST;
  if (course->winnability != CW_WINNABLE)
    return CW_ENDING_UNWINNABLE;
  if (watcher->has_fallen)
    return CW_ENDING_FELL;
  if (cw_bot_is_unarmed(bot) && cw_bot_objective(bot)->step.kind == CW_STEP_FIGHT)
    return CW_ENDING_UNARMED;
  return cw_bot_has_stalled(bot) ? CW_ENDING_STUCK : CW_ENDING_TIME;
}

typedef struct {
  const CwCourse *course;
  const CwTrialOptions *options;
  CwTrialRun *runs;
} Batch;

/* It plays through a client and a server, as a replay will. */
static void play(size_t index, void *data) {
  const Batch *batch = data;
  const CwTrialOptions *options = batch->options;
  CwTrialRun *result = &batch->runs[index];
  if (!cw_progress_check(options->progress, NULL))
    return;
  g_autoptr(CwLocalRun) run = cw_local_run_in(cw_arena_ref(batch->course->arena));
  const CwSim *sim = cw_local_run_sim(run);
  const CwTally *tally = cw_sim_tally(sim);
  *result = (CwTrialRun){options->seed + (uint32_t)index,
                         .health = g_array_new(FALSE, FALSE, sizeof(float)),
                         g_array_new(FALSE, FALSE, sizeof(CwRunMark))};
  g_autoptr(CwBot) bot = cw_bot_new(batch->course, options->skill, result->seed);
  Watcher watcher = {result, run->arena->start, run->arena->start, -INFINITY};
  watch(&watcher, sim);
  while (tally->outcome == CW_OUTCOME_NONE && !cw_bot_has_given_up(bot) &&
         tally->ticks < cw_arena_ticks(run->arena, options->seconds) &&
         cw_progress_check(options->progress, NULL)) {
    cw_local_run_tick(run, cw_bot_act(bot, sim), (CwChannelSettings){.predict = true});
    watch(&watcher, sim);
  }
  result->outcome = (CwOutcome)tally->outcome;
  result->ending = ending_of(batch->course, bot, &watcher);
  result->seconds = tally->ticks * run->arena->tick_seconds;
  result->damage = tally->taken;
  result->at = watcher.foothold;
  result->objective = cw_bot_describe(bot);
  g_array_append_vals(result->health, &(float){(float)cw_first_player(sim)->health}, 1);
  if (result->ending == CW_ENDING_LOST)
    mark(&watcher, CW_HEAT_DEATHS, result->at, 1);
  const CwRecording *recording = cw_local_run_recording(run);
  g_strlcpy(result->state_hash, recording->state_hash, sizeof result->state_hash);
  result->recording = options->records ? cw_recording_copy(recording) : NULL;
  cw_progress_step(options->progress);
}

bool cw_trial_run(GArray *trial, const CwCourse *course, const CwTrialOptions *options,
                  GError **error) {
  guint before = trial->len;
  g_array_set_size(trial, before + options->runs);
  cw_progress_add_work(options->progress, (int)options->runs);
  cw_parallel_for(options->runs, options->threads, play,
                  &(Batch){course, options, &g_array_index(trial, CwTrialRun, before)});
  if (cw_progress_check(options->progress, error))
    return true;
  g_array_set_size(trial, before);
  return false;
}

CwEstimate cw_wilson_interval(guint wins, guint runs) {
  if (runs == 0)
    return (CwEstimate){NAN, 0, 1};
  double share = (double)wins / runs, weight = Z * Z / runs,
         middle = (share + weight / 2) / (1 + weight),
         half = sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight);
  return (CwEstimate){share, wins == 0 ? 0 : middle - half, wins == runs ? 1 : middle + half, runs};
}

typedef struct {
  double sum, squares;
  guint count;
} Sample;

static void add(Sample *sample, double value) {
  *sample = (Sample){sample->sum + value, sample->squares + value * value, sample->count + 1};
}

/* Student's t, by a fit that is within 2% of the tables from 2 degrees of freedom on. One run
 * gives no interval. */
static CwEstimate mean_of(Sample sample) {
  if (sample.count < 2)
    return (CwEstimate){sample.count ? sample.sum : NAN, -INFINITY, INFINITY, sample.count};
  double count = sample.count, mean = sample.sum / count, freedom = count - 1,
         t = freedom == 1 ? 12.706 : Z + 2.37 / (freedom - 1),
         half = t * sqrt(fmax(0, sample.squares / count - mean * mean) / freedom);
  return (CwEstimate){mean, mean - half, mean + half, sample.count};
}

CwTrialSummary cw_trial_summarise(const GArray *trial) {
  CwTrialSummary summary = {0};
  Sample seconds = {0}, damage = {0}, shots = {0};
  CW_EACH_RECORD (CwTrialRun, run, trial) {
    summary.endings[run->ending]++;
    summary.failures += cw_ending_is_failure(run->ending);
    if (cw_ending_is_failure(run->ending))
      continue;
    add(&damage, run->damage);
    add(&shots, run->shots);
    if (run->ending == CW_ENDING_WON)
      add(&seconds, run->seconds);
  }
  summary.wins = cw_wilson_interval(seconds.count, damage.count);
  summary.seconds = mean_of(seconds);
  summary.damage = mean_of(damage);
  summary.shots = mean_of(shots);
  return summary;
}

/* Agresti and Min's interval for pairs, which isn't empty when no pair differs. */
CwEstimate cw_trial_compare(const GArray *before, const GArray *after) {
  guint pairs = 0;
  double gained = 0, lost = 0;
  for (guint i = 0; i < MIN(before->len, after->len); i++) {
    CwEnding then = g_array_index(before, CwTrialRun, i).ending,
             now = g_array_index(after, CwTrialRun, i).ending;
    if (cw_ending_is_failure(then) || cw_ending_is_failure(now))
      continue;
    pairs++;
    gained += now == CW_ENDING_WON && then != CW_ENDING_WON;
    lost += now != CW_ENDING_WON && then == CW_ENDING_WON;
  }
  double count = pairs + 2, change = gained - lost,
         half = Z * sqrt(gained + lost + 1 - change * change / count) / count;
  return (CwEstimate){pairs ? change / pairs : NAN, fmax(-1, change / count - half),
                      fmin(1, change / count + half), pairs};
}

CwHeat *cw_trial_heat(const GArray *trial) {
  CwHeat *heat = cw_heat_new();
  CW_EACH_RECORD (CwTrialRun, run, trial)
    CW_EACH_RECORD (CwRunMark, mark, run->marks)
      if (!cw_ending_is_failure(run->ending))
        cw_heat_add(heat, mark->kind, mark->at, mark->amount);
  return heat;
}

const char *cw_ending_name(CwEnding ending) {
  static const char *const names[] = {"won",        "lost",  "time", "unarmed",
                                      "unwinnable", "stuck", "fell"};
  return names[ending];
}

char *cw_wins_describe(CwEstimate wins) {
  if (wins.runs == 0)
    return g_strdup(_("unknown, with no run to go by"));
  return g_strdup_printf(dngettext(GETTEXT_PACKAGE, "%.0f%% (%.0f to %.0f%%, %u run)",
                                   "%.0f%% (%.0f to %.0f%%, %u runs)", wins.runs),
                         100 * wins.value, 100 * wins.low, 100 * wins.high, wins.runs);
}

char *cw_trial_caveat(const GArray *trial) {
  CwTrialSummary summary = cw_trial_summarise(trial);
  GString *text = g_string_new(NULL);
  CW_EACH_RECORD (CwTrialRun, run, trial)
    if (cw_ending_is_failure(run->ending) && text->len == 0)
      g_string_printf(
          text,
          _("The bot got stuck or fell in %u of %u runs, first with seed %u at the step "
            "“%s”. That is the bot's failure, and those runs aren't counted. "),
          summary.failures, trial->len, run->seed, run->objective);
  if (summary.endings[CW_ENDING_TIME] > 0)
    g_string_append_printf(text, _("Time ran out in %u of %u runs, which count as not won. "),
                           summary.endings[CW_ENDING_TIME], trial->len);
  if (summary.endings[CW_ENDING_UNARMED] > 0)
    g_string_append_printf(text, _("Ammunition ran out in %u of %u runs, which count as not won. "),
                           summary.endings[CW_ENDING_UNARMED], trial->len);
  if (summary.endings[CW_ENDING_UNWINNABLE] > 0)
    g_string_append(text, _("The solver finds no way to win."));
  g_strchomp(text->str);
  return g_string_free(text, text->len == 0);
}
