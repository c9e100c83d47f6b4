/* A round takes one level to a snapshot in three steps: one thread plans, any bake the tiles, and
 * the one that ends the last tile publishes. A snapshot that no one reads is synced for reuse, so a
 * round costs what has changed and not the level's size. */
#include "nav/query/rebaker.h"

#include "nav/query/view.h"

#include <pthread.h>

typedef struct {
  CwLevel *level;
  GPtrArray *jobs;            /* CwBakeJob, one for each agent */
  size_t count, begun, ended; /* of all their tiles */
  GError *error;
} Round;

struct CwRebaker {
  int threads;
  CwTaskGroup workers;
  pthread_mutex_t cover_mutex;

  pthread_mutex_t mutex; /* guards all below */
  pthread_cond_t changed;
  CwLevel *wanted; /* NULL once a round has taken it */
  Round *round;
  GPtrArray *snapshots;
  CwNavSnapshot *current;
  GError *error;
  int working;
  bool is_closing;
};

static void free_snapshot(void *data) {
  CwNavSnapshot *snapshot = data;
  cw_level_free(snapshot->level);
  g_ptr_array_unref(snapshot->navmeshes);
  g_ptr_array_unref(snapshot->covers);
  g_free(snapshot);
}

static void free_round(Round *round) {
  cw_level_free(round->level);
  g_ptr_array_unref(round->jobs);
  g_clear_error(&round->error);
  g_free(round);
}

int cw_snapshot_find(const CwNavSnapshot *snapshot, const char *agent) {
  for (guint i = 0; snapshot && i < snapshot->navmeshes->len; i++)
    if (g_str_equal(cw_navmesh_agent(snapshot->navmeshes->pdata[i])->name, agent))
      return (int)i;
  return -1;
}

/* Returns the number of tiles. */
static size_t plan(Round *round, const CwNavSnapshot *before) {
  g_autoptr(GPtrArray) agents = cw_agent_names(round->level);
  size_t count = 0;
  for (guint i = 0; i < agents->len; i++) {
    int earlier = cw_snapshot_find(before, agents->pdata[i]);
    CwBakeJob *job = cw_bake_job_new(
        round->level, agents->pdata[i],
        earlier < 0 ? NULL : cw_navmesh_source(before->navmeshes->pdata[earlier]), &round->error);
    if (!job)
      return 0;
    g_ptr_array_add(round->jobs, job);
    count += cw_bake_job_count(job);
  }
  return count;
}

static void bake_tile(const Round *round, size_t index) {
  guint job = 0;
  for (; index >= cw_bake_job_count(round->jobs->pdata[job]); job++)
    index -= cw_bake_job_count(round->jobs->pdata[job]);
  cw_bake_job_run(round->jobs->pdata[job], index);
}

static bool follow_bake(GPtrArray *navmeshes, guint index, const CwBake *bake, GError **error) {
  if (index < navmeshes->len)
    return cw_navmesh_sync(navmeshes->pdata[index], bake, error);
  CwNavmesh *navmesh = cw_navmesh_new(bake, error);
  if (navmesh)
    g_ptr_array_add(navmeshes, navmesh);
  return navmesh != NULL;
}

static bool fill(CwNavSnapshot *snapshot, Round *round) {
  GPtrArray *navmeshes = snapshot->navmeshes;
  for (guint i = 0; i < round->jobs->len; i++) {
    g_autoptr(CwBake) bake = cw_bake_job_finish(round->jobs->pdata[i], &round->error);
    if (!bake || !follow_bake(navmeshes, i, bake, &round->error))
      return false;
    cw_navmesh_share(navmeshes->pdata[i]);
  }
  g_ptr_array_set_size(navmeshes, (int)round->jobs->len);
  cw_level_free(snapshot->level);
  snapshot->level = g_steal_pointer(&round->level);
  return true;
}

/* From here on, the static functions are called with the mutex held. They let go of it to work. */

static CwNavSnapshot *spare_snapshot(const CwRebaker *rebaker) {
  for (guint i = 0; i < rebaker->snapshots->len; i++) {
    CwNavSnapshot *snapshot = rebaker->snapshots->pdata[i];
    if (snapshot != rebaker->current && snapshot->readers == 0)
      return snapshot;
  }
  CwNavSnapshot *snapshot = g_new(CwNavSnapshot, 1);
  *snapshot =
      (CwNavSnapshot){NULL, g_ptr_array_new_with_free_func((GDestroyNotify)cw_navmesh_free),
                      .covers = g_ptr_array_new_with_free_func((GDestroyNotify)cw_cover_free)};
  g_ptr_array_add(rebaker->snapshots, snapshot);
  return snapshot;
}

static void publish(CwRebaker *rebaker) {
  CwNavSnapshot *snapshot = spare_snapshot(rebaker);
  Round *round = rebaker->round;
  pthread_mutex_unlock(&rebaker->mutex);
  bool is_filled = !round->error && fill(snapshot, round);
  pthread_mutex_lock(&rebaker->mutex);
  if (is_filled) {
    snapshot->revision = rebaker->current ? rebaker->current->revision + 1 : 1;
    rebaker->current = snapshot;
  }
  g_clear_error(&rebaker->error);
  rebaker->error = g_steal_pointer(&round->error);
  g_clear_pointer(&rebaker->round, free_round);
  pthread_cond_broadcast(&rebaker->changed);
}

static void run_worker(void *data);

static void call_workers(CwRebaker *rebaker, size_t wanted) {
  for (; wanted > 0 && rebaker->working < rebaker->threads; wanted--, rebaker->working++)
    cw_task_start(&rebaker->workers, run_worker, rebaker);
}

static void begin_round(CwRebaker *rebaker) {
  Round *round = rebaker->round = g_new(Round, 1);
  *round = (Round){g_steal_pointer(&rebaker->wanted),
                   g_ptr_array_new_with_free_func((GDestroyNotify)cw_bake_job_free)};
  const CwNavSnapshot *before = rebaker->current;
  pthread_mutex_unlock(&rebaker->mutex);
  size_t count = plan(round, before);
  pthread_mutex_lock(&rebaker->mutex);
  round->count = count;
  call_workers(rebaker, MAX(count, 1) - 1);
  pthread_cond_broadcast(&rebaker->changed);
  if (count == 0)
    publish(rebaker);
}

/* False if there is nothing that it could do now. */
static bool take_step(CwRebaker *rebaker) {
  Round *round = rebaker->round;
  if (rebaker->is_closing || (round ? round->begun == round->count : !rebaker->wanted))
    return false;
  if (!round) {
    begin_round(rebaker);
    return true;
  }
  size_t index = round->begun++;
  pthread_mutex_unlock(&rebaker->mutex);
  bake_tile(round, index);
  pthread_mutex_lock(&rebaker->mutex);
  if (++round->ended == round->count)
    publish(rebaker);
  return true;
}

static bool has_caught_up(const CwRebaker *rebaker) {
  return !rebaker->round && !rebaker->wanted;
}

/* One who stops for lack of time may leave work that the workers saw in its hands. */
static void leave(CwRebaker *rebaker) {
  if (!has_caught_up(rebaker))
    call_workers(rebaker, 1);
  pthread_mutex_unlock(&rebaker->mutex);
}

static void run_worker(void *data) {
  CwRebaker *rebaker = data;
  pthread_mutex_lock(&rebaker->mutex);
  while (take_step(rebaker))
    continue;
  rebaker->working--;
  pthread_mutex_unlock(&rebaker->mutex);
}

void cw_rebaker_submit(CwRebaker *rebaker, const CwLevel *level) {
  CwLevel *copy = cw_level_copy(level);
  pthread_mutex_lock(&rebaker->mutex);
  g_autoptr(CwLevel) overtaken = rebaker->wanted;
  rebaker->wanted = copy;
  leave(rebaker);
}

bool cw_rebaker_work(CwRebaker *rebaker, double milliseconds) {
  double end = (double)g_get_monotonic_time() + 1000 * milliseconds;
  pthread_mutex_lock(&rebaker->mutex);
  while ((double)g_get_monotonic_time() < end && take_step(rebaker))
    continue;
  bool is_done = has_caught_up(rebaker);
  leave(rebaker);
  return is_done;
}

void cw_rebaker_wait(CwRebaker *rebaker) {
  pthread_mutex_lock(&rebaker->mutex);
  while (!has_caught_up(rebaker))
    if (!take_step(rebaker))
      pthread_cond_wait(&rebaker->changed, &rebaker->mutex);
  pthread_mutex_unlock(&rebaker->mutex);
}

bool cw_rebaker_check(CwRebaker *rebaker, GError **error) {
  pthread_mutex_lock(&rebaker->mutex);
  bool is_sound = !rebaker->error;
  if (!is_sound)
    g_propagate_error(error, g_error_copy(rebaker->error));
  pthread_mutex_unlock(&rebaker->mutex);
  return is_sound;
}

CwRebaker *cw_rebaker_new(const CwLevel *level, int threads, GError **error) {
  CwRebaker *rebaker = g_new(CwRebaker, 1);
  *rebaker = (CwRebaker){threads,
                         .cover_mutex = PTHREAD_MUTEX_INITIALIZER,
                         PTHREAD_MUTEX_INITIALIZER,
                         PTHREAD_COND_INITIALIZER,
                         cw_level_copy(level),
                         .snapshots = g_ptr_array_new_with_free_func(free_snapshot)};
  cw_rebaker_wait(rebaker);
  if (cw_rebaker_check(rebaker, error))
    return rebaker;
  cw_rebaker_free(rebaker);
  return NULL;
}

void cw_rebaker_free(CwRebaker *rebaker) {
  pthread_mutex_lock(&rebaker->mutex);
  rebaker->is_closing = true;
  pthread_mutex_unlock(&rebaker->mutex);
  cw_task_wait(&rebaker->workers);
  cw_level_free(rebaker->wanted);
  g_clear_pointer(&rebaker->round, free_round);
  g_ptr_array_unref(rebaker->snapshots);
  g_clear_error(&rebaker->error);
  pthread_mutex_destroy(&rebaker->cover_mutex);
  pthread_mutex_destroy(&rebaker->mutex);
  pthread_cond_destroy(&rebaker->changed);
  g_free(rebaker);
}

const CwNavSnapshot *cw_rebaker_acquire(CwRebaker *rebaker) {
  pthread_mutex_lock(&rebaker->mutex);
  CwNavSnapshot *snapshot = rebaker->current;
  snapshot->readers++;
  pthread_mutex_unlock(&rebaker->mutex);
  return snapshot;
}

void cw_rebaker_release(CwRebaker *rebaker, const CwNavSnapshot *snapshot) {
  pthread_mutex_lock(&rebaker->mutex);
  ((CwNavSnapshot *)snapshot)->readers--;
  pthread_mutex_unlock(&rebaker->mutex);
}

const CwCover *cw_rebaker_cover(CwRebaker *rebaker, const CwNavSnapshot *snapshot, int index) {
  GPtrArray *covers = snapshot->covers;
  pthread_mutex_lock(&rebaker->cover_mutex);
  if (snapshot->covered != snapshot->revision) {
    g_ptr_array_set_size(covers, (int)snapshot->navmeshes->len);
    for (guint i = 0; i < covers->len; i++) {
      g_autoptr(CwCover) earlier = covers->pdata[i];
      covers->pdata[i] = cw_cover_new(snapshot->navmeshes->pdata[i], snapshot->level, earlier,
                                      MAX(rebaker->threads, 1));
    }
    ((CwNavSnapshot *)snapshot)->covered = snapshot->revision;
  }
  pthread_mutex_unlock(&rebaker->cover_mutex);
  return covers->pdata[index];
}
