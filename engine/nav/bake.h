/* A bake is one agent's navmesh tiles for one state of a level. It is immutable and a counted
 * reference, so any thread may read it. Queries go through a CwNavmesh made from it.
 *
 * Tiles sit on a fixed lattice and each depends only on what is near it. A bake therefore has the
 * same bytes whatever the number of threads, and whether it was made afresh or from an earlier one.
 */
#pragma once

#include "base/jobs.h"
#include "nav/agent.h"
#include "nav/areas.h"

G_BEGIN_DECLS

typedef struct {
  CwLevel *level; /* a snapshot */
  CwAgent agent;
  CwAreas areas;
  CwVec3 origin;      /* Detour's coordinates start here; zero for a level within 8 km of its own */
  CwTree tiles;       /* cw_cell_key() -> CwTile */
  CwTree markers;     /* id -> CwEntity, for the entities that navigation reads; see markers.h */
  CwTree shapes;      /* the address of a prop's mesh -> CwShape */
  GArray *zones;      /* CwZone */
  int64_t prop_area;  /* under the props, in square metres */
  size_t baked_count; /* the tiles that were baked for it, rather than taken over */
  double milliseconds;
} CwBake;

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
CwBake *cw_bake_ref(const CwBake *bake);
void cw_bake_unref(CwBake *bake);

/* The tile under a point, and the ground that a tile covers, at y = 0. */
CwCell cw_bake_tile_at(const CwBake *bake, CwVec3 point);
CwBox cw_bake_tile_bounds(const CwBake *bake, CwCell tile);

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

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBake, cw_bake_unref)

G_END_DECLS
