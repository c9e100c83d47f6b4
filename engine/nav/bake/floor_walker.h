/* Follows the ground from column to column, so that of several floors above one another it finds
 * the one that a polygon lies on. Columns and heights are those of the CwVoxels. */
#pragma once

#include "nav/bake/voxels.h"

G_BEGIN_DECLS

typedef struct {
  const CwVoxels *voxels;
  int x, z;
  uint32_t floor; /* 0 while an outline has strayed off the ground */
  int32_t y;      /* of the last floor that it was on */
} CwFloorWalker;

/* It starts on the floor nearest to `y`, if one is within a step. */
static inline CwFloorWalker cw_floor_walker(const CwVoxels *voxels, int x, int z, int32_t y) {
  CwFloorWalker walker = {voxels, x, z, 0, y};
  const uint32_t *first = &voxels->first_floor[z * voxels->side + x];
  /* A vertex has the height of the highest floor round it, which may be two steps away. */
  int32_t nearest = 2 * voxels->bake->agent.voxels.climb + 1;
  for (uint32_t i = first[0]; i < first[1]; i++)
    if (abs(voxels->floors[i].y - y) < nearest) {
      nearest = abs(voxels->floors[i].y - y);
      walker.floor = i;
      walker.y = voxels->floors[i].y;
    }
  return walker;
}

static inline void cw_floor_walker_step(CwFloorWalker *walker, int direction) {
  const CwFloor *floors = walker->voxels->floors;
  walker->x += (direction == 2) - (direction == 0);
  walker->z += (direction == 1) - (direction == 3);
  walker->floor = floors[walker->floor].neighbours[direction];
  if (walker->floor)
    walker->y = floors[walker->floor].y;
  else
    *walker = cw_floor_walker(walker->voxels, walker->x, walker->z, walker->y);
}

/* Along a straight line, as Bresenham would draw it. */
static inline void cw_floor_walker_go(CwFloorWalker *walker, int x, int z) {
  int across = abs(x - walker->x), down = abs(z - walker->z);
  int along_x = x < walker->x ? 0 : 2, along_z = z < walker->z ? 3 : 1;
  for (int steps = across + down, lead = across - down; steps > 0; steps--) {
    cw_floor_walker_step(walker, lead > 0 ? along_x : along_z);
    lead += lead > 0 ? -2 * down : 2 * across;
  }
}

G_END_DECLS
