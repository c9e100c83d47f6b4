/* Conservative rasterisation: a triangle is cut into rows, and each row's edges are walked to find
 * the heights that it reaches in each column. */
#include "nav/bake/voxels.h"

/* Heights for one run of a row; a longer row takes several. */
#define RUN_LENGTH 64
/* A triangle between two parallel lines has at most this many; spare ones repeat. */
#define ROW_CORNERS 5

/* A point as seen along the z axis. */
typedef struct {
  double x, y;
} Corner;

typedef struct {
  int first, last;
} Range;

typedef struct {
  CwVoxels *voxels;
  int32_t bottom;
  int area;
  CwVerdict verdict;
  double facing; /* the normal's x */
  int z;
  Corner corners[ROW_CORNERS];
} Row;

/* Items 0 and `length` + 1 take what falls outside the run. */
typedef struct {
  int first, length;
  double low[RUN_LENGTH + 2], high[RUN_LENGTH + 2];
} Run;

/* A wall that lies exactly between two voxels goes to the one behind it. */
static inline Range range_of(double low, double high, double facing) {
  Range range = {cw_voxel_from(low), cw_voxel_until(high) - 1};
  if (range.last < range.first)
    range.first = range.last = facing > 0 ? range.last : range.first;
  return range;
}

static inline void reach(Run *run, int item, double y) {
  run->low[item] = MIN(run->low[item], y);
  run->high[item] = MAX(run->high[item], y);
}

static void measure_run(Run *run, const Row *row, Range whole) {
  for (int i = 0; i < run->length + 2; i++) {
    run->low[i] = INFINITY;
    run->high[i] = -INFINITY;
  }
  int items[ROW_CORNERS];
  for (int i = 0; i < ROW_CORNERS; i++) {
    int column = cw_round_down(row->corners[i].x);
    int item = CLAMP(column, whole.first, whole.last) - run->first + 1;
    items[i] = CLAMP(item, 0, run->length + 1);
    reach(run, items[i], row->corners[i].y);
  }
  for (int i = 0, previous = ROW_CORNERS - 1; i < ROW_CORNERS; previous = i++) {
    if (items[i] == items[previous])
      continue;
    Corner a = row->corners[previous], b = row->corners[i];
    double gradient = (b.y - a.y) / (b.x - a.x);
    for (int item = MIN(items[i], items[previous]); item < MAX(items[i], items[previous]); item++) {
      double y = a.y + (run->first + item - a.x) * gradient;
      reach(run, item, y);
      reach(run, item + 1, y);
    }
  }
}

static inline CwSolid solid_between(const Row *row, double low, double high) {
  int32_t top = cw_voxel_until(high), bottom = cw_voxel_from(low);
  return (CwSolid){MIN(MIN(bottom, row->bottom), top), top, .area = row->area,
                   .verdict = row->verdict};
}

static void add_row(const Row *row) {
  Corner low = row->corners[0], high = low;
  for (int i = 1; i < ROW_CORNERS; i++) {
    low = (Corner){MIN(low.x, row->corners[i].x), MIN(low.y, row->corners[i].y)};
    high = (Corner){MAX(high.x, row->corners[i].x), MAX(high.y, row->corners[i].y)};
  }
  Range whole = range_of(low.x, high.x, row->facing);
  int first = MAX(whole.first, 0), last = MIN(whole.last, row->voxels->side - 1);
  int start = row->z * row->voxels->side;
  bool is_level = cw_voxel_from(low.y) == cw_voxel_from(high.y) &&
                  cw_voxel_until(low.y) == cw_voxel_until(high.y);
  if (whole.first == whole.last || is_level) {
    CwSolid solid = solid_between(row, low.y, high.y);
    for (int x = first; x <= last; x++)
      cw_voxels_add_solid(row->voxels, start + x, solid);
    return;
  }
  for (Run run; first <= last; first += RUN_LENGTH) {
    run.first = first;
    run.length = MIN(last - first + 1, RUN_LENGTH);
    measure_run(&run, row, whole);
    for (int i = 0; i < run.length; i++)
      cw_voxels_add_solid(row->voxels, start + first + i,
                          solid_between(row, run.low[i + 1], run.high[i + 1]));
  }
}

static inline Corner corner_of(const CwVec3 *point) {
  return (Corner){point->x, point->y};
}

/* `z` lies between the two ends. */
static inline Corner cut(const CwVec3 *from, const CwVec3 *to, double z) {
  double fraction = (z - from->z) / (to->z - from->z);
  return (Corner){from->x + (to->x - from->x) * fraction, from->y + (to->y - from->y) * fraction};
}

/* A row runs from its near side on the long edge, along the two short edges, to its far side on the
 * long edge. */
void cw_voxels_add_triangle(CwVoxels *voxels, const CwVec3 corners[3], int32_t bottom, int area,
                            CwVerdict verdict) {
  CwVec3 normal =
      cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0]));
  const CwVec3 *sorted[3];
  cw_sort_along_z(corners, sorted);
  const CwVec3 *a = sorted[0], *b = sorted[1], *c = sorted[2];
  Range rows = range_of(a->z, c->z, normal.z);
  Row row = {voxels, bottom, area, verdict, normal.x};
  Corner on_long = corner_of(a), on_short = on_long;
  bool past_middle = false;
  /* A first pass with z = -1 skips what lies before the tile. */
  for (row.z = MAX(rows.first, -1); row.z <= MIN(rows.last, voxels->side - 1); row.z++) {
    double far = row.z + 1;
    bool is_last = row.z == rows.last, has_middle = !past_middle && (is_last || b->z <= far);
    past_middle |= has_middle;
    row.corners[0] = on_long;
    row.corners[1] = on_short;
    on_long = is_last ? corner_of(c) : cut(a, c, far);
    on_short = is_last ? on_long : cut(past_middle ? b : a, past_middle ? c : b, far);
    row.corners[2] = has_middle ? corner_of(b) : on_short;
    row.corners[3] = on_short;
    row.corners[4] = on_long;
    if (row.z >= 0)
      add_row(&row);
  }
}
