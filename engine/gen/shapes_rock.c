/* Shapes that need more than one span: arches, mushroom caps and caves. */
#include "gen/imprint.h"

#define FOOTING 2.0 /* how far a leg or stem goes into the ground */

static double on_circle(double fraction) {
  return sqrt(fmax(0, 1 - fraction * fraction));
}

static double footing_of(const CwImprint *imprint, const CwImprintCell *spot) {
  return fmin(imprint->at.y, spot->soil->height) - FOOTING;
}

static double arch_reach(const CwImprint *imprint) {
  return imprint->radius + 2 * cw_imprint_half_width(imprint);
}

static double arch_opening(const CwImprint *imprint) {
  return 0.66 * imprint->radius;
}

static CwLayer arch_layer(const CwImprint *imprint, const CwImprintCell *spot, CwVec3 corner) {
  double across = cw_imprint_local(imprint, corner).x / imprint->radius;
  double lumps = 0.1 * imprint->height * cw_imprint_noise(imprint, corner, imprint->radius / 3);
  double top = imprint->at.y +
               imprint->height * (0.9 * on_circle(across * across) + 0.1 * on_circle(across));
  if (fabs(cw_imprint_local(imprint, spot->centre).x) >= arch_opening(imprint))
    return (CwLayer){footing_of(imprint, spot), top + lumps};
  double under = 0.22 + 0.54 * on_circle(across * imprint->radius / arch_opening(imprint));
  return (CwLayer){imprint->at.y + imprint->height * under - lumps / 2, top + lumps};
}

static void build_arch(const CwImprint *imprint, const CwImprintCell *spot, CwStack *stack) {
  CwVec3 local = cw_imprint_local(imprint, spot->centre);
  double across = fabs(local.x) / imprint->radius;
  double half = cw_imprint_half_width(imprint) * (1 + 0.9 * across * across) *
                on_circle(across * across * across * across);
  double sway = 0.4 * cw_imprint_noise(imprint, spot->centre, imprint->radius / 2);
  if (across >= 1 || fabs(local.z - sway * half) > half)
    return;
  CwSpan span = cw_imprint_mould(imprint, spot, arch_layer);
  cw_imprint_lay(imprint, &span, stack);
}

const CwPatternShape cw_arch_shape = {"arch", CW_STAGE_SOLIDS, arch_reach, .build = build_arch};

static double mushroom_reach(const CwImprint *imprint) {
  return fmax(imprint->radius, cw_imprint_half_width(imprint));
}

static CwLayer mushroom_layer(const CwImprint *imprint, const CwImprintCell *spot, CwVec3 corner) {
  double outward = fmin(1, cw_imprint_outward(imprint, corner)), inward = 1 - outward;
  double dome = fmin(0.25 * imprint->radius, 0.3 * imprint->height);
  double rim = imprint->at.y + imprint->height - dome;
  double top = rim + dome * (1 - outward * outward);
  if (cw_distance_across(spot->centre, imprint->at) < cw_imprint_half_width(imprint))
    return (CwLayer){footing_of(imprint, spot), top};
  return (CwLayer){rim - 0.6 - 0.55 * imprint->height * inward * inward * inward, top};
}

static void build_mushroom(const CwImprint *imprint, const CwImprintCell *spot, CwStack *stack) {
  if (cw_imprint_outward(imprint, spot->centre) >= 1)
    return;
  CwSpan span = cw_imprint_mould(imprint, spot, mushroom_layer);
  cw_imprint_lay(imprint, &span, stack);
}

const CwPatternShape cw_mushroom_shape = {"mushroom", CW_STAGE_SOLIDS, mushroom_reach,
                                          .build = build_mushroom};

static double cave_reach(const CwImprint *imprint) {
  return 1.4 * cw_imprint_half_width(imprint);
}

/* The floor runs from the ground at one mouth to the ground at the other, and dips between. */
static void prepare_cave(CwImprint *imprint, const CwSurveyor *ground) {
  CwCurve *curve = imprint->curve;
  double first = curve->samples[0].y, last = curve->samples[curve->count - 1].y;
  double dip = fmin(imprint->depth, 0.12 * CW_CURVE_STEP * (double)curve->count);
  for (size_t i = 0; i < curve->count; i++) {
    double fraction = (double)i / (double)(curve->count - 1);
    curve->samples[i].y =
        fmax(cw_interpolate(first, last, fraction) - 4 * dip * fraction * (1 - fraction),
             ground->landscape->floor + 1);
  }
}

static double cave_half_width(const CwImprint *imprint, CwVec3 point) {
  return cw_imprint_half_width(imprint) * (1 + 0.4 * cw_imprint_noise(imprint, point, 7));
}

static CwLayer cave_layer(const CwImprint *imprint, const CwImprintCell *spot, CwVec3 corner) {
  CwCurvePlace place = {0};
  cw_curve_nearest(imprint->curve, corner, cave_reach(imprint) + 2 * imprint->grid.size, &place);
  double vault = on_circle(place.distance / cave_half_width(imprint, corner));
  return (CwLayer){place.height, place.height + imprint->height * (0.4 + 0.6 * vault)};
}

static void build_cave(const CwImprint *imprint, const CwImprintCell *spot, CwStack *stack) {
  CwCurvePlace place;
  if (!cw_curve_nearest(imprint->curve, spot->centre, cave_half_width(imprint, spot->centre),
                        &place))
    return;
  CwSpan span = cw_imprint_mould(imprint, spot, cave_layer);
  cw_imprint_lay(imprint, &span, stack);
}

const CwPatternShape cw_cave_shape = {"cave", CW_STAGE_SOLIDS, cave_reach, prepare_cave,
                                      .build = build_cave};
