#include "render/plan.h"

#include "base/jobs.h"
#include "gen/generator.h"
#include "render/mean_color.h"

#define MOST_SEPARATE_CHANGES 256
#define FEW_ROWS 256

static const CwColor cut_color = {0.26F, 0.27F, 0.32F, 1};

typedef struct {
  CwPlan *plan;
  CwCellRange pixels;
  CwTerrainReader reader;
  GHashTable *material_colors; /* GQuark -> CwColor */
} Painter;

CwPlan *cw_plan_new(int side) {
  CwPlan *plan = g_new(CwPlan, 1);
  size_t count = (size_t)side * side;
  *plan = (CwPlan){.image = cw_image_new(side, side),
                   .extent = cw_box_empty(),
                   .view = cw_box_empty(),
                   .heights = g_new0(float, count),
                   .colors = g_new0(CwColor, count)};
  return plan;
}

void cw_plan_free(CwPlan *plan) {
  if (!plan)
    return;
  cw_image_unref(plan->image);
  cw_level_free(plan->level);
  g_free(plan->heights);
  g_free(plan->colors);
  g_free(plan);
}

void cw_plan_set_view(CwPlan *plan, CwBox view, const char *field) {
  if (!cw_box_equal(plan->view, view) || plan->field != field)
    g_clear_pointer(&plan->level, cw_level_free);
  plan->view = view;
  plan->field = field;
}

static double pixel_size(const CwPlan *plan) {
  return (plan->extent.high.x - plan->extent.low.x) / plan->image->width;
}

static size_t index_of(const CwPlan *plan, CwCell pixel) {
  return (size_t)pixel.z * plan->image->width + pixel.x;
}

static CwVec3 point_of(const CwPlan *plan, CwCell pixel) {
  return cw_add(plan->extent.low,
                cw_scale(cw_vec3(pixel.x + 0.5, 0, pixel.z + 0.5), pixel_size(plan)));
}

/* The pixels of `within` whose centres lie over the box. */
static CwCellRange pixels_over(const CwPlan *plan, CwBox box, CwCellRange within) {
  CwVec3 low = cw_scale(cw_subtract(box.low, plan->extent.low), 1 / pixel_size(plan));
  CwVec3 high = cw_scale(cw_subtract(box.high, plan->extent.low), 1 / pixel_size(plan));
  return (CwCellRange){
      {(int)fmax(ceil(low.x - 0.5), within.low.x), (int)fmax(ceil(low.z - 0.5), within.low.z)},
      {(int)fmin(floor(high.x - 0.5), within.high.x),
       (int)fmin(floor(high.z - 0.5), within.high.z)}};
}

static CwColor material_color(Painter *painter, GQuark name) {
  CwColor *color = g_hash_table_lookup(painter->material_colors, GUINT_TO_POINTER(name));
  if (!color) {
    color = g_new(CwColor, 1);
    *color = cw_material_mean_color(cw_catalog_material(painter->plan->level->catalog, name));
    g_hash_table_insert(painter->material_colors, GUINT_TO_POINTER(name), color);
  }
  return *color;
}

static void paint_ground(Painter *painter, CwCell pixel) {
  CwPlan *plan = painter->plan;
  const CwGrid *grid = &plan->level->terrain.grid;
  CwVec3 point = point_of(plan, pixel);
  CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
  CwColumn column = cw_reader_column(&painter->reader, cell);
  size_t index = index_of(plan, pixel);
  plan->heights[index] = -INFINITY;
  for (int i = column.count - 1; i >= 0; i--) {
    const CwSpan *span = &column.spans[i];
    if (cw_metres(cw_heights_mean(grid, span->bottom)) >= plan->cut_height)
      continue;
    double top = cw_heights_at(grid, cell, span->top, point.x, point.z);
    plan->heights[index] = (float)fmin(top, plan->cut_height);
    plan->colors[index] =
        top > plan->cut_height ? cut_color : material_color(painter, span->top_material);
    return;
  }
}

static CwColor mixed(CwColor a, CwColor b, double fraction) {
  float part = (float)CLAMP(fraction, 0, 1);
  return (CwColor){a.red + (b.red - a.red) * part, a.green + (b.green - a.green) * part,
                   a.blue + (b.blue - a.blue) * part, 1};
}

static CwColor field_color(const CwPlan *plan, const CwWorldField *field, CwCell cell) {
  static const uint32_t ramp[] = {0x2b1a4dff, 0x35608dff, 0x24a085ff, 0xa5d44bff, 0xfff3b0ff};
  const CwPlane *plane = &cw_world_landscape(plan->level)->plane;
  CwSite site = cw_plane_site(plane, cell);
  double fraction =
      (cw_world_field_at(field, plane, &site) - plan->least) / (plan->most - plan->least);
  double step = CLAMP(fraction, 0, 0.9999) * (int)(G_N_ELEMENTS(ramp) - 1);
  return mixed(cw_color(ramp[(int)step]), cw_color(ramp[(int)step + 1]), step - floor(step));
}

static const CwWorldField *field_of(const CwPlan *plan) {
  return plan->field && plan->level->terrain.source
             ? cw_landscape_field(cw_world_landscape(plan->level), plan->field)
             : NULL;
}

/* A generated world is sounded, which makes no chunks. */
static void sound_row(size_t row, void *data) {
  const Painter *shared = data;
  CwPlan *plan = shared->plan;
  g_autoptr(GHashTable) colors = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Painter painter = {plan, .material_colors = colors};
  const CwGrid *grid = &plan->level->terrain.grid;
  CwCell first = {shared->pixels.low.x, shared->pixels.low.z + (int)row};
  int count = shared->pixels.high.x - first.x + 1;
  g_autofree CwCell *cells = g_new(CwCell, count);
  g_autofree CwSounding *soundings = g_new(CwSounding, count);
  for (int i = 0; i < count; i++) {
    CwVec3 point = point_of(plan, (CwCell){first.x + i, first.z});
    cells[i] = cw_grid_cell_at(grid, point.x, point.z);
  }
  cw_level_sound(plan->level, cells, (size_t)count, 1, soundings);
  const CwWorldField *field = field_of(plan);
  for (int i = 0; i < count; i++) {
    const CwSounding *sounding = &soundings[i];
    size_t index = index_of(plan, first) + (size_t)i;
    double depth = sounding->water - sounding->ground;
    plan->heights[index] = fmaxf(sounding->ground, sounding->water);
    plan->colors[index] =
        field ? field_color(plan, field, cells[i]) : material_color(&painter, sounding->top);
    if (depth > 0 && !field)
      plan->colors[index] =
          mixed(plan->colors[index], material_color(&painter, sounding->liquid), 0.6 + depth / 12);
  }
}

static void paint_part(Painter *painter, const CwPart *part) {
  CwPlan *plan = painter->plan;
  const CwMesh *mesh = cw_model_mesh(part->model);
  CwTransform to_mesh = cw_transform_invert(&part->mesh_transform);
  CwCellRange pixels = pixels_over(plan, part->bounds, painter->pixels);
  for (CwCell pixel = pixels.low; pixel.z <= pixels.high.z; pixel.z++) {
    for (pixel.x = pixels.low.x; pixel.x <= pixels.high.x; pixel.x++) {
      CwVec3 from = point_of(plan, pixel);
      from.y = fmin(part->bounds.high.y + 1, plan->cut_height);
      CwRay ray = {cw_transform_point(&to_mesh, from),
                   cw_transform_vector(&to_mesh, cw_vec3(0, -1, 0))};
      size_t index = index_of(plan, pixel);
      double depth = from.y - fmax(plan->heights[index], part->bounds.low.y - 1);
      uint32_t triangle = 0;
      if (depth > 0 && cw_mesh_cast(mesh, ray, 0, &depth, &triangle)) {
        plan->heights[index] = (float)(from.y - depth);
        plan->colors[index] = cw_mesh_color_at(mesh, triangle, cw_ray_at(ray, depth));
      }
    }
  }
}

static void paint_props(Painter *painter, CwBox box) {
  const CwLevel *level = painter->plan->level;
  box.low.y = -INFINITY;
  box.high.y = INFINITY;
  g_autoptr(GPtrArray) entities = cw_level_entities_in(level, box);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (size_t j = 0; j < entity->part_count; j++)
      if (entity->parts[j].model && !entity->parts[j].is_marker &&
          !cw_level_is_hidden(level, entity))
        paint_part(painter, &entity->parts[j]);
  }
}

/* Lit from the top left, as maps are. */
static void shade(CwPlan *plan, CwCell pixel) {
  size_t index = index_of(plan, pixel);
  float height = plan->heights[index];
  float before = plan->heights[index_of(plan, (CwCell){MAX(pixel.x - 1, 0), MAX(pixel.z - 1, 0)})];
  double slope = isfinite(height) && isfinite(before) ? (height - before) / pixel_size(plan) : 0;
  double light = 1 + (slope > 0 ? 0.2 : 0.45) * slope / (1 + fabs(slope));
  CwColor color = plan->colors[index];
  const double channels[] = {color.red * light, color.green * light, color.blue * light, 1};
  for (size_t i = 0; i < 4; i++)
    plan->image->pixels[4 * index + i] =
        isfinite(height) ? (uint8_t)lround(255 * fmin(channels[i], 1)) : 0;
}

static void paint(Painter *painter, CwBox box) {
  CwPlan *plan = painter->plan;
  int last = plan->image->width - 1;
  box = cw_box_grow(box, pixel_size(plan));
  CwCellRange pixels = painter->pixels =
      pixels_over(plan, box, (CwCellRange){{0, 0}, {last, last}});
  if (cw_range_is_empty(pixels))
    return;
  size_t rows = (size_t)pixels.high.z - (size_t)pixels.low.z + 1;
  plan->painted += rows * (size_t)(pixels.high.x - pixels.low.x + 1);
  if (plan->level->terrain.source)
    cw_parallel_for(rows, rows > FEW_ROWS ? 0 : 1, sound_row, painter);
  else
    CW_EACH_CELL (pixel, pixels)
      paint_ground(painter, pixel);
  if (!plan->field)
    paint_props(painter, box);
  for (CwCell pixel = pixels.low; pixel.z <= pixels.high.z; pixel.z++)
    for (pixel.x = pixels.low.x; pixel.x <= pixels.high.x; pixel.x++)
      shade(plan, pixel);
}

/* It grows in steps, since growing repaints. */
CwBox cw_plan_whole_extent(const CwLevel *level) {
  CwBox reach = level->terrain.source ? cw_terrain_playable(&level->terrain)
                                      : cw_box_union(level->terrain.reach, level->entity_reach);
  if (cw_box_is_empty(reach))
    return reach;
  double wanted = fmax(fmax(reach.high.x - reach.low.x, reach.high.z - reach.low.z),
                       16 * level->terrain.grid.size);
  double step = exp2(floor(log2(wanted / 16))), half = step * ceil(wanted / 2 / step + 0.5);
  CwVec3 centre = cw_box_centre(reach);
  centre = cw_vec3(step * round(centre.x / step), 0, step * round(centre.z / step));
  return (CwBox){{centre.x - half, 0, centre.z - half}, {centre.x + half, 0, centre.z + half}};
}

typedef struct {
  const CwGrid *grid;
  GArray *boxes;
} Changes;

static void note_terrain(const CwTerrain *before, const CwTerrain *after, CwBox extent,
                         Changes *changes) {
  g_autoptr(GArray) ranges = cw_terrain_changes(before, after);
  for (guint i = 0; i < ranges->len; i++) {
    /* On a closed world a change shows on every lap. */
    CwBox box = after->source && after->source->poles
                    ? extent
                    : cw_grid_range_bounds(changes->grid, g_array_index(ranges, CwCellRange, i));
    g_array_append_val(changes->boxes, box);
    if (cw_box_equal(box, extent))
      return;
  }
}

static void note_entity(const CwEntity *before, const CwEntity *after, void *data) {
  Changes *changes = data;
  if (before)
    g_array_append_vals(changes->boxes, &before->bounds, 1);
  if (after)
    g_array_append_vals(changes->boxes, &after->bounds, 1);
}

static GArray *find_changes(const CwPlan *plan, const CwLevel *level, CwBox extent,
                            double cut_height) {
  Changes changes = {&level->terrain.grid, g_array_new(FALSE, FALSE, sizeof(CwBox))};
  bool comparable = plan->level && plan->level->catalog == level->catalog &&
                    plan->cut_height == cut_height &&
                    cw_distance(plan->extent.low, extent.low) == 0 &&
                    cw_distance(plan->extent.high, extent.high) == 0;
  if (comparable) {
    note_terrain(&plan->level->terrain, &level->terrain, extent, &changes);
    cw_level_compare_entities(plan->level, level, note_entity, &changes);
  }
  if (!comparable || changes.boxes->len > MOST_SEPARATE_CHANGES)
    g_array_append_vals(g_array_set_size(changes.boxes, 0), &extent, 1);
  return changes.boxes;
}

bool cw_plan_sync(CwPlan *plan, const CwLevel *level, double cut_height) {
  if (plan->level && cw_level_same(plan->level, level) && plan->cut_height == cut_height)
    return false;
  CwBox extent = cw_box_is_empty(plan->view) ? cw_plan_whole_extent(level) : plan->view;
  g_autoptr(GArray) boxes = find_changes(plan, level, extent, cut_height);
  cw_level_free(plan->level);
  plan->level = cw_level_copy(level);
  plan->extent = extent;
  plan->cut_height = cut_height;
  plan->painted = 0;
  const CwWorldField *field = field_of(plan);
  plan->least = field ? field->least : 0;
  plan->most = field ? fmax(field->most, field->least + 1e-3) : 0;
  if (cw_box_is_empty(extent)) {
    memset(plan->image->pixels, 0, 4 * (size_t)plan->image->width * plan->image->height);
    return true;
  }
  g_autoptr(GHashTable) colors = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Painter painter = {.plan = plan, .reader = {&plan->level->terrain}, .material_colors = colors};
  for (guint i = 0; i < boxes->len; i++)
    paint(&painter, g_array_index(boxes, CwBox, i));
  return boxes->len > 0;
}
