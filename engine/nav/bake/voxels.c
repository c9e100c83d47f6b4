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
  voxels->per_width = 1 / agent->voxel;
  voxels->per_height = 1 / agent->voxel_height;
  voxels->steepest = pow(tan(cw_radians(agent->slope + SLOPE_SLACK)), 2);
  double sure = tan(cw_radians(cw_agent_limits(agent).steepest_slope + SLOPE_SLACK));
  voxels->surely_walked = sure * sure;
  /* Two risers lie within two voxels only if each tread is shallower than that. */
  voxels->stair_rise =
      MAX(agent->voxels.climb, (int32_t)ceil(4 * agent->voxel * sure / agent->voxel_height));
  uint32_t columns = (uint32_t)(voxels->side * voxels->side);
  voxels->lowest = g_new0(uint32_t, columns);
  voxels->solid_count = 1;
  voxels->solid_capacity = 4 * columns;
  voxels->solids = g_new(CwSolid, voxels->solid_capacity);
  voxels->solids[0] = (CwSolid){CW_OPEN_SKY, CW_OPEN_SKY, CW_NO_FLOOR};
  return voxels;
}

void cw_voxels_free(CwVoxels *voxels) {
  g_free(voxels->solids);
  g_free(voxels->lowest);
  g_free(voxels->floors);
  g_free(voxels->first_floor);
  g_clear_pointer(&voxels->lost, g_array_unref);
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

void cw_voxels_note_lost(CwVoxels *voxels, int column, CwLostFloor cause, int32_t y) {
  int x = column % voxels->side, z = column / voxels->side,
      border = voxels->bake->agent.voxels.border;
  if (MIN(x, z) < border || MAX(x, z) >= voxels->side - border)
    return;
  if (!voxels->lost)
    voxels->lost = g_array_new(FALSE, FALSE, sizeof cause);
  cause.columns = 1;
  cause.at = cw_voxels_to_world(voxels, x + 0.5, y, z + 0.5);
  cw_lost_floors_add(voxels->lost, &cause);
}

void cw_lost_floors_add(GArray *floors, const CwLostFloor *more) {
  for (guint i = floors->len; i-- > 0;) {
    CwLostFloor *floor = &g_array_index(floors, CwLostFloor, i);
    if (floor->part == more->part && floor->triangle == more->triangle) {
      floor->columns += more->columns;
      return;
    }
  }
  g_array_append_vals(floors, more, 1);
}
