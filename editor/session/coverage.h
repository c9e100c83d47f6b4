/* The damage that a shooter can expect to deal to someone standing anywhere in range, drawn on the
 * ground. It shows cover and sight lines. Any thread may call. */
#pragma once

#include "base/debug_draw.h"
#include "base/jobs.h"
#include "sim/weapons/spread.h"

typedef struct {
  CwVec3 at, normal;
  double damage;
} CwCoverageSpot;

typedef struct {
  GArray *spots; /* CwCoverageSpot: on a lattice, every floor with headroom */
  double spacing;
  double most; /* the damage of a shot whose pellets all hit */
} CwCoverage;

/* Once cancelled, it leaves the remaining spots out. */
CwCoverage cw_coverage_measure(const CwLevel *level, const CwSpread *spread, CwVec3 eye,
                               CwProgress *progress);
CwDebugDraw *cw_coverage_draw(const CwCoverage *coverage);
/* NULL if none is near. */
const CwCoverageSpot *cw_coverage_at(const CwCoverage *coverage, CwVec3 point);
void cw_coverage_clear(CwCoverage *coverage);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwCoverage, cw_coverage_clear)
