#include "world/wiring.h"

#include "base/size_limits.h"
#include "schema/definitions.h"
#include "schema/versions.h"

/* A part under one of its names: its own, or that of the instance at `depth` that holds it. */
typedef struct {
  int part;
  size_t depth;
} Bearer;

const CwEntityType *cw_part_ports(const CwCatalog *catalog, const CwPart *part) {
  if (part->type == &cw_script_type)
    return cw_script_type_with(cw_part_text(part, CW_KEY_EVENTS),
                               cw_part_text(part, CW_KEY_ACTIONS));
  const CwEntityType *named =
      part->type == &cw_custom_type ? cw_catalog_type(catalog, part->type_name) : NULL;
  return named && named->declared ? named : part->type;
}

bool cw_type_acts(const CwEntityType *type) {
  return !(type->traits & CW_TRAIT_SCENERY);
}

bool cw_type_is_wired(const CwEntityType *type) {
  return cw_type_acts(type) &&
         (type->events || type->actions || type->traits & CW_TRAIT_ROUTE ||
          type == &cw_custom_type || type == &cw_prefab_type || type == &cw_script_type);
}

const CwPort *cw_usual_action(const CwPart *part) {
  if (!(part->type->traits & CW_TRAIT_ACTIVATED))
    return NULL;
  const CwPort *rouse = cw_port_of(part->type->actions, CW_SIGNAL_ROUSE);
  return rouse && !cw_part_bool(part, CW_KEY_DORMANT) ? rouse : part->type->actions;
}

static size_t depth_of(const CwPart *part) {
  return cw_value_count(part->instances);
}

/* The instance at that depth, or past the last the part itself. */
static const CwValue *values_at(const CwPart *part, size_t depth) {
  return depth < depth_of(part) ? cw_value_item(part->instances, depth) : part->values;
}

/* Members are listed a second time under their entity, so that each finds its own at once. */
static char *scoped_name(CwId entity, const char *name) {
  return g_strdup_printf("%u %s", entity, name);
}

static void add_bearer(CwWiring *wiring, CwId scope, const char *name, Bearer bearer) {
  g_autofree char *key = scoped_name(scope, name);
  GArray *bearers = g_hash_table_lookup(wiring->named, key);
  if (!bearers) {
    bearers = g_array_new(FALSE, FALSE, sizeof bearer);
    g_hash_table_insert(wiring->named, g_steal_pointer(&key), bearers);
  }
  g_array_append_val(bearers, bearer);
}

static void index_names(CwWiring *wiring, int index) {
  CwPartRef ref = cw_wiring_part(wiring, index);
  for (size_t depth = 0; depth <= depth_of(ref.part); depth++) {
    const char *name = cw_value_get_text(values_at(ref.part, depth), CW_KEY_NAME);
    if (*name)
      add_bearer(wiring, 0, name, (Bearer){index, depth});
    if (*name && depth > 0)
      add_bearer(wiring, ref.entity->id, name, (Bearer){index, depth});
  }
}

static const GArray *bearers_of(const CwWiring *wiring, CwId scope, const char *name) {
  g_autofree char *key = scoped_name(scope, name);
  return g_hash_table_lookup(wiring->named, key);
}

/* How many instances hold both the owner of a wire and the bearer of a name. */
static size_t shared_depth(const CwWiring *wiring, Bearer owner, Bearer bearer) {
  const CwPart *a = cw_wiring_part(wiring, owner.part).part,
               *b = cw_wiring_part(wiring, bearer.part).part;
  size_t depth = 0;
  while (depth < MIN(owner.depth, bearer.depth) && values_at(a, depth) == values_at(b, depth))
    depth++;
  return depth;
}

static GArray *resolve(const CwWiring *wiring, Bearer owner, const char *name) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(int));
  const GArray *own = owner.depth > 0
                          ? bearers_of(wiring, cw_wiring_part(wiring, owner.part).entity->id, name)
                          : NULL;
  const GArray *bearers = own ? own : bearers_of(wiring, 0, name);
  size_t deepest = 0;
  for (guint i = 0; bearers && i < bearers->len; i++) {
    Bearer bearer = g_array_index(bearers, Bearer, i);
    size_t depth = own ? shared_depth(wiring, owner, bearer) : 0;
    if (depth > deepest)
      g_array_set_size(found, 0);
    deepest = MAX(deepest, depth);
    if (depth == deepest &&
        (found->len == 0 || g_array_index(found, int, found->len - 1) != bearer.part))
      g_array_append_val(found, bearer.part);
  }
  return found;
}

GArray *cw_wiring_resolve(const CwWiring *wiring, int from, const char *name) {
  return resolve(wiring, (Bearer){from, depth_of(cw_wiring_part(wiring, from).part)}, name);
}

static void add_loose(CwWiring *wiring, const CwWire *wire, CwWireFault fault, const char *name) {
  g_array_append_vals(wiring->loose,
                      &(CwLooseWire){fault, wire->from, wire->item, g_intern_string(name)}, 1);
}

/* `action` is NULL for each target's usual one. */
static void add_wires(CwWiring *wiring, CwWire wire, size_t depth, const char *to,
                      const char *action) {
  if (wiring->wires->len > CW_MAX_WIRES)
    return;
  g_autoptr(GArray) targets = resolve(wiring, (Bearer){wire.from, depth}, to);
  guint before = wiring->wires->len;
  for (guint i = 0; i < targets->len; i++) {
    wire.to = g_array_index(targets, int, i);
    const CwPart *part = cw_wiring_part(wiring, wire.to).part;
    wire.action = action
                      ? cw_port_named(cw_part_ports(wiring->level->catalog, part)->actions, action)
                      : cw_usual_action(part);
    if (wire.action)
      g_array_append_val(wiring->wires, wire);
  }
  if (wiring->wires->len > CW_MAX_WIRES)
    add_loose(wiring, &wire, CW_WIRE_TOO_MANY, "");
  else if (wiring->wires->len == before && targets->len > 0 && action)
    add_loose(wiring, &wire, CW_WIRE_NO_ACTION, action);
  else if (wiring->wires->len == before)
    add_loose(wiring, &wire, CW_WIRE_NO_TARGET, to);
}

/* A wire of an instance leads from those of its members that have the event. */
static void add_listed(CwWiring *wiring, int index, size_t depth) {
  const CwPart *part = cw_wiring_part(wiring, index).part;
  const CwValue *list = cw_value_get(values_at(part, depth), CW_KEY_LOGIC_WIRES);
  wiring->is_logic |= cw_value_count(list) > 0;
  for (size_t i = 0; i < cw_value_count(list); i++) {
    const CwValue *item = cw_value_item(list, i);
    const char *event = cw_value_get_text(item, CW_KEY_ON);
    CwWire wire = {
        index, .event = cw_port_named(cw_part_ports(wiring->level->catalog, part)->events, event),
        .delay = cw_value_get_number(item, CW_KEY_DELAY),
        .once = cw_value_get_bool(item, CW_KEY_ONCE),
        .item = depth == 0 ? (int)i : CW_FROM_TARGETS - 1};
    if (wire.event)
      add_wires(wiring, wire, depth, cw_value_get_text(item, CW_KEY_TO),
                cw_value_get_text(item, CW_KEY_DO));
    else if (depth == depth_of(part))
      add_loose(wiring, &wire, CW_WIRE_NO_EVENT, event);
  }
}

static void add_targets(CwWiring *wiring, int index) {
  const CwPart *part = cw_wiring_part(wiring, index).part;
  if (part->type != &cw_trigger_type)
    return;
  CwWire wire = {index, .event = part->type->events, .once = true,
                 .item = CW_FROM_TARGETS - (depth_of(part) > 0)};
  g_auto(GStrv) names = cw_names_split(cw_part_text(part, CW_KEY_TARGETS));
  for (size_t i = 0; names[i]; i++)
    add_wires(wiring, wire, depth_of(part), names[i], NULL);
}

static const char *key_name(const CwPart *part) {
  bool has_key =
      part->type == &cw_door_type ||
      (part->type == &cw_pickup_type && g_str_equal(cw_part_text(part, CW_KEY_GIVES), "key"));
  const char *name = has_key ? cw_part_text(part, CW_KEY_KEY) : "";
  return *name ? g_intern_string(name) : NULL;
}

int cw_wiring_key_of(const CwWiring *wiring, const CwPart *part) {
  const char *name = key_name(part);
  guint index = 0;
  return name && g_ptr_array_find(wiring->keys, name, &index) ? (int)index : -1;
}

static void note_part(CwWiring *wiring, int index) {
  const CwPart *part = cw_wiring_part(wiring, index).part;
  index_names(wiring, index);
  wiring->is_logic |= cw_entity_version(part->type, part->values) > 1;
  if (key_name(part) && wiring->keys->len <= CW_MAX_KEYS && cw_wiring_key_of(wiring, part) < 0)
    g_ptr_array_add(wiring->keys, (char *)key_name(part));
}

CwWiring *cw_wiring_new(const CwLevel *level) {
  CwWiring *wiring = g_new(CwWiring, 1);
  *wiring = (CwWiring){cw_level_copy(level),
                       cw_level_parts_where(level, cw_type_acts),
                       g_array_new(FALSE, FALSE, sizeof(CwWire)),
                       g_array_new(FALSE, FALSE, sizeof(CwLooseWire)),
                       g_ptr_array_new(),
                       .named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                      (GDestroyNotify)g_array_unref)};
  int count = (int)wiring->parts->len;
  wiring->first_wires = g_new0(guint, count + 1);
  for (int i = 0; i < count; i++)
    note_part(wiring, i);
  for (int i = 0; i < count; i++) {
    add_targets(wiring, i);
    for (size_t depth = 0; depth <= depth_of(cw_wiring_part(wiring, i).part); depth++)
      add_listed(wiring, i, depth);
    wiring->first_wires[i + 1] = wiring->wires->len;
  }
  return wiring;
}

void cw_wiring_free(CwWiring *wiring) {
  if (!wiring)
    return;
  cw_level_free(wiring->level);
  g_array_unref(wiring->parts);
  g_array_unref(wiring->wires);
  g_array_unref(wiring->loose);
  g_ptr_array_unref(wiring->keys);
  g_hash_table_unref(wiring->named);
  g_free(wiring->first_wires);
  g_free(wiring);
}

static int compare_key(const void *ref, const void *key) {
  uint64_t own = cw_part_key(*(const CwPartRef *)ref);
  return (own > *(const uint64_t *)key) - (own < *(const uint64_t *)key);
}

int cw_wiring_find(const CwWiring *wiring, uint64_t key) {
  guint index = 0;
  return g_array_binary_search(wiring->parts, &key, compare_key, &index) ? (int)index : -1;
}
