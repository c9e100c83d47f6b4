#include "workbench/arena_loader.h"

#include "sim/arena/roster.h"

typedef struct {
  CwArenaLoader *loader; /* NULL once cancelled; the worker never reads it */
  CwArenaLoaderResume resume;
  CwLevel *level;
  CwSetup setup;
  CwArena *arena;
} Baking;

static void add_bakes(GPtrArray *bakes, const CwArena *arena) {
  for (guint i = 0; arena && i < arena->roster->meshes->len; i++)
    g_ptr_array_add(bakes, cw_bake_ref(g_array_index(arena->roster->meshes, CwAgentMesh, i).bake));
}

/* The last that fits is built on, so the freshest go last. */
static GPtrArray *gather_bakes(const CwArenaLoader *loader, const CwNavigator *navigator,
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
  add_bakes(bakes, loader->baked);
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
  CwArenaLoader *loader = baking->loader;
  if (!loader)
    return;
  loader->job = NULL;
  loader->baked = baking->arena;
  baking->resume(loader->owner, error);
  loader->baked = NULL;
}

static void free_baking(void *data) {
  Baking *baking = data;
  cw_arena_unref(baking->arena);
  g_ptr_array_unref((GPtrArray *)baking->setup.bakes);
  cw_level_free(baking->level);
  g_free(baking);
}

CwArena *cw_arena_loader_make(CwArenaLoader *loader, const CwLevel *level, CwSetup setup,
                              const CwArena *earlier, CwArenaLoaderResume resume, GError **error) {
  static const CwJobKind kind = {bake, finish, free_baking, .can_cancel = true};
  cw_arena_loader_cancel(loader);
  g_autoptr(GPtrArray) bakes = gather_bakes(loader, loader->navigator, earlier);
  setup.bakes = bakes;
  /* After a job it bakes whatever was edited meanwhile, so that the wait is sure to end. */
  setup.brief = !loader->baked;
  GError *failure = NULL;
  CwArena *arena = cw_arena_new(level, &setup, &failure);
  if (g_error_matches(failure, CW_ERROR, CW_ERROR_BUSY)) {
    setup.brief = false;
    setup.state = NULL;
    setup.bakes = g_steal_pointer(&bakes);
    Baking baking = {loader, resume, cw_level_copy(level), setup};
    loader->job = cw_job_start(loader->navigator->workbench, &kind, _("Baking for the NPCs"),
                               g_memdup2(&baking, sizeof baking));
  }
  if (failure)
    g_propagate_error(error, failure);
  return arena;
}

void cw_arena_loader_cancel(CwArenaLoader *loader) {
  CwJob *job = g_steal_pointer(&loader->job);
  if (!job)
    return;
  ((Baking *)job->data)->loader = NULL;
  cw_progress_cancel(&job->progress);
}
