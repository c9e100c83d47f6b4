/* Shapes that move the ground: hills, spires, mesas and rivers. */
#include "gen/imprint.h"

#define MERGING_HEIGHT 5.0
#define BANK_WIDTH 12.0
#define BANK_GRADIENT 0.65
#define RIVER_SUNK 0.7 /* under the ground beside it */

static double radius_of(const CwImprint *imprint) {
  return imprint->radius;
}

/* The higher of two rises, with the crease between them filled in. */
static double merged(double a, double b) {
  double span = fmin(fmin(a, b), MERGING_HEIGHT), overlap = span - fabs(a - b);
  return fmax(a, b) + (overlap > 0 ? overlap * overlap / (4 * span) : 0);
}

/* `fraction` of its height stands here. `flat` measures that from its centre, not from each cell.
 */
static void blend(const CwImprint *imprint, double outward, double fraction, bool flat,
                  CwSoil *soil) {
  double tilt = flat ? imprint->at.y - soil->base : 0;
  double rise = fraction * (imprint->height + tilt), lift = soil->height - soil->base;
  if (imprint->blend == CW_FEATURE_BLEND_RAISE)
    soil->height = soil->base + (rise > 0 ? merged(lift, rise) : lift);
  else if (imprint->blend == CW_FEATURE_BLEND_ADD)
    soil->height += fraction * imprint->height;
  else if (imprint->blend == CW_FEATURE_BLEND_CARVE)
    soil->height -= fraction * fmax(0, imprint->height - tilt);
  else
    soil->height = cw_interpolate(imprint->at.y + fraction * imprint->height, soil->height,
                                  cw_smooth_step(4 * outward - 3));
  if (fraction > 0.1) {
    soil->top = imprint->material ? imprint->material : soil->top;
    soil->side = imprint->side ? imprint->side : soil->side;
  }
}

static void shape_hill(const CwImprint *imprint, CwVec3 point, CwSoil *soil) {
  double outward = cw_imprint_outward(imprint, point);
  if (outward < 1)
    blend(imprint, outward, 1 - cw_smooth_step(outward), false, soil);
}

const CwPatternShape cw_hill_shape = {"hill", CW_STAGE_LAND, radius_of, .shape_soil = shape_hill};

/* A needle in tiers, on a skirt of scree. */
static void shape_spire(const CwImprint *imprint, CwVec3 point, CwSoil *soil) {
  double outward = cw_imprint_outward(imprint, point);
  if (outward >= 1)
    return;
  double scree = 1 - outward, tiers = fmax(0, ceil(4 * (1 - outward / 0.7)) / 4);
  blend(imprint, outward, 0.2 * scree * scree + 0.8 * tiers * (1.4 - 0.4 * tiers), false, soil);
  soil->crumple = fmin(imprint->roughness * imprint->radius / 6, CW_MAX_CRUMPLE);
}

const CwPatternShape cw_spire_shape = {"spire", CW_STAGE_LAND, radius_of,
                                       .shape_soil = shape_spire};

static void shape_mesa(const CwImprint *imprint, CwVec3 point, CwSoil *soil) {
  double outward = cw_imprint_outward(imprint, point);
  if (outward >= 1)
    return;
  double scree = (1 - outward) / 0.25;
  blend(imprint, outward, scree < 1 ? 0.18 * scree * scree : 1, true, soil);
  soil->crumple = fmax(soil->crumple, fmin(3 * imprint->roughness, imprint->radius / 6));
}

const CwPatternShape cw_mesa_shape = {"mesa", CW_STAGE_LAND, radius_of, .shape_soil = shape_mesa};

static double river_reach(const CwImprint *imprint) {
  return cw_imprint_half_width(imprint) + BANK_WIDTH + cw_grid_spacing(&imprint->grid);
}

/* The water only ever falls, from whichever end is higher. */
static void prepare_river(CwImprint *imprint, const CwSurveyor *ground) {
  CwCurve *curve = imprint->curve;
  bool backwards = curve->samples[curve->count - 1].y > curve->samples[0].y;
  double surface = INFINITY;
  for (size_t i = 0; i < curve->count; i++) {
    CwVec3 *sample = &curve->samples[backwards ? curve->count - 1 - i : i];
    surface = fmax(fmin(surface, sample->y - RIVER_SUNK),
                   fmin(surface, cw_surveyor_soil_at(ground, *sample).water));
    sample->y = surface;
  }
  cw_curve_smooth(curve, 3);
}

static void shape_river(const CwImprint *imprint, CwVec3 point, CwSoil *soil) {
  double half = cw_imprint_half_width(imprint), edge = cw_grid_spacing(&imprint->grid);
  CwCurvePlace place;
  if (!cw_curve_nearest(imprint->curve, point, river_reach(imprint), &place))
    return;
  double bank = place.distance - half, across = place.distance / half;
  double bed =
      place.height + (bank > 0 ? bank * BANK_GRADIENT : -imprint->depth * (1 - across * across));
  double height = cw_interpolate(fmin(soil->height, bed), soil->height,
                                 cw_smooth_step(2 * bank / BANK_WIDTH - 1));
  /* On a hillside a bank holds the water in. */
  if (soil->water < place.height - 0.2)
    height = fmax(height, fmin(bed, place.height + 0.4 - (bank - edge - 1) * BANK_GRADIENT));
  soil->height = height;
  if (bank > edge + 0.5)
    return;
  soil->water = fmax(soil->water, place.height);
  soil->top = imprint->material ? imprint->material : soil->top;
  soil->level = false;
  soil->cleared = true;
}

const CwPatternShape cw_river_shape = {"river", CW_STAGE_RIVERS, river_reach, prepare_river,
                                       shape_river};
