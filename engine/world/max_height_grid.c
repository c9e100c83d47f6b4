#include "world/max_height_grid.h"

#include "world/height_cache.h"

/* In a span's units: more than any rounding. */
#define CLEARANCE 0.01
/* In cells. With a hex's overhangs, it is less than a block. */
#define STRIDE 3.6
/* The bits of a fixed-point number that are after the point. */
#define FRACTION 40
/* Twice what a stride can have. */
#define MOST_CROSSINGS 20
/* Beyond this, strides would be lost in rounding. */
#define FARTHEST 1e9
#define NEVER 1e30
/* Strides that are sure to fit the height cache. */
#define LEG ((int)((CW_HEIGHT_CACHE_CHUNKS - 2) * CW_CHUNK_SIDE / STRIDE))

/* One of the three ways in which a ray leaves a hex, or the two for a square. */
typedef struct {
  CwCell step;
  double across_x, across_z; /* weigh cell coordinates so that the cell ends at 1/2 */
  double slowness;           /* the distance for a change of 1; NEVER if there is none */
  double delays[3];          /* what this step adds to the distance of each exit */
} Exit;

/* The ray goes a stride at a time, which touches at most two by two blocks. */
typedef struct {
  const CwTerrain *terrain;
  CwRay ray;              /* in cell coordinates, and a span's units */
  double far, per_height; /* the distance for a rise of 1 */
  Exit exits[3];
  CwHeightCache *cache;
  CwCell cell; /* the last that was crossed */
  bool was_low;
  double distances[3], leave;
  CwCrossingVisit visit;
  void *data;
} Walk;

static inline double height_at(const Walk *walk, double distance) {
  return walk->ray.origin.y + distance * walk->ray.direction.y;
}

static inline double least_of(const double *distances) {
  return MIN(MIN(distances[0], distances[1]), distances[2]);
}

static inline bool is_low(const Walk *walk, CwCell cell, double enter, double leave) {
  return MIN(height_at(walk, enter), height_at(walk, leave)) <=
         cw_height_cache_top(walk->cache, cell) + CLEARANCE;
}

/* Much of a ray's time goes in waiting for spans, so they are sent for along with their slot, on
 * the guess that the chunk's cells have as many each. */
static bool visit_cell(const Walk *walk, const CwCrossing *crossing) {
  const CwChunk *chunk = cw_height_cache_chunk(walk->cache, crossing->cell);
  size_t guess = (size_t)cw_slot_index(crossing->cell) * chunk->live / CW_CHUNK_CELLS;
  __builtin_prefetch(&chunk->spans[guess]);
  __builtin_prefetch(&chunk->spans[guess].side_material);
  CwColumn column = cw_slot_column(chunk, crossing->cell);
  return column.count > 0 && walk->visit(crossing, column, walk->data);
}

static bool land(Walk *walk, double distance) {
  CwVec3 point = cw_ray_at(walk->ray, distance);
  CwCell cell = walk->cell = cw_grid_round(&walk->terrain->grid, point.x, point.z);
  double x = walk->ray.origin.x - cell.x, z = walk->ray.origin.z - cell.z;
  for (int i = 0; i < 3; i++) {
    const Exit *exit = &walk->exits[i];
    walk->distances[i] = (0.5 - exit->across_x * x - exit->across_z * z) * exit->slowness;
  }
  walk->leave = MAX(distance, least_of(walk->distances));
  walk->was_low = is_low(walk, cell, distance, walk->leave);
  return walk->was_low &&
         visit_cell(walk, &(CwCrossing){cell, cell, distance, MIN(walk->leave, walk->far)});
}

static bool walk_cells(Walk *walk, double from, double to) {
  if (from > walk->leave && land(walk, from))
    return true;
  double distances[] = {walk->distances[0], walk->distances[1], walk->distances[2]};
  double leave = walk->leave;
  CwCell cell = walk->cell;
  bool was_low = walk->was_low;
  for (int step = 0; leave <= to && step < MOST_CROSSINGS; step++) {
    int nearer = distances[1] < distances[0], last = distances[2] < MIN(distances[0], distances[1]);
    const Exit *exit = &walk->exits[(nearer & ~last) + 2 * last];
    double enter = leave;
    cell = cw_cell_add(cell, exit->step);
    for (int i = 0; i < 3; i++)
      distances[i] += exit->delays[i];
    leave = MAX(leave, least_of(distances));
    bool low = is_low(walk, cell, enter, leave);
    if (G_UNLIKELY(low) && visit_cell(walk, &(CwCrossing){cell, cw_cell_subtract(cell, exit->step),
                                                          enter, MIN(leave, walk->far), !was_low}))
      return true;
    was_low = low;
  }
  memcpy(walk->distances, distances, sizeof distances);
  walk->leave = leave;
  walk->cell = cell;
  walk->was_low = was_low;
  return false;
}

/* Over the part of a stride that is no higher than `top`. */
G_NO_INLINE static bool walk_under(Walk *walk, int top, double from, double to) {
  double height = top + CLEARANCE, start = height_at(walk, from), end = height_at(walk, to);
  if (MIN(start, end) > height)
    return false;
  double meets = CLAMP((height - walk->ray.origin.y) * walk->per_height, from, to);
  from = start > height ? meets : from;
  to = end > height ? meets : to;
  return walk_cells(walk, from, to);
}

static inline int64_t fixed(double number) {
  return (int64_t)(number * (double)(INT64_C(1) << FRACTION));
}

/* What a stride covers of one coordinate, in fixed point and counting from a cell's low edge. */
typedef struct {
  int64_t behind, ahead, step;
} Sweep;

static inline Sweep sweep_of(double start, double step, double overhang) {
  overhang = copysign(overhang, step);
  return (Sweep){fixed(start + 0.5 - overhang), fixed(start + 0.5 + step + overhang), fixed(step)};
}

static inline int chunk_of(int64_t coordinate) {
  return (int)(coordinate >> (FRACTION + CW_CHUNK_SHIFT));
}

static inline CwCellRange chunks_under(Sweep x, Sweep z, int first, int last) {
  CwCell behind = {chunk_of(x.behind + first * x.step), chunk_of(z.behind + first * z.step)},
         ahead = {chunk_of(x.ahead + last * x.step), chunk_of(z.ahead + last * z.step)};
  return (CwCellRange){{MIN(behind.x, ahead.x), MIN(behind.z, ahead.z)},
                       {MAX(behind.x, ahead.x), MAX(behind.z, ahead.z)}};
}

/* Wraps round as the height cache does, which leaves a block's place in the top bits. */
static inline uint64_t wrapped(int64_t coordinate) {
  return (uint64_t)coordinate << (64 - FRACTION - CW_CHUNK_SHIFT - CW_HEIGHT_CACHE_SHIFT);
}

static inline size_t block_of(uint64_t place) {
  return place >> (64 - CW_HEIGHT_CACHE_SHIFT - CW_CHUNK_SHIFT + CW_HEIGHT_BLOCK_SHIFT);
}

static inline int top_under(const CwHeightCache *cache, uint64_t x, uint64_t x_width, uint64_t z,
                            uint64_t z_width) {
  const int16_t *first = cache->blocks[block_of(z - z_width)], *second = cache->blocks[block_of(z)];
  size_t left = block_of(x - x_width), right = block_of(x);
  return MAX(MAX(first[left], first[right]), MAX(second[left], second[right]));
}

static void load(const Walk *walk, CwCellRange chunks) {
  CW_EACH_CELL (chunk, chunks)
    cw_height_cache_load(walk->cache, walk->terrain, chunk);
}

static void walk_blocks(Walk *walk, double near, double overhang) {
  CwVec3 start = cw_ray_at(walk->ray, near), way = walk->ray.direction;
  int strides = 1 + (int)((walk->far - near) * MAX(fabs(way.x), fabs(way.z)) * (1 / STRIDE));
  double stride = (walk->far - near) / strides;
  way = cw_scale(way, stride);
  Sweep x = sweep_of(start.x, way.x, overhang), z = sweep_of(start.z, way.z, overhang);
  int64_t lowest = fixed(start.y + MIN(way.y, 0) - 2 * CLEARANCE), rise = fixed(way.y);
  uint64_t x_ahead = wrapped(x.ahead), x_width = wrapped(x.ahead - x.behind);
  uint64_t z_ahead = wrapped(z.ahead), z_width = wrapped(z.ahead - z.behind);
  for (int i = 0; i < strides;) {
    int end = MIN(i + LEG, strides);
    const CwHeightCache *cache = walk->cache =
        cw_height_cache_claim(walk->terrain, chunks_under(x, z, i, end - 1));
    for (; i < end; i++, x_ahead += wrapped(x.step), z_ahead += wrapped(z.step), lowest += rise) {
      int top = top_under(cache, x_ahead, x_width, z_ahead, z_width);
      if (G_LIKELY(lowest >> FRACTION >= top))
        continue;
      if (top == CW_HEIGHT_CACHE_UNKNOWN) {
        load(walk, chunks_under(x, z, i, i));
        top = top_under(cache, x_ahead, x_width, z_ahead, z_width);
      }
      if (lowest >> FRACTION < top &&
          walk_under(walk, top, near + i * stride,
                     i + 1 == strides ? walk->far : near + (i + 1) * stride))
        return;
    }
  }
}

static void plan_exits(Walk *walk, bool hexes) {
  static const CwCell steps[] = {{1, 0}, {0, 1}, {1, -1}};
  double skew = hexes ? 0.5 : 0;
  for (int i = 0; i < 3; i++) {
    Exit *exit = &walk->exits[i];
    double x = steps[i].x + skew * steps[i].z, z = steps[i].z + skew * steps[i].x;
    double rate = hexes || i < 2 ? x * walk->ray.direction.x + z * walk->ray.direction.z : 0;
    int sign = (rate > 1e-12) - (rate < -1e-12);
    exit->step = (CwCell){sign * steps[i].x, sign * steps[i].z};
    exit->across_x = sign * x;
    exit->across_z = sign * z;
    exit->slowness = sign ? 1 / fabs(rate) : NEVER;
  }
  for (Exit *taken = walk->exits; taken < walk->exits + 3; taken++)
    for (int i = 0; i < 3; i++) {
      const Exit *exit = &walk->exits[i];
      taken->delays[i] =
          (exit->across_x * taken->step.x + exit->across_z * taken->step.z) * exit->slowness;
    }
}

void cw_max_height_walk(const CwTerrain *terrain, CwRay ray, double reach, CwCrossingVisit visit,
                        void *data) {
  double near = 0;
  reach = MIN(reach, FARTHEST);
  if (!cw_ray_clip(ray, cw_box_grow(terrain->reach, 0.01), &near, &reach))
    return;
  bool hexes = terrain->grid.kind != CW_GRID_SQUARE;
  Walk walk;
  walk.terrain = terrain;
  walk.ray = cw_grid_ray(&terrain->grid, ray);
  walk.ray.origin.y *= CW_UNITS_PER_METRE;
  walk.ray.direction.y *= CW_UNITS_PER_METRE;
  walk.far = reach;
  walk.per_height = 1 / walk.ray.direction.y;
  walk.leave = -INFINITY;
  walk.visit = visit;
  walk.data = data;
  plan_exits(&walk, hexes);
  /* Hexes reach this far past the lines half-way between their coordinates. */
  walk_blocks(&walk, near, (hexes ? 1.0 / 6 : 0) + 1e-4);
}
