#include "base/jobs.h"

#include <pthread.h>
#include <stdatomic.h>

void cw_progress_add_work(CwProgress *progress, int steps) {
  if (progress)
    g_atomic_int_add(&progress->total, steps);
}

void cw_progress_step(CwProgress *progress) {
  if (progress)
    g_atomic_int_inc(&progress->done);
}

double cw_progress_fraction(const CwProgress *progress) {
  int total = progress ? g_atomic_int_get(&progress->total) : 0;
  return total > 0 ? MIN(1.0, (double)g_atomic_int_get(&progress->done) / total) : 0;
}

void cw_progress_estimate(const CwProgress *progress, const char *format, ...) {
  if (!progress || !progress->show_estimate)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *sentence = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  progress->show_estimate(sentence);
}

void cw_progress_cancel(CwProgress *progress) {
  if (progress)
    g_atomic_int_set(&progress->cancelled, 1);
}

bool cw_progress_check(const CwProgress *progress, GError **error) {
  if (progress && g_atomic_int_get(&progress->cancelled))
    return cw_fail(error, CW_ERROR_CANCELLED, _("Cancelled"));
  return true;
}

typedef struct {
  atomic_size_t next;
  size_t count;
  CwJobFunc job;
  void *data;
} Batch;

static void *work_through(void *data) {
  Batch *batch = data;
  for (size_t index = batch->next++; index < batch->count; index = batch->next++)
    batch->job(index, batch->data);
  return NULL;
}

/* POSIX threads, because ThreadSanitizer can't see how GLib's own synchronise. */
void cw_parallel_for(size_t count, int threads, CwJobFunc job, void *data) {
  Batch batch = {0, count, job, data};
  size_t wanted = MIN(count, threads > 0 ? (size_t)threads : g_get_num_processors());
  g_autofree pthread_t *others = g_new(pthread_t, wanted + 1);
  size_t started = 0;
  while (started + 1 < wanted && pthread_create(&others[started], NULL, work_through, &batch) == 0)
    started++;
  work_through(&batch);
  for (size_t i = 0; i < started; i++)
    pthread_join(others[i], NULL);
}
