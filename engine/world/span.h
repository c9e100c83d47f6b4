/* A span is one solid piece of a cell; a column is a cell's spans, lowest first. */
#pragma once

#include "base/size_limits.h"
#include "world/grid.h"

G_BEGIN_DECLS

#define CW_UNITS_PER_METRE 64

/* Heights are in 1/64 m, one for each of the grid's corners; unused ones are 0. At every corner the
 * bottom is at or below the top, and at one at least it is below. A face that isn't a plane fans
 * out from its centre, at the corners' mean height. */
typedef struct {
  int16_t top[CW_MAX_CORNERS], bottom[CW_MAX_CORNERS];
  GQuark top_material, side_material; /* the underside shows the side material */
  GQuark area;                        /* the navigation area; 0 leaves it to the top material */
  uint32_t
      orientation; /* of the top's texture: turns by one corner, plus CW_ORIENTATION_MIRRORED */
} CwSpan;

#define CW_ORIENTATION_MIRRORED 8U

/* The directions in which u and v grow on a top. */
void cw_orientation_axes(const CwGrid *grid, uint32_t orientation, CwVec3 axes[2]);

/* A view of spans that someone else owns. They may touch, but never overlap. */
typedef struct {
  const CwSpan *spans;
  int count;
} CwColumn;

typedef enum {
  CW_FACE_TOP,
  CW_FACE_UNDERSIDE,
  CW_FACE_WALL,
} CwFaceKind;

/* Names one face of the terrain. */
typedef struct {
  CwCell cell;
  int span;
  CwFaceKind kind;
  int side; /* of a wall */
} CwFace;

static inline double cw_metres(double units) {
  return units / CW_UNITS_PER_METRE;
}
/* Rounds, and clamps to what a height can hold. */
int16_t cw_units(double metres);

CwSpan cw_span_flat(const CwGrid *grid, int16_t bottom, int16_t top, GQuark material);
bool cw_span_equal(const CwSpan *a, const CwSpan *b);

/* These read a span's `top` or `bottom`, in its units. */
static inline int cw_heights_lowest(const CwGrid *grid, const int16_t *heights) {
  int lowest = MIN(MIN(heights[0], heights[1]), MIN(heights[2], heights[3]));
  return grid->corners == 4 ? lowest : MIN(lowest, MIN(heights[4], heights[5]));
}
static inline int cw_heights_highest(const CwGrid *grid, const int16_t *heights) {
  int highest = MAX(MAX(heights[0], heights[1]), MAX(heights[2], heights[3]));
  return grid->corners == 4 ? highest : MAX(highest, MAX(heights[4], heights[5]));
}
static inline double cw_heights_mean(const CwGrid *grid, const int16_t *heights) {
  int sum = heights[0] + heights[1] + heights[2] + heights[3];
  return grid->corners == 4 ? sum / 4.0 : (sum + heights[4] + heights[5]) / 6.0;
}
bool cw_heights_equal(const int16_t *a, const int16_t *b);
bool cw_heights_are_planar(const CwGrid *grid, const int16_t *heights);

/* The face's height in metres over a point of its cell. */
double cw_heights_at(const CwGrid *grid, CwCell cell, const int16_t *heights, double x, double z);
/* The face's corners in the world. */
void cw_heights_outline(const CwGrid *grid, CwCell cell, const int16_t *heights, CwVec3 *corners);

bool cw_column_equal(CwColumn a, CwColumn b);
/* Holds the column; on hexes it is a little wide. */
CwBox cw_column_bounds(const CwGrid *grid, CwCell cell, CwColumn column);
/* Checks the rules above and the limit on spans. */
bool cw_column_check(const CwGrid *grid, CwColumn column, GError **error);

G_END_DECLS
