#include "nav/bake/voxels.h"

/* The limit is inclusive, and a mesh's floats seldom hit 45 degrees exactly. */
#define SLOPE_SLACK 0.01

CwVoxels *cw_voxels_new(const CwBake *bake, CwCell tile) {
  const CwAgent *agent = &bake->agent;
  double border = agent->voxels.border * agent->voxel;
  CwVoxels *voxels = g_new0(CwVoxels, 1);
  voxels->bake = bake;
  voxels->tile = tile;
  voxels->side = agent->tile + 2 * agent->voxels.border;
  voxels->corner = cw_subtract(cw_bake_tile_bounds(bake, tile).low, cw_vec3(border, 0, border));
  voxels->steepest = pow(tan(cw_radians(agent->slope + SLOPE_SLACK)), 2);
  uint32_t columns = (uint32_t)(voxels->side * voxels->side);
  voxels->lowest = g_new0(uint32_t, columns);
  voxels->solid_count = 1;
  voxels->solid_capacity = columns + columns / 4;
  voxels->solids = g_new(CwSolid, voxels->solid_capacity);
  voxels->solids[0] = (CwSolid){CW_OPEN_SKY, CW_OPEN_SKY, CW_NO_FLOOR};
  return voxels;
}

void cw_voxels_free(CwVoxels *voxels) {
  g_free(voxels->solids);
  g_free(voxels->lowest);
  g_free(voxels->floors);
  g_free(voxels->first_floor);
  g_free(voxels);
}

CwBox cw_voxels_bounds(const CwVoxels *voxels) {
  CwBox box = {voxels->corner, cw_voxels_to_world(voxels, voxels->side, 0, voxels->side)};
  box.low.y = -CW_MAX_COORDINATE;
  box.high.y = CW_MAX_COORDINATE;
  return box;
}

void cw_voxels_make_room(CwVoxels *voxels) {
  voxels->solid_capacity *= 2;
  voxels->solids = g_renew(CwSolid, voxels->solids, voxels->solid_capacity);
}
