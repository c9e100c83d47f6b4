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
