/* Measurements behind an explanation: rays against exactly what the bake sees, and what it is in
 * the voxels that keeps an agent off a spot. For engine/nav alone; any thread may call. */
#pragma once

#include "nav/bake/voxels.h"
#include "nav/diagnose/reasons.h"
#include "world/ray.h"

G_BEGIN_DECLS

/* Like cw_level_cast(), but a prop's normal follows its winding, whichever side the ray meets. */
bool cw_survey_cast(const CwLevel *level, CwVec3 from, CwVec3 direction, double reach, CwHit *hit);
/* A baked prop that has a triangle within about `reach` of a point; zeroed if there is none. */
CwPartRef cw_survey_prop_at(const CwLevel *level, CwVec3 point, double reach);
/* Whether nothing lies between two points. */
bool cw_survey_is_clear(const CwLevel *level, CwVec3 from, CwVec3 to);
/* How far a point lies below the surface of solid terrain; 0 if it is in none. */
double cw_survey_depth(const CwLevel *level, CwVec3 point);

typedef enum {
  CW_HINDRANCE_NONE,
  CW_HINDRANCE_WALL,
  CW_HINDRANCE_STEP, /* up or down, by no more than the agent is tall */
  CW_HINDRANCE_DROP,
  CW_HINDRANCE_VOID,
  CW_HINDRANCE_REJECTED, /* ground within a step, but with a verdict against it */
} CwHindranceKind;

typedef struct {
  CwHindranceKind kind;
  CwVec3 direction;
  double distance; /* in metres, as the rise is */
  double rise;
  CwCell column;
  const CwSolid *ground; /* there; NULL for a void */
} CwHindrance;

/* What an agent meets first as it walks `reach` voxels from a column at height `y`. */
CwHindrance cw_hindrance_toward(const CwVoxels *voxels, CwCell column, int32_t y, CwVec3 direction,
                                int reach);
/* The nearest in any direction, among those near enough to keep the agent off the column. */
CwHindrance cw_hindrance_nearest(const CwVoxels *voxels, CwCell column, int32_t y);

/* Why the top of a solid isn't walkable, as far as the voxels can tell. */
CwReason cw_survey_reason(const CwVoxels *voxels, CwCell column, const CwSolid *solid);

G_END_DECLS
