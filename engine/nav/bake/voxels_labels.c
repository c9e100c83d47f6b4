/* Lays volumes, blockers and doors over the floors, and takes out the areas that the agent avoids.
 * Label n + 1 stands for area n; each door borrows the label of a number that no area has. */
#include "nav/bake/voxels.h"
#include "nav/bake/zones.h"

static int label_for_door(CwVoxels *voxels, const CwZone *door) {
  for (int label = CW_MAX_LABELS - 1; label > CW_AREA_GROUND + 1; label--)
    if (!voxels->bake->areas.items[label - 1].name && !voxels->labels[label].door) {
      voxels->labels[label] = (CwLabel){door->area, cw_part_key(door->marker)};
      return label;
    }
  return -1;
}

static int clamp_to_tile(const CwVoxels *voxels, double value) {
  return (int)CLAMP(value, 0, voxels->side - 1);
}

static void label_zone(CwVoxels *voxels, const CwZone *zone, int label) {
  CwVec3 low = cw_voxels_from_world(voxels, zone->bounds.low),
         high = cw_voxels_from_world(voxels, zone->bounds.high);
  for (int z = clamp_to_tile(voxels, low.z); z <= clamp_to_tile(voxels, high.z); z++)
    for (int x = clamp_to_tile(voxels, low.x); x <= clamp_to_tile(voxels, high.x); x++) {
      const uint32_t *first = &voxels->first_floor[z * voxels->side + x];
      for (CwFloor *floor = voxels->floors + first[0]; floor < voxels->floors + first[1]; floor++) {
        bool unwalkable =
            !floor->label || !voxels->bake->areas.items[voxels->labels[floor->label].area].walkable;
        if ((zone->kind == CW_ZONE_DOOR && unwalkable) ||
            !cw_zone_contains(zone, cw_voxels_to_world(voxels, x + 0.5, floor->y, z + 0.5)))
          continue;
        floor->label = (uint8_t)label;
        if (zone->kind != CW_ZONE_BLOCKER)
          voxels->solids[floor->solid].area = zone->area;
      }
    }
}

static bool label_zones(CwVoxels *voxels, CwZoneKind kind, GError **error) {
  const GArray *zones = voxels->bake->zones;
  CwBox bounds = cw_voxels_bounds(voxels);
  for (guint i = 0; i < zones->len; i++) {
    const CwZone *zone = &g_array_index(zones, CwZone, i);
    if (zone->kind != kind || !cw_box_overlaps(zone->bounds, bounds))
      continue;
    int label = kind == CW_ZONE_VOLUME ? zone->area + 1 : 0;
    if (kind == CW_ZONE_DOOR && (label = label_for_door(voxels, zone)) < 0)
      return cw_fail(
          error, CW_ERROR_LIMIT,
          _("Its doors and the level's areas come to more than %d. Make the agent's tile smaller."),
          CW_MAX_AREAS);
    label_zone(voxels, zone, label);
  }
  return true;
}

static void apply_bounds(CwVoxels *voxels) {
  for (int column = 0; column < voxels->side * voxels->side; column++)
    for (uint32_t i = voxels->first_floor[column]; i < voxels->first_floor[column + 1]; i++) {
      int x = column % voxels->side, z = column / voxels->side;
      CwVec3 point = cw_voxels_to_world(voxels, x + 0.5, voxels->floors[i].y, z + 0.5);
      if (cw_zones_leave_out(voxels->bake->zones, point))
        voxels->floors[i].label = 0;
    }
}

bool cw_voxels_label(CwVoxels *voxels, GError **error) {
  for (int label = 1; label < CW_MAX_LABELS; label++)
    voxels->labels[label] = (CwLabel){.area = label - 1};
  for (CwZoneKind kind = CW_ZONE_VOLUME; kind < CW_ZONE_BOUNDS; kind++)
    if (!label_zones(voxels, kind, error))
      return false;
  if (!cw_box_is_empty(voxels->bake->bounds))
    apply_bounds(voxels);
  bool walkable[CW_MAX_LABELS] = {false};
  for (int label = 1; label < CW_MAX_LABELS; label++)
    walkable[label] = voxels->bake->areas.items[voxels->labels[label].area].walkable;
  for (CwFloor *floor = voxels->floors + 1; floor < voxels->floors + voxels->floor_count; floor++)
    if (!walkable[floor->label]) {
      floor->label = 0;
      voxels->solids[floor->solid].verdict = CW_VERDICT_BLOCKED;
    }
  return true;
}

bool cw_voxels_have_several_labels(const CwVoxels *voxels) {
  uint64_t seen = 0;
  for (uint32_t i = 1; i < voxels->floor_count; i++)
    seen |= (uint64_t)1 << voxels->floors[i].label;
  seen >>= 1;
  return (seen & (seen - 1)) != 0;
}
