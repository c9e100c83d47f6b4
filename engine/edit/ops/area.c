#include "edit/ops/ops.h"

static const CwField fields[] = {
    {"area", CW_FIELD_REFERENCE, N_("Area"),
     N_("What the ground is to paths; none leaves it to the material"), "", .refers_to = "area"},
    {NULL},
};

static void mark_cell(CwStack *stack, const CwRegion *region, const CwRegionCell *cell,
                      void *area) {
  CwSpanChoice aim = cw_region_aim(region, cell, CW_FACE_TOP);
  int index = cw_stack_pick(stack, &aim);
  if (index >= 0)
    stack->spans[index].area = *(const GQuark *)area;
}

static bool mark(CwEdit *edit, const CwValue *values, GError **error) {
  const char *name = cw_value_get_text(values, CW_KEY_AREA);
  GQuark area = *name ? g_quark_from_string(name) : 0;
  return cw_edit_cells(edit, values, false, mark_cell, &area, error);
}

const CwOperation cw_area_operation = {
    {"area", N_("Paint area"), N_("Gives tops a navigation area"), fields},
    mark,
    .takes_region = true,
    .reads = cw_reads_cells};
