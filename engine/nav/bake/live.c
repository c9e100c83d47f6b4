#include "nav/bake/live.h"

#include <pthread.h>
#include <time.h>

/* Longer than the gap between two dabs of a brush. */
#define SETTLING_NANOSECONDS 120000000L

typedef struct {
  bool wanted, afresh;
  CwLevel *level; /* NULL for a poke */
  const char *agent;
} Request;

typedef enum {
  IDLE,
  BAKING,
  PAUSING,
  SETTLING,
} Phase;

/* POSIX locks, because ThreadSanitizer can't see how GLib's own synchronise. */
struct CwLiveBaker {
  CwLiveListener listener;
  int threads;
  CwTaskGroup task;
  CwBake *latest; /* the task's own */

  pthread_mutex_t mutex; /* guards all below */
  pthread_cond_t changed;
  Request waiting, current;
  Phase phase;
  CwProgress progress;
  int waiters;
  bool running, stopping;
};

static void enter(CwLiveBaker *baker, Phase phase) {
  baker->phase = phase;
  baker->progress = (CwProgress){0};
  pthread_cond_broadcast(&baker->changed);
}

static void bake(CwLiveBaker *baker, const Request *request) {
  g_autoptr(GError) error = NULL;
  CwBakeOptions options = {request->afresh ? NULL : baker->latest, baker->threads,
                           &baker->progress};
  CwBake *baked =
      request->level ? cw_bake_new(request->level, request->agent, &options, &error) : NULL;
  if (baked) {
    g_clear_pointer(&baker->latest, cw_bake_unref);
    baker->latest = baked;
  }
  if (baker->listener.baked)
    baker->listener.baked(baker->latest, error, baker->listener.data);
}

/* These three are called with the mutex held, and let go of it while they work or wait. */

static void serve_request(CwLiveBaker *baker) {
  Request request = baker->current = baker->waiting;
  baker->waiting = (Request){0};
  enter(baker, BAKING);
  pthread_mutex_unlock(&baker->mutex);
  bake(baker, &request);
  pthread_mutex_lock(&baker->mutex);
  g_clear_pointer(&baker->current.level, cw_level_free);
  enter(baker, PAUSING);
}

static bool stays_quiet(CwLiveBaker *baker) {
  struct timespec until;
  clock_gettime(CLOCK_MONOTONIC, &until);
  until.tv_nsec += SETTLING_NANOSECONDS;
  until.tv_sec += until.tv_nsec / 1000000000L;
  until.tv_nsec %= 1000000000L;
  while (!baker->waiting.wanted && !baker->stopping && baker->waiters == 0)
    if (pthread_cond_timedwait(&baker->changed, &baker->mutex, &until) != 0)
      break;
  return !baker->waiting.wanted && !baker->stopping;
}

static void settle(CwLiveBaker *baker) {
  enter(baker, SETTLING);
  pthread_mutex_unlock(&baker->mutex);
  if (baker->listener.settled)
    baker->listener.settled(&baker->progress, baker->listener.data);
  pthread_mutex_lock(&baker->mutex);
  enter(baker, IDLE);
}

static void run(void *data) {
  CwLiveBaker *baker = data;
  pthread_mutex_lock(&baker->mutex);
  while (!baker->stopping && (baker->waiting.wanted || baker->phase != IDLE)) {
    if (baker->waiting.wanted)
      serve_request(baker);
    else if (stays_quiet(baker))
      settle(baker);
  }
  baker->running = false;
  pthread_mutex_unlock(&baker->mutex);
}

CwLiveBaker *cw_live_baker_new(const CwLiveListener *listener, int threads) {
  CwLiveBaker *baker = g_new0(CwLiveBaker, 1);
  baker->listener = *listener;
  baker->threads = threads;
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(&baker->changed, &attributes);
  pthread_condattr_destroy(&attributes);
  pthread_mutex_init(&baker->mutex, NULL);
  return baker;
}

void cw_live_baker_free(CwLiveBaker *baker) {
  pthread_mutex_lock(&baker->mutex);
  baker->stopping = true;
  cw_progress_cancel(&baker->progress);
  pthread_cond_broadcast(&baker->changed);
  pthread_mutex_unlock(&baker->mutex);
  cw_task_wait(&baker->task);
  pthread_cond_destroy(&baker->changed);
  pthread_mutex_destroy(&baker->mutex);
  g_clear_pointer(&baker->waiting.level, cw_level_free);
  g_clear_pointer(&baker->latest, cw_bake_unref);
  g_free(baker);
}

static void wake(CwLiveBaker *baker) {
  baker->waiting.wanted = true;
  if (!baker->running)
    cw_task_start(&baker->task, run, baker);
  baker->running = true;
  if (baker->phase == SETTLING)
    cw_progress_cancel(&baker->progress);
  pthread_cond_broadcast(&baker->changed);
}

/* A bake that the next one can build on is left to finish, or a steady brush would never see one.
 * With other settings its tiles would be thrown away. */
static bool makes_current_useless(const CwLiveBaker *baker) {
  const Request *current = &baker->current, *next = &baker->waiting;
  if (!current->level)
    return false;
  return next->afresh || next->agent != current->agent ||
         !cw_value_equal(cw_catalog_find(next->level->catalog, "agent", next->agent),
                         cw_catalog_find(current->level->catalog, "agent", next->agent));
}

void cw_live_baker_submit(CwLiveBaker *baker, const CwLevel *level, const char *agent,
                          bool afresh) {
  pthread_mutex_lock(&baker->mutex);
  g_autoptr(CwLevel) overtaken = baker->waiting.level;
  baker->waiting.level = cw_level_copy(level);
  baker->waiting.agent = g_intern_string(agent ? agent : CW_DEFAULT_AGENT);
  baker->waiting.afresh |= afresh;
  if (makes_current_useless(baker))
    cw_progress_cancel(&baker->progress);
  wake(baker);
  pthread_mutex_unlock(&baker->mutex);
}

void cw_live_baker_poke(CwLiveBaker *baker) {
  pthread_mutex_lock(&baker->mutex);
  wake(baker);
  pthread_mutex_unlock(&baker->mutex);
}

void cw_live_baker_cancel(CwLiveBaker *baker) {
  pthread_mutex_lock(&baker->mutex);
  g_autoptr(CwLevel) dropped = g_steal_pointer(&baker->waiting.level);
  baker->waiting.afresh = false;
  if (baker->phase == BAKING)
    cw_progress_cancel(&baker->progress);
  pthread_mutex_unlock(&baker->mutex);
}

double cw_live_baker_progress(CwLiveBaker *baker) {
  pthread_mutex_lock(&baker->mutex);
  double fraction = baker->waiting.level ? 0 : -1;
  if (baker->current.level)
    fraction = cw_progress_fraction(&baker->progress);
  pthread_mutex_unlock(&baker->mutex);
  return fraction;
}

void cw_live_baker_wait(CwLiveBaker *baker) {
  pthread_mutex_lock(&baker->mutex);
  baker->waiters++;
  pthread_cond_broadcast(&baker->changed);
  while (baker->waiting.wanted || baker->phase != IDLE)
    pthread_cond_wait(&baker->changed, &baker->mutex);
  baker->waiters--;
  pthread_mutex_unlock(&baker->mutex);
}
