#include "tools/job.h"

#include <gio/gio.h>

static void run(GTask *task, void *workbench, void *data, GCancellable *unused) {
  CwJob *job = data;
  GError *error = NULL;
  if (job->kind->work(job->data, &job->progress, &error))
    g_task_return_boolean(task, true);
  else
    g_task_return_error(task, error);
}

static void on_done(GObject *source, GAsyncResult *result, void *data) {
  g_autoptr(CwWorkbench) workbench = data;
  CwJob *job = g_task_get_task_data(G_TASK(result));
  g_autoptr(GError) error = NULL;
  g_task_propagate_boolean(G_TASK(result), &error);
  workbench->jobs = g_list_remove(workbench->jobs, job);
  g_signal_emit_by_name(workbench, "jobs-changed");
  job->kind->finish(workbench, job->data, error);
  job->kind->free_data(job->data);
  g_free(job->label);
  g_free(job);
}

CwJob *cw_job_start(CwWorkbench *workbench, const CwJobKind *kind, const char *label, void *data) {
  CwJob *job = g_new(CwJob, 1);
  *job = (CwJob){kind, g_strdup(label), .data = data};
  workbench->jobs = g_list_append(workbench->jobs, job);
  /* The task owns nothing, since its last reference may be dropped on the worker. */
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_done, g_object_ref(workbench));
  g_task_set_task_data(task, job, NULL);
  g_task_run_in_thread(task, run);
  g_signal_emit_by_name(workbench, "jobs-changed");
  return job;
}

void cw_jobs_cancel(CwWorkbench *workbench) {
  for (GList *item = workbench->jobs; item; item = item->next) {
    CwJob *job = item->data;
    if (job->kind->can_cancel)
      cw_progress_cancel(&job->progress);
  }
}
