#include "gen/curve.h"

#include "base/noise.h"

#define WIDEST_WINDING 14.0
#define WINDING_WAVELENGTH 22.0

static CwVec3 flat(CwVec3 point) {
  return cw_vec3(point.x, 0, point.z);
}

/* Halves the turn at a point. */
static CwVec3 heading_at(const CwVec3 *points, size_t count, size_t index) {
  CwVec3 before = points[index > 0 ? index - 1 : 0], after = points[MIN(index + 1, count - 1)];
  return cw_normalize(cw_add(cw_normalize(flat(cw_subtract(points[index], before))),
                             cw_normalize(flat(cw_subtract(after, points[index])))));
}

static CwVec3 on_bezier(const CwVec3 handles[4], double fraction) {
  CwVec3 middle = cw_mix(handles[1], handles[2], fraction);
  return cw_mix(cw_mix(cw_mix(handles[0], handles[1], fraction), middle, fraction),
                cw_mix(middle, cw_mix(handles[2], handles[3], fraction), fraction), fraction);
}

static void add_boxes(CwCurve *curve) {
  curve->block_count = (curve->count + CW_CURVE_BLOCK - 2) / CW_CURVE_BLOCK;
  curve->blocks = g_new(CwBox, curve->block_count);
  for (size_t block = 0; block < curve->block_count; block++) {
    curve->blocks[block] = cw_box_empty();
    for (size_t i = block * CW_CURVE_BLOCK; i <= cw_curve_block_end(curve, block); i++)
      curve->blocks[block] = cw_box_add(curve->blocks[block], flat(curve->samples[i]));
  }
}

CwCurve *cw_curve_new(const CwVec3 *points, size_t count, double winding, uint32_t seed) {
  const guint most = (guint)(CW_MAX_CURVE_LENGTH / CW_CURVE_STEP);
  GArray *samples = g_array_new(false, false, sizeof(CwVec3));
  CwVec3 first = flat(points[0]);
  g_array_append_val(samples, first);
  for (size_t i = 0; i + 1 < count && samples->len < most; i++) {
    CwVec3 from = flat(points[i]), to = flat(points[i + 1]);
    double length = cw_distance(from, to);
    const CwVec3 handles[4] = {
        from, cw_add(from, cw_scale(heading_at(points, count, i), length / 3)),
        cw_subtract(to, cw_scale(heading_at(points, count, i + 1), length / 3)), to};
    CwVec3 aside = cw_cross(cw_normalize(cw_subtract(to, from)), cw_vec3(0, 1, 0));
    int steps = MAX(1, (int)ceil(length / CW_CURVE_STEP));
    for (int step = 1; step <= steps && samples->len < most; step++) {
      double fraction = (double)step / steps;
      double room = fmin(WIDEST_WINDING, length * fraction * (1 - fraction));
      double offset =
          winding * room * cw_noise(seed, fraction * length / WINDING_WAVELENGTH, (double)i);
      CwVec3 sample = cw_add(on_bezier(handles, fraction), cw_scale(aside, offset));
      g_array_append_val(samples, sample);
    }
  }
  CwCurve *curve = g_new(CwCurve, 1);
  curve->count = samples->len;
  curve->samples = (CwVec3 *)g_array_free(samples, false);
  add_boxes(curve);
  return curve;
}

CwCurve *cw_curve_copy(const CwCurve *curve) {
  CwCurve *copy = g_memdup2(curve, sizeof *curve);
  copy->samples = g_memdup2(curve->samples, curve->count * sizeof *curve->samples);
  copy->blocks = g_memdup2(curve->blocks, curve->block_count * sizeof *curve->blocks);
  return copy;
}

void cw_curve_free(CwCurve *curve) {
  if (!curve)
    return;
  g_free(curve->samples);
  g_free(curve->blocks);
  g_free(curve);
}

size_t cw_curve_block_end(const CwCurve *curve, size_t block) {
  return MIN((block + 1) * CW_CURVE_BLOCK, curve->count - 1);
}

bool cw_curve_block_is_near(const CwCurve *curve, size_t block, CwVec3 point, double reach) {
  const CwBox *box = &curve->blocks[block];
  return point.x > box->low.x - reach && point.x < box->high.x + reach &&
         point.z > box->low.z - reach && point.z < box->high.z + reach;
}

bool cw_curve_nearest(const CwCurve *curve, CwVec3 point, double reach, CwCurvePlace *place) {
  double least = reach * reach;
  bool found = false;
  for (size_t block = 0; block < curve->block_count; block++) {
    if (!cw_curve_block_is_near(curve, block, point, reach))
      continue;
    for (size_t i = block * CW_CURVE_BLOCK; i < cw_curve_block_end(curve, block); i++) {
      CwVec3 from = curve->samples[i], step = cw_subtract(curve->samples[i + 1], from);
      CwVec3 offset = flat(cw_subtract(point, from));
      double fraction = cw_dot(offset, step) / MAX(cw_dot(flat(step), step), 1e-9);
      fraction = CLAMP(fraction, 0, 1);
      offset = cw_subtract(offset, cw_scale(flat(step), fraction));
      if (cw_dot(offset, offset) >= least)
        continue;
      least = cw_dot(offset, offset);
      *place = (CwCurvePlace){sqrt(least), from.y + fraction * step.y, (double)i + fraction};
      found = true;
    }
  }
  return found;
}

void cw_curve_smooth(CwCurve *curve, int passes) {
  for (int pass = 0; pass < passes; pass++) {
    double before = curve->samples[0].y;
    for (size_t i = 1; i + 1 < curve->count; i++) {
      double own = curve->samples[i].y;
      curve->samples[i].y = (before + own + curve->samples[i + 1].y) / 3;
      before = own;
    }
  }
}
