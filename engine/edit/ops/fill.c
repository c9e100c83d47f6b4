#include "edit/ops/ops.h"

static const CwField fields[] = {
    {"bottom", CW_FIELD_NUMBER, N_("Bottom"), N_("The height of its underside"), "-1",
     CW_HEIGHT_RANGE},
    {"top", CW_FIELD_NUMBER, N_("Top"), N_("The height of its top"), "0", CW_HEIGHT_RANGE},
    CW_MATERIAL_FIELD("stone"),
    CW_SIDE_FIELD,
    {NULL},
};

static void fill_cell(CwStack *stack, const CwRegion *region, const CwRegionCell *cell,
                      void *slab) {
  cw_stack_fill(stack, slab);
}

static bool fill(CwEdit *edit, const CwValue *values, GError **error) {
  CwSpan slab;
  return cw_edit_slab(edit, values, &slab, error) &&
         cw_edit_cells(edit, values, false, fill_cell, &slab, error);
}

const CwOperation cw_fill_operation = {
    {"fill", N_("Build"), N_("Makes solid between two heights, replacing what it overlaps"),
     fields},
    fill,
    .takes_region = true,
    .reads = cw_reads_cells};
