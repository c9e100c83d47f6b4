#include "workbench/navigation_worker.h"

#include "nav/draw/markers.h"

#include <pthread.h>

struct CwNavigationWorker {
  CwLiveBaker *baker;
  GSource *source;

  /* The baker's thread's own. */
  CwNavmesh *navmesh;
  CwNavOverlay *overlay;
  CwChecker *checker;
  CwLevel *reviewed_level;
  CwBake *reviewed_bake;
  const char *reviewed_agent;
  bool has_drawn_route;

  pthread_mutex_t mutex; /* guards all below */
  CwNavigationWishes wishes;
  CwNavigationPicture *picture;
  CwNavigationReview *review;
};

void cw_navigation_picture_free(CwNavigationPicture *picture) {
  g_clear_pointer(&picture->bake, cw_bake_unref);
  g_ptr_array_unref(picture->drawings);
  g_clear_error(&picture->error);
  g_free(picture);
}

void cw_navigation_review_free(CwNavigationReview *review) {
  g_ptr_array_unref(review->problems);
  g_ptr_array_unref(review->bakes);
  cw_solution_unref(review->solution);
  g_free(review);
}

/* The caller frees the level and the viewers. */
static CwNavigationWishes read_wishes(CwNavigationWorker *worker) {
  pthread_mutex_lock(&worker->mutex);
  CwNavigationWishes wishes = worker->wishes;
  wishes.level = cw_level_copy(wishes.level);
  g_array_ref(wishes.viewers);
  pthread_mutex_unlock(&worker->mutex);
  return wishes;
}

/* Another agent's navmesh would mislead, so then there is none. */
static void resync(CwNavigationWorker *worker, const CwBake *bake, const char *agent,
                   GError **error) {
  if (!bake || bake->agent.name != agent ||
      (worker->navmesh && !cw_navmesh_sync(worker->navmesh, bake, error)))
    g_clear_pointer(&worker->navmesh, cw_navmesh_free);
  else if (!worker->navmesh)
    worker->navmesh = cw_navmesh_new(bake, error);
}

static void on_baked(const CwBake *bake, const GError *error, void *data) {
  CwNavigationWorker *worker = data;
  CwNavigationWishes wishes = read_wishes(worker);
  g_autoptr(CwLevel) level = wishes.level;
  g_autoptr(GArray) viewers = wishes.viewers;
  CwNavigationPicture *picture = g_new0(CwNavigationPicture, 1);
  resync(worker, bake, wishes.agent, &picture->error);
  if (error && !picture->error && !g_error_matches(error, CW_ERROR, CW_ERROR_CANCELLED))
    picture->error = g_error_copy(error);
  picture->bake = worker->navmesh ? cw_bake_ref(bake) : NULL;
  cw_nav_overlay_set_viewers(worker->overlay, viewers);
  picture->drawings =
      worker->navmesh && wishes.shown
          ? cw_nav_overlay_draw(worker->overlay, worker->navmesh, wishes.view, wishes.focus)
          : g_ptr_array_new_with_free_func((GDestroyNotify)cw_debug_draw_unref);
  g_ptr_array_add(picture->drawings, cw_draw_markers(level, worker->navmesh));

  pthread_mutex_lock(&worker->mutex);
  CwNavigationPicture *unseen = worker->picture;
  worker->picture = picture;
  pthread_mutex_unlock(&worker->mutex);
  g_clear_pointer(&unseen, cw_navigation_picture_free);
  g_source_set_ready_time(worker->source, 0);
}

static void remember_review(CwNavigationWorker *worker, CwLevel *level, const CwBake *bake,
                            const char *agent) {
  cw_level_free(worker->reviewed_level);
  g_clear_pointer(&worker->reviewed_bake, cw_bake_unref);
  worker->reviewed_level = level;
  worker->reviewed_bake = bake ? cw_bake_ref(bake) : NULL;
  worker->reviewed_agent = agent;
}

static void on_settled(CwProgress *progress, void *data) {
  CwNavigationWorker *worker = data;
  CwNavigationWishes wishes = read_wishes(worker);
  g_autoptr(CwLevel) level = wishes.level;
  g_autoptr(GArray) viewers = wishes.viewers;
  const CwBake *bake = worker->navmesh ? cw_navmesh_source(worker->navmesh) : NULL;
  if (worker->reviewed_agent == wishes.agent && worker->reviewed_bake == bake &&
      cw_level_same(worker->reviewed_level, level) &&
      (worker->has_drawn_route || !wishes.shows_route))
    return;
  /* With live baking off, nothing is baked unasked. */
  CwCheckOptions options = {bake, !wishes.live && !(bake && cw_level_same(bake->level, level)),
                            .progress = progress, wishes.shows_route};
  GPtrArray *problems = cw_checker_run(worker->checker, level, &options, NULL);
  if (!problems)
    return;
  CwNavigationReview *review = g_new0(CwNavigationReview, 1);
  review->problems = problems;
  review->bakes = cw_checker_bakes(worker->checker);
  if (cw_checker_solution(worker->checker))
    review->solution = cw_solution_ref(cw_checker_solution(worker->checker));
  worker->has_drawn_route = wishes.shows_route;
  review->has_stats = bake != NULL;
  if (bake)
    review->stats = cw_navmesh_stats(worker->navmesh);
  review->has_cost = cw_bake_estimate(level, wishes.agent, bake, &review->cost, NULL);
  remember_review(worker, g_steal_pointer(&level), bake, wishes.agent);

  pthread_mutex_lock(&worker->mutex);
  CwNavigationReview *unseen = worker->review;
  worker->review = review;
  pthread_mutex_unlock(&worker->mutex);
  g_clear_pointer(&unseen, cw_navigation_review_free);
  g_source_set_ready_time(worker->source, 0);
}

static gboolean dispatch(GSource *source, GSourceFunc ready, void *data) {
  g_source_set_ready_time(source, -1);
  return ready(data);
}

CwNavigationWorker *cw_navigation_worker_new(GSourceFunc ready, void *data) {
  static GSourceFuncs functions = {.dispatch = dispatch};
  CwNavigationWorker *worker = g_new0(CwNavigationWorker, 1);
  pthread_mutex_init(&worker->mutex, NULL);
  worker->overlay = cw_nav_overlay_new();
  worker->checker = cw_checker_new();
  worker->source = g_source_new(&functions, sizeof(GSource));
  g_source_set_callback(worker->source, ready, data, NULL);
  g_source_attach(worker->source, NULL);
  worker->baker = cw_live_baker_new(&(CwLiveListener){on_baked, on_settled, worker}, 0);
  return worker;
}

void cw_navigation_worker_free(CwNavigationWorker *worker) {
  cw_live_baker_free(worker->baker);
  g_source_destroy(worker->source);
  g_source_unref(worker->source);
  remember_review(worker, NULL, NULL, NULL);
  g_clear_pointer(&worker->navmesh, cw_navmesh_free);
  g_clear_pointer(&worker->picture, cw_navigation_picture_free);
  g_clear_pointer(&worker->review, cw_navigation_review_free);
  cw_nav_overlay_free(worker->overlay);
  cw_checker_free(worker->checker);
  cw_level_free(worker->wishes.level);
  g_clear_pointer(&worker->wishes.viewers, g_array_unref);
  pthread_mutex_destroy(&worker->mutex);
  g_free(worker);
}

CwLiveBaker *cw_navigation_worker_baker(CwNavigationWorker *worker) {
  return worker->baker;
}

void cw_navigation_worker_wish(CwNavigationWorker *worker, const CwNavigationWishes *wishes) {
  pthread_mutex_lock(&worker->mutex);
  g_autoptr(CwLevel) old = worker->wishes.level;
  g_clear_pointer(&worker->wishes.viewers, g_array_unref);
  worker->wishes = *wishes;
  g_array_ref(wishes->viewers);
  worker->wishes.level = cw_level_copy(wishes->level);
  pthread_mutex_unlock(&worker->mutex);
}

CwNavigationPicture *cw_navigation_worker_take_picture(CwNavigationWorker *worker) {
  pthread_mutex_lock(&worker->mutex);
  CwNavigationPicture *picture = g_steal_pointer(&worker->picture);
  pthread_mutex_unlock(&worker->mutex);
  return picture;
}

CwNavigationReview *cw_navigation_worker_take_review(CwNavigationWorker *worker) {
  pthread_mutex_lock(&worker->mutex);
  CwNavigationReview *review = g_steal_pointer(&worker->review);
  pthread_mutex_unlock(&worker->mutex);
  return review;
}
