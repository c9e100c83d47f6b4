#include "nav/voxels.h"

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

CwVerdict cw_voxels_judge_normal(const CwVoxels *voxels, CwVec3 normal) {
  if (normal.y == 0 ||
      normal.x * normal.x + normal.z * normal.z > voxels->steepest * normal.y * normal.y)
    return CW_VERDICT_SLOPE;
  return normal.y > 0 ? CW_VERDICT_WALKABLE : CW_VERDICT_UNDERSIDE;
}

/* Ties go to the greater number, which makes the order of merging immaterial. */
static void absorb(CwSolid *into, const CwSolid *other) {
  into->bottom = MIN(into->bottom, other->bottom);
  if (other->verdict != into->verdict &&
      (other->top > into->top || (other->top == into->top && other->verdict > into->verdict)))
    into->verdict = other->verdict;
  if (other->area != into->area &&
      (other->floor > into->floor || (other->floor == into->floor && other->area > into->area)))
    into->area = other->area;
  into->top = MAX(into->top, other->top);
  into->floor = MAX(into->floor, other->floor);
}

void cw_voxels_add_solid(CwVoxels *voxels, int column, const CwSolid *solid) {
  if (G_UNLIKELY(voxels->solid_count == voxels->solid_capacity)) {
    voxels->solid_capacity *= 2;
    voxels->solids = g_renew(CwSolid, voxels->solids, voxels->solid_capacity);
  }
  CwSolid *solids = voxels->solids;
  uint32_t *link = &voxels->lowest[column];
  while (*link && solids[*link].top < solid->bottom)
    link = &solids[*link].next;
  if (!*link || solids[*link].bottom > solid->top) {
    solids[voxels->solid_count] =
        (CwSolid){solid->bottom, solid->top, solid->floor, *link, solid->area, solid->verdict};
    *link = voxels->solid_count++;
    return;
  }
  CwSolid *merged = &solids[*link];
  absorb(merged, solid);
  while (merged->next && solids[merged->next].bottom <= merged->top) {
    const CwSolid *above = &solids[merged->next];
    absorb(merged, above);
    merged->next = above->next;
  }
}
