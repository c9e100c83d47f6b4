/* Adding, changing and removing wires. */
#include "edit/ops/ops.h"
#include "world/names.h"
#include "world/wiring.h"

/* The two ends may be numbers, so the operations check them themselves. */
static const CwField wire_fields[] = {
    {"on", CW_FIELD_TEXT, N_("Event"), N_("Of the entity in `from`; otherwise its usual one")},
    {"do", CW_FIELD_TEXT, N_("Action"), N_("Of the entity in `to`; otherwise its usual one")},
    {"delay", CW_FIELD_NUMBER, N_("Delay"), N_("From the event to the action"), "0", 0, 3600, "s"},
    {"once", CW_FIELD_BOOL, N_("Only once"), N_("Off, it fires every time"), "false"},
    {NULL},
};
static const CwField unwire_fields[] = {
    {"on", CW_FIELD_TEXT, N_("Event"), N_("Only the wires from this event")},
    {"do", CW_FIELD_TEXT, N_("Action"), N_("Only the wires to this action")},
    {NULL},
};

static bool check_ends(const CwValue *values, const CwField *fields, GError **error) {
  static const CwField ends[] = {
      {"from", CW_FIELD_TEXT, .required = true}, {"to", CW_FIELD_TEXT, .required = true}, {NULL}};
  g_autoptr(CwValue) named = cw_value_copy(values);
  for (const CwField *end = ends; end->name; end++)
    if (cw_value_kind(cw_value_get(values, end->name)) == CW_VALUE_NUMBER)
      cw_value_set_text(named, end->name, "");
  g_autoptr(CwValue) checked = cw_fields_check(ends, fields, named, CW_UNKNOWN_REFUSE, error);
  return checked != NULL;
}

static void add_bearers(GPtrArray *found, const CwLevel *level, const char *name) {
  g_autoptr(GArray) parts = cw_level_parts_where(level, cw_type_is_wired);
  CW_EACH_PART (ref, parts)
    if (g_str_equal(cw_value_get_text(ref->entity->values, CW_KEY_NAME), name) &&
        !g_ptr_array_find(found, ref->entity, NULL))
      g_ptr_array_add(found, cw_entity_ref(ref->entity));
  /* Scenery is in no index. */
  g_autoptr(GPtrArray) all = found->len == 0 ? cw_level_entities(level) : NULL;
  for (guint i = 0; all && i < all->len; i++)
    if (g_str_equal(cw_value_get_text(((const CwEntity *)all->pdata[i])->values, CW_KEY_NAME),
                    name))
      g_ptr_array_add(found, cw_entity_ref(all->pdata[i]));
}

/* The CwEntity that an end means, each held by a reference. */
static GPtrArray *find_end(const CwLevel *level, const CwValue *end, GError **error) {
  g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)cw_entity_unref);
  double id = cw_value_number(end);
  if (*cw_value_text(end))
    add_bearers(found, level, cw_value_text(end));
  else if (id >= 1 && id <= CW_MAX_ID && id == floor(id) && cw_level_entity(level, (CwId)id))
    g_ptr_array_add(found, cw_entity_ref(cw_level_entity(level, (CwId)id)));
  if (found->len > 0)
    return g_steal_pointer(&found);
  if (cw_value_kind(end) == CW_VALUE_NUMBER)
    return cw_fail_null(error, CW_ERROR_INVALID, _("there is no entity %.10g"), id);
  return cw_fail_null(error, CW_ERROR_INVALID, _("no entity is named \"%s\""), cw_value_text(end));
}

GArray *cw_entity_ports(const CwCatalog *catalog, const CwEntity *entity, bool actions) {
  GArray *found = g_array_new(TRUE, TRUE, sizeof(CwPort));
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++) {
    const CwEntityType *type = cw_part_ports(catalog, part);
    bool counts = cw_type_acts(type) || entity->type == &cw_prop_type;
    for (const CwPort *port = actions ? type->actions : type->events; counts && port && port->name;
         port++)
      if (!cw_port_named((const CwPort *)(void *)found->data, port->name))
        g_array_append_vals(found, port, 1);
  }
  return found;
}

const char *cw_entity_usual_port(const CwCatalog *catalog, const CwEntity *entity, bool action) {
  const CwPart *part = entity->parts;
  g_autoptr(GArray) ports = cw_entity_ports(catalog, entity, action);
  if (action && cw_usual_action(part))
    return cw_usual_action(part)->name;
  if (action && cw_value_get(part->values, CW_KEY_SHOWN) && !cw_part_bool(part, CW_KEY_SHOWN))
    return cw_port_of(cw_prop_type.actions, CW_SIGNAL_SHOW)->name;
  return g_array_index(ports, CwPort, 0).name;
}

/* Its name, interned. `name` is "" for the usual one. */
static const char *choose_port(const CwLevel *level, const CwEntity *entity, const char *name,
                               bool action, GError **error) {
  g_autoptr(GArray) ports = cw_entity_ports(level->catalog, entity, action);
  const CwPort *table = (const CwPort *)(void *)ports->data;
  if (ports->len == 0)
    return cw_fail_null(error, CW_ERROR_INVALID,
                        action ? _("\"%s\" takes no actions") : _("\"%s\" has no events"),
                        cw_entity_title(entity));
  if (!*name || cw_port_named(table, name))
    return g_intern_string(*name ? name : cw_entity_usual_port(level->catalog, entity, action));
  g_autofree char *list = cw_ports_list(table);
  return cw_fail_null(error, CW_ERROR_INVALID,
                      action ? _("\"%s\" has no action \"%s\"; it has %s")
                             : _("\"%s\" has no event \"%s\"; it has %s"),
                      cw_entity_title(entity), name, list);
}

/* Gives it a name if it has none. A prop is scenery until it is `hideable`. */
static char *prepare_target(CwLevel *level, const CwEntity *target) {
  char *name = cw_wire_name_for(level, target);
  g_autoptr(CwValue) values = cw_value_copy(target->values);
  cw_value_set_text(values, CW_KEY_NAME, name);
  if (cw_has_type(values, &cw_prop_type))
    cw_value_set_bool(values, CW_KEY_HIDEABLE, true);
  cw_level_set_entity(level, target->id, values);
  return name;
}

static bool matches(const CwValue *wire, const CwValue *wanted) {
  static const char *const keys[] = {CW_KEY_ON, CW_KEY_TO, CW_KEY_DO};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (cw_value_get(wanted, keys[i]) &&
        !cw_value_equal(cw_value_get(wanted, keys[i]), cw_value_get(wire, keys[i])))
      return false;
  return true;
}

/* What a name among a trigger's `targets` stands for. */
static CwValue *target_wire(const char *name, const CwEntity *target) {
  if (!cw_usual_action(target->parts) || strchr(name, ',') || g_ascii_isspace(*name) ||
      g_str_has_suffix(name, " "))
    return NULL;
  CwValue *wire = cw_value_new_map();
  cw_value_set_text(wire, CW_KEY_ON, cw_trigger_type.events->name);
  cw_value_set_text(wire, CW_KEY_TO, name);
  cw_value_set_text(wire, CW_KEY_DO, cw_usual_action(target->parts)->name);
  cw_value_set_bool(wire, CW_KEY_ONCE, true);
  return wire;
}

static void set_listed(CwValue *values, const char *name, bool listed) {
  g_auto(GStrv) names = cw_names_split(cw_value_get_text(values, CW_KEY_TARGETS));
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t i = 0; names[i]; i++)
    if (!g_str_equal(names[i], name))
      g_string_append_printf(text, "%s%s", text->len ? ", " : "", names[i]);
  if (listed)
    g_string_append_printf(text, "%s%s", text->len ? ", " : "", name);
  cw_value_set(values, CW_KEY_TARGETS, text->len ? cw_value_new_text(text->str) : NULL);
}

/* Takes out the wires that match `wanted`, and then adds `added`, which may be NULL. A trigger
 * keeps what it can among its `targets`, so that the level needs no later version for it. */
static void rewire(CwLevel *level, CwId id, const CwEntity *target, const CwValue *wanted,
                   const CwValue *added) {
  const CwEntity *entity = cw_level_entity(level, id);
  const char *name = cw_value_get_text(wanted, CW_KEY_TO);
  g_autoptr(CwValue) values = cw_value_copy(entity->values), wires = cw_value_new_list();
  g_autoptr(CwValue) usual =
      target && entity->type == &cw_trigger_type ? target_wire(name, target) : NULL;
  bool as_target = added && cw_value_equal(added, usual);
  if (usual ? matches(usual, wanted) : !target && entity->type == &cw_trigger_type)
    set_listed(values, name, as_target);
  const CwValue *old = cw_value_get(values, CW_KEY_LOGIC_WIRES);
  bool is_due = added && !as_target;
  for (size_t i = 0; i < cw_value_count(old); i++) {
    const CwValue *wire = cw_value_item(old, i);
    bool goes = matches(wire, wanted);
    if (!goes || is_due)
      cw_value_append(wires, cw_value_ref(goes ? added : wire));
    is_due &= !goes;
  }
  if (is_due)
    cw_value_append(wires, cw_value_ref(added));
  cw_value_set(values, CW_KEY_LOGIC_WIRES, cw_value_count(wires) ? cw_value_ref(wires) : NULL);
  cw_level_set_entity(level, id, values);
}

static bool add_wire(CwLevel *level, const CwEntity *from, const GPtrArray *targets,
                     const CwValue *values, GError **error) {
  const char *event = choose_port(level, from, cw_value_get_text(values, CW_KEY_ON), false, error);
  const char *action = event ? cw_value_get_text(values, CW_KEY_DO) : NULL;
  for (guint i = 0; action && i < targets->len; i++)
    action = choose_port(level, targets->pdata[i], action, true, error);
  if (!action)
    return false;
  if (cw_has_type(from->values, &cw_prop_type) && cw_part_number(from->parts, CW_KEY_HEALTH) == 0)
    return cw_fail(error, CW_ERROR_INVALID, _("\"%s\" never breaks, since it has no health"),
                   cw_entity_title(from));
  g_autoptr(CwValue) wire = cw_value_new_map();
  for (guint i = 0; i < targets->len; i++) {
    g_autofree char *name =
        prepare_target(level, cw_level_entity(level, ((const CwEntity *)targets->pdata[i])->id));
    cw_value_set_text(wire, CW_KEY_TO, name);
  }
  cw_value_set_text(wire, CW_KEY_ON, event);
  cw_value_set_text(wire, CW_KEY_DO, action);
  if (cw_value_get_number(values, CW_KEY_DELAY) > 0)
    cw_value_set_number(wire, CW_KEY_DELAY, cw_value_get_number(values, CW_KEY_DELAY));
  if (cw_value_get_bool(values, CW_KEY_ONCE))
    cw_value_set_bool(wire, CW_KEY_ONCE, true);
  rewire(level, from->id, targets->pdata[0], wire, wire);
  return true;
}

static bool wire(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(GPtrArray) sources =
      check_ends(values, wire_fields, error)
          ? find_end(edit->level, cw_value_get(values, CW_KEY_FROM), error)
          : NULL;
  g_autoptr(GPtrArray) targets =
      sources ? find_end(edit->level, cw_value_get(values, CW_KEY_TO), error) : NULL;
  for (guint i = 0; targets && i < sources->len; i++)
    if (!add_wire(edit->level, sources->pdata[i], targets, values, error))
      return false;
  return targets != NULL;
}

const CwOperation cw_wire_operation = {
    {"wire", N_("Wire"),
     N_("Joins an event of the entity `from` to an action of `to`; each is a name or an id"),
     wire_fields},
    wire,
    .open_ended = true};

/* Its target may be gone. */
static bool unwire(CwEdit *edit, const CwValue *values, GError **error) {
  const CwValue *to = cw_value_get(values, CW_KEY_TO);
  g_autoptr(GPtrArray) sources =
      check_ends(values, unwire_fields, error)
          ? find_end(edit->level, cw_value_get(values, CW_KEY_FROM), error)
          : NULL;
  if (!sources)
    return false;
  g_autoptr(GPtrArray) targets = find_end(edit->level, to, NULL);
  const CwEntity *target = targets ? targets->pdata[0] : NULL;
  g_autoptr(CwValue) wanted = cw_value_copy(values);
  cw_value_set_text(wanted, CW_KEY_TO,
                    target ? cw_value_get_text(target->values, CW_KEY_NAME) : cw_value_text(to));
  bool changed = false;
  for (guint i = 0; i < sources->len; i++) {
    const CwEntity *source = sources->pdata[i];
    rewire(edit->level, source->id, target && cw_usual_action(target->parts) ? target : NULL,
           wanted, NULL);
    changed |= !cw_value_equal(source->values, cw_level_entity(edit->level, source->id)->values);
  }
  return changed || cw_fail(error, CW_ERROR_INVALID, _("there is no such wire"));
}

const CwOperation cw_unwire_operation = {
    {"unwire", N_("Unwire"), N_("Removes the wires from the entity `from` to `to`"), unwire_fields},
    unwire,
    .open_ended = true};
