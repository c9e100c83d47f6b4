/* Shapes that people build: walls and houses. */
#include "base/noise.h"
#include "gen/imprint.h"

#define FOOTING 1.0
#define MERLON_HEIGHT 0.9
#define YARD 4.0 /* round a house, where the ground is eased to its floor */
#define DOOR_HEIGHT 2.4
#define ROOF_GRADIENT 0.75
#define ROOF_THICKNESS 0.35

static double wall_reach(const CwImprint *imprint) {
  return cw_imprint_half_width(imprint) + 2;
}

static void prepare_wall(CwImprint *imprint, const CwSurveyor *ground) {
  for (size_t i = 0; i < imprint->curve->count; i++) {
    CwVec3 *sample = &imprint->curve->samples[i];
    sample->y = fmax(sample->y, cw_surveyor_soil_at(ground, *sample).water);
  }
  cw_curve_smooth(imprint->curve, 16);
}

static void clear_for_wall(const CwImprint *imprint, CwVec3 point, CwSoil *soil) {
  CwCurvePlace place;
  soil->cleared |= cw_curve_nearest(imprint->curve, point, wall_reach(imprint), &place);
}

static CwLayer wall_layer(const CwImprint *imprint, const CwImprintCell *spot, CwVec3 corner) {
  CwCurvePlace place = {0};
  cw_curve_nearest(imprint->curve, corner, wall_reach(imprint) + 2 * imprint->grid.size, &place);
  return (CwLayer){fmin(place.height, spot->soil->height) - FOOTING,
                   place.height + imprint->height};
}

static void build_wall(const CwImprint *imprint, const CwImprintCell *spot, CwStack *stack) {
  double half = cw_imprint_half_width(imprint), spacing = cw_grid_spacing(&imprint->grid);
  CwCurvePlace place;
  if (!cw_curve_nearest(imprint->curve, spot->centre, half, &place))
    return;
  CwSpan span = cw_imprint_mould(imprint, spot, wall_layer);
  double parapet = fmax(0.5, 0.8 * spacing);
  bool is_merlon = half >= parapet + 0.6 && place.distance > half - parapet &&
                   (int)(place.step * CW_CURVE_STEP / fmax(1.2, spacing)) % 2 == 0;
  for (int corner = 0; is_merlon && corner < imprint->grid.corners; corner++)
    span.top[corner] = cw_units(place.height + imprint->height + MERLON_HEIGHT);
  cw_imprint_lay(imprint, &span, stack);
}

const CwPatternShape cw_wall_shape = {"wall",       CW_STAGE_SOLIDS, wall_reach,
                                      prepare_wall, clear_for_wall,  build_wall};

static double house_reach(const CwImprint *imprint) {
  return cw_length(cw_vec3(imprint->length, 0, imprint->width)) / 2 + 2 * YARD + imprint->grid.size;
}

/* How far outside its walls a point is, along the worse of its axes. */
static double outside_house(const CwImprint *imprint, CwVec3 point) {
  CwVec3 local = cw_imprint_local(imprint, point);
  return fmax(fabs(local.x) - imprint->length / 2, fabs(local.z) - imprint->width / 2);
}

/* It stands square on a cell, so that its walls are even. The floor is level with the doorstep. */
static void prepare_house(CwImprint *imprint, const CwSurveyor *ground) {
  const CwGrid *grid = &imprint->grid;
  imprint->at = cw_grid_centre(grid, cw_grid_cell_at(grid, imprint->at.x, imprint->at.z));
  CwSoil doorstep = cw_surveyor_soil_at(
      ground, cw_subtract(imprint->at, cw_scale(imprint->back, imprint->width / 2 + YARD - 1)));
  imprint->at.y = fmax(doorstep.height, doorstep.water + 0.6);
}

static void level_for_house(const CwImprint *imprint, CwVec3 point, CwSoil *soil) {
  double outside = outside_house(imprint, point);
  if (outside >= YARD || (soil->paved && outside > 0))
    return;
  soil->height =
      cw_interpolate(imprint->at.y, soil->height, cw_smooth_step((outside - 1) / (YARD - 1)));
  soil->cleared = true;
  soil->level = false;
}

static CwLayer roof_layer(const CwImprint *imprint, const CwImprintCell *spot, CwVec3 corner) {
  double rise = imprint->width / 2 - fabs(cw_imprint_local(imprint, corner).z);
  double under = imprint->at.y + imprint->height + ROOF_GRADIENT * rise;
  return (CwLayer){under, under + ROOF_THICKNESS};
}

static CwLayer house_wall_layer(const CwImprint *imprint, const CwImprintCell *spot,
                                CwVec3 corner) {
  return (CwLayer){imprint->at.y - FOOTING, roof_layer(imprint, spot, corner).bottom};
}

static bool is_house_wall(const CwImprint *imprint, CwCell cell) {
  const CwGrid *grid = &imprint->grid;
  for (int side = 0; side < grid->corners; side++)
    if (outside_house(imprint, cw_grid_centre(grid, cw_grid_neighbour(grid, cell, side))) > 0)
      return true;
  return false;
}

static CwSpan storey(const CwImprint *imprint, double from, double to, GQuark material) {
  return cw_span_flat(&imprint->grid, cw_units(imprint->at.y + from), cw_units(imprint->at.y + to),
                      material);
}

static void build_shell(const CwImprint *imprint, const CwImprintCell *spot, CwStack *stack) {
  CwVec3 local = cw_imprint_local(imprint, spot->centre);
  double door = fmax(0.9, 0.55 * cw_grid_spacing(&imprint->grid));
  CwSpan wall = cw_imprint_mould(imprint, spot, house_wall_layer);
  CwSpan floor = storey(imprint, -FOOTING, 0.0625, wall.top_material);
  CwSpan doorway = storey(imprint, 0.0625, DOOR_HEIGHT, 0),
         window = storey(imprint, 1.25, 2.125, 0);
  cw_stack_fill(stack, &floor);
  if (!is_house_wall(imprint, spot->cell))
    return;
  cw_stack_fill(stack, &wall);
  if (local.z < 0 && fabs(local.x) < door + 0.1)
    cw_hollow_out(stack, &doorway, floor.top_material);
  else if (fabs(local.z) < 0.6 || (fabs(fabs(local.x) - 0.3 * imprint->length) < 0.5 &&
                                   cw_random_at(imprint->seed, local.x > 0, local.z > 0) < 0.7))
    cw_stack_carve(stack, &window);
}

static void build_house(const CwImprint *imprint, const CwImprintCell *spot, CwStack *stack) {
  double outside = outside_house(imprint, spot->centre);
  if (outside > 0.55)
    return;
  if (outside <= 0)
    build_shell(imprint, spot, stack);
  CwSpan roof = cw_imprint_mould(imprint, spot, roof_layer);
  if (imprint->roof) {
    roof.top_material = roof.side_material = imprint->roof;
    cw_stack_fill(stack, &roof);
  }
}

const CwPatternShape cw_house_shape = {"house",       CW_STAGE_SOLIDS, house_reach,
                                       prepare_house, level_for_house, build_house};
