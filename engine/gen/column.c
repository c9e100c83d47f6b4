#include "gen/column.h"

#include "base/noise.h"

#define CLIFF_GRADIENT 1.5 /* neighbours that differ by more meet in a wall */
#define LOWEST_CRUMPLED_CLIFF 3.0
#define STRATUM 1.25
#define THINNEST_ROOF 0.8
#define MOST_PLAIN_SPANS 40 /* leaves room for features and water */

typedef struct {
  CwSoil soil;
  double hollow;
} Sample;

struct CwSoilCache {
  const CwSurveyor *surveyor;
  const CwLandscape *landscape;
  const CwGrid *grid;
  CwCellRange cells;
  Sample *samples;
  bool *known;
};

int cw_soil_cache_margin(const CwGrid *grid) {
  return (int)ceil(1.16 * CW_MAX_CRUMPLE / cw_grid_spacing(grid)) + 2;
}

CwSoilCache *cw_soil_cache_new(const CwSurveyor *surveyor, CwCellRange cells) {
  const CwGrid *grid = &surveyor->landscape->plane.grid;
  cells = cw_range_grow(cells, cw_soil_cache_margin(grid));
  size_t count =
      (size_t)(cells.high.x - cells.low.x + 1) * (size_t)(cells.high.z - cells.low.z + 1);
  CwSoilCache *cache = g_new(CwSoilCache, 1);
  *cache = (CwSoilCache){surveyor, surveyor->landscape,  grid,
                         cells,    g_new(Sample, count), g_new0(bool, count)};
  return cache;
}

void cw_soil_cache_free(CwSoilCache *cache) {
  g_free(cache->samples);
  g_free(cache->known);
  g_free(cache);
}

static const Sample *sample_of(CwSoilCache *cache, CwCell cell) {
  CwCell place = cw_cell_subtract(cell, cache->cells.low);
  int index = place.z * (cache->cells.high.x - cache->cells.low.x + 1) + place.x;
  Sample *sample = &cache->samples[index];
  if (!cache->known[index]) {
    sample->soil = cw_surveyor_soil(cache->surveyor, cell);
    sample->hollow = cache->surveyor->plain
                         ? 0
                         : cw_landscape_value(cache->landscape, CW_LAND_HOLLOW, &sample->soil.site);
    cache->known[index] = true;
  }
  return sample;
}

/* The cells that share a corner; the first is the one in question. */
typedef struct {
  const Sample *samples[4];
  int count;
} Corner;

static Corner corner_of(CwSoilCache *cache, CwCell cell, int number) {
  Corner corner = {.count = cache->grid->corners == 4 ? 4 : 3};
  for (int i = 0; i < corner.count; i++) {
    corner.samples[i] = sample_of(cache, cell);
    cw_grid_step_round_corner(cache->grid, &cell, &number);
  }
  return corner;
}

/* The mean of the cells that no cliff parts from the first. Whole units make it the same for each.
 */
static int16_t ground_at(const Corner *corner, int cliff) {
  int heights[4] = {0};
  for (int i = 0; i < corner->count; i++)
    heights[i] = cw_units(corner->samples[i]->soil.height);
  if (corner->samples[0]->soil.level)
    return (int16_t)heights[0];
  int low = heights[0], high = heights[0], sum = heights[0], count = 1;
  unsigned joined = 1;
  for (unsigned before = 0; before != joined;) {
    before = joined;
    for (int i = 1; i < corner->count; i++)
      if (!(joined >> i & 1) && heights[i] >= low - cliff && heights[i] <= high + cliff) {
        joined |= 1U << i;
        low = MIN(low, heights[i]);
        high = MAX(high, heights[i]);
        sum += heights[i];
        count++;
      }
  }
  return (int16_t)(sum / count);
}

/* A river's surface slopes, but never towards the sea that lies under its banks. */
static int16_t water_at(const Corner *corner, double water) {
  int own = cw_units(water), sum = own, count = 1;
  for (int i = 1; i < corner->count; i++) {
    const CwSoil *soil = &corner->samples[i]->soil;
    if (soil->height < soil->water + 1 && abs(cw_units(soil->water) - own) < CW_UNITS_PER_METRE) {
      sum += cw_units(soil->water);
      count++;
    }
  }
  return (int16_t)(sum / count);
}

static const CwSoil *soil_towards(CwSoilCache *cache, CwCell cell, double bearing,
                                  double distance) {
  CwVec3 from = cw_grid_centre(cache->grid, (CwCell){0, 0});
  CwCell step = cw_grid_cell_at(cache->grid, from.x + distance * cw_cosine(bearing),
                                from.z + distance * cw_sine(bearing));
  return &sample_of(cache, cw_cell_add(cell, step))->soil;
}

static void shift_stratum(const CwSoilCache *cache, const CwSoil *own, CwSoil there, double low,
                          CwStack *stack) {
  double high = low + STRATUM;
  if (there.height - own->height > LOWEST_CRUMPLED_CLIFF && there.height > low + 0.3 &&
      high > own->height) {
    cw_landscape_cover(cache->landscape, &there, 0);
    bool is_lip = there.height <= high + 0.3;
    CwSpan ledge = cw_span_flat(cache->grid, cw_units(low), cw_units(is_lip ? there.height : high),
                                there.side);
    ledge.top_material = is_lip ? there.top : there.side;
    cw_stack_fill(stack, &ledge);
  } else if (own->height - there.height > LOWEST_CRUMPLED_CLIFF && there.height < high &&
             own->height > high + THINNEST_ROOF) {
    CwSpan notch = cw_span_flat(cache->grid, cw_units(fmax(low, there.height)), cw_units(high), 0);
    cw_stack_carve(stack, &notch);
  }
}

/* Each stratum of a cliff is shifted sideways, in a direction that winds round as it goes up. */
static void crumple(CwSoilCache *cache, CwCell cell, const CwSoil *soil, CwStack *stack) {
  double lowest = soil->height, highest = soil->height;
  for (int bearing = 0; bearing < 360; bearing += 90) {
    double height = soil_towards(cache, cell, bearing, soil->crumple)->height;
    lowest = fmin(lowest, height);
    highest = fmax(highest, height);
  }
  if (highest - lowest <= LOWEST_CRUMPLED_CLIFF)
    return;
  double phase =
      200 * cw_plane_noise(&cache->landscape->plane, &soil->site, ~cache->landscape->seed, 40);
  for (int stratum = (int)floor(lowest / STRATUM); stratum * STRATUM < highest + STRATUM;
       stratum++) {
    const CwSoil *there = soil_towards(cache, cell, phase + 43 * stratum, soil->crumple);
    if (stack->count < MOST_PLAIN_SPANS && !there->cleared)
      shift_stratum(cache, soil, *there, stratum * STRATUM, stack);
  }
}

static void open_cavern(const CwSoilCache *cache, const Corner *corners, const Sample *sample,
                        CwStack *stack) {
  const CwSoil *soil = &sample->soil;
  double floor = fmax(cache->landscape->cave_floor, cache->landscape->floor + 1);
  if (soil->height <= floor || soil->cleared)
    return;
  /* A roof too thin to stand falls in, which lets daylight down. */
  bool fallen = soil->height - floor - sample->hollow < THINNEST_ROOF;
  CwSpan hole = cw_span_flat(cache->grid, cw_units(floor), INT16_MAX, 0);
  for (int i = 0; !fallen && i < cache->grid->corners; i++) {
    int sum = 0;
    for (int j = 0; j < corners[i].count; j++)
      sum += cw_units(fmax(0, corners[i].samples[j]->hollow));
    hole.top[i] = cw_units(floor + cw_metres(sum) / corners[i].count);
  }
  CwSoil bed = {soil->site, .height = floor};
  cw_landscape_cover(cache->landscape, &bed, 0);
  cw_hollow_out(stack, &hole, bed.top);
}

static void build_features(const CwSurveyor *surveyor, const CwSoil *soil, CwStack *stack) {
  for (int roads = 0; roads < 2; roads++)
    for (guint i = 0; i < surveyor->imprints->len; i++) {
      const CwImprint *imprint = surveyor->imprints->pdata[i];
      CwImprintCell spot;
      if (!imprint->shape->build || (imprint->shape->stage == CW_STAGE_ROADS) != roads ||
          !cw_surveyor_spot(surveyor, imprint, stack->cell, &spot))
        continue;
      spot.soil = soil;
      if (stack->count < CW_MAX_SPANS - (roads ? 4 : 10))
        imprint->shape->build(imprint, &spot, stack);
    }
}

/* Fills the gaps from the ground up. Where a bank rises through the water, that thins to nothing.
 */
static void flood(CwStack *stack, const int16_t *surface, int lowest, GQuark liquid) {
  for (int i = stack->count - 1; i >= 0 && stack->count < CW_MAX_SPANS; i--) {
    CwSpan water = {.top_material = liquid, .side_material = liquid};
    for (int corner = 0; corner < stack->grid->corners; corner++) {
      int ceiling = i + 1 < stack->count ? stack->spans[i + 1].bottom[corner] : INT16_MAX;
      water.bottom[corner] = stack->spans[i].top[corner];
      water.top[corner] = (int16_t)CLAMP(surface[corner], water.bottom[corner], ceiling);
    }
    if (cw_heights_highest(stack->grid, water.top) > lowest)
      cw_stack_fill(stack, &water);
  }
}

static void lay_ground(const CwLandscape *landscape, const CwSoil *soil, const int16_t *top,
                       CwStack *stack) {
  stack->spans[0] = cw_span_flat(stack->grid, cw_units(landscape->floor), 0, soil->side);
  stack->spans[0].top_material = soil->top;
  memcpy(stack->spans[0].top, top, sizeof stack->spans[0].top);
  stack->count = 1;
}

static void start_stack(CwStack *stack, const CwGrid *grid, CwCell cell) {
  stack->level = NULL;
  stack->keeps_apart = false;
  stack->grid = grid;
  stack->cell = cell;
  stack->count = 0;
}

static GQuark liquid_of(const CwLandscape *landscape) {
  return landscape->sea ? landscape->sea : g_quark_from_static_string("water");
}

/* The level's own column, with the corners moved that features raise or lower. */
static void shape_plain(CwSoilCache *cache, CwCell cell, CwStack *stack) {
  const CwGrid *grid = cache->grid;
  cw_stack_load(stack, cache->surveyor->plain, cell);
  stack->keeps_apart = false;
  int index = cw_plain_ground(stack->level, (CwColumn){stack->spans, stack->count});
  if (index < 0)
    return;
  CwSoil soil = sample_of(cache, cell)->soil;
  CwSpan *ground = &stack->spans[index];
  bool is_dry = index + 1 == stack->count || !cw_span_is_liquid(stack->level, ground + 1);
  int16_t top[CW_MAX_CORNERS] = {0}, surface[CW_MAX_CORNERS] = {0};
  for (int i = 0; i < grid->corners; i++) {
    Corner corner = corner_of(cache, cell, i);
    top[i] = ground->top[i];
    for (int j = 0; j < corner.count; j++)
      if (corner.samples[j]->soil.height != corner.samples[j]->soil.base)
        top[i] = ground_at(&corner, cw_units(CLIFF_GRADIENT * cw_grid_spacing(grid)));
    surface[i] = water_at(&corner, soil.water);
  }
  ground->top_material = soil.top = soil.top ? soil.top : ground->top_material;
  ground->side_material = soil.side ? soil.side : ground->side_material;
  if (!cw_heights_equal(top, ground->top))
    cw_stack_set_top(stack, index, top);
  build_features(cache->surveyor, &soil, stack);
  if (is_dry && soil.water > cw_metres(cw_heights_lowest(grid, top)))
    flood(stack, surface, cw_heights_lowest(grid, top), liquid_of(cache->landscape));
}

void cw_soil_cache_column(CwSoilCache *cache, CwCell cell, CwStack *stack) {
  const CwGrid *grid = cache->grid;
  if (cache->surveyor->plain) {
    shape_plain(cache, cell, stack);
    return;
  }
  start_stack(stack, grid, cell);
  if (!cw_landscape_holds(cache->landscape, cell))
    return;
  const Sample *sample = sample_of(cache, cell);
  CwSoil soil = sample->soil;
  Corner corners[CW_MAX_CORNERS] = {0};
  int16_t top[CW_MAX_CORNERS] = {0}, surface[CW_MAX_CORNERS] = {0};
  int cliff = cw_units(CLIFF_GRADIENT * cw_grid_spacing(grid));
  for (int i = 0; i < grid->corners; i++) {
    corners[i] = corner_of(cache, cell, i);
    top[i] = ground_at(&corners[i], cliff);
  }
  int lowest = cw_heights_lowest(grid, top);
  double across = (grid->corners == 4 ? 1.25 : 1.9) * grid->size;
  cw_landscape_cover(cache->landscape, &soil,
                     cw_metres(cw_heights_highest(grid, top) - lowest) / across);
  lay_ground(cache->landscape, &soil, top, stack);
  if (soil.crumple > 0 && !soil.cleared && !soil.level)
    crumple(cache, cell, &soil, stack);
  if (sample->hollow > 0)
    open_cavern(cache, corners, sample, stack);
  build_features(cache->surveyor, &soil, stack);
  if (soil.water <= cw_metres(lowest))
    return;
  for (int i = 0; i < grid->corners; i++)
    surface[i] = water_at(&corners[i], soil.water);
  flood(stack, surface, lowest, liquid_of(cache->landscape));
}

CwSounding cw_surveyor_sound(const CwSurveyor *surveyor, CwCell cell, int stride) {
  const CwLandscape *landscape = surveyor->landscape;
  const CwGrid *grid = &landscape->plane.grid;
  if (!cw_landscape_holds(landscape, cell))
    return (CwSounding){-INFINITY, -INFINITY};
  CwSoil soil = cw_surveyor_soil(surveyor, cell);
  CwVec3 rise = {
      cw_surveyor_soil(surveyor, (CwCell){cell.x + stride, cell.z}).height - soil.height, 0,
      cw_surveyor_soil(surveyor, (CwCell){cell.x, cell.z + stride}).height - soil.height};
  cw_landscape_cover(landscape, &soil, cw_length(rise) / (stride * cw_grid_spacing(grid)));
  CwStack stack;
  start_stack(&stack, grid, cell);
  CwSpan ground = cw_span_flat(grid, 0, cw_units(soil.height), 0);
  lay_ground(landscape, &soil, ground.top, &stack);
  build_features(surveyor, &soil, &stack);
  if (stack.count == 0)
    return (CwSounding){-INFINITY, -INFINITY};
  const CwSpan *highest = &stack.spans[stack.count - 1];
  return (CwSounding){(float)cw_metres(cw_heights_mean(grid, highest->top)), (float)soil.water,
                      highest->top_material, highest->side_material, liquid_of(landscape)};
}
