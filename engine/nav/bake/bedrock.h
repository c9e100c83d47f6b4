/* Most of a tile's terrain stands on one level underside, so in each column it is sure to merge
 * into one solid. That needs no list, only a running maximum, which vector instructions take four
 * columns at a time. One thread uses each. */
#pragma once

#include "nav/bake/voxels.h"

G_BEGIN_DECLS

#define CW_BEDROCK_LANES 4
/* A height is packed with a verdict or an area below it. The terrain's limits leave room. */
#define CW_BEDROCK_BITS 6

typedef struct {
  int32_t bottom;
  int32_t *tops, *floors; /* for each column, counted from under the bottom; 0 for none */
} CwBedrock;

static inline CwBedrock cw_bedrock_new(const CwVoxels *voxels, int32_t bottom) {
  size_t count = (size_t)voxels->side * voxels->side + CW_BEDROCK_LANES;
  return (CwBedrock){bottom, g_new0(int32_t, count), g_new0(int32_t, count)};
}

/* A sloping top, in 4096ths of a voxel. */
typedef struct {
  int32_t rises[CW_BEDROCK_LANES]; /* from the first column to each */
  int32_t highest;
  int32_t verdict, area, floor_mask;
} CwBedrockTop;

#define CW_BEDROCK_FRACTION_BITS 12
/* In voxels up for each across. Anything steeper would overflow. */
#define CW_BEDROCK_STEEPEST 1000

/* `like` gives the highest that it may reach, its verdict and its area. */
static inline CwBedrockTop cw_bedrock_top(const CwBedrock *bedrock, double gradient, CwSolid like) {
  CwBedrockTop top = {.highest = like.top - bedrock->bottom + 1,
                      like.verdict,
                      like.area,
                      like.verdict <= CW_VERDICT_STEEP ? -1 : 0};
  double fixed = gradient * (1 << CW_BEDROCK_FRACTION_BITS);
  for (int i = 0; i < CW_BEDROCK_LANES; i++)
    top.rises[i] = (int32_t)(i * fixed);
  return top;
}

/* Raises up to CW_BEDROCK_LANES columns, the first of them to `height`. */
G_ALWAYS_INLINE static inline void cw_bedrock_raise(const CwBedrock *bedrock, int column, int count,
                                                    double height, CwBedrockTop slope) {
  int32_t *tops = bedrock->tops + column, *floors = bedrock->floors + column;
  int32_t first = (int32_t)((height + (2 - CW_VOXEL_SLACK - bedrock->bottom)) *
                            (1 << CW_BEDROCK_FRACTION_BITS));
#pragma GCC ivdep
#pragma GCC unroll 1
  for (int i = 0; i < CW_BEDROCK_LANES; i++) {
    int32_t top = (first + slope.rises[i]) >> CW_BEDROCK_FRACTION_BITS, used = i < count ? -1 : 0;
    top = MIN(top, slope.highest);
    top = MAX(top, 1) << CW_BEDROCK_BITS;
    int32_t packed_top = (top | slope.verdict) & used,
            packed_floor = ((top & slope.floor_mask) | slope.area) & used;
    tops[i] = MAX(tops[i], packed_top);
    floors[i] = MAX(floors[i], packed_floor);
  }
}

/* Adds its solids to the voxels, and frees it. */
static inline void cw_bedrock_finish(CwBedrock *bedrock, CwVoxels *voxels) {
  const int32_t mask = (1 << CW_BEDROCK_BITS) - 1, under = bedrock->bottom - 1;
  for (int column = 0; column < voxels->side * voxels->side; column++) {
    int32_t top = bedrock->tops[column], floor = bedrock->floors[column];
    if (top)
      cw_voxels_merge_solid(
          voxels, column,
          (CwSolid){bedrock->bottom, under + (top >> CW_BEDROCK_BITS),
                    floor > mask ? under + (floor >> CW_BEDROCK_BITS) : CW_NO_FLOOR,
                    .area = (uint16_t)(floor & mask), .verdict = (uint16_t)(top & mask)});
  }
  g_free(bedrock->tops);
  g_free(bedrock->floors);
}

G_END_DECLS
