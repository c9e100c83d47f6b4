/* The ways through walls and floors: doorways, windows and stairs. */
#include "gen/structure.h"

/* In metres. A tread slopes to make up what its riser, which any body can climb, leaves. */
#define HIGHEST_RISER 0.3125
/* The steeper the flight, the lower its risers, or the bake would take each for a ledge. */
#define RISER_AND_SLOPE 0.6
#define LOWEST_RISER 0.0625
#define HEADROOM 2.25
/* Ground that rises this far over the head of stairs, from beside their foot, is a wall. */
#define WALL_MARGIN 0.5
#define SLACK 0.125

static void prepare_opening(CwStructure *opening, const CwCatalog *catalog) {
  double spacing = cw_grid_spacing(&opening->grid);
  opening->along = cw_direction(cw_value_get_number(opening->values, CW_KEY_YAW) - 90, 0);
  opening->bottom += cw_value_get_number(opening->values, CW_KEY_SILL);
  opening->top = opening->bottom + cw_value_get_number(opening->values, CW_KEY_HEIGHT);
  opening->width = fmax(opening->width, spacing);
  /* A wall that crosses the rows of cells zigzags, and is thicker for that. */
  opening->depth = fmax(cw_value_get_number(opening->values, CW_KEY_DEPTH), 1.5 * spacing);
  cw_structure_cover(opening, cw_box_grow((CwBox){opening->at, opening->at},
                                          hypot(opening->width, opening->depth) / 2));
}

static bool lies_over(const CwStructure *opening, CwVec3 point) {
  CwVec3 offset = cw_subtract(point, opening->at);
  return fabs(cw_dot(offset, opening->along)) < opening->width / 2 &&
         fabs(cw_cross(offset, opening->along).y) < opening->depth / 2;
}

bool cw_opening_holds(const CwStructure *opening, CwVec3 point) {
  return opening->kind == &cw_opening_kind && lies_over(opening, point) &&
         point.y >= opening->bottom - SLACK && point.y < opening->top;
}

static void cut_opening(const CwStructure *opening, const GPtrArray *near, CwStack *stack) {
  if (lies_over(opening, cw_structure_centre(opening, stack->cell)))
    cw_structure_lay(stack, (CwSpan){0}, opening->bottom, opening->top);
}

static bool opening_holds(const CwStructure *opening, CwCell cell, double height) {
  return lies_over(opening, cw_structure_centre(opening, cell)) &&
         height >= opening->bottom - SLACK && height <= opening->top + SLACK;
}

const CwStructureKind cw_opening_kind = {
    prepare_opening, {[CW_STEP_OPENINGS] = cut_opening}, opening_holds};

/* Its two ends are on the floors that it joins, so its steps lie between them. */
static void prepare_stairs(CwStructure *stairs, const CwCatalog *catalog) {
  CwVec3 one = stairs->at, other = cw_value_get_point(stairs->values, CW_KEY_TO);
  stairs->at = one.y <= other.y ? one : other;
  stairs->to = one.y <= other.y ? other : one;
  stairs->bottom = stairs->at.y;
  stairs->top = stairs->to.y;
  stairs->depth = cw_distance_across(one, other);
  stairs->along =
      cw_normalize(cw_vec3(stairs->to.x - stairs->at.x, 0, stairs->to.z - stairs->at.z));
  stairs->width = fmax(stairs->width, cw_grid_spacing(&stairs->grid));
  stairs->floor =
      cw_structure_style(catalog, cw_value_get_text(stairs->values, CW_KEY_MATERIAL), "planks");
  if (stairs->depth > 0 && stairs->top > stairs->bottom)
    cw_structure_cover(stairs, cw_box_grow(cw_box_add((CwBox){one, one}, other), stairs->width));
}

/* False for a cell that is no step. */
static bool find_tread(const CwStructure *stairs, CwCell cell, CwSpan *step) {
  CwVec3 centre = cw_structure_centre(stairs, cell), offset = cw_subtract(centre, stairs->at);
  double spacing = cw_grid_spacing(&stairs->grid), run = cw_dot(offset, stairs->along);
  if (fabs(run - stairs->depth / 2) > stairs->depth / 2 - spacing / 4 ||
      fabs(cw_cross(offset, stairs->along).y) >= stairs->width / 2)
    return false;
  double rise = stairs->top - stairs->bottom, treads = fmax(stairs->depth - spacing, spacing / 2);
  double riser = CLAMP(RISER_AND_SLOPE * (1 - rise / stairs->depth), LOWEST_RISER, HIGHEST_RISER);
  double slope = fmax(0, (rise - riser * stairs->depth / spacing) / treads);
  double middle = (stairs->top + stairs->bottom) / 2 +
                  (run - stairs->depth / 2) * (rise + slope * spacing) / stairs->depth;
  *step = stairs->floor;
  for (int i = 0; i < stairs->grid.corners; i++) {
    CwVec3 corner = cw_subtract(cw_grid_corner(&stairs->grid, cell, i), centre);
    double height = middle + slope * cw_dot(corner, stairs->along);
    step->bottom[i] = cw_units(stairs->bottom);
    step->top[i] = cw_units(CLAMP(height, stairs->bottom, stairs->top));
  }
  return true;
}

static bool is_in_a_wall(const CwStructure *stairs, const CwStack *stack) {
  for (int i = 0; i < stack->count; i++)
    if (cw_heights_highest(stack->grid, stack->spans[i].bottom) <= cw_units(stairs->bottom) &&
        cw_heights_lowest(stack->grid, stack->spans[i].top) > cw_units(stairs->top + WALL_MARGIN))
      return true;
  return false;
}

static void build_stairs(const CwStructure *stairs, const GPtrArray *near, CwStack *stack) {
  CwSpan step;
  if (!find_tread(stairs, stack->cell, &step) || is_in_a_wall(stairs, stack))
    return;
  /* The body that stands on the step before needs the room too. */
  double clear = cw_metres(cw_heights_highest(stack->grid, step.top)) + HEADROOM + HIGHEST_RISER;
  cw_structure_lay(stack, (CwSpan){0}, stairs->bottom,
                   clear > stairs->top - CW_SLAB ? stairs->top : clear);
  cw_stack_fill(stack, &step);
}

static bool stairs_hold(const CwStructure *stairs, CwCell cell, double height) {
  CwSpan step;
  return find_tread(stairs, cell, &step) && height > stairs->bottom &&
         height <= cw_metres(cw_heights_highest(&stairs->grid, step.top));
}

const CwStructureKind cw_stairs_kind = {
    prepare_stairs, {[CW_STEP_STAIRS] = build_stairs}, stairs_hold};
