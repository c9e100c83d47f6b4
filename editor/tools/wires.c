#include "tools/wires.h"

bool cw_wire_key_of(const CwWiring *wiring, const CwWire *wire, CwWireKey *key) {
  const CwEntity *from = cw_wiring_part(wiring, wire->from).entity;
  const char *to =
      wire->item >= 0
          ? cw_value_get_text(
                cw_value_item(cw_value_get(from->values, CW_KEY_LOGIC_WIRES), (size_t)wire->item),
                CW_KEY_TO)
          : cw_part_text(cw_wiring_part(wiring, wire->to).part, CW_KEY_NAME);
  *key = (CwWireKey){from->id, g_intern_string(wire->event->name), g_intern_string(to),
                     g_intern_string(wire->action->name)};
  return wire->item >= CW_FROM_TARGETS;
}

const CwWire *cw_wire_find(const CwWiring *wiring, CwWireKey key) {
  for (guint i = 0; i < wiring->wires->len; i++) {
    CwWireKey own;
    if (cw_wiring_part(wiring, cw_wiring_wire(wiring, i)->from).entity->id == key.from &&
        cw_wire_key_of(wiring, cw_wiring_wire(wiring, i), &own) && own.event == key.event &&
        own.to == key.to && own.action == key.action)
      return cw_wiring_wire(wiring, i);
  }
  return NULL;
}

static CwValue *operation_on(const char *name, CwWireKey key) {
  CwValue *operation = cw_operation_new(name);
  cw_value_set_number(operation, CW_KEY_FROM, key.from);
  cw_value_set_text(operation, CW_KEY_ON, key.event);
  cw_value_set_text(operation, CW_KEY_TO, key.to);
  cw_value_set_text(operation, CW_KEY_DO, key.action);
  return operation;
}

CwValue *cw_wire_operation_of(CwWireKey key, const CwWire *wire) {
  CwValue *operation = operation_on("wire", key);
  cw_value_set_number(operation, CW_KEY_DELAY, wire->delay);
  cw_value_set_bool(operation, CW_KEY_ONCE, wire->once);
  return operation;
}

void cw_wire_replace(CwWorkbench *workbench, CwWireKey *key, const CwValue *replacement) {
  g_autoptr(CwValue) operations = cw_value_new_list();
  CwWireKey before = *key;
  cw_value_append(operations, operation_on("unwire", *key));
  if (replacement) {
    cw_value_append(operations, cw_value_ref(replacement));
    key->event = g_intern_string(cw_value_get_text(replacement, CW_KEY_ON));
    key->action = g_intern_string(cw_value_get_text(replacement, CW_KEY_DO));
  }
  if (!cw_workbench_apply(workbench, replacement ? _("Change wire") : _("Remove wire"), operations))
    *key = before;
}
