/* The line that a road, river, wall or cave follows: a smooth curve through points, as closely
 * spaced samples. Its heights are whatever its user gives it. */
#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

#define CW_CURVE_STEP 1.5         /* the usual distance between samples */
#define CW_CURVE_BLOCK 16         /* steps that share a box */
#define CW_MAX_CURVE_LENGTH 20000 /* what is beyond is left out */

typedef struct {
  CwVec3 *samples;
  size_t count;  /* at least 2 */
  CwBox *blocks; /* at y = 0 */
  size_t block_count;
} CwCurve;

typedef struct {
  double distance; /* seen from above */
  double height;
  double step; /* the sample's number, with a fraction */
} CwCurvePlace;

/* Takes two points or more. Between them it winds to the sides by up to a fraction of their
 * distance.
 */
CwCurve *cw_curve_new(const CwVec3 *points, size_t count, double winding, uint32_t seed);
CwCurve *cw_curve_copy(const CwCurve *curve);
void cw_curve_free(CwCurve *curve);

/* One past the last sample that begins a step of the block. */
size_t cw_curve_block_end(const CwCurve *curve, size_t block);
bool cw_curve_block_is_near(const CwCurve *curve, size_t block, CwVec3 point, double reach);
/* False if the curve comes no nearer than `reach`. */
bool cw_curve_nearest(const CwCurve *curve, CwVec3 point, double reach, CwCurvePlace *place);
/* Evens the heights out over about so many samples. */
void cw_curve_smooth(CwCurve *curve, int passes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCurve, cw_curve_free)

G_END_DECLS
