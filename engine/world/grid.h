/* Square, pointy-hex and flat-hex grids behind one interface.
 *
 * Corners run counter-clockwise seen from above, and side i joins corners i and i + 1. Points come
 * from an integer lattice, so cells that share a corner agree on it to the last bit. Their y is 0.
 */
#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

#define CW_MAX_CORNERS 6

typedef enum {
  CW_GRID_SQUARE,
  CW_GRID_HEX,
  CW_GRID_HEX_FLAT,
  CW_GRID_KINDS,
} CwGridKind;

/* Axial coordinates on hexes. */
typedef struct {
  int x, z;
} CwCell;

/* Both ends are included. */
typedef struct {
  CwCell low, high;
} CwCellRange;

/* Loops `cell` over a range, row by row. The inner loop is the body's, so `break` ends one row. */
#define CW_EACH_CELL(cell, range)                                                                  \
  for (CwCellRange cell##_rows = (range); cell##_rows.low.z <= cell##_rows.high.z;                 \
       cell##_rows.low.z++)                                                                        \
    for (CwCell cell = cell##_rows.low; (cell).x <= cell##_rows.high.x; (cell).x++)

typedef struct {
  CwGridKind kind;
  double size; /* a cell's edge, in metres */
  int corners;
} CwGrid;

CwGrid cw_grid(CwGridKind kind, double size);
/* From the name used in files: square, hex or hex-flat. Checks the size too. */
bool cw_grid_parse(const char *name, double size, CwGrid *grid, GError **error);
const char *cw_grid_name(CwGridKind kind);

CwCell cw_grid_cell_at(const CwGrid *grid, double x, double z);
CwVec3 cw_grid_centre(const CwGrid *grid, CwCell cell);
CwVec3 cw_grid_corner(const CwGrid *grid, CwCell cell, int corner);
CwCell cw_grid_neighbour(const CwGrid *grid, CwCell cell, int side);
/* Of one cell, in square metres. */
double cw_grid_cell_area(const CwGrid *grid);
/* The distance between the centres of neighbours. */
double cw_grid_spacing(const CwGrid *grid);

/* The side of the square, round a cell's centre, that holds it however it is turned. */
static inline double cw_grid_cell_width(const CwGrid *grid) {
  return grid->kind == CW_GRID_SQUARE ? grid->size : 2 * grid->size;
}

/* All the corners, as offsets from the centre, and the steps to all the neighbours. */
void cw_grid_outline(const CwGrid *grid, CwVec3 *corners, CwCell *steps);
/* The same ray in cell coordinates, which are whole at the centres; its y stays. */
CwRay cw_grid_ray(const CwGrid *grid, CwRay ray);

/* For a number that fits an int. A half goes up. */
static inline int cw_nearest_whole(double number) {
  double raised = number + 0.5;
  return (int)raised - (raised < (int)raised);
}
/* The cell at such coordinates. */
static inline CwCell cw_grid_round(const CwGrid *grid, double x, double z) {
  CwCell cell = {cw_nearest_whole(x), cw_nearest_whole(z)};
  if (grid->kind == CW_GRID_SQUARE)
    return cell;
  /* A hex has three coordinates that sum to zero; the one that was rounded most gives way. */
  int third = cw_nearest_whole(-x - z);
  double off_x = fabs(cell.x - x);
  double off_z = fabs(cell.z - z);
  double off_third = fabs(third + x + z);
  int excess = cell.x + cell.z + third;
  int by_x = off_x > MAX(off_z, off_third), by_z = off_z > off_third;
  return (CwCell){cell.x - by_x * excess, cell.z - (1 - by_x) * by_z * excess};
}

/* The number that the neighbour gives to a shared side. */
static inline int cw_grid_opposite(const CwGrid *grid, int side) {
  return (side + grid->corners / 2) % grid->corners;
}
static inline int cw_grid_next(const CwGrid *grid, int corner) {
  return corner + 1 == grid->corners ? 0 : corner + 1;
}
static inline bool cw_cell_equal(CwCell a, CwCell b) {
  return ((a.x ^ b.x) | (a.z ^ b.z)) == 0;
}
static inline CwCell cw_cell_add(CwCell a, CwCell b) {
  CwCell sum = {a.x + b.x, a.z + b.z};
  return sum;
}
static inline CwCell cw_cell_subtract(CwCell a, CwCell b) {
  CwCell difference = {a.x - b.x, a.z - b.z};
  return difference;
}

static inline bool cw_range_is_empty(CwCellRange range) {
  return range.low.x > range.high.x || range.low.z > range.high.z;
}
static inline bool cw_range_holds(CwCellRange range, CwCell cell) {
  return cell.x >= range.low.x && cell.x <= range.high.x && cell.z >= range.low.z &&
         cell.z <= range.high.z;
}
static inline CwCellRange cw_range_add(CwCellRange range, CwCell cell) {
  CwCellRange wider = {{MIN(range.low.x, cell.x), MIN(range.low.z, cell.z)},
                       {MAX(range.high.x, cell.x), MAX(range.high.z, cell.z)}};
  return wider;
}
static inline CwCellRange cw_range_grow(CwCellRange range, int cells) {
  CwCellRange wider = {{range.low.x - cells, range.low.z - cells},
                       {range.high.x + cells, range.high.z + cells}};
  return wider;
}
/* What two ranges have in common. */
static inline CwCellRange cw_range_clip(CwCellRange a, CwCellRange b) {
  CwCellRange both = {{MAX(a.low.x, b.low.x), MAX(a.low.z, b.low.z)},
                      {MIN(a.high.x, b.high.x), MIN(a.high.z, b.high.z)}};
  return both;
}
static inline bool cw_ranges_overlap(CwCellRange a, CwCellRange b) {
  return !cw_range_is_empty(cw_range_clip(a, b));
}

/* Steps to the next cell round a corner, and gives the corner's number there. */
void cw_grid_step_round_corner(const CwGrid *grid, CwCell *cell, int *corner);

/* A range that holds every cell that touches the box seen from above, and on hexes some more. */
CwCellRange cw_grid_range(const CwGrid *grid, CwBox box);
/* What the cells of a range cover, at y = 0. */
CwBox cw_grid_range_bounds(const CwGrid *grid, CwCellRange range);

/* What a corner becomes when x changes sign. */
int cw_grid_mirror_corner(const CwGrid *grid, int corner);

/* A cell as a key that sorts by row, then column. */
static inline uint64_t cw_cell_key(CwCell cell) {
  return (uint64_t)((uint32_t)cell.z ^ 0x80000000U) << 32 | ((uint32_t)cell.x ^ 0x80000000U);
}
/* For a table of such keys. GLib's own hash for 64 bits leaves the row out. */
static inline guint cw_cell_key_hash(const void *key) {
  return (guint)(*(const uint64_t *)key * 0x9e3779b97f4a7c15U >> 32);
}
static inline CwCell cw_cell_of_key(uint64_t key) {
  CwCell cell = {(int)((uint32_t)key ^ 0x80000000U), (int)((uint32_t)(key >> 32) ^ 0x80000000U)};
  return cell;
}

G_END_DECLS
