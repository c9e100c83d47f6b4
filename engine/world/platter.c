#include "world/platter.h"

enum {
  AREA = CW_PLATTER_SIDE * CW_PLATTER_SIDE,
  SHIFT = 3 * CW_PLATTER_RADIUS + 2
};

static int floor_divide(int number, int divisor) {
  return number / divisor - (number % divisor < 0);
}

/* Sander Evers's closed form, in cube coordinates. */
static CwCell hex_platter(CwCell cell) {
  int third = -cell.x - cell.z;
  int a = floor_divide(cell.z + SHIFT * cell.x, AREA);
  int b = floor_divide(third + SHIFT * cell.z, AREA);
  int c = floor_divide(cell.x + SHIFT * third, AREA);
  return (CwCell){floor_divide(1 + a - b, 3), floor_divide(1 + b - c, 3)};
}

static CwCell platter_of(bool hex, CwCell cell, int levels) {
  for (int level = 0; level < levels; level++)
    cell = hex ? hex_platter(cell)
               : (CwCell){floor_divide(cell.x + CW_PLATTER_SIDE / 2, CW_PLATTER_SIDE),
                          floor_divide(cell.z + CW_PLATTER_SIDE / 2, CW_PLATTER_SIDE)};
  return cell;
}

static CwCell centre_of(bool hex, CwCell at, int levels) {
  const int radius = CW_PLATTER_RADIUS;
  for (int level = 0; level < levels; level++)
    at =
        hex ? (CwCell){(2 * radius + 1) * at.x + radius * at.z, (radius + 1) * at.z - radius * at.x}
            : (CwCell){CW_PLATTER_SIDE * at.x, CW_PLATTER_SIDE * at.z};
  return at;
}

CwCell cw_platter_of(const CwGrid *grid, CwCell cell, int levels) {
  return platter_of(grid->kind != CW_GRID_SQUARE, cell, levels);
}

CwCell cw_platter_centre(const CwGrid *grid, CwCell platter, int levels) {
  return centre_of(grid->kind != CW_GRID_SQUARE, platter, levels);
}

CwCell cw_platter_remainder(const CwGrid *grid, CwCell cell) {
  return cw_cell_subtract(cell, cw_platter_centre(grid, cw_platter_of(grid, cell, 1), 1));
}

double cw_platter_spacing(const CwGrid *grid, int levels) {
  double spacing = cw_grid_spacing(grid);
  for (int level = 0; level < levels; level++)
    spacing *= CW_PLATTER_SIDE;
  return spacing;
}

/* The cell as so much of one vector, in x, and so much of the other, in z. */
static CwVec3 in_terms_of(const CwCell vectors[2], CwCell cell) {
  double area = (double)vectors[0].x * vectors[1].z - (double)vectors[0].z * vectors[1].x;
  return cw_vec3(((double)cell.x * vectors[1].z - (double)cell.z * vectors[1].x) / area, 0,
                 ((double)cell.z * vectors[0].x - (double)cell.x * vectors[0].z) / area);
}

int cw_platter_weights(const CwGrid *grid, CwCell cell, int levels, CwPlatterWeight shares[4]) {
  const CwCell axes[2] = {cw_platter_centre(grid, (CwCell){1, 0}, levels),
                          cw_platter_centre(grid, (CwCell){0, 1}, levels)};
  CwVec3 exact = in_terms_of(axes, cell);
  int x = (int)floor(exact.x), z = (int)floor(exact.z);
  double u = exact.x - x, v = exact.z - z;
  if (grid->kind == CW_GRID_SQUARE) {
    for (int i = 0; i < 4; i++)
      shares[i] =
          (CwPlatterWeight){{x + i % 2, z + i / 2}, (i % 2 ? u : 1 - u) * (i / 2 ? v : 1 - v)};
    return 4;
  }
  int far = u + v > 1;
  shares[0] = (CwPlatterWeight){{x + far, z + far}, fabs(1 - u - v)};
  shares[1] = (CwPlatterWeight){{x + 1, z}, far ? 1 - v : u};
  shares[2] = (CwPlatterWeight){{x, z + 1}, far ? 1 - u : v};
  return 3;
}

/* Three colours paint a hex grid so that no neighbours match; each colour is one pole. */
CwCell cw_wrap_cell(int poles, CwCell cell) {
  static const CwCell first_lap[] = {{0, 0}, {1, 0}, {0, 1}};
  if (poles == 0)
    return cell;
  CwCell top = platter_of(true, cell, poles);
  CwCell pole = first_lap[((top.x - top.z) % 3 + 3) % 3];
  return cw_cell_subtract(cell, centre_of(true, cw_cell_subtract(top, pole), poles));
}

void cw_wrap_vectors(int poles, CwCell vectors[2]) {
  vectors[0] = centre_of(true, (CwCell){1, 1}, poles);
  vectors[1] = centre_of(true, (CwCell){2, -1}, poles);
}

bool cw_wrap_meets(int poles, CwCellRange moved, CwCellRange fixed, GArray *shifts) {
  CwCellRange allowed = {cw_cell_subtract(fixed.low, moved.high),
                         cw_cell_subtract(fixed.high, moved.low)};
  CwCell vectors[2] = {{0, 0}, {0, 0}};
  CwCellRange laps = {{0, 0}, {0, 0}};
  if (poles > 0) {
    cw_wrap_vectors(poles, vectors);
    CwBox box = cw_box_empty();
    for (int i = 0; i < 4; i++)
      box = cw_box_add(box, in_terms_of(vectors, (CwCell){i % 2 ? allowed.high.x : allowed.low.x,
                                                          i / 2 ? allowed.high.z : allowed.low.z}));
    laps = (CwCellRange){{(int)ceil(box.low.x), (int)ceil(box.low.z)},
                         {(int)floor(box.high.x), (int)floor(box.high.z)}};
  }
  bool meets = false;
  CW_EACH_CELL (lap, laps) {
    CwCell shift = {lap.x * vectors[0].x + lap.z * vectors[1].x,
                    lap.x * vectors[0].z + lap.z * vectors[1].z};
    if (!cw_range_holds(allowed, shift))
      continue;
    if (!shifts)
      return true;
    g_array_append_val(shifts, shift);
    meets = true;
  }
  return meets;
}
