#include "tools/stroke.h"

#include "gen/building.h"

typedef enum {
  BRUSH,
  LINE,
  RECTANGLE,
  CIRCLE,
  FLOOD
} Shape;

const CwChoice cw_stroke_shapes[] = {
    {"brush", N_("Brush")},   {"line", N_("Line")},   {"rectangle", N_("Rectangle")},
    {"circle", N_("Circle")}, {"flood", N_("Flood")}, {NULL},
};

/* How far round the pointer a flood is previewed, in cells. */
enum {
  FLOOD_PREVIEW = 40
};

static Shape shape_of(const CwToolCall *call) {
  return (Shape)cw_tool_choice(call, CW_KEY_SHAPE);
}

const char *cw_stroke_unused_option(const CwTool *tool, const CwValue *options) {
  const CwField *field = cw_fields_find(tool->schema.fields, "shape");
  if (!field || field->choices != cw_stroke_shapes)
    return NULL;
  int shape = cw_choice_index(cw_stroke_shapes, cw_value_get_text(options, CW_KEY_SHAPE));
  return shape == BRUSH || shape == LINE ? "hollow" : "size";
}

/* On squares it is a little over half a cell, so that a diagonal line has no gaps at its corners.
 */
static double brush_radius(const CwToolCall *call) {
  double rings = cw_value_get_number(call->options, CW_KEY_SIZE);
  return (rings - (call->grid->kind == CW_GRID_SQUARE ? 0.29 : 0.42)) * cw_grid_spacing(call->grid);
}

static CwStrokePlan make_plan(const CwToolCall *call) {
  CwStrokePlan plan = {.look = {CW_TINT_NEUTRAL, CW_FACE_TOP, .top = INFINITY}};
  if (call->pointer->over == CW_OVER_NOTHING)
    return plan;
  plan.start = cw_pointer_centre(call->pointer, call->level);
  ((const CwStrokeKind *)call->tool->data)->plan(call, &plan);
  if (plan.freehand)
    plan.start = call->pointer->hit.point;
  return plan;
}

static void set_line(CwValue *operation, const CwVec3 *points, size_t count, double radius) {
  CwValue *line = cw_value_new_list();
  for (size_t i = 0; i < count; i++)
    cw_value_append(line, cw_value_new_point(points[i]));
  cw_value_set(operation, "line", line);
  cw_value_set_number(operation, "radius", radius);
}

/* The plan's operation over the shape that the points make. */
static CwValue *shaped(const CwToolCall *call, const CwStrokePlan *plan, const CwVec3 *points,
                       size_t count) {
  CwValue *operation = cw_value_copy(plan->operation);
  CwVec3 first = points[0];
  CwVec3 last = points[count - 1];
  Shape shape = shape_of(call);
  if (shape == BRUSH || shape == LINE)
    set_line(operation, points, count, brush_radius(call));
  else if (shape == RECTANGLE)
    cw_value_set(operation, "rect", cw_rect_to_value(call->grid, first, last));
  else if (shape == CIRCLE)
    cw_value_set(operation, "circle",
                 cw_value_new_numbers((double[]){first.x, first.z,
                                                 cw_distance_across(first, last) +
                                                     0.45 * cw_grid_spacing(call->grid)},
                                      3));
  else
    cw_value_set_point(operation, "flood", first);
  if (shape == RECTANGLE || shape == CIRCLE)
    cw_value_set_number(operation, "near", first.y);
  if (shape != BRUSH && shape != LINE)
    cw_value_set(operation, "hollow", cw_value_ref(cw_value_get(call->options, CW_KEY_HOLLOW)));
  if (cw_value_get_number(call->options, CW_KEY_SIZE) > 1 || (shape != BRUSH && shape != LINE))
    cw_value_set(operation, "falloff", cw_value_ref(cw_value_get(call->options, CW_KEY_FALLOFF)));
  double cut = call->workbench->planes.cut_height;
  if (cut < CW_MAX_HEIGHT)
    cw_value_set_number(operation, "below", fmax(cut, -CW_MAX_HEIGHT));
  return operation;
}

static void apply(const CwToolCall *call, const CwBox *within) {
  CwStroke *stroke = call->state;
  g_autoptr(CwValue) operation =
      shaped(call, &stroke->plan, (const CwVec3 *)stroke->points->data, stroke->points->len);
  /* After a refusal the stroke stays as it was, and says so once. */
  if (!cw_tool_revise(call, operation, within))
    cw_stroke_clear(stroke);
}

/* It would change the ground underneath, where nobody could see it. */
static bool is_on_a_structure(const CwToolCall *call, const CwStrokePlan *plan) {
  const char *name = cw_value_get_text(plan->operation, "op");
  return call->pointer->owner && call->pointer->over != CW_OVER_ENTITY &&
         g_strv_contains((const char *[]){"paint", "carve", "erase", "sculpt", "area", NULL}, name);
}

void cw_stroke_press(const CwToolCall *call) {
  CwStroke *stroke = call->state;
  stroke->plan = make_plan(call);
  if (is_on_a_structure(call, &stroke->plan)) {
    cw_stroke_clear(stroke);
    cw_workbench_tell(
        call->workbench,
        _("This belongs to a building. Select it to change it, or cut a doorway or a window."));
  }
  if (!stroke->plan.operation)
    return;
  stroke->points = g_array_new(false, false, sizeof(CwVec3));
  g_array_append_val(stroke->points, stroke->plan.start);
  apply(call, NULL);
}

/* Where the stroke has got to; false over the sky. */
static bool find_tip(const CwToolCall *call, const CwStrokePlan *plan, CwVec3 *tip) {
  CwPointer pointer = *call->pointer;
  bool level = plan->level || pointer.over == CW_OVER_PLANE || shape_of(call) == RECTANGLE ||
               shape_of(call) == CIRCLE;
  if (level)
    pointer = cw_pointer_at_height(&pointer, call->grid, call->pressed->hit.point.y);
  if (level && cw_pointer_on_face(call->pressed, CW_FACE_WALL)) {
    /* The press lay on the edge between two cells; the tip keeps to the side that the plan chose.
     */
    CwVec3 point = cw_add(pointer.hit.point, cw_subtract(plan->start, call->pressed->hit.point));
    pointer.hit.face.cell = cw_grid_cell_at(call->grid, point.x, point.z);
  }
  *tip = plan->freehand ? pointer.hit.point : cw_pointer_centre(&pointer, call->level);
  return pointer.over != CW_OVER_NOTHING;
}

void cw_stroke_drag(const CwToolCall *call) {
  CwStroke *stroke = call->state;
  CwVec3 tip;
  if (!stroke->points || shape_of(call) == FLOOD || !find_tip(call, &stroke->plan, &tip))
    return;
  CwVec3 last = g_array_index(stroke->points, CwVec3, stroke->points->len - 1);
  double radius = brush_radius(call);
  bool is_brush = shape_of(call) == BRUSH;
  if (cw_distance_across(last, tip) < (is_brush && stroke->plan.freehand ? radius / 8 : 1e-6))
    return;
  if (!is_brush)
    g_array_set_size(stroke->points, 1);
  g_array_append_val(stroke->points, tip);
  CwBox fresh =
      cw_box_grow(cw_box_add((CwBox){last, last}, tip), radius + 2 * cw_grid_spacing(call->grid));
  apply(call, is_brush ? &fresh : NULL);
}

void cw_stroke_release(const CwToolCall *call) {
  cw_stroke_clear(call->state);
}

void cw_stroke_clear(void *state) {
  CwStroke *stroke = state;
  cw_value_unref(stroke->plan.operation);
  if (stroke->points)
    g_array_unref(stroke->points);
  memset(stroke, 0, sizeof *stroke);
}

static void draw_cells(const CwToolCall *call, CwDebugDraw *drawing, const CwStrokePlan *plan,
                       const CwVec3 *points, size_t count) {
  g_autoptr(CwValue) operation = shaped(call, plan, points, count);
  CwBox near =
      cw_box_grow((CwBox){points[0], points[0]}, FLOOD_PREVIEW * cw_grid_spacing(call->grid));
  g_autoptr(CwRegion) region = cw_region_new(
      call->level, operation, &(CwRegionOptions){shape_of(call) == FLOOD ? &near : NULL}, NULL);
  if (region)
    cw_preview_cells(drawing, cw_document_level(call->document), cw_region_cells(region),
                     call->workbench->planes.cut_height, &plan->look);
}

static void label_size(const CwToolCall *call, CwDebugDraw *drawing, CwVec3 first, CwVec3 last) {
  double cell = cw_grid_spacing(call->grid);
  if (shape_of(call) == RECTANGLE)
    cw_draw_label(drawing, last, _("%.4g × %.4g m"), fabs(last.x - first.x) + cell,
                  fabs(last.z - first.z) + cell);
  else if (shape_of(call) == CIRCLE)
    cw_draw_label(drawing, last, _("%.3g m across"), 2 * cw_distance_across(first, last) + cell);
  else
    cw_draw_label(drawing, last, _("%.3g m"), cw_distance_across(first, last) + cell);
}

void cw_stroke_draw(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwStroke *stroke = call->state;
  if (!stroke->points) {
    CwStrokePlan plan = make_plan(call);
    if (plan.operation)
      draw_cells(call, drawing, &plan, &plan.start, 1);
    cw_value_unref(plan.operation);
    return;
  }
  const CwVec3 *points = (const CwVec3 *)stroke->points->data;
  const CwVec3 *last = &points[stroke->points->len - 1];
  if (shape_of(call) == BRUSH) {
    draw_cells(call, drawing, &stroke->plan, last, 1);
  } else if (shape_of(call) != FLOOD) {
    draw_cells(call, drawing, &stroke->plan, points, stroke->points->len);
    label_size(call, drawing, points[0], *last);
  }
}
