#include "edit/region.h"

#include "edit/flood.h"

#define SLACK 1e-6
/* In cells. An outline is found among those that are at most this far in from the edge. */
#define BAND 6
#define ESTIMATED_CELLS 8e6
#define BYTES_A_CELL 72 /* at the peak of a fill */

const CwField cw_region_fields[] = {
    {"rect", CW_FIELD_LIST, N_("Rectangle"),
     N_("[x0, z0, x1, z1]: the cells whose centres lie in it, the high edges left out")},
    {"circle", CW_FIELD_LIST, N_("Circle"), N_("[x, z, radius]")},
    {"line", CW_FIELD_POINTS, N_("Line"),
     N_("The points that a brush passes through; their heights choose the floor")},
    {"radius", CW_FIELD_NUMBER, N_("Radius"), N_("Of the brush along a line"), "0.5", 0, 1000, "m"},
    {"cells", CW_FIELD_LIST, N_("Cells"), N_("A list of [x, z] in cell coordinates")},
    {"flood", CW_FIELD_POINT, N_("Flood"),
     N_("From this point: the ground of one material, or an enclosed void")},
    {"on_walls", CW_FIELD_BOOL, N_("On walls"),
     N_("Heights lie within the spans that are meant, so that a flood follows a wall"), "false"},
    {"hollow", CW_FIELD_BOOL, N_("Outline"), N_("Takes only the cells round the edge"), "false"},
    {"falloff", CW_FIELD_NUMBER, N_("Fall-off"),
     N_("The share of the radius over which the effect fades"), "0", 0, 1},
    {"near", CW_FIELD_NUMBER, N_("Near height"),
     N_("In a stack, the face nearest this height is meant; otherwise the highest"), NULL,
     -CW_MAX_HEIGHT, CW_MAX_HEIGHT, "m"},
    {"below", CW_FIELD_NUMBER, N_("Below height"), N_("Faces above this are left alone"), NULL,
     -CW_MAX_HEIGHT, CW_MAX_HEIGHT, "m"},
    {NULL},
};

static const char *const shapes[] = {"rect", "circle", "line", "cells", "flood"};

struct CwRegion {
  const CwGrid *grid;
  GArray *cells;
  GArray *segments; /* CwVec3, two for each; a circle is one of no length */
  double radius, falloff, near, below;
  bool follows_line, is_hollow, on_walls;
  CwBox rectangle;            /* empty for any other shape */
  const CwProgress *progress; /* NULL once it has been told */
};

static double number_or(const CwValue *values, const char *key, double otherwise) {
  return cw_value_get(values, key) ? cw_value_get_number(values, key) : otherwise;
}

static bool read_numbers(const CwValue *list, const char *name, size_t count, double *numbers,
                         GError **error) {
  bool sound = cw_value_kind(list) == CW_VALUE_LIST && cw_value_count(list) == count;
  for (size_t i = 0; i < count; i++) {
    numbers[i] = cw_value_number(cw_value_item(list, i));
    sound = sound && cw_value_kind(cw_value_item(list, i)) == CW_VALUE_NUMBER &&
            fabs(numbers[i]) <= CW_MAX_COORDINATE;
  }
  return sound || cw_fail(error, CW_ERROR_INVALID,
                          _("\"%s\" needs %zu numbers, none past a million"), name, count);
}

static bool check_area(CwRegion *region, double area, GError **error) {
  double cells = area / cw_grid_cell_area(region->grid);
  if (cells > CW_MAX_CELLS)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("the shape covers more than the limit of 64 million cells"));
  if (cells >= ESTIMATED_CELLS && !region->is_hollow)
    cw_progress_estimate(
        g_steal_pointer(&region->progress),
        _("the shape covers %.0f million cells, which take about %.1f GB of memory"), cells / 1e6,
        cells * BYTES_A_CELL / 1e9);
  return true;
}

static void add_cell(GArray *cells, CwCell cell, double near, double weight) {
  CwRegionCell added = {cell, near, weight};
  g_array_append_val(cells, added);
}

static CwVec3 nearest_on_segment(const CwVec3 ends[2], CwVec3 point) {
  CwVec3 along = {ends[1].x - ends[0].x, 0, ends[1].z - ends[0].z};
  double length = cw_dot(along, along);
  double fraction = length > 0 ? cw_dot(cw_subtract(point, ends[0]), along) / length : 0;
  return cw_mix(ends[0], ends[1], CLAMP(fraction, 0, 1));
}

static double depth_in_box(CwBox box, CwVec3 point) {
  return fmin(fmin(point.x - box.low.x, box.high.x - point.x),
              fmin(point.z - box.low.z, box.high.z - point.z));
}

/* Halves a range again and again, and lists the blocks that may hold a wanted cell: none far
 * outside the shape, and for an outline none deep inside. The shape is the rectangle or else
 * `segment`. */
static void list_blocks(const CwRegion *region, const CwVec3 *segment, CwCellRange range,
                        GArray *blocks) {
  if (cw_range_is_empty(range))
    return;
  CwBox bounds = cw_grid_range_bounds(region->grid, range);
  CwVec3 centre = cw_box_centre(bounds);
  double depth =
      segment ? region->radius - cw_distance_across(centre, nearest_on_segment(segment, centre))
              : depth_in_box(region->rectangle, centre);
  double reach = cw_distance_across(centre, bounds.low) + BAND * cw_grid_spacing(region->grid);
  if (depth < -reach || (region->is_hollow && depth > reach))
    return;
  CwCell size = cw_cell_subtract(range.high, range.low);
  if (MAX(size.x, size.z) < CW_CHUNK_SIDE || (!region->is_hollow && (!segment || depth > reach))) {
    g_array_append_val(blocks, range);
    return;
  }
  CwCellRange first = range, second = range;
  if (size.x > size.z)
    second.low.x = (first.high.x = range.low.x + size.x / 2) + 1;
  else
    second.low.z = (first.high.z = range.low.z + size.z / 2) + 1;
  list_blocks(region, segment, first, blocks);
  list_blocks(region, segment, second, blocks);
}

static void add_rectangle_part(CwRegion *region, CwBox part) {
  g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(CwCellRange));
  list_blocks(region, NULL, cw_grid_range(region->grid, part), blocks);
  for (guint i = 0; i < blocks->len; i++)
    CW_EACH_CELL (cell, g_array_index(blocks, CwCellRange, i)) {
      CwVec3 centre = cw_add(cw_grid_centre(region->grid, cell), cw_vec3(1e-9, 0, 1e-9));
      if (centre.x >= part.low.x && centre.x < part.high.x && centre.z >= part.low.z &&
          centre.z < part.high.z)
        add_cell(region->cells, cell, region->near, 1);
    }
}

static bool add_rectangle(CwRegion *region, const CwValue *list, GError **error) {
  double edges[4];
  if (!read_numbers(list, "rect", 4, edges, error))
    return false;
  CwBox box = cw_box_add(cw_box_add(cw_box_empty(), cw_vec3(edges[0], 0, edges[1])),
                         cw_vec3(edges[2], 0, edges[3]));
  region->rectangle = box;
  CwVec3 size = cw_subtract(box.high, box.low);
  if (!check_area(region, fmax(size.x, region->grid->size) * fmax(size.z, region->grid->size),
                  error))
    return false;
  /* A box is a long diagonal band in a hex grid's coordinates, so it goes in square pieces. */
  double piece = fmax(region->grid->size * CW_CHUNK_SIDE, fmin(size.x, size.z));
  for (int row = 0; row * piece < size.z; row++)
    for (int column = 0; column * piece < size.x; column++) {
      CwBox part = {{box.low.x + column * piece, 0, box.low.z + row * piece},
                    {fmin(box.high.x, box.low.x + (column + 1) * piece), 0,
                     fmin(box.high.z, box.low.z + (row + 1) * piece)}};
      add_rectangle_part(region, part);
    }
  return true;
}

static bool add_listed(CwRegion *region, const CwValue *list, GError **error) {
  for (size_t i = 0; i < cw_value_count(list); i++) {
    double place[2];
    if (!read_numbers(cw_value_item(list, i), "cells", 2, place, error))
      return false;
    add_cell(region->cells, (CwCell){(int)floor(place[0]), (int)floor(place[1])}, region->near, 1);
  }
  return true;
}

/* The nearest point of the line, seen from above. */
static CwVec3 nearest_on_line(const CwRegion *region, CwVec3 point) {
  CwVec3 nearest = {INFINITY, 0, 0};
  double least = INFINITY;
  for (size_t i = 0; i < region->segments->len; i += 2) {
    CwVec3 candidate = nearest_on_segment(&g_array_index(region->segments, CwVec3, i), point);
    double distance = cw_distance_across(point, candidate);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

static double weight_at_distance(const CwRegion *region, double distance) {
  if (distance > region->radius + SLACK)
    return 0;
  double fading = region->radius * region->falloff;
  double fraction = fading > 0 ? CLAMP((region->radius - distance) / fading, 0, 1) : 1;
  return fraction * fraction * (3 - 2 * fraction);
}

static CwBox flat_box(CwVec3 a, CwVec3 b, double margin) {
  a.y = b.y = 0;
  return cw_box_grow(cw_box_add((CwBox){a, a}, b), margin);
}

/* Lists the cells round a segment a stretch at a time, since its own box may be mostly empty. */
static void list_near_segment(CwRegion *region, const CwVec3 ends[2], double margin,
                              const CwBox *within) {
  int pieces = 1 + (int)(cw_distance_across(ends[0], ends[1]) / (2 * margin));
  for (int i = 0; i < pieces; i++) {
    CwBox box = flat_box(cw_mix(ends[0], ends[1], (double)i / pieces),
                         cw_mix(ends[0], ends[1], (i + 1.0) / pieces), margin);
    if (within)
      box = (CwBox){{fmax(box.low.x, within->low.x), 0, fmax(box.low.z, within->low.z)},
                    {fmin(box.high.x, within->high.x), 0, fmin(box.high.z, within->high.z)}};
    g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(CwCellRange));
    list_blocks(region, ends, cw_grid_range(region->grid, box), blocks);
    for (guint j = 0; j < blocks->len; j++)
      CW_EACH_CELL (cell, g_array_index(blocks, CwCellRange, j)) {
        CwVec3 centre = cw_grid_centre(region->grid, cell);
        if (cw_box_overlaps(box, (CwBox){centre, centre}))
          add_cell(region->cells, cell, 0, 0);
      }
  }
}

static bool add_line(CwRegion *region, const CwValue *points, const CwRegionOptions *options,
                     GError **error) {
  double rim = 1.5 * cw_grid_spacing(region->grid);
  double margin = region->radius + rim;
  double area = 0;
  for (size_t i = 0; i < cw_value_count(points); i++) {
    CwVec3 ends[2] = {cw_value_point(cw_value_item(points, i > 0 ? i - 1 : 0)),
                      cw_value_point(cw_value_item(points, i))};
    CwBox reach = flat_box(ends[0], ends[1], margin);
    if (options->within &&
        !cw_box_overlaps(reach, flat_box(options->within->low, options->within->high, 0)))
      continue;
    area += margin * (2 * cw_distance_across(ends[0], ends[1]) + G_PI * margin);
    if (!check_area(region, area, error))
      return false;
    g_array_append_vals(region->segments, ends, 2);
    list_near_segment(region, ends, margin, options->within);
  }
  cw_region_cells_sort(region->cells);
  g_autoptr(GArray) candidates = region->cells;
  region->cells = g_array_new(false, false, sizeof(CwRegionCell));
  for (size_t i = 0; i < candidates->len; i++) {
    CwCell cell = g_array_index(candidates, CwRegionCell, i).cell;
    CwVec3 centre = cw_grid_centre(region->grid, cell);
    CwVec3 nearest = nearest_on_line(region, centre);
    double distance = cw_distance_across(centre, nearest);
    double weight = weight_at_distance(region, distance);
    if (weight > 0 || (options->with_rim && distance <= margin))
      add_cell(region->cells, cell, region->follows_line ? nearest.y : region->near, weight);
  }
  return true;
}

static bool add_circle(CwRegion *region, const CwValue *list, const CwRegionOptions *options,
                       GError **error) {
  double numbers[3];
  if (!read_numbers(list, "circle", 3, numbers, error))
    return false;
  if (numbers[2] < 0)
    return cw_fail(error, CW_ERROR_INVALID, _("a circle's radius can't be negative"));
  g_autoptr(CwValue) points = cw_value_new_list();
  cw_value_append(points, cw_value_new_point(cw_vec3(numbers[0], 0, numbers[1])));
  region->radius = numbers[2];
  return add_line(region, points, options, error);
}

static bool add_flood(CwRegion *region, const CwLevel *level, CwVec3 start, const CwBox *within,
                      GError **error) {
  g_autoptr(GArray) cells = region->on_walls
                                ? cw_flood_wall(level, start, within, error)
                                : cw_flood_alike(level, start, region->below, within, error);
  if (cells)
    g_array_append_vals(region->cells, cells->data, cells->len);
  return cells != NULL;
}

/* Lists the cells that share a corner with `cell` and are outside; an outline then has no gaps. */
static void list_outside(const CwRegion *region, const CwRegionCell *cell, GArray *outside) {
  for (int first = 0; first < region->grid->corners; first++) {
    CwCell other = cell->cell;
    for (int step = 0, corner = first; step < (region->grid->corners == 4 ? 2 : 1); step++) {
      cw_grid_step_round_corner(region->grid, &other, &corner);
      if (!cw_region_cells_hold(region->cells, other))
        add_cell(outside, other, cell->near, 0);
    }
  }
}

/* Such a cell borders only on those that list_blocks() left out. */
static bool is_deep(const CwRegion *region, CwCell cell) {
  CwVec3 centre = cw_grid_centre(region->grid, cell);
  double depth = region->segments->len > 0
                     ? region->radius - cw_distance_across(centre, nearest_on_line(region, centre))
                 : cw_box_is_empty(region->rectangle) ? 0
                                                      : depth_in_box(region->rectangle, centre);
  return depth > BAND * cw_grid_spacing(region->grid) / 2;
}

static void hollow_out(CwRegion *region) {
  GArray *outline = g_array_new(false, false, sizeof(CwRegionCell));
  g_autoptr(GArray) outside = g_array_new(false, false, sizeof(CwRegionCell));
  for (size_t i = 0; i < region->cells->len; i++) {
    const CwRegionCell *cell = &g_array_index(region->cells, CwRegionCell, i);
    if (is_deep(region, cell->cell))
      continue;
    list_outside(region, cell, g_array_set_size(outside, 0));
    if (cell->weight > 0 && outside->len > 0)
      add_cell(outline, cell->cell, cell->near, 1);
  }
  g_array_unref(region->cells);
  region->cells = outline;
  g_array_set_size(region->segments, 0);
}

static void add_rim(CwRegion *region) {
  g_autoptr(GArray) outside = g_array_new(false, false, sizeof(CwRegionCell));
  for (size_t i = 0; i < region->cells->len; i++)
    list_outside(region, &g_array_index(region->cells, CwRegionCell, i), outside);
  g_array_append_vals(region->cells, outside->data, outside->len);
  cw_region_cells_sort(region->cells);
}

static size_t count_shapes(const CwValue *values) {
  size_t count = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
    count += cw_value_get(values, shapes[i]) != NULL;
  return count;
}

bool cw_region_is_given(const CwValue *values) {
  return count_shapes(values) > 0;
}

bool cw_region_check_shape(const CwValue *values, GError **error) {
  return count_shapes(values) == 1 ||
         cw_fail(error, CW_ERROR_INVALID,
                 _("give one of \"rect\", \"circle\", \"line\", \"cells\" and \"flood\""));
}

static bool add_shape(CwRegion *region, const CwLevel *level, const CwValue *values,
                      const CwRegionOptions *options, GError **error) {
  if (!cw_region_check_shape(values, error))
    return false;
  if (cw_value_get(values, CW_KEY_RECT))
    return add_rectangle(region, cw_value_get(values, CW_KEY_RECT), error);
  if (cw_value_get(values, CW_KEY_CIRCLE))
    return add_circle(region, cw_value_get(values, CW_KEY_CIRCLE), options, error);
  if (cw_value_get(values, CW_KEY_CELLS))
    return add_listed(region, cw_value_get(values, CW_KEY_CELLS), error);
  if (cw_value_get(values, CW_KEY_FLOOD))
    return add_flood(region, level, cw_value_get_point(values, CW_KEY_FLOOD), options->within,
                     error);
  region->radius = cw_value_get_number(values, CW_KEY_RADIUS);
  region->follows_line = !cw_value_get(values, CW_KEY_NEAR);
  return add_line(region, cw_value_get(values, CW_KEY_LINE), options, error);
}

CwRegion *cw_region_new(const CwLevel *level, const CwValue *values, const CwRegionOptions *options,
                        GError **error) {
  static const CwRegionOptions plain = {0};
  options = options ? options : &plain;
  g_autoptr(CwValue) complete = cw_fields_complete(cw_region_fields, values);
  g_autoptr(CwRegion) region = g_new(CwRegion, 1);
  *region = (CwRegion){
      .grid = options->grid ? options->grid : &level->terrain.grid,
      .cells = g_array_new(false, false, sizeof(CwRegionCell)),
      .segments = g_array_new(false, false, sizeof(CwVec3)),
      .falloff = cw_value_get_number(values, CW_KEY_FALLOFF),
      .near = number_or(values, "near", INFINITY),
      .below = number_or(values, "below", INFINITY),
      .is_hollow = cw_value_get_bool(values, CW_KEY_HOLLOW),
      .on_walls = cw_value_get_bool(values, CW_KEY_ON_WALLS),
      .rectangle = cw_box_empty(),
      .progress = options->progress,
  };
  if (!add_shape(region, level, complete, options, error))
    return NULL;
  cw_region_cells_sort(region->cells);
  if (region->is_hollow)
    hollow_out(region);
  if (options->with_rim && region->segments->len == 0)
    add_rim(region);
  return g_steal_pointer(&region);
}

void cw_region_free(CwRegion *region) {
  if (!region)
    return;
  g_array_unref(region->cells);
  g_array_unref(region->segments);
  g_free(region);
}

const GArray *cw_region_cells(const CwRegion *region) {
  return region->cells;
}

double cw_region_weight(const CwRegion *region, const CwRegionCell *cell, CwVec3 point) {
  if (region->segments->len == 0)
    return cell->weight;
  return weight_at_distance(region, cw_distance_across(point, nearest_on_line(region, point)));
}

double cw_region_radius(const CwRegion *region) {
  return region->radius;
}

double cw_region_below(const CwRegion *region) {
  return region->below;
}

CwSpanChoice cw_region_aim(const CwRegion *region, const CwRegionCell *cell, CwFaceKind face) {
  return (CwSpanChoice){region->on_walls ? CW_FACE_WALL : face, cell->near, region->below, false};
}

CwValue *cw_cells_to_value(const CwCell *cells, size_t count) {
  CwValue *list = cw_value_new_list();
  for (size_t i = 0; i < count; i++)
    cw_value_append(list, cw_value_new_numbers((double[]){cells[i].x, cells[i].z}, 2));
  return list;
}

CwValue *cw_rect_to_value(const CwGrid *grid, CwVec3 a, CwVec3 b) {
  CwBox box = flat_box(a, b, grid->size / 100);
  return cw_value_new_numbers((double[]){box.low.x, box.low.z, box.high.x, box.high.z}, 4);
}
