/* Taking terrain away: between two heights, or a span at a time. */
#include "edit/ops/ops.h"

static const CwField carve_fields[] = {
    {"bottom", CW_FIELD_NUMBER, N_("Bottom"), N_("The floor of the hole"), "-512", CW_HEIGHT_RANGE},
    {"top", CW_FIELD_NUMBER, N_("Top"), N_("The ceiling of the hole"), "512", CW_HEIGHT_RANGE},
    {"pit", CW_FIELD_BOOL, N_("Pit"),
     N_("Ground that is too thin deepens, so that the hole has a floor and walls"), "false"},
    {NULL},
};

static void carve_cell(CwStack *stack, const CwRegion *region, const CwRegionCell *cell,
                       void *hole) {
  cw_stack_carve(stack, hole);
}

/* The rim deepens too, or the pit's walls would end in mid-air. */
static void dig_cell(CwStack *stack, const CwRegion *region, const CwRegionCell *cell, void *data) {
  const CwSpan *hole = data;
  CwSpan *ground = &stack->spans[0];
  int bottom = stack->count > 0 ? cw_heights_highest(stack->grid, ground->bottom) : INT_MAX;
  double bed = fmax(floor(cw_metres(hole->bottom[0]) - 0.25), -CW_MAX_HEIGHT);
  if (bottom >= hole->bottom[0] && bottom < hole->top[0] &&
      !cw_span_is_liquid(stack->level, ground))
    for (int corner = 0; corner < stack->grid->corners; corner++)
      ground->bottom[corner] = MIN(ground->bottom[corner], cw_units(bed));
  if (cell->weight > 0)
    cw_stack_carve(stack, hole);
}

static bool carve(CwEdit *edit, const CwValue *values, GError **error) {
  CwSpan hole;
  bool pit = cw_value_get_bool(values, CW_KEY_PIT);
  return cw_edit_slab(edit, values, &hole, error) &&
         cw_edit_cells(edit, values, pit, pit ? dig_cell : carve_cell, &hole, error);
}

const CwOperation cw_carve_operation = {
    {"carve", N_("Carve"), N_("Empties what lies between two heights"), carve_fields},
    carve,
    .takes_region = true,
    .reads = cw_reads_cells};

static const CwField erase_fields[] = {
    {"all", CW_FIELD_BOOL, N_("Whole columns"),
     N_("Takes every span of a cell, not only the one that is meant"), "false"},
    {NULL},
};

static void erase_cell(CwStack *stack, const CwRegion *region, const CwRegionCell *cell,
                       void *all) {
  /* By the wall, since that finds the span that holds a height as well as the one under it. */
  CwSpanChoice aim = cw_region_aim(region, cell, CW_FACE_WALL);
  aim.liquids = true;
  aim.near -= cw_metres(1);
  int index = cw_stack_pick(stack, &aim);
  while (*(bool *)all && stack->count > 0 &&
         cw_metres(cw_heights_lowest(stack->grid, stack->spans[0].bottom)) <= aim.below)
    cw_stack_remove(stack, 0);
  if (!*(bool *)all && index >= 0)
    cw_stack_remove(stack, index);
}

static bool erase(CwEdit *edit, const CwValue *values, GError **error) {
  bool all = cw_value_get_bool(values, CW_KEY_ALL);
  return cw_edit_cells(edit, values, false, erase_cell, &all, error);
}

const CwOperation cw_erase_operation = {
    {"erase", N_("Erase"), N_("Removes a span from each cell"), erase_fields},
    erase,
    .takes_region = true,
    .reads = cw_reads_cells};
