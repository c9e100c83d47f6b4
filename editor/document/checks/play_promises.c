/* Promises of play that no longer hold. Bots take long, so the editor runs them apart from this. */
#include "document/checks/play_promises.h"

#include "document/checks/checks.h"

void cw_report_wins(GPtrArray *problems, const CwPlayPromises *promises, const GArray *trial) {
  g_autofree char *breach = cw_promise_breach(promises, trial);
  if (breach)
    cw_report(&(CwInspection){.problems = problems}, CW_SEVERITY_ERROR, "broken_promise", "%s",
              breach);
}

void cw_report_untried(GPtrArray *problems, const GError *error) {
  cw_report(&(CwInspection){.problems = problems}, CW_SEVERITY_ERROR, "broken_promise",
            _("The level's promises of play can't be tried: %s."), error->message);
}

void cw_report_exploits(GPtrArray *problems, const CwPlayPromises *promises,
                        const CwExploration *exploration) {
  CwInspection inspection = {.problems = problems};
  CW_EACH_RECORD (CwExploit, exploit, exploration->exploits) {
    bool breaks = promises->rules_out[exploit->kind];
    CwProblem *problem =
        cw_report(&inspection, breaks ? CW_SEVERITY_ERROR : CW_SEVERITY_WARNING,
                  cw_exploit_name(exploit->kind),
                  breaks ? _("%s That breaks a promise of the level.") : "%s", exploit->message);
    cw_problem_place(problem, exploit->at, NULL);
    problem->entity = exploit->entity;
    problem->recording = cw_recording_copy(exploit->recording);
  }
  for (guint i = 0; promises->needs_exploring && i < exploration->caveats->len; i++)
    cw_report(&inspection, CW_SEVERITY_WARNING, "unexplored", "%s",
              (char *)exploration->caveats->pdata[i]);
}

static bool try_wins(CwInspection *inspection, const CwPlayPromises *promises,
                     const CwCourseOptions *how, GError **error) {
  CwTrialOptions options = {.runs = CW_PROMISE_BATCH,
                            CW_TRIAL_SECONDS,
                            how->solving.threads,
                            .progress = how->solving.progress};
  g_autoptr(CwCourse) course = cw_course_new(inspection->level, how, error);
  g_autoptr(GArray) trial = cw_trial_new();
  if (!course || !cw_course_check(course, error) ||
      !cw_skill_find(&options.skill, inspection->level->catalog, promises->skill, error))
    return false;
  for (options.seed = 1; !cw_promise_is_settled(promises, trial); options.seed += options.runs)
    if (!cw_trial_run(trial, course, &options, error))
      return false;
  cw_report_wins(inspection->problems, promises, trial);
  return true;
}

static bool try_exploits(CwInspection *inspection, const CwPlayPromises *promises,
                         CwCourseOptions how, GError **error) {
  how.explores = true;
  g_autoptr(CwCourse) course = cw_course_new(inspection->level, &how, error);
  g_autoptr(CwExploration) exploration =
      course ? cw_explore(course, how.solving.progress, error) : NULL;
  if (exploration)
    cw_report_exploits(inspection->problems, promises, exploration);
  return exploration != NULL;
}

static void check_play_promises(CwInspection *inspection) {
  CwPlayPromises promises = cw_play_promises(inspection->level);
  if (!inspection->bots)
    return;
  CwCourseOptions how = {*inspection->bots};
  g_autoptr(GError) error = NULL;
  if ((promises.has_wins && !try_wins(inspection, &promises, &how, &error)) ||
      (promises.needs_exploring && !try_exploits(inspection, &promises, how, &error)))
    cw_report_untried(inspection->problems, error);
}

const CwCheck cw_play_promises_check = {check_play_promises, .after_baking = true};
