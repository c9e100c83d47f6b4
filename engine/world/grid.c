#include "world/grid.h"

#include "base/size_limits.h"

#define HALF_ROOT_3 0.86602540378443864676

/* All but `neighbours` are in steps of the lattice, which are `step` cell edges long. */
typedef struct {
  const char *name;
  double step_x, step_z;
  CwCell origin, along_x, along_z; /* give a cell's centre */
  CwCell corners[CW_MAX_CORNERS];
  CwCell neighbours[CW_MAX_CORNERS];
} Shape;

static const Shape shapes[CW_GRID_KINDS] = {
    {"square",
     0.5,
     0.5,
     {1, 1},
     {2, 0},
     {0, 2},
     {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}},
     {{-1, 0}, {0, 1}, {1, 0}, {0, -1}}},
    {"hex",
     HALF_ROOT_3,
     0.5,
     {0, 0},
     {2, 0},
     {1, 3},
     {{0, -2}, {-1, -1}, {-1, 1}, {0, 2}, {1, 1}, {1, -1}},
     {{0, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 0}, {1, -1}}},
    {"hex-flat",
     0.5,
     HALF_ROOT_3,
     {0, 0},
     {3, 1},
     {0, 2},
     {{-1, -1}, {-2, 0}, {-1, 1}, {1, 1}, {2, 0}, {1, -1}},
     {{-1, 0}, {-1, 1}, {0, 1}, {1, 0}, {1, -1}, {0, -1}}},
};

CwGrid cw_grid(CwGridKind kind, double size) {
  return (CwGrid){kind, size, kind == CW_GRID_SQUARE ? 4 : 6};
}

bool cw_grid_parse(const char *name, double size, CwGrid *grid, GError **error) {
  if (!(size >= CW_MIN_CELL_SIZE && size <= CW_MAX_CELL_SIZE))
    return cw_fail(error, CW_ERROR_LIMIT, _("a cell's edge must be from %g to %g m, not %g"),
                   CW_MIN_CELL_SIZE, CW_MAX_CELL_SIZE, size);
  for (CwGridKind kind = 0; kind < CW_GRID_KINDS; kind++)
    if (g_str_equal(name, shapes[kind].name)) {
      *grid = cw_grid(kind, size);
      return true;
    }
  return cw_fail(error, CW_ERROR_INVALID, _("the grid must be square, hex or hex-flat, not \"%s\""),
                 name);
}

const char *cw_grid_name(CwGridKind kind) {
  return shapes[kind].name;
}

static CwVec3 lattice_point(const CwGrid *grid, CwCell cell, CwCell offset) {
  const Shape *shape = &shapes[grid->kind];
  int x = shape->origin.x + cell.x * shape->along_x.x + cell.z * shape->along_z.x + offset.x;
  int z = shape->origin.z + cell.x * shape->along_x.z + cell.z * shape->along_z.z + offset.z;
  return cw_vec3(x * (shape->step_x * grid->size), 0, z * (shape->step_z * grid->size));
}

CwVec3 cw_grid_centre(const CwGrid *grid, CwCell cell) {
  return lattice_point(grid, cell, (CwCell){0, 0});
}

CwVec3 cw_grid_corner(const CwGrid *grid, CwCell cell, int corner) {
  return lattice_point(grid, cell, shapes[grid->kind].corners[corner]);
}

void cw_grid_outline(const CwGrid *grid, CwVec3 *corners, CwCell *steps) {
  const Shape *shape = &shapes[grid->kind];
  for (int i = 0; i < CW_MAX_CORNERS; i++) {
    corners[i] = cw_vec3(shape->corners[i].x * (shape->step_x * grid->size), 0,
                         shape->corners[i].z * (shape->step_z * grid->size));
    steps[i] = shape->neighbours[i];
  }
}

static inline CwVec3 in_cells(const CwGrid *grid, CwVec3 vector, CwCell origin) {
  const Shape *shape = &shapes[grid->kind];
  double u = vector.x / (shape->step_x * grid->size) - origin.x;
  double v = vector.z / (shape->step_z * grid->size) - origin.z;
  double area = shape->along_x.x * shape->along_z.z;
  return cw_vec3((u * shape->along_z.z - v * shape->along_z.x) / area, vector.y,
                 (v * shape->along_x.x - u * shape->along_x.z) / area);
}

CwRay cw_grid_ray(const CwGrid *grid, CwRay ray) {
  return (CwRay){in_cells(grid, ray.origin, shapes[grid->kind].origin),
                 in_cells(grid, ray.direction, (CwCell){0, 0})};
}

/* Far points are held just past the limit, so that they fit an int and are still refused. */
static CwVec3 cell_coordinates(const CwGrid *grid, double x, double z) {
  const double far = 2.0 * CW_MAX_CELL_INDEX;
  CwVec3 exact = in_cells(grid, cw_vec3(x, 0, z), shapes[grid->kind].origin);
  return cw_vec3(fmax(-far, fmin(far, exact.x)), 0, fmax(-far, fmin(far, exact.z)));
}

CwCell cw_grid_cell_at(const CwGrid *grid, double x, double z) {
  CwVec3 exact = cell_coordinates(grid, x, z);
  return cw_grid_round(grid, exact.x, exact.z);
}

CwCell cw_grid_neighbour(const CwGrid *grid, CwCell cell, int side) {
  CwCell step = shapes[grid->kind].neighbours[side];
  return (CwCell){cell.x + step.x, cell.z + step.z};
}

double cw_grid_spacing(const CwGrid *grid) {
  return grid->kind == CW_GRID_SQUARE ? grid->size : 2 * HALF_ROOT_3 * grid->size;
}

void cw_grid_step_round_corner(const CwGrid *grid, CwCell *cell, int *corner) {
  *cell = cw_grid_neighbour(grid, *cell, *corner);
  *corner = cw_grid_next(grid, cw_grid_opposite(grid, *corner));
}

CwCellRange cw_grid_range(const CwGrid *grid, CwBox box) {
  if (!(box.low.x <= box.high.x && box.low.z <= box.high.z))
    return (CwCellRange){{0, 0}, {-1, -1}};
  CwBox covered = cw_box_empty();
  for (int i = 0; i < 4; i++)
    covered = cw_box_add(covered, cell_coordinates(grid, i & 1 ? box.high.x : box.low.x,
                                                   i & 2 ? box.high.z : box.low.z));
  /* How far a cell reaches from its centre, in cell coordinates. */
  covered = cw_box_grow(covered, (grid->kind == CW_GRID_SQUARE ? 0.5 : 2.0 / 3) + 1e-9);
  return (CwCellRange){{(int)ceil(covered.low.x), (int)ceil(covered.low.z)},
                       {(int)floor(covered.high.x), (int)floor(covered.high.z)}};
}

CwBox cw_grid_range_bounds(const CwGrid *grid, CwCellRange range) {
  CwBox bounds = cw_box_empty();
  if (range.low.x > range.high.x || range.low.z > range.high.z)
    return bounds;
  /* On every grid x and z both grow with each cell coordinate, so two cells hold the extremes. */
  for (int corner = 0; corner < grid->corners; corner++) {
    bounds = cw_box_add(bounds, cw_grid_corner(grid, range.low, corner));
    bounds = cw_box_add(bounds, cw_grid_corner(grid, range.high, corner));
  }
  return bounds;
}

int cw_grid_mirror_corner(const CwGrid *grid, int corner) {
  return grid->kind == CW_GRID_HEX ? (6 - corner) % 6 : grid->corners - 1 - corner;
}

double cw_grid_cell_area(const CwGrid *grid) {
  return grid->corners * grid->size * cw_grid_spacing(grid) / 4;
}
