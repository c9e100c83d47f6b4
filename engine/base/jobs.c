#include "base/jobs.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

#define IDLE_SECONDS 2

typedef struct {
  GList link;
  CwTaskGroup *group;
  CwTaskFunc work;
  void *data;
} Task;

/* POSIX threads, because ThreadSanitizer can't see how GLib's own synchronise. */
typedef struct {
  pthread_mutex_t mutex;
  pthread_cond_t queued, finished;
  GQueue tasks;
  guint idle; /* workers */
} Pool;

#define EMPTY_POOL                                                                                 \
  { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER }

static Pool pool = EMPTY_POOL;

/* With the mutex held. NULL if none came. */
static Task *next_task(void) {
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  until.tv_sec += IDLE_SECONDS;
  while (pool.tasks.length == 0 && pthread_cond_timedwait(&pool.queued, &pool.mutex, &until) == 0)
    continue;
  pool.idle--;
  return pool.tasks.length > 0 ? g_queue_pop_head_link(&pool.tasks)->data : NULL;
}

static void *serve(void *unused) {
  pthread_mutex_lock(&pool.mutex);
  for (Task *task; (task = next_task()); g_free(task)) {
    pthread_mutex_unlock(&pool.mutex);
    task->work(task->data);
    pthread_mutex_lock(&pool.mutex);
    pool.idle++;
    if (task->group && --task->group->unfinished == 0)
      pthread_cond_broadcast(&pool.finished);
  }
  pthread_mutex_unlock(&pool.mutex);
  return NULL;
}

/* A child process has none of its parent's threads, though the thread sanitizer believes so. */
__attribute__((no_sanitize("thread"))) static void forget_workers(void) {
  pool = (Pool)EMPTY_POOL;
}

static void watch_forks(void) {
  pthread_atfork(NULL, NULL, forget_workers);
}

/* It inherits a mask that leaves the signals which stop a program to the program's own threads. */
static bool add_worker(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  static const int stopping[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1};
  pthread_once(&once, watch_forks);
  sigset_t blocked, before;
  sigemptyset(&blocked);
  for (size_t i = 0; i < G_N_ELEMENTS(stopping); i++)
    sigaddset(&blocked, stopping[i]);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  pthread_t thread;
  bool started = pthread_create(&thread, NULL, serve, NULL) == 0 && pthread_detach(thread) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pool.idle += started;
  return started;
}

static bool try_to_start(CwTaskGroup *group, CwTaskFunc work, void *data) {
  pthread_mutex_lock(&pool.mutex);
  bool has_worker = pool.idle > pool.tasks.length || add_worker();
  if (has_worker) {
    Task *task = g_new(Task, 1);
    *task = (Task){{task}, group, work, data};
    g_queue_push_tail_link(&pool.tasks, &task->link);
    if (group)
      group->unfinished++;
    pthread_cond_signal(&pool.queued);
  }
  pthread_mutex_unlock(&pool.mutex);
  return has_worker;
}

void cw_task_start(CwTaskGroup *group, CwTaskFunc work, void *data) {
  if (!try_to_start(group, work, data))
    g_error("The system refuses to start a thread");
}

void cw_task_wait(CwTaskGroup *group) {
  pthread_mutex_lock(&pool.mutex);
  while (group->unfinished > 0)
    pthread_cond_wait(&pool.finished, &pool.mutex);
  pthread_mutex_unlock(&pool.mutex);
}

typedef struct {
  CwTaskFunc work, done;
  void *data;
} Errand;

static gboolean finish_errand(void *data) {
  const Errand *errand = data;
  errand->done(errand->data);
  return G_SOURCE_REMOVE;
}

static void run_errand(void *data) {
  const Errand *errand = data;
  errand->work(errand->data);
  g_idle_add_full(G_PRIORITY_DEFAULT, finish_errand, data, g_free);
}

void cw_task_start_then(CwTaskFunc work, CwTaskFunc done, void *data) {
  cw_task_start(NULL, run_errand, g_memdup2(&(Errand){work, done, data}, sizeof(Errand)));
}

typedef struct {
  atomic_size_t next;
  size_t count;
  CwJobFunc job;
  void *data;
} Batch;

static void work_through(void *data) {
  Batch *batch = data;
  for (size_t index = batch->next++; index < batch->count; index = batch->next++)
    batch->job(index, batch->data);
}

void cw_parallel_for(size_t count, int threads, CwJobFunc job, void *data) {
  Batch batch = {0, count, job, data};
  CwTaskGroup helpers = {0};
  size_t wanted = MIN(count, threads > 0 ? (size_t)threads : g_get_num_processors()), started = 0;
  while (started + 1 < wanted && try_to_start(&helpers, work_through, &batch))
    started++;
  work_through(&batch);
  if (started > 0)
    cw_task_wait(&helpers);
}
