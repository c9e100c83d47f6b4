#include "edit/ops/ops.h"

enum {
  BOTH,
  TOPS,
  WALLS
};
const CwChoice cw_paint_faces[] = {
    {"both", N_("Tops and walls")}, {"tops", N_("Tops")}, {"walls", N_("Walls")}, {NULL}};

static const CwField fields[] = {
    CW_MATERIAL_FIELD(NULL),
    CW_SIDE_FIELD,
    {"faces", CW_FIELD_CHOICE, N_("Faces"), N_("What takes the material"), "both",
     .choices = cw_paint_faces},
    {"turns", CW_FIELD_INTEGER, N_("Texture turns"),
     N_("Turns the top's texture by so many corners"), "0", 0, 5},
    {"mirror", CW_FIELD_BOOL, N_("Mirror texture"), N_("Mirrors the top's texture"), "false"},
    {"ground", CW_FIELD_NUMBER, N_("New ground"),
     N_("Where a cell is empty, lays ground with its top at this height"), NULL, CW_HEIGHT_RANGE},
    {NULL},
};

typedef struct {
  CwSpan style;
  int faces;
  const CwValue *ground;
} Paint;

static void lay_ground(CwStack *stack, const Paint *paint) {
  double top = cw_value_number(paint->ground);
  CwSpan span =
      cw_span_flat(stack->grid, cw_units(top - 1), cw_units(top), paint->style.top_material);
  span.side_material = paint->style.side_material;
  span.orientation = paint->style.orientation;
  cw_stack_fill(stack, &span);
}

static void paint_cell(CwStack *stack, const CwRegion *region, const CwRegionCell *cell,
                       void *data) {
  const Paint *paint = data;
  if (stack->count == 0 && paint->ground)
    lay_ground(stack, paint);
  bool liquid = cw_span_is_liquid(stack->level, &paint->style);
  CwSpanChoice aim =
      cw_region_aim(region, cell, paint->faces == WALLS ? CW_FACE_WALL : CW_FACE_TOP);
  aim.liquids = liquid;
  int index = cw_stack_pick(stack, &aim);
  if (index < 0)
    return;
  CwSpan *span = &stack->spans[index];
  if (paint->faces != WALLS) {
    span->top_material = paint->style.top_material;
    span->orientation = paint->style.orientation;
  }
  /* Half a span can't be liquid. */
  if (paint->faces == WALLS && !liquid)
    span->side_material = paint->style.top_material;
  else if (paint->faces == BOTH || (paint->faces == TOPS && liquid))
    span->side_material = paint->style.side_material;
}

static bool paint(CwEdit *edit, const CwValue *values, GError **error) {
  Paint paint = {cw_edit_style(edit, values),
                 cw_choice_index(cw_paint_faces, cw_value_get_text(values, CW_KEY_FACES)),
                 cw_value_get(values, CW_KEY_GROUND)};
  if (!paint.style.top_material)
    return cw_fail(error, CW_ERROR_INVALID, _("\"%s\" is missing"), "material");
  paint.style.orientation =
      (uint32_t)cw_value_get_number(values, CW_KEY_TURNS) %
          (uint32_t)edit->level->terrain.grid.corners +
      (cw_value_get_bool(values, CW_KEY_MIRROR) ? CW_ORIENTATION_MIRRORED : 0);
  return cw_edit_cells(edit, values, false, paint_cell, &paint, error);
}

const CwOperation cw_paint_operation = {
    {"paint", N_("Paint"), N_("Changes the material of tops, walls or both"), fields},
    paint,
    .takes_region = true,
    .reads = cw_reads_cells};
