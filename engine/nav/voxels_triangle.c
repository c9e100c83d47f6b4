/* Conservative rasterisation: a triangle is cut into rows, and each row's edges are walked to find
 * the heights that it reaches in each column. */
#include "nav/voxels.h"

/* Keeps the coordinates of an absurdly scaled prop within an int. */
#define FARTHEST 5e8

/* Heights for one run of a row; a longer row takes several. */
#define RUN_LENGTH 64

/* A triangle cut by two parallel lines has five corners at most; the rest is for rounding. */
typedef struct {
  CwVec3 corners[8];
  int count;
} Piece;

typedef struct {
  int first, last;
} Range;

typedef struct {
  Range columns;
  double low[RUN_LENGTH], high[RUN_LENGTH];
} Run;

static double tamed(double value) {
  return value > -FARTHEST ? MIN(value, FARTHEST) : -FARTHEST;
}

/* A wall that lies exactly between two voxels goes to the one behind it. */
static Range range_of(double low, double high, double facing) {
  Range range = {cw_voxel_from(tamed(low)), cw_voxel_until(tamed(high)) - 1};
  if (range.last < range.first)
    range.first = range.last = facing > 0 ? range.last : range.first;
  return range;
}

static void split(const Piece *whole, double z, Piece *near, Piece *far) {
  near->count = far->count = 0;
  for (int i = 0, previous = whole->count - 1; i < whole->count; previous = i++) {
    CwVec3 a = whole->corners[previous], b = whole->corners[i];
    if ((a.z < z) != (b.z < z)) {
      CwVec3 crossing = cw_mix(a, b, (z - a.z) / (b.z - a.z));
      crossing.z = z;
      near->corners[near->count++] = far->corners[far->count++] = crossing;
    }
    Piece *side = b.z < z ? near : far;
    side->corners[side->count++] = b;
  }
}

static void reach(Run *run, int column, double y) {
  if (column < run->columns.first || column > run->columns.last)
    return;
  int index = column - run->columns.first;
  run->low[index] = MIN(run->low[index], y);
  run->high[index] = MAX(run->high[index], y);
}

static void walk_edge(Run *run, CwVec3 left, CwVec3 right) {
  int first = MAX(cw_round_down(tamed(left.x)) + 1, run->columns.first);
  int last = MIN(cw_round_down(tamed(right.x)), run->columns.last + 1);
  if (first > last)
    return;
  double gradient = (right.y - left.y) / (right.x - left.x);
  for (int x = first; x <= last; x++) {
    double y = left.y + (x - left.x) * gradient;
    reach(run, x - 1, y);
    reach(run, x, y);
  }
}

static void measure_run(Run *run, const Piece *row, Range whole) {
  for (int i = 0; i <= run->columns.last - run->columns.first; i++) {
    run->low[i] = INFINITY;
    run->high[i] = -INFINITY;
  }
  for (int i = 0, previous = row->count - 1; i < row->count; previous = i++) {
    CwVec3 a = row->corners[previous], b = row->corners[i];
    int column = cw_round_down(tamed(b.x));
    reach(run, CLAMP(column, whole.first, whole.last), b.y);
    walk_edge(run, a.x < b.x ? a : b, a.x < b.x ? b : a);
  }
}

static void add_voxel(CwVoxels *voxels, int column, double low, double high, const CwSolid *like) {
  CwSolid solid = *like;
  solid.top = cw_voxel_until(tamed(high));
  solid.bottom = MIN(MIN(cw_voxel_from(tamed(low)), like->bottom), solid.top);
  solid.floor = like->verdict == CW_VERDICT_WALKABLE ? solid.top : CW_NO_FLOOR;
  cw_voxels_add_solid(voxels, column, &solid);
}

static void add_row(CwVoxels *voxels, const Piece *row, int z, double facing, const CwSolid *like) {
  if (row->count == 0)
    return;
  CwVec3 low = row->corners[0], high = low;
  for (int i = 1; i < row->count; i++) {
    low = cw_vec3(MIN(low.x, row->corners[i].x), MIN(low.y, row->corners[i].y), 0);
    high = cw_vec3(MAX(high.x, row->corners[i].x), MAX(high.y, row->corners[i].y), 0);
  }
  Range whole = range_of(low.x, high.x, facing);
  int first = MAX(whole.first, 0), last = MIN(whole.last, voxels->side - 1);
  if (whole.first == whole.last || low.y == high.y) {
    for (int x = first; x <= last; x++)
      add_voxel(voxels, z * voxels->side + x, low.y, high.y, like);
    return;
  }
  for (; first <= last; first += RUN_LENGTH) {
    Run run;
    run.columns = (Range){first, MIN(last, first + RUN_LENGTH - 1)};
    measure_run(&run, row, whole);
    for (int i = 0; i <= run.columns.last - first; i++)
      if (run.low[i] <= run.high[i])
        add_voxel(voxels, z * voxels->side + first + i, run.low[i], run.high[i], like);
  }
}

void cw_voxels_add_triangle(CwVoxels *voxels, const CwVec3 corners[3], CwSolid like) {
  CwVec3 a = corners[0], b = corners[1], c = corners[2];
  if (MAX(a.x, MAX(b.x, c.x)) < -1 || MIN(a.x, MIN(b.x, c.x)) > voxels->side + 1)
    return;
  CwVec3 normal = cw_cross(cw_subtract(b, a), cw_subtract(c, a));
  Range rows = range_of(MIN(a.z, MIN(b.z, c.z)), MAX(a.z, MAX(b.z, c.z)), normal.z);
  int first = MAX(rows.first, 0), last = MIN(rows.last, voxels->side - 1);
  if (first > last)
    return;

  Piece pieces[2], row;
  Piece *rest = &pieces[0], *spare = &pieces[1];
  rest->count = 3;
  for (int i = 0; i < 3; i++)
    rest->corners[i] = corners[i];
  /* A first pass with z = -1 cuts off what lies before the tile. */
  for (int z = rows.first < 0 ? -1 : first; z <= last; z++) {
    if (z == rows.last) {
      add_row(voxels, rest, z, normal.x, &like);
      break;
    }
    split(rest, z + 1, &row, spare);
    if (z >= 0)
      add_row(voxels, &row, z, normal.x, &like);
    Piece *used = rest;
    rest = spare;
    spare = used;
  }
}
