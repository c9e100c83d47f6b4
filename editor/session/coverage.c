#include "session/coverage.h"

#include "world/ray.h"

#define MOST_COLUMNS 16000.0
#define FINEST_SPACING 0.5
#define FLOOR_MASK (CW_RAY_SOLID | CW_RAY_SHAPES)

typedef struct {
  const CwLevel *level;
  const CwSpread *spread;
  CwVec3 eye;
  CwProgress *progress;
  CwBox box;
  double spacing, range;
  GPtrArray *props;
  GArray **rows;
} Survey;

static void survey_column(const Survey *survey, CwVec3 from, GArray *spots) {
  const CwBodyRules *target = &survey->spread->target;
  CwHit floor, ceiling;
  while (cw_level_cast(survey->level, (CwRay){from, {0, -1, 0}}, from.y - survey->box.low.y,
                       FLOOR_MASK, &floor)) {
    CwRay up = {cw_add(floor.point, cw_vec3(0, 0.01, 0)), {0, 1, 0}};
    if (floor.normal.y >= cw_cosine(target->slope) - 1e-9 &&
        cw_distance(floor.point, survey->eye) <= survey->range + target->height &&
        !cw_level_cast(survey->level, up, target->height - 0.02, FLOOR_MASK, &ceiling)) {
      CwCoverageSpot spot = {floor.point, floor.normal,
                             cw_spread_expected(survey->spread, survey->level, survey->props,
                                                survey->eye, floor.point)};
      g_array_append_val(spots, spot);
    }
    /* Nothing within a body's height below has headroom. */
    from.y = floor.point.y - target->height + 0.02;
  }
}

static void survey_row(size_t row, void *data) {
  const Survey *survey = data;
  CwVec3 from = {0, survey->box.high.y, survey->box.low.z + ((double)row + 0.5) * survey->spacing};
  int columns = (int)ceil((survey->box.high.x - survey->box.low.x) / survey->spacing);
  survey->rows[row] = g_array_new(FALSE, FALSE, sizeof(CwCoverageSpot));
  for (int column = 0; column < columns && cw_progress_check(survey->progress, NULL); column++) {
    from.x = survey->box.low.x + (column + 0.5) * survey->spacing;
    survey_column(survey, from, survey->rows[row]);
  }
  cw_progress_step(survey->progress);
}

static bool stops_shots(const CwEntity *entity) {
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++)
    if (part->model && !part->is_marker && part->model->collision != CW_COLLISION_NONE)
      return true;
  return false;
}

CwCoverage cw_coverage_measure(const CwLevel *level, const CwSpread *spread, CwVec3 eye,
                               CwProgress *progress) {
  const CwWeapon *weapon = &spread->weapon;
  double range = weapon->melee ? weapon->reach + 2 * spread->target.radius : weapon->range;
  CwBox all = cw_box_grow(cw_box_union(level->terrain.reach, level->entity_reach), 0.1);
  CwBox box = {{MAX(all.low.x, eye.x - range), all.low.y, MAX(all.low.z, eye.z - range)},
               {MIN(all.high.x, eye.x + range), all.high.y, MIN(all.high.z, eye.z + range)}};
  CwCoverage coverage = {g_array_new(FALSE, FALSE, sizeof(CwCoverageSpot)), FINEST_SPACING,
                         cw_spread_full_damage(spread).mean};
  if (cw_box_is_empty(box))
    return coverage;
  while ((box.high.x - box.low.x) * (box.high.z - box.low.z) >
         MOST_COLUMNS * coverage.spacing * coverage.spacing)
    coverage.spacing *= 2;
  box.low.x = floor(box.low.x / coverage.spacing) * coverage.spacing;
  box.low.z = floor(box.low.z / coverage.spacing) * coverage.spacing;

  g_autoptr(GPtrArray) entities = cw_level_entities_in(level, box);
  g_autoptr(GPtrArray) props = g_ptr_array_new();
  for (guint i = 0; i < entities->len; i++)
    if (stops_shots(entities->pdata[i]))
      g_ptr_array_add(props, entities->pdata[i]);
  size_t count = (size_t)ceil((box.high.z - box.low.z) / coverage.spacing);
  g_autofree GArray **rows = g_new(GArray *, count);
  cw_progress_add_work(progress, (int)count);
  cw_parallel_for(
      count, 0, survey_row,
      &(Survey){level, spread, eye, progress, box, coverage.spacing, range, props, rows});
  for (size_t i = 0; i < count; i++) {
    g_array_append_vals(coverage.spots, rows[i]->data, rows[i]->len);
    g_array_unref(rows[i]);
  }
  return coverage;
}

/* Cover is dark blue; damage runs from yellow to red. */
static CwPen pen_of(double fraction) {
  CwPen pen = cw_pen(0x10245c88, 0, CW_DEPTH_HIDDEN);
  float heat = (float)sqrt(fraction);
  if (fraction > 0)
    pen.color =
        (CwColor){1 - 0.1F * heat, 1 - 0.92F * heat, 0.45F - 0.4F * heat, 0.4F + 0.35F * heat};
  return pen;
}

CwDebugDraw *cw_coverage_draw(const CwCoverage *coverage) {
  CwDebugDraw *drawing = cw_debug_draw_new();
  for (guint i = 0; i < coverage->spots->len; i++) {
    const CwCoverageSpot *spot = &g_array_index(coverage->spots, CwCoverageSpot, i);
    CwVec3 corners[4];
    for (int j = 0; j < 4; j++) {
      double x = (j == 1 || j == 2 ? 0.5 : -0.5) * coverage->spacing,
             z = (j >= 2 ? 0.5 : -0.5) * coverage->spacing;
      corners[j] = cw_add(
          spot->at, cw_vec3(x, -(spot->normal.x * x + spot->normal.z * z) / spot->normal.y, z));
    }
    cw_draw_polygon(drawing, pen_of(MIN(1, spot->damage / MAX(coverage->most, 1e-9))), corners, 4);
  }
  return drawing;
}

const CwCoverageSpot *cw_coverage_at(const CwCoverage *coverage, CwVec3 point) {
  const CwCoverageSpot *nearest = NULL;
  for (guint i = 0; coverage->spots && i < coverage->spots->len; i++) {
    const CwCoverageSpot *spot = &g_array_index(coverage->spots, CwCoverageSpot, i);
    if (cw_distance(spot->at, point) <
        (nearest ? cw_distance(nearest->at, point) : coverage->spacing))
      nearest = spot;
  }
  return nearest;
}

void cw_coverage_clear(CwCoverage *coverage) {
  g_clear_pointer(&coverage->spots, g_array_unref);
}
