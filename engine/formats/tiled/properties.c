#include "formats/tiled/document.h"

#include "base/text.h"

const char *cw_tiled_class(const CwValue *element) {
  const char *name = cw_value_get_text(element, "class");
  return *name ? name : cw_value_get_text(element, "type");
}

double cw_tiled_number(const CwValue *element, const char *key, double usual) {
  const CwValue *value = cw_value_get(element, key);
  /* A property's type is text unless its author chose another. */
  double number = cw_value_number(value);
  return cw_value_kind(value) == CW_VALUE_NUMBER || cw_parse_number(cw_value_text(value), &number)
             ? number
             : usual;
}

int cw_tiled_integer(const CwValue *element, const char *key, int usual) {
  return (int)fmax(-1e9, fmin(1e9, cw_tiled_number(element, key, usual)));
}

CwValue *cw_tiled_pick(const CwValue *element, const char *const *keys) {
  CwValue *picked = cw_value_new_map();
  for (; *keys; keys++)
    if (cw_value_get(element, *keys))
      cw_value_set(picked, *keys, cw_value_ref(cw_value_get(element, *keys)));
  return picked;
}

CwValue *cw_tiled_copy(const CwValue *element) {
  return cw_value_merge(element, NULL);
}

const char *cw_tiled_type_of(const CwValue *value) {
  static const char *const names[] = {"string", "bool", "float", "string", "list", "class"};
  double number = cw_value_number(value);
  bool is_whole =
      cw_value_kind(value) == CW_VALUE_NUMBER && fmod(number, 1) == 0 && fabs(number) <= G_MAXINT32;
  return is_whole ? "int" : names[cw_value_kind(value)];
}

static CwValue *plain_value(const CwValue *property) {
  const CwValue *value = cw_value_get(property, "value");
  if (cw_value_kind(value) != CW_VALUE_LIST)
    return value ? cw_value_ref(value) : cw_value_new_text("");
  CwValue *items = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(value); i++)
    cw_value_append(items, plain_value(cw_value_item(value, i)));
  return items;
}

CwValue *cw_tiled_properties(const CwValue *element) {
  const CwValue *listed = cw_value_get(element, "properties");
  /* So they were before Tiled 1.2. */
  if (cw_value_kind(listed) == CW_VALUE_MAP)
    return cw_tiled_copy(listed);
  CwValue *properties = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(listed); i++)
    cw_value_set(properties, cw_value_get_text(cw_value_item(listed, i), "name"),
                 plain_value(cw_value_item(listed, i)));
  return properties;
}

void cw_tiled_note_types(const CwValue *element, CwValue *types) {
  const CwValue *listed = cw_value_get(element, "properties");
  for (size_t i = 0; i < cw_value_count(listed); i++) {
    const CwValue *property = cw_value_item(listed, i);
    const char *type = cw_value_get_text(property, "type");
    if (*cw_value_get_text(property, "propertytype") ||
        (*type && !g_str_equal(type, cw_tiled_type_of(cw_value_get(property, "value")))))
      cw_value_set(types, cw_value_get_text(property, "name"),
                   cw_tiled_pick(property, (const char *const[]){"type", "propertytype", NULL}));
  }
}

/* The value may have been changed since its type was noted. */
static bool type_suits(const char *type, const CwValue *value) {
  const char *own = cw_tiled_type_of(value);
  bool is_text = g_str_equal(type, "color") || g_str_equal(type, "file");
  bool is_whole = g_str_equal(type, "float") || g_str_equal(type, "object");
  return g_str_equal(own, is_text ? "string" : is_whole ? "int" : type);
}

static CwValue *typed_value(const CwValue *value, const CwValue *noted) {
  bool suits = type_suits(cw_value_get_text(noted, "type"), value);
  CwValue *property = cw_tiled_copy(suits ? noted : NULL);
  if (!suits)
    cw_value_set_text(property, "type", cw_tiled_type_of(value));
  bool is_list = cw_value_kind(value) == CW_VALUE_LIST;
  cw_value_set(property, "value", is_list ? cw_value_new_list() : cw_value_ref(value));
  for (size_t i = 0; is_list && i < cw_value_count(value); i++)
    cw_value_append_to(property, "value", typed_value(cw_value_item(value, i), NULL));
  return property;
}

void cw_tiled_set_properties(CwValue *element, const CwValue *properties, const CwValue *types) {
  cw_value_set(element, "properties", NULL);
  for (size_t i = 0; cw_value_kind(properties) == CW_VALUE_MAP && i < cw_value_count(properties);
       i++) {
    const char *name = cw_value_key(properties, i);
    CwValue *property = typed_value(cw_value_item(properties, i), cw_value_get(types, name));
    cw_value_set_text(property, "name", name);
    cw_value_append_to(element, "properties", property);
  }
}
