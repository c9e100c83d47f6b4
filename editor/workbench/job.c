#include "workbench/job.h"

static void run(void *data) {
  CwJob *job = data;
  job->kind->work(job->data, &job->progress, &job->error);
}

static void on_done(void *data) {
  g_autofree CwJob *job = data;
  CwWorkbench *workbench = job->workbench;
  workbench->jobs = g_list_remove(workbench->jobs, job);
  g_signal_emit_by_name(workbench, "jobs-changed");
  job->kind->finish(workbench, job->data, job->error);
  job->kind->free_data(job->data);
  g_clear_error(&job->error);
  g_free(job->label);
  g_object_unref(workbench->session);
}

CwJob *cw_job_start(CwWorkbench *workbench, const CwJobKind *kind, const char *label, void *data) {
  CwJob *job = g_new(CwJob, 1);
  *job = (CwJob){kind, g_strdup(label), .data = data, workbench};
  workbench->jobs = g_list_append(workbench->jobs, job);
  g_object_ref((void *)workbench->session);
  cw_task_start_then(run, on_done, job);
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
