/* Makes bakes, afresh or from an earlier one. Any thread may call. */
#pragma once

#include "nav/bake/bake.h"

G_BEGIN_DECLS

/* All may be zero. */
typedef struct {
  const CwBake *previous; /* its tiles are taken over wherever the level is unchanged */
  int threads;            /* 0 is one for each processor */
  CwProgress *progress;
  const CwBox *only; /* leaves out the tiles beside it; nothing may build on such a bake */
  bool brief;        /* fails with CW_ERROR_BUSY rather than bake more than a few tiles */
} CwBakeOptions;

/* `agent` may be NULL for the default one, and `options` may be NULL. */
CwBake *cw_bake_new(const CwLevel *level, const char *agent, const CwBakeOptions *options,
                    GError **error);

/* The same in steps, for a caller who shares the tiles out itself. Each index below the count must
 * be run once, on any thread, before the job is finished. `previous` may be NULL. */
typedef struct CwBakeJob CwBakeJob;

CwBakeJob *cw_bake_job_new(const CwLevel *level, const char *agent, const CwBake *previous,
                           GError **error);
size_t cw_bake_job_count(const CwBakeJob *job);
void cw_bake_job_run(CwBakeJob *job, size_t index);
CwBake *cw_bake_job_finish(CwBakeJob *job, GError **error);
void cw_bake_job_free(CwBakeJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBakeJob, cw_bake_job_free)

/* What Recast complained of, in words that say what to do about it. */
typedef struct {
  CwVec3 at;
  const char *message; /* borrowed from the bake */
} CwBakeWarning;

GArray *cw_bake_warnings(const CwBake *bake);

typedef struct {
  CwAgent agent;
  size_t tiles;
  double voxel_columns;
  double seconds; /* on all processors */
} CwBakeCost;

/* Tells what a full bake would take, from the times in `previous` if that is up to date, or
 * else by timing a few tiles. `previous` may be NULL. */
bool cw_bake_estimate(const CwLevel *level, const char *agent, const CwBake *previous,
                      CwBakeCost *cost, GError **error);

G_END_DECLS
