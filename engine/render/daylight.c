#include "render/daylight.h"

enum {
  WIDE = CW_DAYLIGHT_SIDE + 2 * CW_DAYLIGHT_REACH,
  ROW = WIDE * CW_DAYLIGHT_LAYERS,
  VOXELS = WIDE * ROW,
};

/* A bit for each layer. */
typedef struct {
  uint32_t solid, covered;
  uint32_t lidded; /* a slab that is thinner than a voxel lies between it and the next above */
} Shaft;

G_STATIC_ASSERT(CW_DAYLIGHT_LAYERS == 32);

/* Voxels go by z, then x, then y. */
typedef struct {
  Shaft shafts[WIDE * WIDE];
  float light[2][VOXELS];
} Field;

double cw_daylight_voxel(const CwGrid *grid) {
  double spacing = cw_grid_spacing(grid);
  return grid->kind == CW_GRID_SQUARE && spacing >= 0.5 ? spacing / ceil(spacing)
                                                        : CLAMP(spacing, 0.5, 1);
}

/* The layers whose centres are under a height, which is in voxels. */
static uint32_t layers_under(double height) {
  int count = (int)CLAMP(ceil(height - 0.5), 0, CW_DAYLIGHT_LAYERS);
  return (uint32_t)(((uint64_t)1 << count) - 1);
}

static Shaft shaft_at(const CwLevel *level, CwTerrainReader *reader, CwVec3 low, int x, int z) {
  const CwGrid *grid = &level->terrain.grid;
  double voxel = cw_daylight_voxel(grid);
  CwColumn column = cw_reader_column(
      reader, cw_grid_cell_at(grid, low.x + (x + 0.5) * voxel, low.z + (z + 0.5) * voxel));
  Shaft shaft = {0};
  for (int i = 0; i < column.count; i++) {
    if (i > 0 && cw_catalog_material(level->catalog, column.spans[i].top_material)->transparent)
      continue;
    uint32_t under = layers_under(
                 (cw_metres(cw_heights_mean(grid, column.spans[i].bottom)) - low.y) / voxel),
             to_top = layers_under((cw_metres(cw_heights_mean(grid, column.spans[i].top)) - low.y) /
                                   voxel);
    /* The void under the lowest ground is no room. */
    shaft.solid |= i == 0 ? to_top : to_top & ~under;
    shaft.covered |= under;
    shaft.lidded |= under & ~(under >> 1);
  }
  shaft.covered &= ~shaft.solid;
  return shaft;
}

static bool has(uint32_t layers, int y) {
  return layers >> y & 1;
}

/* The voxels of air that adjoin one. Returns how many. */
static int list_beside(const Field *field, int index, bool through_slabs, int beside[6]) {
  int y = index % CW_DAYLIGHT_LAYERS, at = index / CW_DAYLIGHT_LAYERS, count = 0;
  const Shaft *shaft = &field->shafts[at];
  const int steps[] = {-1, 1, -WIDE, WIDE};
  for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
    if (!has(shaft[steps[i]].solid, y))
      beside[count++] = index + steps[i] * CW_DAYLIGHT_LAYERS;
  if (y > 0 && !has(shaft->solid, y - 1) && (through_slabs || !has(shaft->lidded, y - 1)))
    beside[count++] = index - 1;
  if (y + 1 < CW_DAYLIGHT_LAYERS && !has(shaft->solid, y + 1) &&
      (through_slabs || !has(shaft->lidded, y)))
    beside[count++] = index + 1;
  return count;
}

/* One step of Jacobi iteration. The brightest neighbour carries light deep into a room, and the
 * mean makes a wide opening count for more. */
static void diffuse(const Field *field, const float *from, float *to) {
  CW_EACH_CELL (at, ((CwCellRange){{1, 1}, {WIDE - 2, WIDE - 2}}))
    for (uint32_t left = field->shafts[at.z * WIDE + at.x].covered; left; left &= left - 1) {
      int index = at.z * ROW + at.x * CW_DAYLIGHT_LAYERS + __builtin_ctz(left), beside[6];
      int count = list_beside(field, index, false, beside);
      float most = 0, sum = 0;
      for (int i = 0; i < count; i++) {
        most = MAX(most, from[beside[i]]);
        sum += from[beside[i]];
      }
      to[index] = count > 0 ? 0.62F * most + 0.36F * sum / (float)count : 0;
    }
}

/* What is solid takes its darkest neighbour's light, so that filtering lets none through a wall. */
static float light_of(const Field *field, const float *light, int index) {
  if (!has(field->shafts[index / CW_DAYLIGHT_LAYERS].solid, index % CW_DAYLIGHT_LAYERS))
    return light[index];
  int beside[6];
  float least = 1;
  for (int i = list_beside(field, index, true, beside) - 1; i >= 0; i--)
    least = MIN(least, light[beside[i]]);
  return least;
}

bool cw_daylight_compute(const CwLevel *level, CwVec3 low, CwDaylightTile light) {
  CwTerrainReader reader = {&level->terrain};
  uint32_t covered = 0;
  CW_EACH_CELL (at, ((CwCellRange){{-1, -1}, {CW_DAYLIGHT_SIDE, CW_DAYLIGHT_SIDE}}))
    covered |= shaft_at(level, &reader, low, at.x, at.z).covered;
  if (!covered)
    return false;
  g_autofree Field *field = g_new(Field, 1);
  for (int i = 0; i < WIDE * WIDE; i++) {
    Shaft shaft = field->shafts[i] =
        shaft_at(level, &reader, low, i % WIDE - CW_DAYLIGHT_REACH, i / WIDE - CW_DAYLIGHT_REACH);
    for (int y = 0; y < CW_DAYLIGHT_LAYERS; y++)
      field->light[0][i * CW_DAYLIGHT_LAYERS + y] = field->light[1][i * CW_DAYLIGHT_LAYERS + y] =
          (float)!has(shaft.covered, y);
  }
  const int steps = CW_DAYLIGHT_REACH - 1;
  for (int step = 0; step < steps; step++)
    diffuse(field, field->light[step % 2], field->light[1 - step % 2]);
  CW_EACH_CELL (at, ((CwCellRange){{0, 0}, {CW_DAYLIGHT_SIDE - 1, CW_DAYLIGHT_SIDE - 1}})) {
    int first = (at.z + CW_DAYLIGHT_REACH) * ROW + (at.x + CW_DAYLIGHT_REACH) * CW_DAYLIGHT_LAYERS;
    for (int y = 0; y < CW_DAYLIGHT_LAYERS; y++)
      light[at.z][y][at.x] = (uint8_t)(255 * light_of(field, field->light[steps % 2], first + y));
  }
  return true;
}
