/* Judges the top of each solid, joins the floors that pass, and keeps the agent off their edges. */
#include "nav/bake/voxels.h"

#define FAR_FROM_EDGES 255

/* Steps to the neighbouring column in each of Recast's directions. */
static int column_step(const CwVoxels *voxels, int direction) {
  const int steps[4] = {-1, voxels->side, 1, -voxels->side};
  return steps[direction];
}

/* A surface within a step of a walkable one counts as walkable: a kerb's face, a stair's nose. */
static bool can_stand_on(const CwAgent *agent, const CwSolid *solid, const CwSolid *below) {
  if (solid->verdict == CW_VERDICT_OBSTACLE)
    return solid->floor == solid->top;
  if (solid->top - solid->floor <= agent->voxels.climb)
    return true;
  return agent->step_over && below && solid->top - below->floor <= agent->voxels.climb;
}

typedef struct {
  int32_t lowest, highest; /* of the neighbours within a step */
  bool drop;
} Surroundings;

static void look_beside(const CwVoxels *voxels, uint32_t beside, int32_t y, int32_t ceiling,
                        Surroundings *seen) {
  int height = voxels->bake->agent.voxels.height, climb = voxels->bake->agent.voxels.climb;
  seen->drop |= MIN(ceiling, voxels->solids[beside].bottom) - y >= height;
  for (int32_t highest = MIN(ceiling - height, y + climb); voxels->solids[beside].top <= highest;
       beside = voxels->solids[beside].next) {
    const CwSolid *other = &voxels->solids[beside];
    bool fits = MIN(ceiling, cw_voxels_ceiling(voxels, other)) - MAX(y, other->top) >= height;
    int32_t top = fits ? other->top : y;
    seen->drop |= top < y - climb;
    seen->lowest = MIN(seen->lowest, top);
    seen->highest = MAX(seen->highest, top);
  }
}

/* Nearly every column: open ground, with all four neighbours open too and less than a step apart.
 */
static bool is_open_ground(const CwVoxels *voxels, int column, int32_t y) {
  int32_t lowest = y, highest = y;
  bool open = true;
  for (int direction = 0; direction < 4; direction++) {
    const CwSolid *beside =
        &voxels->solids[voxels->lowest[column + column_step(voxels, direction)]];
    open &= (beside->next == 0) & (beside->bottom <= y);
    lowest = MIN(lowest, beside->top);
    highest = MAX(highest, beside->top);
  }
  return open && highest - lowest <= voxels->bake->agent.voxels.climb;
}

static CwVerdict judge_room(const CwVoxels *voxels, int column, const CwSolid *solid,
                            int32_t ceiling) {
  const CwAgent *agent = &voxels->bake->agent;
  int32_t y = solid->top;
  if (ceiling - y < agent->voxels.height)
    return CW_VERDICT_HEADROOM;
  if (!agent->avoid_ledges || (ceiling == CW_OPEN_SKY && is_open_ground(voxels, column, y)))
    return CW_VERDICT_WALKABLE;
  Surroundings seen = {y, y, false};
  for (int direction = 0; direction < 4; direction++)
    look_beside(voxels, voxels->lowest[column + column_step(voxels, direction)], y, ceiling, &seen);
  if (seen.drop)
    return CW_VERDICT_LEDGE;
  bool is_tread = solid->floor == y && solid->verdict != CW_VERDICT_STEEP;
  return seen.highest - seen.lowest > (is_tread ? voxels->stair_rise : agent->voxels.climb)
             ? CW_VERDICT_UNEVEN
             : CW_VERDICT_WALKABLE;
}

/* Joins a floor of the column before, in x or z, to a new one, and gives it; or 0. */
static inline uint32_t join(const CwVoxels *voxels, int32_t y, int32_t ceiling, uint32_t index,
                            int column, int direction) {
  int climb = voxels->bake->agent.voxels.climb, height = voxels->bake->agent.voxels.height;
  int beside = column + column_step(voxels, direction);
  for (uint32_t i = voxels->first_floor[beside]; i < voxels->first_floor[beside + 1]; i++) {
    CwFloor *other = &voxels->floors[i];
    if ((abs(other->y - y) <= climb) & !other->neighbours[direction ^ 2] &
        (MIN(ceiling, other->ceiling) - MAX(y, other->y) >= height)) {
      other->neighbours[direction ^ 2] = index;
      return i;
    }
  }
  return 0;
}

static void find_in_column(CwVoxels *voxels, int column) {
  const CwSolid *below = NULL;
  for (uint32_t index = voxels->lowest[column]; index; index = below->next) {
    CwSolid *solid = &voxels->solids[index];
    int32_t ceiling = cw_voxels_ceiling(voxels, solid);
    if (can_stand_on(&voxels->bake->agent, solid, below)) {
      if (below && solid->floor == CW_NO_FLOOR)
        solid->area = below->area;
      solid->verdict = judge_room(voxels, column, solid, ceiling);
    } else if (!below && solid->verdict == CW_VERDICT_UNDERSIDE &&
               (!solid->next || voxels->solids[solid->next].verdict == CW_VERDICT_UNDERSIDE)) {
      /* With nothing beneath it is no ceiling, and with nothing on it no hull. */
      cw_voxels_note_lost(voxels, column, (CwLostFloor){0}, solid->top);
    }
    if (solid->verdict == CW_VERDICT_WALKABLE) {
      uint32_t number = voxels->floor_count++,
               west = join(voxels, solid->top, ceiling, number, column, 0),
               north = join(voxels, solid->top, ceiling, number, column, 3);
      voxels->floors[number] = (CwFloor){
          solid->top, ceiling, {west, 0, 0, north}, index, .label = (uint8_t)(solid->area + 1)};
    }
    below = solid;
  }
}

void cw_voxels_find_floors(CwVoxels *voxels) {
  int side = voxels->side;
  voxels->first_floor = g_new(uint32_t, (size_t)side * side + 1);
  voxels->floors = g_new(CwFloor, voxels->solid_count);
  voxels->floors[0] = (CwFloor){0};
  voxels->floor_count = 1;
  /* The outermost columns are read only as neighbours. */
  for (int z = 0, column = 0; z < side; z++)
    for (int x = 0; x < side; x++, column++) {
      voxels->first_floor[column] = voxels->floor_count;
      if (x > 0 && z > 0 && x < side - 1 && z < side - 1)
        find_in_column(voxels, column);
    }
  voxels->first_floor[(size_t)side * side] = voxels->floor_count;
}

/* Lowers a distance by way of one neighbour, and of the diagonal beyond it. */
static int nearer_through(const CwFloor *floors, const CwFloor *floor, int direction,
                          int distance) {
  const CwFloor *beside = &floors[floor->neighbours[direction]];
  const CwFloor *diagonal = &floors[beside->neighbours[(direction + 3) & 3]];
  return MIN(distance, MIN(beside->distance + 2, diagonal->distance + 3));
}

static inline bool is_edge(const CwFloor *floors, const CwFloor *floor, bool between_labels) {
  bool edge = !floor->label;
  for (int direction = 0; direction < 4; direction++) {
    uint8_t label = floors[floor->neighbours[direction]].label;
    edge |= between_labels ? label != floor->label : !label;
  }
  return edge;
}

/* A chamfer distance transform, forward and back. Floors nearer than `kept` to an edge are eroded.
 */
G_ALWAYS_INLINE static inline void measure_distances(CwVoxels *voxels, bool between_labels,
                                                     int kept) {
  CwFloor *floors = voxels->floors, *end = floors + voxels->floor_count;
  floors[0].distance = FAR_FROM_EDGES;
  for (CwFloor *floor = floors + 1; floor < end; floor++) {
    int distance = is_edge(floors, floor, between_labels) ? 0 : FAR_FROM_EDGES;
    floor->distance =
        (uint8_t)nearer_through(floors, floor, 0, nearer_through(floors, floor, 3, distance));
  }
  for (CwFloor *floor = end - 1; floor > floors; floor--) {
    int distance =
        nearer_through(floors, floor, 2, nearer_through(floors, floor, 1, floor->distance));
    floor->distance = (uint8_t)distance;
    if (distance < kept && floor->label) {
      floor->label = 0;
      voxels->solids[floor->solid].verdict = CW_VERDICT_ERODED;
    }
  }
}

void cw_voxels_measure_within_labels(CwVoxels *voxels) {
  measure_distances(voxels, true, 0);
}

void cw_voxels_erode(CwVoxels *voxels) {
  measure_distances(voxels, false, 2 * voxels->bake->agent.voxels.radius);
}
