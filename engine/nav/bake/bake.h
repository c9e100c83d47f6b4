/* A bake is one agent's navmesh tiles for one state of a level. It is immutable and a counted
 * reference, so any thread may read it. Queries go through a CwNavmesh made from it.
 *
 * Tiles sit on a fixed lattice and each depends only on what is near it. A bake therefore has the
 * same bytes whatever the number of threads, and whether it was made afresh or from an earlier one.
 */
#pragma once

#include "base/jobs.h"
#include "nav/bake/agent.h"
#include "nav/bake/areas.h"

G_BEGIN_DECLS

typedef struct {
  CwLevel *level; /* a snapshot */
  CwAgent agent;
  CwAreas areas;
  CwVec3 origin;      /* Detour's coordinates start here; zero for a level within 8 km of its own */
  CwTree tiles;       /* cw_cell_key() -> CwTile */
  CwTree shapes;      /* the address of a prop's mesh -> CwPropShape */
  GArray *zones;      /* CwZone */
  CwBox bounds;       /* round its bake bounds; empty if there are none */
  int64_t prop_area;  /* under the props, in square metres */
  size_t baked_count; /* the tiles that were baked for it, rather than taken over */
  double milliseconds;
} CwBake;

/* Zeroed, for the baker to fill. */
CwBake *cw_bake_alloc(void);
CwBake *cw_bake_ref(const CwBake *bake);
void cw_bake_unref(CwBake *bake);

/* The tile under a point, and the ground that a tile covers, at y = 0. */
CwCell cw_bake_tile_at(const CwBake *bake, CwVec3 point);
CwBox cw_bake_tile_bounds(const CwBake *bake, CwCell tile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBake, cw_bake_unref)

G_END_DECLS
