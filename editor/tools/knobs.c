#include "tools/knobs.h"

#include "tools/gizmo.h"
#include "workbench/preview.h"

static GArray *list_knobs(const CwLevel *level, const CwEntity *entity, const CwCamera *camera) {
  GArray *knobs = g_array_new(false, false, sizeof(CwKnob));
  const CwEntityType *type = entity ? cw_catalog_type(level->catalog, entity->type_name) : NULL;
  for (const CwField *field = type ? type->schema.fields : NULL; field && field->name; field++) {
    const CwValue *value = cw_value_get(entity->values, field->name);
    if (field->is_radius) {
      double radius = cw_part_number(&entity->parts[0], field->name);
      CwKnob knob = {field, 0,
                     cw_add(entity->at, cw_scale(cw_direction(camera->yaw - 90, 0), radius))};
      g_array_append_val(knobs, knob);
    }
    size_t count = field->kind == CW_FIELD_POINTS ? cw_value_count(value)
                                                  : value && field->kind == CW_FIELD_POINT;
    for (size_t i = 0; i < count; i++) {
      CwKnob knob = {
          field, i,
          cw_value_point(field->kind == CW_FIELD_POINT ? value : cw_value_item(value, i))};
      g_array_append_val(knobs, knob);
    }
  }
  return knobs;
}

CwKnob cw_knob_under(const CwToolCall *call, const CwEntity *entity) {
  g_autoptr(GArray) knobs = list_knobs(call->level, entity, &call->workbench->camera);
  for (size_t i = 0; i < knobs->len; i++) {
    CwGizmo dot = {CW_GIZMO_MOVE, g_array_index(knobs, CwKnob, i).at, &call->workbench->camera};
    if (cw_gizmo_pick(&dot, call->pointer) == CW_HANDLE_CENTRE)
      return g_array_index(knobs, CwKnob, i);
  }
  return (CwKnob){NULL};
}

CwValue *cw_knob_field_value(const CwKnob *knob, const CwEntity *entity, const CwValue *dragged) {
  if (knob->field->kind != CW_FIELD_POINTS)
    return cw_value_ref(dragged);
  const CwValue *old = cw_value_get(entity->values, knob->field->name);
  CwValue *points = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(old); i++)
    cw_value_append(points, cw_value_ref(i == knob->index ? dragged : cw_value_item(old, i)));
  return points;
}

void cw_knobs_draw(CwDebugDraw *drawing, const CwLevel *level, const CwEntity *entity,
                   const CwCamera *camera) {
  g_autoptr(GArray) knobs = list_knobs(level, entity, camera);
  for (size_t i = 0; i < knobs->len; i++) {
    const CwKnob *knob = &g_array_index(knobs, CwKnob, i);
    cw_preview_dot(drawing, camera, knob->at, 5, CW_TINT_SELECTED | 0xff);
    if (knob->field->is_radius)
      cw_draw_label(drawing, knob->at, "%s %.4g m", _(knob->field->label),
                    cw_distance(knob->at, entity->at));
  }
}
