#include "session/world_overlay.h"

#include "gen/feature.h"
#include "gen/generator.h"
#include "schema/schemas.h"
#include "workbench/preview.h"

#define RING_POINTS 40
#define STEPS_A_SIDE 48
#define SHORTEST_STEP 3.0
#define CLEARANCE 0.15
#define MOST_FOOTPRINTS 400

static CwVec3 on_ground(const CwLevel *level, CwVec3 point) {
  CwCell cell = cw_grid_cell_at(&level->terrain.grid, point.x, point.z);
  CwSounding sounding;
  cw_level_sound(level, &cell, 1, 1, &sounding);
  point.y = isfinite(sounding.ground) ? fmaxf(sounding.ground, sounding.water) + CLEARANCE : 0;
  return point;
}

void cw_draw_on_ground(CwDebugDraw *drawing, const CwLevel *level, CwPen pen, const CwVec3 *points,
                       size_t count) {
  CwVec3 last = on_ground(level, points[count - 1]);
  for (size_t i = 0; i < count; i++) {
    CwVec3 from = last;
    int steps = (int)fmin(STEPS_A_SIDE, ceil(cw_distance_across(from, points[i]) / SHORTEST_STEP));
    for (int step = 1; step <= steps; step++) {
      CwVec3 next = on_ground(level, cw_mix(from, points[i], (double)step / steps));
      cw_draw_line(drawing, pen, last, next);
      last = next;
    }
  }
}

void cw_draw_region(CwDebugDraw *drawing, const CwLevel *level, CwBox region, CwPen pen) {
  const CwVec3 corners[] = {cw_box_corner(region, 0), cw_box_corner(region, 1),
                            cw_box_corner(region, 5), cw_box_corner(region, 4)};
  cw_draw_on_ground(drawing, level, pen, corners, G_N_ELEMENTS(corners));
}

void cw_platter_outline(const CwGrid *grid, CwCell platter, int level, CwVec3 *corners) {
  int sharing = grid->corners == 4 ? 4 : 3;
  for (int i = 0; i < grid->corners; i++) {
    CwCell other = platter;
    corners[i] = cw_vec3(0, 0, 0);
    for (int corner = i, count = 0; count < sharing;
         count++, cw_grid_step_round_corner(grid, &other, &corner))
      corners[i] =
          cw_add(corners[i], cw_scale(cw_grid_centre(grid, cw_platter_centre(grid, other, level)),
                                      1.0 / sharing));
  }
}

/* Out along one side of the curve, and back along the other. */
static void outline_curve(const CwImprint *part, GArray *points) {
  const CwCurve *curve = part->curve;
  size_t stride = 2 + curve->count / 200, steps = (curve->count + stride - 2) / stride;
  for (size_t i = 0; i < 2 * (steps + 1); i++) {
    size_t at = MIN((i <= steps ? i : 2 * steps + 1 - i) * stride, curve->count - 1);
    CwVec3 along = cw_subtract(curve->samples[MIN(at + 1, curve->count - 1)],
                               curve->samples[at > 0 ? at - 1 : 0]);
    CwVec3 aside = cw_normalize(cw_cross(along, cw_vec3(0, i <= steps ? 1 : -1, 0)));
    CwVec3 point = cw_add(curve->samples[at], cw_scale(aside, cw_imprint_half_width(part)));
    g_array_append_val(points, point);
  }
}

static void outline_area(const CwImprint *part, GArray *points) {
  bool is_house = part->shape == &cw_house_shape;
  int count = is_house ? 4 : RING_POINTS;
  double across = is_house ? part->length / G_SQRT2 : part->radius;
  double deep = is_house                        ? part->width / G_SQRT2
                : part->shape == &cw_arch_shape ? part->width
                                                : part->radius;
  for (int i = 0; i < count; i++) {
    CwVec3 way = cw_direction(45 + 360.0 * i / count, 0);
    CwVec3 point = cw_add(part->at, cw_add(cw_scale(part->right, across * way.x),
                                           cw_scale(part->back, deep * way.z)));
    g_array_append_val(points, point);
  }
}

/* Nodes and edges float over the ground, where they can't be taken for a road. */
static void draw_graph(CwDebugDraw *drawing, const CwLevel *level, const CwValue *children,
                       CwPen pen) {
  const CwVec3 lift = {0, 9, 0};
  for (size_t i = 0; i < cw_value_count(children); i++) {
    const CwValue *child = cw_value_item(children, i), *points = cw_value_get(child, CW_KEY_POINTS);
    if (cw_value_count(points) != 1)
      continue;
    const CwVec3 ends[] = {on_ground(level, cw_value_get_point(child, CW_KEY_AT)),
                           on_ground(level, cw_value_point(cw_value_item(points, 0)))};
    cw_draw_line(drawing, pen, cw_add(ends[0], lift), cw_add(ends[1], lift));
    for (int end = 0; end < 2; end++) {
      cw_draw_line(drawing, (CwPen){pen.color, 1, pen.depth}, ends[end], cw_add(ends[end], lift));
      cw_draw_circle(drawing, pen, cw_add(ends[end], lift), cw_vec3(0, 1, 0), 0.8);
    }
  }
}

void cw_draw_feature(CwDebugDraw *drawing, const CwLevel *level, const CwValue *values,
                     uint32_t tint) {
  const CwGrid *grid = &level->terrain.grid;
  CwPen pen = cw_pen(tint | 0xe0, 2, CW_DEPTH_FAINT);
  g_autoptr(CwValue) parts = cw_feature_parts(level->catalog, grid, values);
  for (size_t i = 0; i < MIN(cw_value_count(parts), MOST_FOOTPRINTS); i++) {
    g_autoptr(CwImprint) part = cw_imprint_new(cw_value_item(parts, i), grid);
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(CwVec3));
    (part->curve ? outline_curve : outline_area)(part, points);
    cw_draw_on_ground(drawing, level, pen, (const CwVec3 *)points->data, points->len);
  }
  g_autoptr(CwValue) complete = cw_feature_complete(level->catalog, values);
  g_autoptr(CwValue) children = complete ? cw_feature_children(complete, grid) : NULL;
  draw_graph(drawing, level, children, cw_pen(CW_TINT_ADD | 0xff, 2.5F, CW_DEPTH_ON_TOP));
}

typedef struct {
  CwWorkbench *workbench;
  CwDebugDraw *drawing;
  size_t count;
} Outlining;

static void outline_feature(uint64_t id, const void *value, void *data) {
  Outlining *outlining = data;
  const CwEntity *feature = value;
  CwDocument *document = outlining->workbench->document;
  const CwLevel *level = cw_document_level(document);
  bool selected = cw_selection_has(cw_document_selection(document), feature->id);
  if (!(selected || outlining->workbench->shows_footprints) || cw_level_is_hidden(level, feature) ||
      ++outlining->count > MOST_FOOTPRINTS)
    return;
  cw_draw_feature(outlining->drawing, level, feature->values,
                  selected ? CW_TINT_SELECTED : CW_TINT_NEUTRAL);
  if (outlining->workbench->shows_footprints)
    cw_draw_label(outlining->drawing, feature->at, "%s", cw_entity_title(feature));
}

void cw_workbench_outline_world(CwWorkbench *workbench) {
  const CwLevel *level = cw_document_level(workbench->document);
  Outlining outlining = {workbench, cw_debug_draw_new()};
  CwBox region = cw_terrain_playable(&level->terrain);
  if (level->terrain.source &&
      region.high.x - region.low.x < 2 * cw_world_landscape(level)->extent.high.x)
    cw_draw_region(outlining.drawing, level, region,
                   cw_pen(CW_TINT_NEUTRAL | 0xa0, 1.5F, CW_DEPTH_HIDDEN));
  cw_tree_each(cw_level_index(level, &cw_feature_type), 0, UINT64_MAX, outline_feature, &outlining);
  cw_workbench_show(workbench, "world", outlining.drawing);
}
