#include "world/skyline.h"

#include "world/chunk_layout.h"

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
#define BLOCK_SIDE (1 << CW_SKYLINE_BLOCK_SHIFT)
#define NEVER 1e30
#define RECENT_SIDE 32

enum {
  OUT_OF_DATE,
  BUILDING,
  BUILT
};

static inline int drop_index(CwCell cell) {
  return (cell.x & 7) | (cell.z & 7) << 3 | (cell.x & 24) << 3 | (cell.z & 24) << 5;
}
G_STATIC_ASSERT(CW_CHUNK_SIDE == 32);

static void build_block(CwSkyline *skyline, const CwGrid *grid, const CwChunk *chunk,
                        CwCell block) {
  int tops[BLOCK_SIDE * BLOCK_SIDE], highest = INT16_MIN;
  CwCell cells[BLOCK_SIDE * BLOCK_SIDE];
  for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++) {
    cells[i] =
        (CwCell){block.x * BLOCK_SIDE + i % BLOCK_SIDE, block.z * BLOCK_SIDE + i / BLOCK_SIDE};
    CwColumn column = cw_chunk_column(chunk, cells[i]);
    tops[i] =
        column.count ? cw_heights_highest(grid, column.spans[column.count - 1].top) : INT16_MIN;
    highest = MAX(highest, tops[i]);
  }
  skyline->blocks[block.z][block.x] = (int16_t)highest;
  for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++)
    skyline->drops[drop_index(cells[i])] = (uint8_t)MIN(highest - tops[i], UINT8_MAX);
}

/* One thread builds it, in microseconds, and any other waits. */
G_NO_INLINE static void build(const CwGrid *grid, const CwChunk *chunk) {
  CwSkyline *skyline = (CwSkyline *)&chunk->skyline;
  while (atomic_load(&skyline->state) != BUILT) {
    if (atomic_compare_exchange_strong(&skyline->state, &(int){OUT_OF_DATE}, BUILDING)) {
      CW_EACH_CELL (block, ((CwCellRange){{0, 0}, {CW_SKYLINE_BLOCKS - 1, CW_SKYLINE_BLOCKS - 1}}))
        build_block(skyline, grid, chunk, block);
      atomic_store(&skyline->state, BUILT);
    } else {
      g_thread_yield();
    }
  }
}

/* One of the three ways in which a ray leaves a hex, or the two for a square. */
typedef struct {
  CwCell step;
  double across_x, across_z; /* weigh cell coordinates so that the cell ends at 1/2 */
  double slowness;           /* the distance for a change of 1; NEVER if there is none */
  double delays[3];          /* what this step adds to the distance of each exit */
} Exit;

/* The ray goes a stride at a time, which touches at most two by two blocks. Their chunks are kept
 * by the parity of their coordinates, so that coordinates simply wrap round. */
typedef struct {
  const CwTerrain *terrain;
  CwRay ray; /* in cell coordinates, and a span's units */
  double far;
  Exit exits[3];
  struct Nearby {
    CwCell at;
    const CwChunk *chunk; /* never NULL */
  } nearby[2][2];
  int16_t blocks[2 * CW_SKYLINE_BLOCKS][2 * CW_SKYLINE_BLOCKS];
  CwCell cell; /* the last that was crossed */
  bool was_low;
  double distances[3], leave;
  CwCrossingVisit visit;
  void *data;
} Walk;

/* Terrains of one revision have the same chunks, so a thread can remember them from ray to ray. A
 * generated chunk may go at any time. */
static inline const CwChunk *chunk_at(const CwTerrain *terrain, CwCell at) {
  static _Thread_local struct Recent {
    CwCell at;
    uint64_t revision;
    const CwChunk *chunk;
  } recent[RECENT_SIDE][RECENT_SIDE];
  if (terrain->source)
    return cw_terrain_chunk(terrain, at);
  struct Recent *entry = &recent[at.z & (RECENT_SIDE - 1)][at.x & (RECENT_SIDE - 1)];
  if (entry->revision != terrain->revision || !cw_cell_equal(entry->at, at))
    *entry = (struct Recent){at, terrain->revision, cw_terrain_chunk(terrain, at)};
  return entry->chunk;
}

static void replace_chunk(Walk *walk, struct Nearby *nearby, CwCell at) {
  static CwChunk nothing;
  const CwChunk *chunk = chunk_at(walk->terrain, at);
  chunk = chunk ? chunk : &nothing;
  const CwSkyline *skyline = &chunk->skyline;
  if (atomic_load(&skyline->state) != BUILT)
    build(&walk->terrain->grid, chunk);
  *nearby = (struct Nearby){at, chunk};
  int left = (at.x & 1) * CW_SKYLINE_BLOCKS, first = (at.z & 1) * CW_SKYLINE_BLOCKS;
  for (int z = 0; z < CW_SKYLINE_BLOCKS; z++)
    memcpy(&walk->blocks[first + z][left], skyline->blocks[z], sizeof skyline->blocks[z]);
}

static inline void fetch_chunk(Walk *walk, CwCell at) {
  struct Nearby *nearby = &walk->nearby[at.z & 1][at.x & 1];
  if (!cw_cell_equal(nearby->at, at))
    replace_chunk(walk, nearby, at);
}

static inline double height_at(const Walk *walk, double distance) {
  return walk->ray.origin.y + distance * walk->ray.direction.y;
}

static inline double least_of(const double *distances) {
  return MIN(MIN(distances[0], distances[1]), distances[2]);
}

static inline const CwChunk *chunk_with(const Walk *walk, CwCell cell) {
  return walk->nearby[cell.z >> CW_CHUNK_SHIFT & 1][cell.x >> CW_CHUNK_SHIFT & 1].chunk;
}

static inline bool is_low(const Walk *walk, CwCell cell, double enter, double leave) {
  const int wrap = 2 * CW_SKYLINE_BLOCKS - 1;
  int top = walk->blocks[cell.z >> CW_SKYLINE_BLOCK_SHIFT & wrap]
                        [cell.x >> CW_SKYLINE_BLOCK_SHIFT & wrap] -
            chunk_with(walk, cell)->skyline.drops[drop_index(cell)];
  return MIN(height_at(walk, enter), height_at(walk, leave)) <= top + CLEARANCE;
}

/* Much of a ray's time goes in waiting for spans, so they are sent for along with their slot, on
 * the guess that the chunk's cells have as many each. */
static bool visit_cell(const Walk *walk, const CwCrossing *crossing) {
  const CwChunk *chunk = chunk_with(walk, crossing->cell);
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
  if (MAX(start, end) > height)
    *(start > height ? &from : &to) = (height - walk->ray.origin.y) / walk->ray.direction.y;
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

G_NO_INLINE static void fetch_chunks(Walk *walk, const Sweep *x, const Sweep *z, int stride) {
  CwCell ahead = {chunk_of(x->ahead + stride * x->step), chunk_of(z->ahead + stride * z->step)};
  CwCell behind = {chunk_of(x->behind + stride * x->step), chunk_of(z->behind + stride * z->step)};
  fetch_chunk(walk, ahead);
  if (cw_cell_equal(ahead, behind))
    return;
  fetch_chunk(walk, behind);
  fetch_chunk(walk, (CwCell){ahead.x, behind.z});
  fetch_chunk(walk, (CwCell){behind.x, ahead.z});
}

/* Wraps round every two chunks, so that the top bit is a chunk's parity and the top four are a
 * block's place in the walk's table. */
static inline uint64_t wrapped(int64_t coordinate) {
  return (uint64_t)coordinate << (63 - FRACTION - CW_CHUNK_SHIFT);
}
G_STATIC_ASSERT(2 * CW_SKYLINE_BLOCKS == 1 << 4);

static void walk_blocks(Walk *walk, double near, double overhang) {
  CwVec3 start = cw_ray_at(walk->ray, near), way = walk->ray.direction;
  int strides = 1 + (int)((walk->far - near) * MAX(fabs(way.x), fabs(way.z)) * (1 / STRIDE));
  double stride = (walk->far - near) / strides;
  way = cw_scale(way, stride);
  Sweep x = sweep_of(start.x, way.x, overhang), z = sweep_of(start.z, way.z, overhang);
  int64_t lowest = fixed(start.y + MIN(way.y, 0) - 2 * CLEARANCE), rise = fixed(way.y);
  uint64_t x_ahead = wrapped(x.ahead), x_width = wrapped(x.ahead - x.behind),
           x_step = wrapped(x.step);
  uint64_t z_ahead = wrapped(z.ahead), z_width = wrapped(z.ahead - z.behind),
           z_step = wrapped(z.step);
  for (int i = 0; i < strides;) {
    fetch_chunks(walk, &x, &z, i);
    uint64_t x_fetched = x_ahead, z_fetched = z_ahead;
    const uint8_t *drops = walk->nearby[z_ahead >> 63][x_ahead >> 63].chunk->skyline.drops;
    do {
      __builtin_prefetch(&drops[(x_ahead >> 61 & 3) << 6 | (z_ahead >> 61 & 3) << 8]);
      const int16_t *first = walk->blocks[(z_ahead - z_width) >> 60],
                    *second = walk->blocks[z_ahead >> 60];
      size_t left = (x_ahead - x_width) >> 60, right = x_ahead >> 60;
      int top = MAX(MAX(first[left], first[right]), MAX(second[left], second[right]));
      if (lowest >> FRACTION < top &&
          walk_under(walk, top, near + i * stride,
                     i + 1 == strides ? walk->far : near + (i + 1) * stride))
        return;
      x_ahead += x_step;
      z_ahead += z_step;
      lowest += rise;
    } while (++i < strides && !(((x_ahead ^ x_fetched) | (z_ahead ^ z_fetched)) >> 63));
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

void cw_skyline_walk(const CwTerrain *terrain, CwRay ray, double reach, CwCrossingVisit visit,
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
  walk.leave = -INFINITY;
  walk.visit = visit;
  walk.data = data;
  for (int i = 0; i < 4; i++)
    walk.nearby[i / 2][i % 2].at = (CwCell){INT_MIN, INT_MIN};
  plan_exits(&walk, hexes);
  /* Hexes reach this far past the lines half-way between their coordinates. */
  walk_blocks(&walk, near, (hexes ? 1.0 / 6 : 0) + 1e-4);
}
