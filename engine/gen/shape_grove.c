/* A grove plants props on open, gentle ground. They are parts of the feature's entity. */
#include "base/noise.h"
#include "gen/column.h"

#define MOST_ROWS 70 /* a larger grove is planted more thinly */
#define STEEPEST_GRADIENT 0.6
#define ROOT_DEPTH 0.08

static double grove_reach(const CwImprint *imprint) {
  return imprint->radius + 2 * cw_grid_spacing(&imprint->grid) + CW_MAX_CRUMPLE;
}

static void cover_floor(const CwImprint *imprint, CwVec3 point, CwSoil *soil) {
  if (imprint->material && !soil->top && !soil->cleared && soil->height > soil->water + 1 &&
      cw_imprint_outward(imprint, point) < 0.9)
    soil->top = imprint->material;
}

static bool find_footing(const CwSurveyor *ground, CwVec3 *point) {
  const CwGrid *grid = &ground->landscape->plane.grid;
  CwCell cell = cw_grid_cell_at(grid, point->x, point->z);
  g_autoptr(CwSoilCache) cache = cw_soil_cache_new(ground, (CwCellRange){cell, cell});
  CwSoil soil = cw_surveyor_soil(ground, cell);
  CwStack stack;
  cw_soil_cache_column(cache, cell, &stack);
  if (stack.count == 0 || soil.cleared || soil.height < soil.water + 0.9)
    return false;
  const int16_t *top = stack.spans[stack.count - 1].top;
  double rise = cw_metres(cw_heights_highest(grid, top) - cw_heights_lowest(grid, top));
  point->y = cw_heights_at(grid, cell, top, point->x, point->z) - ROOT_DEPTH;
  return rise < STEEPEST_GRADIENT * 1.3 * cw_grid_spacing(grid) && fabs(point->y - soil.height) < 1;
}

static void plant(CwImprint *grove, const CwSurveyor *ground, const char *field, double spacing,
                  uint32_t seed) {
  const char *model = cw_value_get_text(grove->values, field);
  int rows = model[0] ? (int)(grove->radius / spacing) : -1;
  CW_EACH_CELL (plot, ((CwCellRange){{-rows, -rows}, {rows, rows}})) {
    double chances[5];
    for (uint32_t i = 0; i < G_N_ELEMENTS(chances); i++)
      chances[i] = cw_random_at(seed * 16 + i, plot.x, plot.z);
    CwVec3 point = cw_add(
        grove->at, cw_add(cw_scale(grove->right, (plot.x + 0.8 * chances[0] - 0.4) * spacing),
                          cw_scale(grove->back, (plot.z + 0.8 * chances[1] - 0.4) * spacing)));
    if (cw_imprint_outward(grove, point) > 1 - 0.35 * chances[2] || !find_footing(ground, &point))
      continue;
    double size = round(80 + 50 * chances[3]) / 100;
    CwValue *prop = cw_definition_thing("model", model);
    cw_value_set_point(prop, "at",
                       cw_vec3(round(point.x * 100) / 100, round(point.y * 100) / 100,
                               round(point.z * 100) / 100));
    cw_value_set_number(prop, "yaw", round(360 * chances[4]));
    cw_value_set_point(prop, "scale", cw_vec3(size, size, size));
    cw_value_append(grove->plants, prop);
  }
}

static void prepare_grove(CwImprint *grove, const CwSurveyor *ground) {
  double spacing =
      fmax(cw_value_get_number(grove->values, CW_KEY_SPACING), 2 * grove->radius / MOST_ROWS);
  grove->plants = cw_value_new_list();
  plant(grove, ground, "plant", spacing, 2 * grove->seed);
  plant(grove, ground, "undergrowth", 1.3 * spacing, 2 * grove->seed + 1);
}

const CwPatternShape cw_grove_shape = {"grove", CW_STAGE_PLANTS, grove_reach, prepare_grove,
                                       cover_floor};
