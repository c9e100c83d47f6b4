/* Makes arenas on the main thread without keeping it waiting. One that needs more than a brief bake
 * is baked by a job, and its owner is then told to ask again. Main thread only. */
#pragma once

#include "sim/arena/arena.h"
#include "workbench/job.h"
#include "workbench/navigator.h"

/* `error` is NULL if the bakes are ready. They are kept only for the length of this call. */
typedef void (*CwArenaLoaderResume)(void *owner, const GError *error);

/* Must last as long as the session, or until it is cancelled. */
typedef struct {
  CwNavigator *navigator;
  void *owner;
  CwJob *job; /* NULL unless it is waiting */
  const CwArena *baked;
} CwArenaLoader;

/* Builds on the navigator's bakes and those of `earlier`, which may be NULL. Fails with
 * CW_ERROR_BUSY if it has begun a job. Any job from before is cancelled. */
CwArena *cw_arena_loader_make(CwArenaLoader *loader, const CwLevel *level, CwSetup setup,
                              const CwArena *earlier, CwArenaLoaderResume resume, GError **error);
/* The owner won't be resumed. */
void cw_arena_loader_cancel(CwArenaLoader *loader);
