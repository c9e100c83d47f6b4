/* Work that a workbench has running on a worker, which the status line shows and can cancel. */
#pragma once

#include "base/jobs.h"
#include "workbench/workbench.h"

typedef struct {
  /* On the worker. It may use only `data`, which therefore holds a snapshot of the level. */
  bool (*work)(void *data, CwProgress *progress, GError **error);
  /* On the main thread afterwards; `error` is NULL on success. The session is still there, though
   * its window may have closed. */
  void (*finish)(CwWorkbench *workbench, void *data, const GError *error);
  GDestroyNotify free_data;
  bool can_cancel;
} CwJobKind;

typedef struct {
  const CwJobKind *kind;
  char *label;
  CwProgress progress;
  void *data;
  CwWorkbench *workbench;
  GError *error;
} CwJob;

/* Takes `data` over. The job lasts until it has finished. */
CwJob *cw_job_start(CwWorkbench *workbench, const CwJobKind *kind, const char *label, void *data);
/* Asks all that can be cancelled to stop. */
void cw_jobs_cancel(CwWorkbench *workbench);
