#include "base/noise.h"
#include "edit/ops/ops.h"

static const CwField fields[] = {
    {"entity", CW_FIELD_MAP, N_("Entity"), N_("What to place, as for `place`"), .required = true},
    {"spacing", CW_FIELD_NUMBER, N_("Spacing"), N_("The least distance between two things"), "2",
     0.1, 200, "m"},
    {"variety", CW_FIELD_NUMBER, N_("Size variety"), N_("How much larger or smaller one may be"),
     "0.25", 0, 0.9},
    {"slope", CW_FIELD_NUMBER, N_("Steepest slope"), N_("Steeper ground stays bare"), "35", 0, 90,
     "°"},
    {"seed", CW_FIELD_INTEGER, N_("Seed"), N_("Chooses the places"), "0", 0, UINT32_MAX - 8},
    {NULL},
};

/* One candidate for a square of a lattice over the world, so that the places depend on the seed
 * alone. */
typedef struct {
  CwCell square;
  CwVec3 at;
  uint32_t seed;
} Spot;

static double chance(const Spot *spot, uint32_t which) {
  return cw_random_at(spot->seed + which, spot->square.x, spot->square.z);
}

static bool is_crowded(const CwLevel *level, CwVec3 at, double spacing) {
  g_autoptr(GPtrArray) near = cw_level_entities_in(level, cw_box_grow((CwBox){at, at}, spacing));
  for (size_t i = 0; i < near->len; i++)
    if (cw_distance(((const CwEntity *)near->pdata[i])->at, at) < spacing)
      return true;
  return false;
}

/* Sets the spot's height, if the ground there is dry and level enough. */
static bool find_footing(const CwLevel *level, CwCell cell, CwSpanChoice aim, double steepest,
                         Spot *spot) {
  const CwGrid *grid = &level->terrain.grid;
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  aim.liquids = true;
  int index = cw_aim_pick(&aim, level, column);
  if (index < 0 || cw_span_is_liquid(level, &column.spans[index]) ||
      (index + 1 < column.count && cw_span_is_liquid(level, &column.spans[index + 1])))
    return false;
  const int16_t *top = column.spans[index].top;
  spot->at.y = cw_heights_at(grid, cell, top, spot->at.x, spot->at.z);
  double rise = cw_metres(cw_heights_highest(grid, top) - cw_heights_lowest(grid, top));
  return cw_degrees(atan2(rise, cw_grid_spacing(grid))) <= steepest;
}

static bool plant(CwEdit *edit, const CwValue *values, const Spot *spot, GError **error) {
  double size = 1 + cw_value_get_number(values, CW_KEY_VARIETY) * (2 * chance(spot, 3) - 1);
  g_autoptr(CwValue) entity = cw_value_copy(cw_value_get(values, CW_KEY_ENTITY));
  cw_value_set_point(entity, "at",
                     cw_vec3(spot->at.x, round(spot->at.y * 1000) / 1000, spot->at.z));
  cw_value_set_number(entity, "yaw", floor(360 * chance(spot, 4)));
  cw_value_set_number(entity, "scale", round(size * 100) / 100);
  return cw_edit_place(edit, entity, error);
}

static bool scatter_on(CwEdit *edit, const CwValue *values, const CwRegion *region,
                       const CwRegionCell *cell, GError **error) {
  const CwGrid *grid = &edit->level->terrain.grid;
  double spacing = cw_value_get_number(values, CW_KEY_SPACING);
  CwBox box = cw_grid_range_bounds(grid, (CwCellRange){cell->cell, cell->cell});
  CwCellRange squares = {{(int)floor(box.low.x / spacing), (int)floor(box.low.z / spacing)},
                         {(int)floor(box.high.x / spacing), (int)floor(box.high.z / spacing)}};
  CW_EACH_CELL (square, squares) {
    Spot spot = {square, .seed = (uint32_t)cw_value_get_number(values, CW_KEY_SEED)};
    spot.at = cw_vec3(round((square.x + chance(&spot, 0)) * spacing * 100) / 100, 0,
                      round((square.z + chance(&spot, 1)) * spacing * 100) / 100);
    if (cw_cell_equal(cell->cell, cw_grid_cell_at(grid, spot.at.x, spot.at.z)) &&
        chance(&spot, 2) < cw_region_weight(region, cell, spot.at) &&
        find_footing(edit->level, cell->cell, cw_region_aim(region, cell, CW_FACE_TOP),
                     cw_value_get_number(values, CW_KEY_SLOPE), &spot) &&
        !is_crowded(edit->level, spot.at, spacing) && !plant(edit, values, &spot, error))
      return false;
  }
  return true;
}

static bool scatter(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(CwValue) checked = cw_entity_check(
      edit->level->catalog, cw_value_get(values, CW_KEY_ENTITY), CW_UNKNOWN_REFUSE, error);
  g_autoptr(CwRegion) region =
      checked ? cw_region_new(edit->level, values, &(CwRegionOptions){edit->within}, error) : NULL;
  if (!region)
    return false;
  const GArray *cells = cw_region_cells(region);
  double tries = cells->len * cw_grid_cell_area(&edit->level->terrain.grid) /
                 pow(cw_value_get_number(values, CW_KEY_SPACING), 2);
  if (tries > CW_MAX_ENTITIES)
    return cw_fail(
        error, CW_ERROR_LIMIT,
        _("at this spacing the shape has room for more than the limit of a million entities"));
  for (size_t i = 0; i < cells->len; i++)
    if (!scatter_on(edit, values, region, &g_array_index(cells, CwRegionCell, i), error))
      return false;
  return true;
}

const CwOperation cw_scatter_operation = {
    {"scatter", N_("Scatter"),
     N_("Strews entities over dry ground, each turned and sized by chance"), fields},
    scatter,
    .takes_region = true};
