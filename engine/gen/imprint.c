#include "gen/imprint.h"

#include "base/noise.h"
#include "gen/feature.h"
#include "schema/schemas.h"

#define LARGEST_RADIUS 4000.0
#define LARGEST_WIDTH 200.0

static const CwPatternShape *const shapes[] = {
    &cw_hill_shape, &cw_spire_shape, &cw_mesa_shape,     &cw_river_shape,
    &cw_road_shape, &cw_arch_shape,  &cw_mushroom_shape, &cw_cave_shape,
    &cw_wall_shape, &cw_house_shape, &cw_grove_shape,
};

static const CwPatternShape *shape_named(const char *name) {
  size_t index = G_N_ELEMENTS(shapes) - 1;
  while (index > 0 && !g_str_equal(shapes[index]->name, name))
    index--;
  return shapes[index];
}

static CwCellRange cells_round(const CwImprint *imprint, CwBox box) {
  return cw_grid_range(&imprint->grid, cw_box_grow(box, imprint->shape->reach(imprint)));
}

CwImprint *cw_imprint_new(const CwValue *part, const CwGrid *grid) {
  CwTransform pose = cw_feature_pose(part);
  double across = cw_length(pose.x);
  CwImprint *imprint = g_atomic_rc_box_new(CwImprint);
  *imprint = (CwImprint){
      .shape = shape_named(cw_value_get_text(part, CW_KEY_SHAPE)),
      .values = cw_value_ref(part),
      .grid = *grid,
      .at = pose.origin,
      .right = cw_normalize(pose.x),
      .back = cw_normalize(pose.z),
      .radius = fmin(across * cw_value_get_number(part, CW_KEY_RADIUS), LARGEST_RADIUS),
      .length = fmin(across * cw_value_get_number(part, CW_KEY_LENGTH), LARGEST_RADIUS),
      .width = fmin(across * cw_value_get_number(part, CW_KEY_WIDTH), LARGEST_WIDTH),
      .height = fmin(pose.y.y * cw_value_get_number(part, CW_KEY_HEIGHT), CW_MAX_HEIGHT),
      .depth = fmin(pose.y.y * cw_value_get_number(part, CW_KEY_DEPTH), CW_MAX_HEIGHT),
      .roughness = cw_value_get_number(part, CW_KEY_ROUGHNESS),
      .blend =
          (CwFeatureBlend)cw_choice_index(cw_feature_blends, cw_value_get_text(part, CW_KEY_BLEND)),
      .seed = (uint32_t)cw_value_get_number(part, CW_KEY_SEED),
      .material = cw_material_named(part, "material"),
      .side = cw_material_named(part, "side"),
      .roof = cw_material_named(part, "roof"),
      .curve = cw_feature_curve(part),
      .stamp = cw_value_hash(part, 0),
  };
  CwBox box = {imprint->at, imprint->at};
  for (size_t i = 0; imprint->curve && i < imprint->curve->block_count; i++)
    box = cw_box_union(box, imprint->curve->blocks[i]);
  imprint->cells = cells_round(imprint, box);
  return imprint;
}

CwImprint *cw_imprint_copy(const CwImprint *imprint) {
  CwImprint *copy = g_atomic_rc_box_new(CwImprint);
  *copy = *imprint;
  cw_value_ref(copy->values);
  cw_value_ref(copy->plants);
  copy->curve = imprint->curve ? cw_curve_copy(imprint->curve) : NULL;
  return copy;
}

CwImprint *cw_imprint_ref(const CwImprint *imprint) {
  return g_atomic_rc_box_acquire((void *)imprint);
}

static void clear_imprint(void *data) {
  CwImprint *imprint = data;
  cw_value_unref(imprint->values);
  cw_value_unref(imprint->plants);
  cw_curve_free(imprint->curve);
}

void cw_imprint_unref(CwImprint *imprint) {
  g_atomic_rc_box_release_full(imprint, clear_imprint);
}

void cw_imprint_prepare(CwImprint *imprint, const CwSurveyor *ground) {
  imprint->at.y = cw_surveyor_soil_at(ground, imprint->at).height;
  for (size_t i = 0; imprint->curve && i < imprint->curve->count; i++)
    imprint->curve->samples[i].y = cw_surveyor_soil_at(ground, imprint->curve->samples[i]).height;
  if (imprint->shape->prepare)
    imprint->shape->prepare(imprint, ground);
}

void cw_imprint_add_influences(const CwImprint *imprint, GArray *influences) {
  const CwCurve *curve = imprint->curve;
  for (size_t i = 0; i < (curve ? curve->block_count : 1); i++) {
    CwInfluence influence = {curve ? cells_round(imprint, curve->blocks[i]) : imprint->cells,
                             cw_hash_mix(imprint->stamp, i)};
    g_array_append_val(influences, influence);
  }
}

void cw_surveyor_clear(CwSurveyor *surveyor) {
  g_ptr_array_unref(surveyor->imprints);
}

bool cw_surveyor_spot(const CwSurveyor *surveyor, const CwImprint *imprint, CwCell cell,
                      CwImprintCell *spot) {
  int poles = surveyor->landscape->plane.poles;
  if (poles > 0) {
    CwCell middle = {(imprint->cells.low.x + imprint->cells.high.x) / 2,
                     (imprint->cells.low.z + imprint->cells.high.z) / 2};
    cell = cw_cell_add(middle, cw_wrap_cell(poles, cw_cell_subtract(cell, middle)));
  }
  if (!cw_range_holds(imprint->cells, cell))
    return false;
  *spot = (CwImprintCell){surveyor, NULL, cell, cw_grid_centre(&imprint->grid, cell)};
  return true;
}

int cw_plain_ground(const CwLevel *level, CwColumn column) {
  return cw_aim_pick(&(CwSpanChoice){CW_FACE_TOP, -CW_MAX_HEIGHT, INFINITY}, level, column);
}

static CwSoil plain_soil(const CwLevel *level, CwCell cell) {
  const CwGrid *grid = &level->terrain.grid;
  CwColumn column = cw_terrain_ground(&level->terrain, cell);
  int index = cw_plain_ground(level, column);
  CwSoil soil = {.water = -INFINITY, .cleared = index < 0};
  if (index >= 0)
    soil.base = soil.height = cw_metres(cw_heights_mean(grid, column.spans[index].top));
  if (index + 1 < column.count && cw_span_is_liquid(level, &column.spans[index + 1]))
    soil.water = cw_metres(cw_heights_lowest(grid, column.spans[index + 1].top));
  return soil;
}

CwSoil cw_surveyor_soil(const CwSurveyor *surveyor, CwCell cell) {
  CwSoil soil = surveyor->plain ? plain_soil(surveyor->plain, cell)
                                : cw_landscape_soil(surveyor->landscape, cell);
  for (guint i = 0; i < surveyor->imprints->len; i++) {
    const CwImprint *imprint = surveyor->imprints->pdata[i];
    CwImprintCell spot;
    if (imprint->shape->shape_soil && cw_surveyor_spot(surveyor, imprint, cell, &spot))
      imprint->shape->shape_soil(imprint, spot.centre, &soil);
  }
  soil.height = CLAMP(soil.height, surveyor->landscape->floor + 1, CW_MAX_HEIGHT - 8);
  return soil;
}

CwSoil cw_surveyor_soil_at(const CwSurveyor *surveyor, CwVec3 point) {
  return cw_surveyor_soil(surveyor,
                          cw_grid_cell_at(&surveyor->landscape->plane.grid, point.x, point.z));
}

CwVec3 cw_imprint_local(const CwImprint *imprint, CwVec3 point) {
  CwVec3 offset = cw_subtract(point, imprint->at);
  return cw_vec3(cw_dot(offset, imprint->right), 0, cw_dot(offset, imprint->back));
}

double cw_imprint_noise(const CwImprint *imprint, CwVec3 point, double wavelength) {
  CwVec3 local = cw_scale(cw_imprint_local(imprint, point), 1 / fmax(wavelength, 0.5));
  return imprint->roughness * (0.7 * cw_noise(imprint->seed, local.x + 0.3, local.z + 0.6) +
                               0.3 * cw_noise(imprint->seed + 1, 2.3 * local.z, 2.3 * local.x));
}

double cw_imprint_outward(const CwImprint *imprint, CwVec3 point) {
  double outward = cw_distance_across(point, imprint->at) / imprint->radius;
  if (outward >= 1)
    return outward;
  return outward * (1 + 0.35 * (imprint->roughness +
                                cw_imprint_noise(imprint, point, 0.55 * imprint->radius)));
}

double cw_imprint_half_width(const CwImprint *imprint) {
  return fmax(imprint->width / 2, 0.75 * cw_grid_spacing(&imprint->grid));
}

CwSpan cw_imprint_mould(const CwImprint *imprint, const CwImprintCell *spot, CwLayerAt layer_at) {
  CwSpan span = {.top_material = imprint->material ? imprint->material : spot->soil->top,
                 .side_material = imprint->side ? imprint->side : spot->surveyor->landscape->rock};
  for (int corner = 0; corner < imprint->grid.corners; corner++) {
    CwLayer layer = layer_at(imprint, spot, cw_grid_corner(&imprint->grid, spot->cell, corner));
    span.bottom[corner] = cw_units(layer.bottom);
    span.top[corner] = cw_units(fmax(layer.top, layer.bottom));
  }
  return span;
}

void cw_hollow_out(CwStack *stack, const CwSpan *hole, GQuark floor) {
  cw_stack_carve(stack, hole);
  for (int i = 0; floor && i < stack->count; i++)
    if (cw_heights_equal(stack->spans[i].top, hole->bottom))
      stack->spans[i].top_material = floor;
}

void cw_imprint_lay(const CwImprint *imprint, const CwSpan *span, CwStack *stack) {
  if (imprint->blend == CW_FEATURE_BLEND_CARVE)
    cw_hollow_out(stack, span, imprint->material);
  else
    cw_stack_fill(stack, span);
}
