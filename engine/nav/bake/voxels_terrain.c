/* Terrain goes into the voxels straight from its columns. A span fills every voxel that its cell
 * overlaps, from underside to top, so there is never a floor inside it. */
#include "nav/bake/bedrock.h"

#include <string.h>

/* A cell's outline round its centre, in voxels. */
typedef struct {
  int corners;
  double x[CW_MAX_CORNERS], z[CW_MAX_CORNERS];
  double per_corner;
  double per_spread; /* 1 over the sum of x squared, which in a regular polygon is that of z too */
  double half_width, half_depth;
  double tip_width, taper; /* the half width at half_depth, and how it grows from there */
} Outline;

/* The plane that fits a face best, in voxels and round the cell's centre. */
typedef struct {
  double centre, along_x, along_z;
  double lowest, highest;
  double error; /* at the corner that lies farthest from it */
} Plane;

typedef struct {
  CwVoxels *voxels;
  Outline outline;
  double per_unit; /* voxels in one unit of terrain height */
  double aspect;   /* a voxel's height over its width */
  double flatness; /* a face within this of its plane is taken for the plane */
                   /* Neighbours mostly have the same underside and material. */
  int16_t bottom_heights[CW_MAX_CORNERS];
  Plane bottom;
  GQuark material;
  bool liquid;
  int area;
  CwBedrock bedrock; /* zeroed until a level underside is met */
} Filler;

static Outline outline_of(const CwGrid *grid, double voxel) {
  Outline outline = {.corners = grid->corners, .per_corner = 1.0 / grid->corners};
  double spread = 0;
  CwCell cell = {0, 0};
  for (int i = 0; i < grid->corners; i++) {
    CwVec3 offset = cw_subtract(cw_grid_corner(grid, cell, i), cw_grid_centre(grid, cell));
    outline.x[i] = offset.x / voxel;
    outline.z[i] = offset.z / voxel;
    spread += outline.x[i] * outline.x[i];
    outline.half_width = MAX(outline.half_width, outline.x[i]);
    outline.half_depth = MAX(outline.half_depth, outline.z[i]);
  }
  outline.per_spread = 1 / spread;
  double shoulder = 0;
  for (int i = 0; i < grid->corners; i++) {
    if (outline.z[i] > outline.half_depth - CW_VOXEL_SLACK)
      outline.tip_width = MAX(outline.tip_width, outline.x[i]);
    if (outline.x[i] > outline.half_width - CW_VOXEL_SLACK)
      shoulder = MAX(shoulder, outline.z[i]);
  }
  if (outline.half_width > outline.tip_width + CW_VOXEL_SLACK)
    outline.taper = (outline.half_width - outline.tip_width) / (outline.half_depth - shoulder);
  return outline;
}

/* With `corners` a constant, the loops unroll. */
G_ALWAYS_INLINE static inline Plane fit_plane_of(const Filler *filler, const int16_t *heights,
                                                 int corners) {
  const Outline *outline = &filler->outline;
  int lowest = heights[0], highest = heights[0], sum = heights[0];
  for (int i = 1; i < corners; i++) {
    lowest = MIN(lowest, heights[i]);
    highest = MAX(highest, heights[i]);
    sum += heights[i];
  }
  double scale = filler->per_unit;
  if (lowest == highest)
    return (Plane){lowest * scale, 0, 0, lowest * scale, lowest * scale, 0};
  double centre = sum * outline->per_corner, along_x = 0, along_z = 0, error = 0;
  for (int i = 0; i < corners; i++) {
    along_x += heights[i] * outline->x[i];
    along_z += heights[i] * outline->z[i];
  }
  along_x *= outline->per_spread;
  along_z *= outline->per_spread;
  for (int i = 0; i < corners; i++) {
    double off = fabs(centre + along_x * outline->x[i] + along_z * outline->z[i] - heights[i]);
    error = MAX(error, off);
  }
  return (Plane){centre * scale, along_x * scale, along_z * scale,
                 lowest * scale, highest * scale, error * scale};
}

static Plane fit_plane(const Filler *filler, const int16_t *heights) {
  return filler->outline.corners == 4 ? fit_plane_of(filler, heights, 4)
                                      : fit_plane_of(filler, heights, CW_MAX_CORNERS);
}

/* The plane's height at the highest corner of voxel (0, 0), or with `sign` -1 at the lowest. */
static double height_at_first_voxel(const Plane *plane, CwVec3 centre, double sign) {
  return plane->centre + plane->along_x * (0.5 - centre.x) + plane->along_z * (0.5 - centre.z) +
         sign * (fabs(plane->along_x) + fabs(plane->along_z)) / 2;
}

typedef struct {
  int first, end;
} Range;

static inline Range rows_of(const Filler *filler, CwVec3 centre) {
  double half = filler->outline.half_depth;
  int first = cw_voxel_from(centre.z - half), end = cw_voxel_until(centre.z + half);
  return (Range){MAX(first, 0), MIN(end, filler->voxels->side)};
}

static inline Range columns_of(const Filler *filler, CwVec3 centre, int z) {
  const Outline *outline = &filler->outline;
  double from_tip = outline->half_depth + 0.5 - fabs(z + 0.5 - centre.z);
  double half = MIN(outline->half_width, outline->tip_width + from_tip * outline->taper);
  int first = cw_voxel_from(centre.x - half), end = cw_voxel_until(centre.x + half);
  return (Range){MAX(first, 0), MIN(end, filler->voxels->side)};
}

static void fill_between(const Filler *filler, CwVec3 centre, const Plane *top, CwSolid solid) {
  const Plane *bottom = &filler->bottom;
  double top_start = height_at_first_voxel(top, centre, 1);
  double bottom_start = height_at_first_voxel(bottom, centre, -1) - bottom->error;
  Range rows = rows_of(filler, centre);
  for (int z = rows.first; z < rows.end; z++) {
    Range columns = columns_of(filler, centre, z);
    for (int x = columns.first; x < columns.end; x++) {
      double high = top_start + top->along_x * x + top->along_z * z;
      double low = bottom_start + bottom->along_x * x + bottom->along_z * z;
      solid.top = cw_voxel_until(MIN(high, top->highest));
      solid.bottom = MIN(cw_voxel_from(MAX(low, bottom->lowest)), solid.top);
      cw_voxels_add_solid(filler->voxels, z * filler->voxels->side + x, solid);
    }
  }
}

static bool is_bedrock(Filler *filler, const Plane *top, CwSolid solid) {
  if (filler->bottom.lowest != filler->bottom.highest ||
      fabs(top->along_x) + fabs(top->along_z) > CW_BEDROCK_STEEPEST)
    return false;
  if (!filler->bedrock.tops)
    filler->bedrock = cw_bedrock_new(filler->voxels, solid.bottom);
  return solid.bottom == filler->bedrock.bottom;
}

static void raise_bedrock(const Filler *filler, CwVec3 centre, const Plane *top, CwSolid solid) {
  const CwBedrock bedrock = filler->bedrock;
  double start = height_at_first_voxel(top, centre, 1);
  solid.top = cw_voxel_until(top->highest);
  CwBedrockTop slope = cw_bedrock_top(&bedrock, top->along_x, solid);
  Range rows = rows_of(filler, centre);
  for (int z = rows.first, side = filler->voxels->side; z < rows.end; z++) {
    Range columns = columns_of(filler, centre, z);
    for (int x = columns.first; x < columns.end; x += CW_BEDROCK_LANES)
      cw_bedrock_raise(&bedrock, z * side + x, columns.end - x,
                       start + top->along_x * x + top->along_z * z, slope);
  }
}

/* A crumpled top is the fan of triangles that is drawn, each with a slope of its own. */
static void fill_under_fan(const Filler *filler, CwVec3 centre, const int16_t *heights,
                           CwSolid solid) {
  const Outline *outline = &filler->outline;
  for (int i = 0; i < outline->corners; i++) {
    CwVec3 corners[3] = {centre};
    for (int end = 0; end < 2; end++) {
      int corner = (i + end) % outline->corners;
      corners[1 + end] = cw_vec3(centre.x + outline->x[corner], heights[corner] * filler->per_unit,
                                 centre.z + outline->z[corner]);
    }
    CwVec3 normal = cw_cross(cw_subtract(corners[1], centre), cw_subtract(corners[2], centre));
    normal.y /= filler->aspect;
    cw_voxels_add_triangle(filler->voxels, corners, solid.bottom, solid.area,
                           cw_voxels_judge_normal(filler->voxels, normal));
  }
}

static void fill_span(Filler *filler, CwVec3 centre, const CwSpan *span, int area) {
  if (memcmp(filler->bottom_heights, span->bottom, sizeof span->bottom) != 0) {
    memcpy(filler->bottom_heights, span->bottom, sizeof span->bottom);
    filler->bottom = fit_plane(filler, span->bottom);
  }
  Plane top = fit_plane(filler, span->top);
  CwSolid solid = {.bottom = cw_voxel_from(filler->bottom.lowest), .area = area};
  if (top.error > filler->flatness) {
    fill_under_fan(filler, cw_vec3(centre.x, top.centre, centre.z), span->top, solid);
    return;
  }
  CwVec3 normal = cw_vec3(-top.along_x * filler->aspect, 1, -top.along_z * filler->aspect);
  solid.verdict = cw_voxels_judge_normal(filler->voxels, normal);
  if (is_bedrock(filler, &top, solid))
    raise_bedrock(filler, centre, &top, solid);
  else
    fill_between(filler, centre, &top, solid);
}

static void read_material(Filler *filler, GQuark name) {
  const CwBake *bake = filler->voxels->bake;
  const CwMaterial *material = cw_catalog_material(bake->level->catalog, name);
  filler->material = name;
  filler->liquid = material->liquid;
  filler->area = cw_areas_find(&bake->areas, material->area);
}

/* Works downward, because the bed of a liquid takes the liquid's area. */
static void fill_column(Filler *filler, CwVec3 centre, CwColumn column) {
  const CwBake *bake = filler->voxels->bake;
  const CwSpan *liquid = NULL;
  int liquid_area = CW_AREA_GROUND;
  for (int i = column.count - 1; i >= 0; i--) {
    const CwSpan *span = &column.spans[i];
    if (span->top_material != filler->material)
      read_material(filler, span->top_material);
    int area = span->area ? cw_areas_find(&bake->areas, span->area) : filler->area;
    if (filler->liquid) {
      liquid = span;
      liquid_area = area;
      continue;
    }
    bool submerged = liquid && cw_metres(liquid->bottom[0] - span->top[0]) < bake->agent.height;
    fill_span(filler, centre, span, submerged && !span->area ? liquid_area : area);
    liquid = NULL;
  }
}

static void fill_row(Filler *filler, CwTerrainReader *reader, CwCell first, int last_x) {
  const CwGrid *grid = &reader->terrain->grid;
  const CwVoxels *voxels = filler->voxels;
  /* Each centre is counted from the row's cell 0, so it is the same whichever cell comes first. */
  CwVec3 start = cw_voxels_from_world(voxels, cw_grid_centre(grid, (CwCell){0, first.z}));
  CwVec3 step = cw_scale(
      cw_subtract(cw_grid_centre(grid, (CwCell){1, 0}), cw_grid_centre(grid, (CwCell){0, 0})),
      1 / voxels->bake->agent.voxel);
  double middle = voxels->side / 2.0;
  for (CwCell cell = first; cell.x <= last_x; cell.x++) {
    CwVec3 centre = cw_add(start, cw_scale(step, cell.x));
    if (fabs(centre.x - middle) < middle + filler->outline.half_width &&
        fabs(centre.z - middle) < middle + filler->outline.half_depth &&
        cw_terrain_is_playable(reader->terrain, cell))
      fill_column(filler, centre, cw_reader_column(reader, cell));
  }
}

CW_VECTORISED void cw_voxels_add_terrain(CwVoxels *voxels) {
  const CwTerrain *terrain = &voxels->bake->level->terrain;
  const CwAgent *agent = &voxels->bake->agent;
  if (terrain->cell_count == 0 && !terrain->source)
    return;
  Filler filler = {
      .voxels = voxels,
      .outline = outline_of(&terrain->grid, agent->voxel),
      .per_unit = cw_metres(1) / agent->voxel_height,
      .aspect = agent->voxel_height / agent->voxel,
  };
  /* Rounding a true plane's corners to whole units bends it by up to one. */
  filler.flatness = MAX(filler.per_unit, 0.25);
  read_material(&filler, 0);
  CwTerrainReader reader = {.terrain = terrain};
  CwCellRange cells = cw_grid_range(&terrain->grid, cw_voxels_bounds(voxels));
  for (int z = cells.low.z; z <= cells.high.z; z++)
    fill_row(&filler, &reader, (CwCell){cells.low.x, z}, cells.high.x);
  if (filler.bedrock.tops)
    cw_bedrock_finish(&filler.bedrock, voxels);
}
