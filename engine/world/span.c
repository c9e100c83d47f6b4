#include "world/span.h"

int16_t cw_units(double metres) {
  return (int16_t)fmax(INT16_MIN, fmin(INT16_MAX, round(metres * CW_UNITS_PER_METRE)));
}

CwSpan cw_span_flat(const CwGrid *grid, int16_t bottom, int16_t top, GQuark material) {
  CwSpan span = {.top_material = material, .side_material = material};
  for (int corner = 0; corner < grid->corners; corner++) {
    span.bottom[corner] = bottom;
    span.top[corner] = top;
  }
  return span;
}

bool cw_span_equal(const CwSpan *a, const CwSpan *b) {
  G_STATIC_ASSERT(sizeof(CwSpan) == 2 * sizeof a->top + 4 * sizeof(uint32_t)); /* no padding */
  return memcmp(a, b, sizeof *a) == 0;
}

bool cw_heights_equal(const int16_t *a, const int16_t *b) {
  return memcmp(a, b, CW_MAX_CORNERS * sizeof *a) == 0;
}

bool cw_heights_are_planar(const CwGrid *grid, const int16_t *heights) {
  if (grid->corners == 4)
    return heights[0] + heights[2] == heights[1] + heights[3];
  int twice_centre = heights[0] + heights[3];
  return heights[1] + heights[4] == twice_centre && heights[2] + heights[5] == twice_centre &&
         heights[0] + heights[2] + heights[4] == heights[1] + heights[3] + heights[5];
}

double cw_heights_at(const CwGrid *grid, CwCell cell, const int16_t *heights, double x, double z) {
  CwVec3 centre = cw_grid_centre(grid, cell);
  CwVec3 point = {x - centre.x, 0, z - centre.z};
  double mean = cw_heights_mean(grid, heights);
  double height = mean;
  /* The point is in the triangle of the fan whose lesser weight is greatest. */
  double best = -INFINITY;
  for (int corner = 0; corner < grid->corners; corner++) {
    int next = cw_grid_next(grid, corner);
    CwVec3 a = cw_subtract(cw_grid_corner(grid, cell, corner), centre);
    CwVec3 b = cw_subtract(cw_grid_corner(grid, cell, next), centre);
    double area = cw_cross(a, b).y;
    double weight_a = cw_cross(point, b).y / area;
    double weight_b = cw_cross(a, point).y / area;
    if (MIN(weight_a, weight_b) > best) {
      best = MIN(weight_a, weight_b);
      height = mean + weight_a * (heights[corner] - mean) + weight_b * (heights[next] - mean);
    }
  }
  return cw_metres(height);
}

void cw_heights_outline(const CwGrid *grid, CwCell cell, const int16_t *heights, CwVec3 *corners) {
  for (int corner = 0; corner < grid->corners; corner++) {
    corners[corner] = cw_grid_corner(grid, cell, corner);
    corners[corner].y = cw_metres(heights[corner]);
  }
}

bool cw_column_equal(CwColumn a, CwColumn b) {
  for (int i = 0; a.count == b.count && i < a.count; i++)
    if (!cw_span_equal(&a.spans[i], &b.spans[i]))
      return false;
  return a.count == b.count;
}

CwBox cw_column_bounds(const CwGrid *grid, CwCell cell, CwColumn column) {
  if (column.count == 0)
    return cw_box_empty();
  /* A square's corners lie half an edge from its centre along each axis, a hex's a whole one at
   * most. */
  double reach = grid->kind == CW_GRID_SQUARE ? grid->size / 2 : grid->size;
  CwVec3 centre = cw_grid_centre(grid, cell);
  CwBox bounds = cw_box_grow((CwBox){centre, centre}, reach);
  bounds.low.y = cw_metres(cw_heights_lowest(grid, column.spans[0].bottom));
  bounds.high.y = cw_metres(cw_heights_highest(grid, column.spans[column.count - 1].top));
  return bounds;
}

bool cw_column_check(const CwGrid *grid, CwColumn column, GError **error) {
  if (column.count > CW_MAX_SPANS)
    return cw_fail(error, CW_ERROR_LIMIT, _("a column would pass the limit of %d spans"),
                   CW_MAX_SPANS);
  for (int i = 0; i < column.count; i++) {
    const CwSpan *span = &column.spans[i];
    if (cw_heights_equal(span->top, span->bottom))
      return cw_fail(error, CW_ERROR_INVALID, _("a span has no thickness"));
    if (span->top_material == 0 || span->side_material == 0)
      return cw_fail(error, CW_ERROR_INVALID, _("a span has no material"));
    for (int corner = 0; corner < grid->corners; corner++) {
      if (span->bottom[corner] > span->top[corner])
        return cw_fail(error, CW_ERROR_INVALID, _("a span's bottom is above its top"));
      if (i > 0 && span[-1].top[corner] > span->bottom[corner])
        return cw_fail(error, CW_ERROR_INVALID, _("two spans overlap or are out of order"));
    }
  }
  return true;
}

void cw_orientation_axes(const CwGrid *grid, uint32_t orientation, CwVec3 axes[2]) {
  if (orientation == 0) {
    axes[0] = cw_vec3(1, 0, 0);
    axes[1] = cw_vec3(0, 0, 1);
    return;
  }
  double yaw = 360.0 * (orientation & ~CW_ORIENTATION_MIRRORED) / grid->corners;
  axes[0] = cw_direction(yaw + (orientation & CW_ORIENTATION_MIRRORED ? 90 : -90), 0);
  axes[1] = cw_direction(yaw + 180, 0);
}
