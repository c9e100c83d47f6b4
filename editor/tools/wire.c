/* Wiring a trigger to a spawner or a door, and a spawner to a patrol route. Wires go by name, so
 * whatever has none is given one. */
#include "present/outlines.h"
#include "tools/doors.h"
#include "tools/names.h"
#include "tools/navigation_tools.h"
#include "tools/two_points.h"
#include "world/targets.h"

typedef struct {
  CwTwoPoints points;
  CwId source;
} Wire;

static const CwEntity *entity_under(const CwToolCall *call) {
  return call->pointer->over == CW_OVER_ENTITY
             ? cw_level_entity(call->level, call->pointer->hit.entity)
             : cw_door_under(call->level, call->pointer);
}

static bool can_begin(const CwEntity *from) {
  return from && cw_target_field(from->type, NULL);
}

static bool can_join(const CwEntity *from, const CwEntity *to) {
  return from && to && cw_target_field(from->type, to->type);
}

static void add_change(CwValue *changes, const CwEntity *entity, const char *field,
                       CwValue *value) {
  CwValue *set = cw_operation_new("set");
  cw_value_set(set, "ids", cw_value_new_numbers((double[]){entity->id}, 1));
  cw_value_set(set, field, value);
  cw_value_append(changes, set);
}

static void join(const CwToolCall *call, const CwEntity *from, const CwEntity *to) {
  g_autoptr(CwValue) changes = cw_value_new_list();
  const char *own = cw_value_get_text(to->values, CW_KEY_NAME);
  g_autofree char *name = *own ? g_strstrip(g_strdelimit(g_strdup(own), ",", ' '))
                               : g_strdup_printf("%s %u", to->type_name, to->id);
  if (!g_str_equal(name, own))
    add_change(changes, to, "name", cw_value_new_text(name));
  const CwField *field = cw_target_field(from->type, to->type);
  const char *before = cw_value_get_text(from->values, field->name);
  g_autofree char *after = cw_names_toggled(
      field->kind == CW_FIELD_TARGETS || g_str_equal(before, name) ? before : "", name);
  add_change(changes, from, field->name, *after ? cw_value_new_text(after) : cw_value_new_null());
  /* Otherwise the trigger would have nothing to do. */
  bool adds = strlen(after) > strlen(before);
  if (adds && to->type == &cw_door_type && cw_door_is_open(to))
    add_change(changes, to, "open", cw_value_new_bool(false));
  if (adds && to->type == &cw_spawner_type && !cw_value_get_bool(to->values, CW_KEY_WAIT) &&
      !*cw_value_get_text(to->values, CW_KEY_PATROL))
    add_change(changes, to, "dormant", cw_value_new_bool(true));
  cw_tool_apply(call, changes);
}

static void press(const CwToolCall *call) {
  Wire *wire = call->state;
  const CwEntity *entity = entity_under(call);
  if (wire->points.waiting)
    return;
  if (!can_begin(entity)) {
    cw_workbench_tell(call->workbench, _("A wire begins at the marker of a trigger or a spawner"));
    return;
  }
  cw_two_points_press(&wire->points, entity->at);
  wire->source = entity->id;
}

static void release(const CwToolCall *call) {
  Wire *wire = call->state;
  CwVec3 start;
  if (!cw_two_points_release(&wire->points, call, &start))
    return;
  const CwEntity *from = cw_level_entity(call->level, wire->source), *to = entity_under(call);
  wire->source = 0;
  if (can_join(from, to))
    join(call, from, to);
  else
    cw_workbench_tell(
        call->workbench,
        _("A trigger is wired to a spawner or a door, and a spawner to a patrol route"));
}

static void draw_wire(const CwToolCall *call, CwDebugDraw *drawing) {
  const Wire *wire = call->state;
  const CwEntity *from = cw_level_entity(call->level, wire->source), *to = entity_under(call);
  if (from && call->pointer->over != CW_OVER_NOTHING)
    cw_draw_wire(drawing, from->at, can_join(from, to) ? to->at : call->pointer->hit.point);
  if (from ? can_join(from, to) : can_begin(to))
    cw_draw_label(drawing, to->at, "%s", cw_entity_title(to));
}

static const CwField no_options[] = {{NULL}};

const CwTool cw_wire_tool = {
    {"wire", N_("Wire"), N_("Join a trigger to a spawner or door, or a spawner to a patrol route"),
     no_options},
    CW_TOOLS_SWARM,
    "<Shift>u",
    N_("Click a trigger, then a spawner or door · or a spawner, then a patrol · again unwires"),
    CW_RAY_SOLID | CW_RAY_PICK,
    .ignores_cells = true,
    .state_size = sizeof(Wire),
    .press = press,
    .release = release,
    .draw = draw_wire,
};
