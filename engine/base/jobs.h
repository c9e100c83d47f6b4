/* The job pool, from which every worker thread comes. A task never waits for a free worker: the
 * pool grows, and workers that have nothing to do end after a while. Any thread may call. */
#pragma once

#include "base/progress.h"

G_BEGIN_DECLS

/* Starts zeroed. */
typedef struct {
  int unfinished; /* private */
} CwTaskGroup;

typedef void (*CwTaskFunc)(void *data);

/* Calls `work` on a worker. `group` may be NULL. */
void cw_task_start(CwTaskGroup *group, CwTaskFunc work, void *data);
/* Blocks until the group's tasks have returned. */
void cw_task_wait(CwTaskGroup *group);
/* Calls `work` on a worker, and then `done` from the default main context. */
void cw_task_start_then(CwTaskFunc work, CwTaskFunc done, void *data);

typedef void (*CwJobFunc)(size_t index, void *data);

/* Calls `job` for each index below `count` and returns when all are done. The caller's thread is
 * one of the `threads`; 0 means one for each processor. */
void cw_parallel_for(size_t count, int threads, CwJobFunc job, void *data);

G_END_DECLS
