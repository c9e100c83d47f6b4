/* One tile and its border as voxels: the first half of a bake.
 *
 * Terrain and props become solids; the solids' tops are judged; those that pass become floors,
 * which are Recast's compact heightfield. The rules are Recast's own, run here in fewer passes, and
 * each solid keeps its verdict so that a hole can be explained. One thread uses each. */
#pragma once

#include "base/processor.h"
#include "nav/bake/bake.h"

G_BEGIN_DECLS

/* Geometry that pokes less than this far into a voxel leaves it empty. */
#define CW_VOXEL_SLACK 1e-3
#define CW_NO_FLOOR (INT32_MIN / 2)
#define CW_OPEN_SKY (INT32_MAX / 2)

typedef enum {
  CW_VERDICT_WALKABLE,
  CW_VERDICT_STEEP, /* within the slope limit, but the climb may not do; it is judged again */
  CW_VERDICT_SLOPE,
  CW_VERDICT_UNDERSIDE,    /* its top is a triangle that faces down */
  CW_VERDICT_SHELL_BOTTOM, /* the same, of a closed shell: no mistake, therefore */
  CW_VERDICT_OBSTACLE,
  CW_VERDICT_HEADROOM,
  CW_VERDICT_LEDGE,  /* beside a drop */
  CW_VERDICT_UNEVEN, /* its neighbours differ by more than a step */
  CW_VERDICT_BLOCKED,
  CW_VERDICT_ERODED,
  CW_VERDICT_SMALL_REGION,
} CwVerdict;

/* A run of full voxels in one column. Heights count voxels from y = 0. */
typedef struct {
  int32_t bottom, top;
  int32_t floor; /* the highest walkable surface within it, or CW_NO_FLOOR */
  uint32_t next; /* the solid above, or 0 */
  uint16_t area, verdict;
} CwSolid;

/* The directions are Recast's: -x, +z, +x, -z. */
typedef struct {
  int32_t y, ceiling;
  uint32_t neighbours[4]; /* 0 for none */
  uint32_t solid;
  uint16_t region;
  uint8_t label;    /* 0 where the agent can't stand; see CwVoxels.labels */
  uint8_t distance; /* to the nearest edge, in half voxels */
} CwFloor;

/* Recast keeps floors with different labels in different polygons. */
typedef struct {
  int area;
  uint64_t door; /* a cw_part_key(), or 0 */
} CwLabel;

#define CW_MAX_LABELS 64

/* Floor that the rules for props took away: within one shell, or by facing down. */
typedef struct {
  uint64_t part;     /* the shell's cw_part_key(), or 0 for floor that faces down */
  uint32_t triangle; /* of the shell */
  uint32_t columns;
  CwVec3 at; /* one of them */
} CwLostFloor;

/* Adds to the one with the same cause, if the array has it. */
void cw_lost_floors_add(GArray *floors, const CwLostFloor *more);

typedef struct {
  const CwBake *bake;
  CwCell tile;
  int side;                     /* in voxels, with the border */
  CwVec3 corner;                /* of column 0, in the world */
  double per_width, per_height; /* voxels in a metre */
  /* The squares of the greatest gradient that may be walked, and of the greatest that surely is. */
  double steepest, surely_walked;
  int32_t stair_rise; /* the most by which stairs within the slope limit rise over two voxels */

  /* In both arrays item 0 stands for none, and may be read. Solid 0 is the open sky. */
  CwSolid *solids;
  uint32_t solid_count, solid_capacity;
  uint32_t *lowest; /* each column's first solid, or 0 */
  CwFloor *floors;
  uint32_t floor_count;
  uint32_t *first_floor; /* of each column, and one past the last */

  CwLabel labels[CW_MAX_LABELS];
  GArray *lost; /* CwLostFloor; NULL for none */
} CwVoxels;

/* Empty voxels. They borrow the bake, whose tiles they never read. */
CwVoxels *cw_voxels_new(const CwBake *bake, CwCell tile);
void cw_voxels_free(CwVoxels *voxels);

/* The steps of a bake, in order. */
void cw_voxels_add_terrain(CwVoxels *voxels);
void cw_voxels_add_props(CwVoxels *voxels);
void cw_voxels_find_floors(CwVoxels *voxels);
bool cw_voxels_label(CwVoxels *voxels, GError **error);
void cw_voxels_erode(CwVoxels *voxels);

bool cw_voxels_have_several_labels(const CwVoxels *voxels);
/* Measures each floor's distance again, to the nearest with another label. */
void cw_voxels_measure_within_labels(CwVoxels *voxels);

void cw_voxels_make_room(CwVoxels *voxels);
/* Counts a column at height `y`, unless it is in the border. */
void cw_voxels_note_lost(CwVoxels *voxels, int column, CwLostFloor cause, int32_t y);

/* Adds the voxels that a triangle, in voxel coordinates, passes through, and those under them down
 * to `bottom`. */
void cw_voxels_add_triangle(CwVoxels *voxels, const CwVec3 corners[3], int32_t bottom, int area,
                            CwVerdict verdict);

/* The ground that the voxels cover, from the lowest height to the highest. */
CwBox cw_voxels_bounds(const CwVoxels *voxels);
/* Judges a surface by its normal, which need not have length 1. */
static inline CwVerdict cw_voxels_judge_normal(const CwVoxels *voxels, CwVec3 normal) {
  double across = normal.x * normal.x + normal.z * normal.z, upright = normal.y * normal.y;
  if (normal.y == 0 || across > voxels->steepest * upright)
    return CW_VERDICT_SLOPE;
  if (normal.y < 0)
    return CW_VERDICT_UNDERSIDE;
  return across > voxels->surely_walked * upright ? CW_VERDICT_STEEP : CW_VERDICT_WALKABLE;
}

/* Whether a triangle, in voxel coordinates, comes near the tile. One of an absurdly scaled prop,
 * whose coordinates would overflow an int, does not. */
static inline bool cw_voxels_touch(const CwVoxels *voxels, const CwVec3 corners[3]) {
  CwBox box = cw_box_add(cw_box_add((CwBox){corners[0], corners[0]}, corners[1]), corners[2]);
  double sum = 0;
  for (int i = 0; i < 3; i++)
    sum += fabs(corners[i].x) + fabs(corners[i].y) + fabs(corners[i].z);
  return sum < 5e8 && MIN(box.high.x, box.high.z) >= -CW_VOXEL_SLACK &&
         MAX(box.low.x, box.low.z) <= voxels->side + CW_VOXEL_SLACK;
}

static inline void cw_sort_along_z(const CwVec3 corners[3], const CwVec3 *sorted[3]) {
  int over01 = corners[0].z > corners[1].z, over02 = corners[0].z > corners[2].z,
      over12 = corners[1].z > corners[2].z;
  sorted[over01 + over02] = &corners[0];
  sorted[1 - over01 + over12] = &corners[1];
  sorted[2 - over02 - over12] = &corners[2];
}

static inline CwVec3 cw_voxels_from_world(const CwVoxels *voxels, CwVec3 point) {
  return cw_vec3((point.x - voxels->corner.x) * voxels->per_width, point.y * voxels->per_height,
                 (point.z - voxels->corner.z) * voxels->per_width);
}

static inline CwVec3 cw_voxels_to_world(const CwVoxels *voxels, double x, double y, double z) {
  const CwAgent *agent = &voxels->bake->agent;
  return cw_vec3(voxels->corner.x + x * agent->voxel, y * agent->voxel_height,
                 voxels->corner.z + z * agent->voxel);
}

static inline int32_t cw_voxels_ceiling(const CwVoxels *voxels, const CwSolid *solid) {
  return voxels->solids[solid->next].bottom;
}

/* Ties go to the greater number, which makes the order of merging immaterial. Packing each height
 * with what goes with it leaves no branch to guess. */
static inline void cw_solid_absorb(CwSolid *into, CwSolid other) {
  int64_t top =
      MAX(into->top * (int64_t)65536 + into->verdict, other.top * (int64_t)65536 + other.verdict);
  int64_t floor =
      MAX(into->floor * (int64_t)65536 + into->area, other.floor * (int64_t)65536 + other.area);
  into->bottom = MIN(into->bottom, other.bottom);
  into->top = (int32_t)(top >> 16);
  into->verdict = (uint16_t)top;
  into->floor = (int32_t)(floor >> 16);
  into->area = (uint16_t)floor;
}

/* Merges a solid with whatever it touches. This is the innermost step of a bake. */
G_ALWAYS_INLINE static inline void cw_voxels_merge_solid(CwVoxels *voxels, int column,
                                                         CwSolid solid) {
  if (G_UNLIKELY(voxels->solid_count == voxels->solid_capacity))
    cw_voxels_make_room(voxels);
  CwSolid *solids = voxels->solids;
  uint32_t *link = &voxels->lowest[column];
  while (solids[*link].top < solid.bottom)
    link = &solids[*link].next;
  if (solids[*link].bottom > solid.top) {
    solids[voxels->solid_count] =
        (CwSolid){solid.bottom, solid.top, solid.floor, *link, solid.area, solid.verdict};
    *link = voxels->solid_count++;
    return;
  }
  CwSolid *merged = &solids[*link];
  cw_solid_absorb(merged, solid);
  for (; solids[merged->next].bottom <= merged->top; merged->next = solids[merged->next].next)
    cw_solid_absorb(merged, solids[merged->next]);
}

/* The same, taking the solid's floor from its verdict. */
G_ALWAYS_INLINE static inline void cw_voxels_add_solid(CwVoxels *voxels, int column,
                                                       CwSolid solid) {
  solid.floor = solid.verdict <= CW_VERDICT_STEEP ? solid.top : CW_NO_FLOOR;
  cw_voxels_merge_solid(voxels, column, solid);
}

/* floor(), without the library call that processors before SSE4 need: once the value is positive,
 * cutting off its fraction will do. */
static inline int cw_round_down(double value) {
  const int64_t bias = 1 << 30;
  return (int)((int64_t)(value + (double)bias) - bias);
}

/* The first voxel that a range starting at `value` fills, and the one past a range that ends there.
 */
static inline int cw_voxel_from(double value) {
  return cw_round_down(value + CW_VOXEL_SLACK);
}
static inline int cw_voxel_until(double value) {
  return cw_round_down(value - CW_VOXEL_SLACK) + 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwVoxels, cw_voxels_free)

G_END_DECLS
