/* The rise and fall of the ground along a corridor's line. For engine/nav alone. */
#pragma once

#include "nav/query/corridor.h"

G_BEGIN_DECLS

/* In metres: how far a path's line may stray from the ground. */
#define CW_STRAY_UPRIGHT 0.06

typedef struct {
  double along; /* the fraction of the way between two corners */
  double y;
} CwElevation;

/* Starts zeroed, and keeps its memory from one leg to the next. */
typedef struct {
  CwElevation *points;
  uint32_t count, capacity;
} CwElevationProfile;

/* Finds the points that show, on the leg from a corner of the line to the next. The first is at 0
 * and the last at 1. */
void cw_profile_measure(CwElevationProfile *profile, const CwNavmesh *navmesh,
                        const CwCorridor *corridor, const CwFunnelCorner *from);

G_END_DECLS
