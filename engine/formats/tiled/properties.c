#include "formats/tiled/properties.h"

#include "base/color.h"
#include "formats/tiled/document.h"

#define MOST_FLAGS 31

static bool is_color(const CwValue *value) {
  CwColor color;
  return cw_color_parse(cw_value_text(value), &color);
}

static const char *type_of(const CwValue *value) {
  static const char *const names[] = {"string", "bool", "float", "string", "list", "class"};
  double number = cw_value_number(value);
  bool is_whole =
      cw_value_kind(value) == CW_VALUE_NUMBER && fmod(number, 1) == 0 && fabs(number) <= G_MAXINT32;
  return is_whole ? "int" : is_color(value) ? "color" : names[cw_value_kind(value)];
}

/* Tiled puts alpha first and Causeway last, where it is left out if opaque. */
static CwValue *reorder_color(const char *text, bool for_tiled) {
  bool has_alpha = strlen(text) > 7;
  const char *rgb = text + (has_alpha && !for_tiled ? 3 : 1);
  const char *alpha = !has_alpha ? "ff" : text + (for_tiled ? 7 : 1);
  g_autofree char *color =
      for_tiled
          ? g_strdup_printf("#%.2s%.6s", alpha, rgb)
          : g_strdup_printf("#%.6s%.2s", rgb, g_ascii_strncasecmp(alpha, "ff", 2) ? alpha : "");
  return cw_value_new_text(color);
}

/* NULL for a number that the enum has no names for. */
static CwValue *enum_names(const CwValue *property) {
  const CwValue *values = cw_value_get(property, "values");
  int number = cw_tiled_integer(property, "value", -1);
  size_t count = cw_value_count(values);
  if (number < 0 || count == 0)
    return NULL;
  if (!cw_value_get_bool(property, "flags"))
    return cw_value_ref(cw_value_item(values, (size_t)number));
  if (count < MOST_FLAGS && number >> count)
    return NULL;
  g_autoptr(GString) names = g_string_new(NULL);
  for (size_t i = 0; i < MIN(count, MOST_FLAGS); i++)
    if (number >> i & 1)
      g_string_append_printf(names, "%s%s", names->len ? "," : "",
                             cw_value_text(cw_value_item(values, i)));
  return cw_value_new_text(names->str);
}

static int index_in(const CwValue *values, const char *name) {
  for (size_t i = 0; i < cw_value_count(values); i++)
    if (g_ascii_strcasecmp(cw_value_text(cw_value_item(values, i)), name) == 0)
      return (int)i;
  return -1;
}

CwValue *cw_tiled_enum_number(const CwValue *names, const CwValue *note) {
  const CwValue *values = cw_value_get(note, "values");
  if (!values || cw_value_kind(names) != CW_VALUE_TEXT)
    return NULL;
  if (!cw_value_get_bool(note, "flags")) {
    int index = index_in(values, cw_value_text(names));
    return index < 0 ? NULL : cw_value_new_number(index);
  }
  g_auto(GStrv) parts = g_strsplit(cw_value_text(names), ",", -1);
  unsigned bits = 0;
  for (char **part = parts; *part; part++) {
    int index = index_in(values, g_strstrip(*part));
    if (index < 0 || index >= MOST_FLAGS)
      return NULL;
    bits |= 1U << index;
  }
  return cw_value_new_number(bits);
}

static bool is_class(const CwValue *property) {
  return g_str_equal(cw_value_get_text(property, "type"), "class") ||
         cw_value_kind(cw_value_get(property, "value")) == CW_VALUE_MAP;
}

CwValue *cw_tiled_typed_properties(const CwValue *element) {
  const CwValue *given = cw_value_get(element, "properties");
  given = given ? given : cw_value_get(element, "value");
  CwValue *typed = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(given); i++) {
    /* They are a map in a JSON file's classes, and were everywhere before Tiled 1.2. */
    const char *key = cw_value_key(given, i);
    CwValue *property = cw_tiled_copy(key ? NULL : cw_value_item(given, i));
    if (key) {
      cw_value_set_text(property, "name", key);
      cw_value_set(property, "value", cw_value_ref(cw_value_item(given, i)));
      cw_value_set(property, "type",
                   cw_value_ref(cw_value_get(cw_value_get(element, "propertytypes"), key)));
    }
    cw_value_set(typed, cw_value_get_text(property, "name"), property);
  }
  return typed;
}

static CwValue *plain_value(const CwValue *property) {
  const CwValue *value = cw_value_get(property, "value");
  if (is_class(property))
    return cw_tiled_properties(property);
  if (cw_value_kind(value) == CW_VALUE_LIST) {
    CwValue *items = cw_value_new_list();
    for (size_t i = 0; i < cw_value_count(value); i++)
      cw_value_append(items, plain_value(cw_value_item(value, i)));
    return items;
  }
  if (g_str_equal(cw_value_get_text(property, "type"), "color") && is_color(value))
    return reorder_color(cw_value_text(value), false);
  CwValue *names = enum_names(property);
  return names ? names : value ? cw_value_ref(value) : cw_value_new_text("");
}

CwValue *cw_tiled_properties(const CwValue *element) {
  g_autoptr(CwValue) typed = cw_tiled_typed_properties(element);
  CwValue *properties = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(typed); i++)
    cw_value_set(properties, cw_value_key(typed, i), plain_value(cw_value_item(typed, i)));
  return properties;
}

/* Empty if the value tells all. */
static CwValue *note_of(const CwValue *property) {
  const CwValue *value = cw_value_get(property, "value");
  CwValue *note = cw_tiled_pick(property, CW_WORDS("type", "propertytype", "values", "flags"));
  if (is_class(property)) {
    g_autoptr(CwValue) members = cw_value_new_map();
    cw_tiled_note_types(property, members);
    cw_value_set(note, "members", cw_value_count(members) > 0 ? cw_value_ref(members) : NULL);
  } else if (cw_value_kind(value) == CW_VALUE_LIST) {
    for (size_t i = 0; i < cw_value_count(value); i++)
      cw_value_append_to(note, "items", note_of(cw_value_item(value, i)));
  }
  const char *type = cw_value_get_text(note, "type"), *own = type_of(value);
  /* The first release left colours in Tiled's order, and noted only their type. */
  if (g_str_equal(type, "color"))
    cw_value_set_bool(note, "alpha_last", true);
  if (!*type)
    cw_value_set_text(note, "type", is_color(value) ? "string" : own);
  if (cw_value_count(note) == 1 && g_str_equal(cw_value_get_text(note, "type"), own))
    cw_value_set(note, "type", NULL);
  return note;
}

void cw_tiled_note_types(const CwValue *element, CwValue *types) {
  g_autoptr(CwValue) typed = cw_tiled_typed_properties(element);
  for (size_t i = 0; i < cw_value_count(typed); i++) {
    g_autoptr(CwValue) note = note_of(cw_value_item(typed, i));
    if (cw_value_count(note) > 0)
      cw_value_set(types, cw_value_key(typed, i), g_steal_pointer(&note));
  }
}

/* The value may have been changed since its type was noted. */
static bool type_suits(const char *type, const CwValue *value) {
  if (cw_value_kind(value) == CW_VALUE_TEXT)
    return g_strv_contains(CW_WORDS("string", "file"), type) ||
           (g_str_equal(type, "color") && (is_color(value) || !*cw_value_text(value)));
  if (cw_value_kind(value) == CW_VALUE_NUMBER && fmod(cw_value_number(value), 1) == 0)
    return g_strv_contains(CW_WORDS("int", "float", "object"), type);
  return g_str_equal(type, type_of(value));
}

static CwValue *typed_value(const CwValue *plain, const CwValue *note) {
  g_autoptr(CwValue) number = cw_tiled_enum_number(plain, note);
  const CwValue *value = number ? number : plain;
  bool suits = type_suits(cw_value_get_text(note, "type"), value);
  CwValue *property = cw_tiled_pick(suits ? note : NULL, CW_WORDS("type", "propertytype"));
  if (!suits)
    cw_value_set_text(property, "type", type_of(value));
  if (cw_value_kind(value) == CW_VALUE_MAP) {
    cw_tiled_set_properties(property, value, cw_value_get(note, "members"));
    const CwValue *members = cw_value_get(property, "properties");
    CwValue *bare = cw_value_new_map();
    for (size_t i = 0; i < cw_value_count(members); i++)
      cw_value_set(bare, cw_value_key(value, i),
                   cw_value_ref(cw_value_get(cw_value_item(members, i), "value")));
    cw_value_set(property, "value", bare);
  } else if (cw_value_kind(value) == CW_VALUE_LIST) {
    cw_value_set(property, "value", cw_value_new_list());
    for (size_t i = 0; i < cw_value_count(value); i++)
      cw_value_append_to(
          property, "value",
          typed_value(cw_value_item(value, i), cw_value_item(cw_value_get(note, "items"), i)));
  } else if (is_color(value) && (!suits || cw_value_get_bool(note, "alpha_last"))) {
    cw_value_set(property, "value", reorder_color(cw_value_text(value), true));
  } else {
    cw_value_set(property, "value", cw_value_ref(value));
  }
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

CwValue *cw_tiled_without_member_types(const CwValue *map) {
  static const char *const lists[] = {"layers", "objects",    "tilesets",
                                      "tiles",  "properties", "value"};
  CwValue *bare = cw_tiled_copy(map);
  if (cw_value_get(map, "value"))
    cw_value_set(bare, "properties", NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
    const CwValue *list = cw_value_get(bare, lists[i]);
    if (cw_value_kind(list) != CW_VALUE_LIST)
      continue;
    CwValue *items = cw_value_new_list();
    for (size_t j = 0; j < cw_value_count(list); j++)
      cw_value_append(items, cw_tiled_without_member_types(cw_value_item(list, j)));
    cw_value_set(bare, lists[i], items);
  }
  return bare;
}
