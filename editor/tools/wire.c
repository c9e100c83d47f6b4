/* Wiring one entity to another, and a spawner to a patrol route. Wires go by name, so whatever has
 * none is given one. */
#include "edit/ops/ops.h"
#include "present/outlines.h"
#include "tools/doors.h"
#include "tools/navigation_tools.h"
#include "tools/two_points.h"
#include "tools/wires.h"
#include "world/names.h"

typedef struct {
  CwTwoPoints points;
  CwId source;
} Wire;

/* A door's whole box counts, also where it has no model. */
static const CwEntity *entity_under(const CwToolCall *call) {
  return call->pointer->over == CW_OVER_ENTITY
             ? cw_level_entity(call->level, call->pointer->hit.entity)
             : cw_door_under(call->level, call->pointer);
}

static bool can_begin(const CwToolCall *call, const CwEntity *from) {
  return from && from->type != &cw_prop_type &&
         cw_entity_usual_port(call->level->catalog, from, false);
}

static bool is_patrol(const CwEntity *from, const CwEntity *to) {
  return from->type == &cw_spawner_type && to->type->traits & CW_TRAIT_ROUTE;
}

static bool can_join(const CwToolCall *call, const CwEntity *from, const CwEntity *to) {
  return from && to && from != to &&
         (is_patrol(from, to) || cw_entity_usual_port(call->level->catalog, to, true));
}

static void add_change(CwValue *changes, const CwEntity *entity, const char *field,
                       CwValue *value) {
  CwValue *set = cw_operation_new("set");
  cw_value_set(set, "ids", cw_value_new_numbers((double[]){entity->id}, 1));
  cw_value_set(set, field, value);
  cw_value_append(changes, set);
}

static void set_patrol(const CwToolCall *call, const CwEntity *from, const CwEntity *to) {
  g_autoptr(CwValue) changes = cw_value_new_list();
  g_autofree char *name = cw_wire_name_for(call->level, to);
  add_change(changes, to, CW_KEY_NAME, cw_value_new_text(name));
  add_change(changes, from, CW_KEY_PATROL,
             g_str_equal(cw_value_get_text(from->values, CW_KEY_PATROL), name)
                 ? cw_value_new_null()
                 : cw_value_new_text(name));
  cw_tool_apply(call, changes);
}

/* Otherwise the wire would have nothing to do. */
static void prepare(CwValue *changes, const CwEntity *to) {
  const CwPart *part = to->parts;
  if (to->type == &cw_door_type && cw_door_is_open(to))
    add_change(changes, to, CW_KEY_OPEN, cw_value_new_bool(false));
  if (to->type == &cw_door_type && cw_value_get(to->values, CW_KEY_OPENS))
    add_change(changes, to, CW_KEY_OPENS, cw_value_new_null());
  if (to->type == &cw_spawner_type && !cw_part_bool(part, CW_KEY_WAIT) &&
      !*cw_part_text(part, CW_KEY_PATROL))
    add_change(changes, to, CW_KEY_DORMANT, cw_value_new_bool(true));
  if (to->type->actions && to->type->actions->signal == CW_SIGNAL_ENABLE)
    add_change(changes, to, CW_KEY_ENABLED, cw_value_new_bool(false));
  if (to->type->actions == cw_switching_actions)
    add_change(changes, to, CW_KEY_ON, cw_value_new_bool(false));
}

/* The latest between the two. `has_others` says whether any leads to `to`. */
static CwWireKey find_wire(const CwLevel *level, CwId from, CwId to, bool *has_others) {
  g_autoptr(CwWiring) wiring = cw_wiring_new(level);
  CwWireKey found = {0}, key;
  for (guint i = 0; i < wiring->wires->len; i++) {
    const CwWire *wire = cw_wiring_wire(wiring, i);
    if (cw_wiring_part(wiring, wire->to).entity->id != to)
      continue;
    *has_others = true;
    if (cw_wire_key_of(wiring, wire, &key) && key.from == from)
      found = key;
  }
  return found;
}

static const char *port_after(const GArray *ports, const char *name) {
  const CwPort *table = &g_array_index(ports, CwPort, 0), *port = cw_port_named(table, name);
  return port && port[1].name ? port[1].name : table->name;
}

/* Two that are joined already only show their wire, unless Shift asks for another. */
static void join(const CwToolCall *call, const CwEntity *from, const CwEntity *to) {
  bool has_others = false;
  CwId ids[] = {from->id, to->id};
  CwWireKey key = find_wire(call->level, from->id, to->id, &has_others);
  g_autoptr(CwValue) changes = cw_value_new_list();
  g_autoptr(GArray) events = cw_entity_ports(call->level->catalog, from, false),
                    actions = cw_entity_ports(call->level->catalog, to, true);
  if (!has_others)
    prepare(changes, to);
  CwValue *wire = cw_operation_new("wire");
  cw_value_set_number(wire, CW_KEY_FROM, from->id);
  cw_value_set_number(wire, CW_KEY_TO, to->id);
  cw_value_set_bool(wire, CW_KEY_ONCE,
                    from->type == &cw_trigger_type || to->type == &cw_counter_type);
  if (key.from) {
    cw_value_set_text(wire, CW_KEY_ON, port_after(events, key.event));
    cw_value_set_text(wire, CW_KEY_DO, port_after(actions, key.action));
  }
  cw_value_append(changes, wire);
  if ((!key.from || call->pointer->modifiers & CW_SHIFT) &&
      cw_workbench_apply(call->workbench, _("Wire"), changes))
    key = find_wire(cw_document_level(call->document), ids[0], ids[1], &has_others);
  call->workbench->wire = key;
  cw_workbench_announce(call->workbench);
}

static void press(const CwToolCall *call) {
  Wire *wire = call->state;
  const CwEntity *entity = entity_under(call);
  /* That takes the last wire's popover away. */
  cw_workbench_announce(call->workbench);
  if (wire->points.waiting)
    return;
  if (!can_begin(call, entity)) {
    cw_workbench_tell(
        call->workbench,
        _("A wire begins at something that has events, such as a switch, a trigger or a spawner"));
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
  if (!can_join(call, from, to))
    cw_workbench_tell(
        call->workbench,
        _("A wire ends at something that takes actions, such as a door, a lift or a light"));
  else if (is_patrol(from, to))
    set_patrol(call, from, to);
  else
    join(call, from, to);
}

static void draw_wire(const CwToolCall *call, CwDebugDraw *drawing) {
  const Wire *wire = call->state;
  const CwEntity *from = cw_level_entity(call->level, wire->source), *to = entity_under(call);
  if (from && call->pointer->over != CW_OVER_NOTHING)
    cw_draw_wire(drawing, from->at, can_join(call, from, to) ? to->at : call->pointer->hit.point);
  if (from ? can_join(call, from, to) : can_begin(call, to))
    cw_draw_label(drawing, to->at, "%s", cw_entity_title(to));
}

static const CwField no_options[] = {{NULL}};

const CwTool cw_wire_tool = {
    {"wire", N_("Wire"), N_("Have one thing set off another, or give a spawner a patrol route"),
     no_options},
    CW_TOOLS_GAMEPLAY,
    "<Shift>u",
    N_("Click the cause, then the effect · again shows the wire · Shift adds another"),
    CW_RAY_SOLID | CW_RAY_PICK,
    .ignores_cells = true,
    .state_size = sizeof(Wire),
    .press = press,
    .release = release,
    .draw = draw_wire,
};
