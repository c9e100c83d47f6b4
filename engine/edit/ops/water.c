#include "edit/flood.h"
#include "edit/ops/ops.h"

static const CwField fields[] = {
    {"height", CW_FIELD_NUMBER, N_("Water level"), N_("The height of the surface"), NULL,
     CW_HEIGHT_RANGE, .required = true},
    CW_MATERIAL_FIELD("water"),
    {NULL},
};

typedef struct {
  const CwLevel *level;
  GQuark material;
  int16_t surface;
} Water;

/* The highest solid span that reaches under the surface, if its top does too; otherwise -1. */
static int find_bed(const Water *water, CwColumn column) {
  const CwGrid *grid = &water->level->terrain.grid;
  for (int i = column.count - 1; i >= 0; i--)
    if (!cw_span_is_liquid(water->level, &column.spans[i]) &&
        cw_heights_lowest(grid, column.spans[i].bottom) < water->surface)
      return cw_heights_lowest(grid, column.spans[i].top) < water->surface ? i : -1;
  return -1;
}

static void pour_into(CwStack *stack, const CwRegion *region, const CwRegionCell *cell,
                      void *data) {
  const Water *water = data;
  int bed = find_bed(water, (CwColumn){stack->spans, stack->count});
  if (bed < 0)
    return;
  while (bed + 1 < stack->count && cw_span_is_liquid(stack->level, &stack->spans[bed + 1]))
    cw_stack_remove(stack, bed + 1);
  CwSpan span = cw_span_flat(stack->grid, 0, 0, water->material);
  for (int corner = 0; corner < stack->grid->corners; corner++) {
    int ceiling = bed + 1 < stack->count ? stack->spans[bed + 1].bottom[corner] : INT16_MAX;
    span.bottom[corner] = stack->spans[bed].top[corner];
    span.top[corner] = (int16_t)CLAMP(water->surface, span.bottom[corner], ceiling);
  }
  cw_stack_fill(stack, &span);
}

static bool lies_under(CwCell cell, double from, double *height, void *data) {
  const Water *water = data;
  return find_bed(water, cw_terrain_column(&water->level->terrain, cell)) >= 0;
}

GArray *cw_pool_cells(const CwLevel *level, CwVec3 surface, const CwBox *within, GError **error) {
  Water water = {level, 0, cw_units(surface.y)};
  return cw_flood(level, surface, within, lies_under, &water, error);
}

/* Water spreads by depth, where other floods spread by material. */
static bool flood(CwEdit *edit, Water *water, CwVec3 start, GError **error) {
  start.y = cw_metres(water->surface);
  g_autoptr(GArray) cells = cw_pool_cells(edit->level, start, NULL, error);
  CwStack stack;
  for (size_t i = 0; cells && i < cells->len; i++) {
    cw_stack_load(&stack, edit->level, g_array_index(cells, CwRegionCell, i).cell);
    pour_into(&stack, NULL, NULL, water);
    if (!cw_stack_store(&stack, edit->level, error))
      return false;
  }
  return cells != NULL;
}

static bool pour(CwEdit *edit, const CwValue *values, GError **error) {
  Water water = {edit->level, cw_edit_style(edit, values).top_material,
                 cw_units(cw_value_get_number(values, CW_KEY_HEIGHT))};
  if (cw_value_get(values, CW_KEY_FLOOD))
    return flood(edit, &water, cw_value_get_point(values, CW_KEY_FLOOD), error);
  return cw_edit_cells(edit, values, false, pour_into, &water, error);
}

const CwOperation cw_water_operation = {
    {"water", N_("Pour water"), N_("Fills hollows up to a level"), fields},
    pour,
    .takes_region = true,
    .reads = cw_reads_cells};
