#include "tools/stager.h"

#include "sim/roster.h"
#include "tools/navigator.h"

typedef struct {
  CwStager *stager; /* NULL once cancelled; the worker never reads it */
  CwStagerResume resume;
  CwLevel *level;
  CwSetup setup;
  CwArena *arena;
} Baking;

static void add_bakes(GPtrArray *bakes, const CwArena *arena) {
  for (guint i = 0; arena && i < arena->roster->grounds->len; i++)
    g_ptr_array_add(bakes, cw_bake_ref(g_array_index(arena->roster->grounds, CwGround, i).bake));
}

/* The last that fits is built on, so the freshest go last. */
static GPtrArray *gather_bakes(const CwStager *stager, const CwNavigator *navigator,
                               const CwArena *earlier) {
  GPtrArray *bakes = g_ptr_array_new_with_free_func((GDestroyNotify)cw_bake_unref);
  const CwBake *shown = navigator->picture ? navigator->picture->bake : NULL;
  for (guint i = 0; navigator->review && i < navigator->review->bakes->len; i++)
    g_ptr_array_add(bakes, cw_bake_ref(navigator->review->bakes->pdata[i]));
  int before_earlier = (int)bakes->len;
  add_bakes(bakes, earlier);
  if (shown)
    g_ptr_array_insert(bakes, cw_navigator_follows_edits(navigator) ? -1 : before_earlier,
                       cw_bake_ref(shown));
  add_bakes(bakes, stager->baked);
  return bakes;
}

static bool bake(void *data, CwProgress *progress, GError **error) {
  Baking *baking = data;
  baking->setup.progress = progress;
  baking->arena = cw_arena_new(baking->level, &baking->setup, error);
  return baking->arena && cw_progress_check(progress, error);
}

static void finish(CwWorkbench *workbench, void *data, const GError *error) {
  Baking *baking = data;
  CwStager *stager = baking->stager;
  if (!stager)
    return;
  *stager = (CwStager){.baked = baking->arena};
  baking->resume(workbench, error);
  stager->baked = NULL;
}

static void free_baking(void *data) {
  Baking *baking = data;
  cw_arena_unref(baking->arena);
  g_ptr_array_unref((GPtrArray *)baking->setup.bakes);
  cw_level_free(baking->level);
  g_free(baking);
}

CwArena *cw_stager_make(CwStager *stager, CwWorkbench *workbench, const CwLevel *level,
                        CwSetup setup, const CwArena *earlier, CwStagerResume resume,
                        GError **error) {
  static const CwJobKind kind = {bake, finish, free_baking, .can_cancel = true};
  cw_stager_cancel(stager);
  g_autoptr(GPtrArray) bakes = gather_bakes(stager, cw_navigator_of(workbench), earlier);
  setup.bakes = bakes;
  /* After a job it bakes whatever was edited meanwhile, so that the wait is sure to end. */
  setup.brief = !stager->baked;
  GError *failure = NULL;
  CwArena *arena = cw_arena_new(level, &setup, &failure);
  if (g_error_matches(failure, CW_ERROR, CW_ERROR_BUSY)) {
    setup.brief = false;
    setup.state = NULL;
    setup.bakes = g_steal_pointer(&bakes);
    Baking baking = {stager, resume, cw_level_copy(level), setup};
    stager->job =
        cw_job_start(workbench, &kind, _("Baking for the NPCs"), g_memdup2(&baking, sizeof baking));
  }
  if (failure)
    g_propagate_error(error, failure);
  return arena;
}

void cw_stager_cancel(CwStager *stager) {
  CwJob *job = g_steal_pointer(&stager->job);
  if (!job)
    return;
  ((Baking *)job->data)->stager = NULL;
  cw_progress_cancel(&job->progress);
}
