/* A patch keeps cells in its own fields, and lays them wherever it stands and however it is turned.
 */
#include "gen/structure.h"

static CwValue *heights_to_value(const CwGrid *grid, const int16_t *heights, double origin) {
  double metres[CW_MAX_CORNERS];
  for (int corner = 0; corner < grid->corners; corner++)
    metres[corner] = cw_metres(heights[corner] - cw_units(origin));
  bool is_level = cw_heights_lowest(grid, heights) == cw_heights_highest(grid, heights);
  return cw_value_new_numbers(metres, is_level ? 1 : (size_t)grid->corners);
}

CwValue *cw_patch_of(const CwTerrain *terrain, CwVec3 origin, GError **error) {
  const CwGrid *grid = &terrain->grid;
  g_autoptr(CwValue) patch = cw_value_new_map();
  cw_set_type(patch, &cw_patch_type);
  cw_value_set_point(patch, CW_KEY_AT, origin);
  cw_value_set_text(patch, CW_KEY_GRID, cw_grid_name(grid->kind));
  cw_value_set_number(patch, CW_KEY_CELL, grid->size);
  g_autoptr(GArray) cells = cw_terrain_cells(terrain);
  for (guint i = 0; i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwCell, i),
           own = cw_cell_subtract(cell, cw_grid_cell_at(grid, origin.x, origin.z));
    CwColumn column = cw_terrain_column(terrain, cell);
    if (MAX(abs(own.x), abs(own.z)) > CW_MAX_PATCH_REACH)
      return cw_fail_null(error, CW_ERROR_LIMIT,
                          _("a prefab's cells can lie at most %d from its origin"),
                          CW_MAX_PATCH_REACH);
    for (const CwSpan *span = column.spans; span < column.spans + column.count; span++) {
      CwValue *item = cw_value_new_map();
      cw_value_set_number(item, CW_KEY_X, own.x);
      cw_value_set_number(item, CW_KEY_Z, own.z);
      cw_value_set(item, CW_KEY_BOTTOM, heights_to_value(grid, span->bottom, origin.y));
      cw_value_set(item, CW_KEY_TOP, heights_to_value(grid, span->top, origin.y));
      cw_value_set_text(item, CW_KEY_MATERIAL, g_quark_to_string(span->top_material));
      cw_value_set_text(item, CW_KEY_SIDE, g_quark_to_string(span->side_material));
      if (span->area)
        cw_value_set_text(item, CW_KEY_AREA, g_quark_to_string(span->area));
      cw_value_append_to(patch, CW_KEY_SPANS, item);
    }
  }
  return g_steal_pointer(&patch);
}

static int16_t height_in(const CwValue *list, int corner) {
  return cw_units(
      cw_value_number(cw_value_item(list, (size_t)corner < cw_value_count(list) ? corner : 0)));
}

static void add_span(CwTerrain *terrain, const CwValue *item) {
  const char *area = cw_value_get_text(item, CW_KEY_AREA);
  CwSpan span = {.top_material = g_quark_from_string(cw_value_get_text(item, CW_KEY_MATERIAL)),
                 .side_material = g_quark_from_string(cw_value_get_text(item, CW_KEY_SIDE)),
                 .area = *area ? g_quark_from_string(area) : 0};
  for (int corner = 0; corner < terrain->grid.corners; corner++) {
    span.bottom[corner] = height_in(cw_value_get(item, CW_KEY_BOTTOM), corner);
    span.top[corner] = MAX(span.bottom[corner], height_in(cw_value_get(item, CW_KEY_TOP), corner));
  }
  CwStack stack = {
      .grid = &terrain->grid,
      .cell = {(int)cw_value_get_number(item, CW_KEY_X), (int)cw_value_get_number(item, CW_KEY_Z)}};
  CwColumn column = cw_terrain_column(terrain, stack.cell);
  for (; stack.count < column.count; stack.count++)
    stack.spans[stack.count] = column.spans[stack.count];
  cw_stack_fill(&stack, &span);
  cw_terrain_set_column(terrain, stack.cell, (CwColumn){stack.spans, stack.count}, NULL);
}

/* From its own grid to the world. It never tilts. */
static CwTransform pose_of(const CwStructure *patch) {
  CwTransform pose = cw_transform_make(patch->at, cw_value_get_number(patch->values, CW_KEY_YAW), 0,
                                       0, cw_value_get_point(patch->values, CW_KEY_SCALE));
  pose.origin =
      cw_transform_point(&pose, cw_scale(cw_grid_centre(&patch->patch.grid, (CwCell){0, 0}), -1));
  return pose;
}

static void prepare_patch(CwStructure *patch, const CwCatalog *catalog) {
  const CwValue *spans = cw_value_get(patch->values, CW_KEY_SPANS);
  CwGrid grid = patch->grid;
  cw_grid_parse(cw_value_get_text(patch->values, CW_KEY_GRID),
                cw_value_get_number(patch->values, CW_KEY_CELL), &grid, NULL);
  patch->patch = cw_terrain_new(grid);
  for (size_t i = 0; i < cw_value_count(spans); i++)
    add_span(&patch->patch, cw_value_item(spans, i));
  if (patch->patch.cell_count == 0)
    return;
  CwTransform pose = pose_of(patch);
  CwBox box = cw_transform_box(&pose, patch->patch.reach);
  patch->bottom = box.low.y;
  patch->top = box.high.y;
  cw_structure_cover(patch, box);
}

/* The spans that it has for a cell of the level. Returns how many. */
static int sample(const CwStructure *patch, CwCell cell, CwSpan *spans) {
  const CwGrid *own = &patch->patch.grid;
  CwTransform pose = pose_of(patch), inward = cw_transform_invert(&pose);
  CwVec3 centre = cw_transform_point(&inward, cw_structure_centre(patch, cell));
  CwCell source = cw_grid_cell_at(own, centre.x, centre.z);
  CwColumn column = cw_terrain_column(&patch->patch, source);
  int i = 0;
  for (; i < column.count; i++) {
    const CwSpan *span = &column.spans[i];
    spans[i] = (CwSpan){.top_material = span->top_material,
                        .side_material = span->side_material,
                        .area = span->area};
    for (int corner = 0; corner < patch->grid.corners; corner++) {
      CwVec3 at = cw_transform_point(&inward, cw_grid_corner(&patch->grid, cell, corner));
      double bottom = cw_heights_at(own, source, span->bottom, at.x, at.z),
             top = fmax(bottom, cw_heights_at(own, source, span->top, at.x, at.z));
      spans[i].bottom[corner] = cw_units(patch->at.y + pose.y.y * bottom);
      spans[i].top[corner] = cw_units(patch->at.y + pose.y.y * top);
    }
  }
  return i;
}

/* It clears its own height first, as pasting does, so that a pit stays a pit. */
static void lay_patch(const CwStructure *patch, const GPtrArray *near, CwStack *stack) {
  CwSpan spans[CW_MAX_SPANS];
  int count = sample(patch, stack->cell, spans);
  if (count > 0)
    cw_structure_lay(stack, (CwSpan){0}, cw_metres(cw_heights_lowest(stack->grid, spans[0].top)),
                     patch->top);
  for (int i = 0; i < count; i++)
    cw_stack_fill(stack, &spans[i]);
}

static bool patch_holds(const CwStructure *patch, CwCell cell, double height) {
  CwSpan spans[CW_MAX_SPANS];
  for (int i = sample(patch, cell, spans) - 1; i >= 0; i--)
    if (height >= cw_metres(cw_heights_lowest(&patch->grid, spans[i].bottom)) &&
        height <= cw_metres(cw_heights_highest(&patch->grid, spans[i].top)))
      return true;
  return false;
}

const CwStructureKind cw_patch_kind = {prepare_patch, {[CW_STEP_PATCHES] = lay_patch}, patch_holds};
