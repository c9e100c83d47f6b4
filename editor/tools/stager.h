/* Makes arenas on the main thread without keeping it waiting. One that needs more than a brief bake
 * is baked by a job, and its owner is then told to ask again. Main thread only. */
#pragma once

#include "sim/arena.h"
#include "tools/job.h"

/* `error` is NULL if the bakes are ready. They are kept only for the length of this call. */
typedef void (*CwStagerResume)(CwWorkbench *workbench, const GError *error);

/* Starts zeroed, and must last as long as the workbench or until it is cancelled. */
typedef struct {
  CwJob *job; /* NULL unless it is waiting */
  const CwArena *baked;
} CwStager;

/* Builds on the navigator's bakes and those of `earlier`, which may be NULL. Fails with
 * CW_ERROR_BUSY if it has begun a job. Any job from before is cancelled. */
CwArena *cw_stager_make(CwStager *stager, CwWorkbench *workbench, const CwLevel *level,
                        CwSetup setup, const CwArena *earlier, CwStagerResume resume,
                        GError **error);
/* The owner won't be resumed. */
void cw_stager_cancel(CwStager *stager);
