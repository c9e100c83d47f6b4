#include "play/watching.h"

typedef struct {
  CwPlaytest *playtest;
  CwLevel *level;
  GPtrArray *bakes;
  CwSkill skill;
  uint32_t seed;
  CwCourse *course;
} Preparation;

static void free_preparation(void *data) {
  Preparation *preparation = data;
  cw_level_free(preparation->level);
  g_ptr_array_unref(preparation->bakes);
  cw_course_unref(preparation->course);
  g_free(preparation);
}

static bool prepare(void *data, CwProgress *progress, GError **error) {
  Preparation *preparation = data;
  preparation->course = cw_course_new(preparation->level,
                                      &(CwCourseOptions){{preparation->bakes, 0, progress}}, error);
  return preparation->course && cw_course_check(preparation->course, error);
}

static void finish(CwWorkbench *workbench, void *data, const GError *error) {
  const Preparation *preparation = data;
  if (error && !g_error_matches(error, CW_ERROR, CW_ERROR_CANCELLED))
    cw_workbench_tell(workbench, _("Bots can't try this level: %s."), error->message);
  else if (!error && !cw_level_same(preparation->level, cw_document_level(workbench->document)))
    cw_workbench_tell(workbench, _("The level has changed since the bot learnt it. Ask again."));
  else if (!error)
    cw_playtest_watch(preparation->playtest, preparation->course, preparation->skill,
                      preparation->seed);
}

void cw_watch_bot(CwTrials *trials, const char *skill, uint32_t seed) {
  static const CwJobKind kind = {prepare, finish, free_preparation, true};
  Preparation preparation = {trials->playtest, .seed = seed};
  g_autoptr(GError) error = NULL;
  if (!cw_skill_find(&preparation.skill, trials->now->level->catalog, skill, &error)) {
    finish(trials->playtest->workbench, &preparation, error);
  } else if (trials->now->course) {
    cw_playtest_watch(trials->playtest, trials->now->course, preparation.skill, seed);
  } else {
    preparation.level = cw_level_copy(trials->now->level);
    preparation.bakes = g_ptr_array_ref(trials->bakes);
    cw_job_start(trials->playtest->workbench, &kind, _("The bot is learning the level"),
                 g_memdup2(&preparation, sizeof preparation));
  }
}
