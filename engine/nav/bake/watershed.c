/* Meyer's flooding: from the floors farthest from any edge downward, basins grow breadth first, and
 * whatever none of them reaches at its own level starts a new one. */
#include "nav/bake/watershed.h"

#include "nav/bake/basins.h"

#define LEVELS 128
#define UNCLAIMED 0

typedef struct {
  CwVoxels *voxels;
  uint32_t *basins;  /* of each floor */
  uint32_t *columns; /* of each floor that shares its own with another; else 0 */
  uint32_t basin_count;
  /* Both have a stretch for each level, which begins at its `start`. */
  uint32_t *sorted, *queue;
  uint32_t start[LEVELS + 1], queued[LEVELS];
} Flood;

/* Whole voxels, so that the ripples of the chamfer distance start no basins. */
static inline int level_of(const CwFloor *floor) {
  return floor->distance / 2;
}

static void survey_floors(Flood *flood) {
  const CwVoxels *voxels = flood->voxels;
  int side = voxels->side, border = voxels->bake->agent.voxels.border;
  flood->basins[0] = CW_BASIN_WALL;
  for (int z = 0, column = 0; z < side; z++)
    for (int x = 0; x < side; x++, column++) {
      bool inside = MIN(x, z) >= border && MAX(x, z) < side - border;
      uint32_t first = voxels->first_floor[column], end = voxels->first_floor[column + 1];
      for (uint32_t i = first; i < end; i++) {
        const CwFloor *floor = &voxels->floors[i];
        flood->basins[i] = !floor->label ? CW_BASIN_WALL : inside ? UNCLAIMED : CW_BASIN_BORDER;
        flood->columns[i] = end - first > 1 ? (uint32_t)column : 0;
        flood->start[level_of(floor) + 1] += flood->basins[i] == UNCLAIMED;
      }
    }
}

static void sort_by_level(Flood *flood) {
  uint32_t filled[LEVELS];
  for (int level = 0; level < LEVELS; level++) {
    filled[level] = flood->queued[level] = flood->start[level];
    flood->start[level + 1] += flood->start[level];
  }
  for (uint32_t i = 1; i < flood->voxels->floor_count; i++)
    if (flood->basins[i] == UNCLAIMED)
      flood->sorted[filled[level_of(&flood->voxels->floors[i])]++] = i;
}

/* A region that passed over itself, as on winding stairs, would have no outline. */
static bool would_overlap(const Flood *flood, uint32_t floor, uint32_t basin) {
  const uint32_t *first = &flood->voxels->first_floor[flood->columns[floor]];
  for (uint32_t i = first[0]; i < first[1]; i++)
    if (flood->basins[i] == basin)
      return true;
  return false;
}

static inline void claim(Flood *flood, uint32_t floor, uint32_t basin) {
  flood->basins[floor] = basin;
  flood->queue[flood->queued[level_of(&flood->voxels->floors[floor])]++] = floor;
}

static inline void spread(Flood *flood, uint32_t from) {
  const CwFloor *floors = flood->voxels->floors;
  uint32_t basin = flood->basins[from];
  for (int direction = 0; direction < 4; direction++) {
    uint32_t beside = floors[from].neighbours[direction];
    if (flood->basins[beside] == UNCLAIMED && floors[beside].label == floors[from].label &&
        !(flood->columns[beside] && would_overlap(flood, beside, basin)))
      claim(flood, beside, basin);
  }
}

/* Every higher floor is claimed by now, so none is queued at a level that is past. */
static void flood_level(Flood *flood, int level) {
  uint32_t next = flood->start[level], end = flood->start[level + 1];
  for (uint32_t seed = next; next < end; next++) {
    if (next == flood->queued[level]) {
      while (flood->basins[flood->sorted[seed]] != UNCLAIMED)
        seed++;
      claim(flood, flood->sorted[seed], ++flood->basin_count);
    }
    spread(flood, flood->queue[next]);
  }
}

/* Each side has a region of its own, so that outlines get a vertex at the tile's corners. */
static uint16_t border_region(const CwVoxels *voxels, int x, int z) {
  int border = voxels->bake->agent.voxels.border;
  if (z < border || z >= voxels->side - border)
    return CW_BORDER_REGION | (z < border ? 3 : 4);
  return CW_BORDER_REGION | (x < border ? 1 : 2);
}

static void store_regions(const Flood *flood, const uint32_t *regions) {
  const CwVoxels *voxels = flood->voxels;
  for (int z = 0, column = 0; z < voxels->side; z++)
    for (int x = 0; x < voxels->side; x++, column++)
      for (uint32_t i = voxels->first_floor[column]; i < voxels->first_floor[column + 1]; i++) {
        uint32_t basin = flood->basins[i];
        voxels->floors[i].region = basin == CW_BASIN_BORDER ? border_region(voxels, x, z)
                                   : basin == CW_BASIN_WALL ? 0
                                                            : (uint16_t)regions[basin];
      }
}

bool cw_watershed_partition(CwVoxels *voxels) {
  if (cw_voxels_have_several_labels(voxels))
    cw_voxels_measure_within_labels(voxels);
  size_t count = voxels->floor_count;
  g_autofree uint32_t *room = g_new0(uint32_t, 4 * count);
  Flood flood = {voxels, room, room + count, .sorted = room + 2 * count, .queue = room + 3 * count};
  survey_floors(&flood);
  sort_by_level(&flood);
  for (int level = LEVELS - 1; level >= 0; level--)
    flood_level(&flood, level);
  g_autofree uint32_t *regions = g_new0(uint32_t, flood.basin_count + 1);
  if (cw_basins_merge(voxels, flood.basins, flood.basin_count, regions) >= CW_BORDER_REGION)
    return false;
  store_regions(&flood, regions);
  return true;
}
