#include "play/trials.h"

#include "document/checks/play_promises.h"
#include "sim/npc/swarm_draw.h"

#define STILL_MILLISECONDS 1200
#define NARROW 0.2 /* the width of an interval that needs no more runs */
#define MOST_RUNS 100

G_DEFINE_FINAL_TYPE(CwTrials, cw_trials, G_TYPE_OBJECT)

/* One piece of work. It makes a course, or explores, or else plays a batch of runs. */
struct CwTrialRound {
  CwTrials *owner; /* NULL once it is unwanted */
  CwBotResults *results;
  CwProgress progress;
  CwLevel *level;
  GPtrArray *bakes;
  bool explores;
  guint skill;
  CwTrialOptions options;

  CwCourse *course;
  GArray *trial;
  CwExploration *exploration;
  GError *error;
};

static CwBotResults *results_new(const CwLevel *level) {
  CwBotResults *results = g_new(CwBotResults, 1);
  *results = (CwBotResults){cw_level_copy(level), cw_skills(level->catalog),
                            g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                            .problems = cw_problems_new()};
  for (guint i = 0; i < results->skills->len; i++)
    g_ptr_array_add(results->trials, cw_trial_new());
  return results;
}

static void results_free(CwBotResults *results) {
  cw_level_free(results->level);
  g_array_unref(results->skills);
  g_ptr_array_unref(results->trials);
  cw_course_unref(results->course);
  g_free(results->refusal);
  cw_exploration_free(results->exploration);
  g_ptr_array_unref(results->problems);
  g_free(results);
}

const GArray *cw_bot_results_trial(const CwBotResults *results, const char *skill) {
  for (guint i = 0; results && i < results->skills->len; i++)
    if (g_array_index(results->skills, CwSkill, i).name == skill)
      return results->trials->pdata[i];
  return NULL;
}

static void stop(CwTrials *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  if (!self->round)
    return;
  self->round->owner = NULL;
  cw_progress_cancel(&g_steal_pointer(&self->round)->progress);
}

static void finalize(GObject *object) {
  CwTrials *self = CW_TRIALS(object);
  stop(self);
  g_clear_pointer(&self->now, results_free);
  g_clear_pointer(&self->saved, results_free);
  g_ptr_array_unref(self->bakes);
  G_OBJECT_CLASS(cw_trials_parent_class)->finalize(object);
}

static void cw_trials_class_init(CwTrialsClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_signal_new("changed", CW_TYPE_TRIALS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void cw_trials_init(CwTrials *self) {
  self->skill = g_intern_static_string(CW_USUAL_SKILL);
  self->heat = -1;
  self->bakes = g_ptr_array_new();
}

static void publish(CwTrials *self) {
  const GArray *trial = cw_bot_results_trial(self->now, self->skill);
  g_autoptr(CwHeat) heat = trial && self->heat >= 0 ? cw_trial_heat(trial) : NULL;
  bool has_havens = self->shows_havens && self->now->exploration;
  CwDebugDraw *drawing = heat || has_havens ? cw_debug_draw_new() : NULL;
  if (heat)
    cw_draw_heat(drawing, heat, (CwHeatKind)self->heat, self->now->level);
  if (has_havens)
    cw_draw_havens(drawing, self->now->exploration);
  if (drawing || self->is_drawn)
    cw_workbench_show(self->playtest->workbench, "bots", drawing);
  self->is_drawn = drawing != NULL;
  g_signal_emit_by_name(self, "changed");
}

static void work(void *data) {
  CwTrialRound *round = data;
  CwCourseOptions options = {{round->bakes, 1, &round->progress}, .explores = round->explores};
  if (!round->course)
    round->course = cw_course_new(round->level, &options, &round->error);
  if (round->course && round->explores)
    round->exploration = cw_explore(round->course, &round->progress, &round->error);
  else if (round->course && cw_course_check(round->course, &round->error) && round->trial)
    cw_trial_run(round->trial, round->course, &round->options, &round->error);
}

static bool is_promised(const CwBotResults *results, guint skill) {
  CwPlayPromises promises = cw_play_promises(results->level);
  return promises.has_wins && !results->is_judged &&
         promises.skill == g_array_index(results->skills, CwSkill, skill).name;
}

static void take_runs(const CwTrialRound *round, const CwPlayPromises *promises) {
  CwBotResults *results = round->results;
  GArray *trial = results->trials->pdata[round->skill];
  gsize count = 0;
  g_autofree void *runs = g_array_steal(round->trial, &count);
  g_array_append_vals(trial, runs, (guint)count);
  if (!is_promised(results, round->skill) || !cw_promise_is_settled(promises, trial))
    return;
  results->is_judged = true;
  cw_report_wins(results->problems, promises, trial);
}

static void take_results(CwTrials *self, CwTrialRound *round) {
  CwBotResults *results = round->results;
  CwPlayPromises promises = cw_play_promises(results->level);
  if (round->course) {
    g_ptr_array_unref(self->bakes);
    self->bakes = g_ptr_array_ref(round->course->bakes);
  }
  if (round->error && (round->explores ? promises.needs_exploring : promises.has_wins))
    cw_report_untried(results->problems, round->error);
  if (round->error && !results->refusal)
    results->refusal = g_strdup_printf(_("Bots can't try this level: %s."), round->error->message);
  if (round->explores) {
    results->is_explored = true;
    results->exploration = g_steal_pointer(&round->exploration);
    if (results->exploration)
      cw_report_exploits(results->problems, &promises, results->exploration);
  } else if (round->trial) {
    take_runs(round, &promises);
  } else {
    results->is_prepared = true;
    results->course = round->error ? NULL : g_steal_pointer(&round->course);
  }
}

static void go_on(CwTrials *self);

static void on_done(void *data) {
  g_autofree CwTrialRound *round = data;
  CwTrials *self = round->owner;
  if (self) {
    self->round = NULL;
    take_results(self, round);
    go_on(self);
  }
  cw_level_free(round->level);
  g_ptr_array_unref(round->bakes);
  cw_course_unref(round->course);
  g_clear_pointer(&round->trial, g_array_unref);
  cw_exploration_free(round->exploration);
  g_clear_error(&round->error);
}

static CwTrialRound *round_new(CwTrials *self, CwBotResults *results) {
  self->round = g_new(CwTrialRound, 1);
  *self->round = (CwTrialRound){self, results, .level = cw_level_copy(results->level),
                                g_ptr_array_ref(self->bakes)};
  return self->round;
}

static bool plan_runs(CwTrials *self, CwBotResults *results, guint skill) {
  CwTrialRound *round = round_new(self, results);
  round->course = cw_course_ref(results->course);
  round->trial = cw_trial_new();
  round->skill = skill;
  round->options = (CwTrialOptions){g_array_index(results->skills, CwSkill, skill),
                                    ((GArray *)results->trials->pdata[skill])->len + 1,
                                    CW_PROMISE_BATCH,
                                    CW_TRIAL_SECONDS,
                                    1,
                                    .progress = &round->progress};
  return true;
}

/* Of a skill that has fewer than so many. The saved level gets the runs that the present one has.
 */
static bool plan_batch(CwTrials *self, guint skill, guint most) {
  const GArray *trial = self->now->trials->pdata[skill];
  const char *name = g_array_index(self->now->skills, CwSkill, skill).name;
  for (guint i = 0; self->saved && self->saved->course && i < self->saved->skills->len; i++)
    if (g_array_index(self->saved->skills, CwSkill, i).name == name &&
        ((GArray *)self->saved->trials->pdata[i])->len < trial->len)
      return plan_runs(self, self->saved, i);
  CwEstimate wins = cw_trial_summarise(trial).wins;
  bool is_open =
      trial->len == 0 || (trial->len < MOST_RUNS && wins.runs > 0 && wins.high - wins.low > NARROW);
  return trial->len < most && (is_open || is_promised(self->now, skill)) &&
         plan_runs(self, self->now, skill);
}

/* The skill that is looked at comes first. */
static bool plan_batches(CwTrials *self, guint most) {
  for (int chosen = 1; self->now->course && chosen >= 0; chosen--)
    for (guint i = 0; i < self->now->skills->len; i++)
      if ((g_array_index(self->now->skills, CwSkill, i).name == self->skill) == chosen &&
          plan_batch(self, i, most))
        return true;
  return false;
}

static bool has_an_aim(const CwLevel *level) {
  return cw_level_index(level, &cw_goal_type)->count +
             cw_level_index(level, &cw_spawner_type)->count >
         0;
}

static void plan_round(CwTrials *self) {
  CwBotResults *now = self->now;
  CwPlayPromises promises = cw_play_promises(now->level);
  bool runs = self->enabled && cw_navigator_follows_edits(self->playtest->loader.navigator) &&
              (has_an_aim(now->level) || promises.has_wins || promises.needs_exploring);
  self->wants_exploration &= !now->is_explored;
  bool plans = runs && !self->wants_exploration;
  if (plans && !now->is_prepared)
    round_new(self, now);
  else if (plans && now->course && self->saved && !self->saved->is_prepared)
    round_new(self, self->saved);
  else if (self->wants_exploration ||
           (runs && !plan_batches(self, CW_PROMISE_BATCH) && !now->is_explored))
    round_new(self, now)->explores = true;
  if (runs && !self->round)
    plan_batches(self, UINT_MAX);
}

static void go_on(CwTrials *self) {
  if (!self->round && !self->timer && self->playtest->mode != CW_PLAY_RUNNING &&
      !cw_document_in_gesture(self->playtest->workbench->document)) {
    plan_round(self);
    if (self->round)
      cw_task_start_then(work, on_done, self->round);
  }
  publish(self);
}

static gboolean on_still(void *data) {
  CwTrials *self = data;
  self->timer = 0;
  go_on(self);
  return G_SOURCE_REMOVE;
}

static void wait_for_stillness(CwTrials *self) {
  stop(self);
  if (self->enabled || self->wants_exploration)
    self->timer = g_timeout_add(STILL_MILLISECONDS, on_still, self);
  publish(self);
}

static CwBotResults *take_results_for(CwBotResults **known, const CwLevel *level) {
  for (int i = 0; i < 2; i++)
    if (known[i] && cw_level_same(known[i]->level, level))
      return g_steal_pointer(&known[i]);
  return results_new(level);
}

/* What is known of the saved level is kept, so that an edit needs only its own runs. */
static void sync_document(CwTrials *self) {
  CwDocument *document = self->playtest->workbench->document;
  const CwLevel *level = cw_document_level(document), *saved = cw_document_saved_level(document);
  CwBotResults *known[] = {self->now, self->saved};
  saved = saved && !cw_level_same(saved, level) ? saved : NULL;
  bool is_same =
      self->now && cw_level_same(self->now->level, level) &&
      (saved && self->saved ? cw_level_same(self->saved->level, saved) : !saved && !self->saved);
  if (is_same && (self->round || self->timer))
    return;
  self->now = take_results_for(known, level);
  self->saved = saved ? take_results_for(known, saved) : NULL;
  wait_for_stillness(self);
  for (int i = 0; i < 2; i++)
    g_clear_pointer(&known[i], results_free);
}

static void sync_play(CwTrials *self) {
  if (self->playtest->mode == CW_PLAY_RUNNING)
    stop(self);
  else if (!self->round && !self->timer)
    wait_for_stillness(self);
}

CwTrials *cw_trials_new(CwPlaytest *playtest) {
  CwTrials *self = g_object_new(CW_TYPE_TRIALS, NULL);
  CwDocument *document = playtest->workbench->document;
  self->playtest = playtest;
  g_signal_connect_object(document, "changed", G_CALLBACK(sync_document), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "state-changed", G_CALLBACK(sync_document), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(playtest, "changed", G_CALLBACK(sync_play), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(playtest->loader.navigator, "changed", G_CALLBACK(sync_play), self,
                          G_CONNECT_SWAPPED);
  sync_document(self);
  return self;
}

void cw_trials_set_enabled(CwTrials *trials, bool enabled) {
  if (trials->enabled == enabled)
    return;
  trials->enabled = enabled;
  wait_for_stillness(trials);
}

void cw_trials_set_skill(CwTrials *trials, const char *skill) {
  trials->skill = g_intern_string(skill);
  publish(trials);
}

void cw_trials_show(CwTrials *trials, int heat, bool havens) {
  trials->heat = heat;
  trials->shows_havens = havens;
  if (havens && !trials->now->is_explored)
    cw_trials_explore(trials);
  publish(trials);
}

void cw_trials_explore(CwTrials *trials) {
  if (!trials->round || !trials->round->explores)
    stop(trials);
  trials->wants_exploration = true;
  go_on(trials);
}

const char *cw_trials_status(const CwTrials *trials) {
  const CwTrialRound *round = trials->round;
  if (round)
    return round->explores                   ? _("Exploring…")
           : round->results == trials->saved ? _("Playing the saved level, to compare…")
                                             : _("Playing…");
  if (trials->now->refusal)
    return trials->now->refusal;
  if (trials->now->is_prepared)
    return trials->now->course->verdict;
  if (!has_an_aim(trials->now->level))
    return _("Once the level has a goal or a spawner, bots play it and say how hard it is.");
  if (!trials->enabled)
    return _("Trials are off.");
  return cw_navigator_follows_edits(trials->playtest->loader.navigator)
             ? _("Waiting until the level is still…")
             : _("Trials wait while the navmesh isn't baked live.");
}
