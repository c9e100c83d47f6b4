#include "formats/tiled/fields.h"

#include "formats/tiled/document.h"
#include "formats/tiled/properties.h"

static bool is_triple(const CwValue *value) {
  return cw_value_count(value) == 3 && cw_value_get(value, "x") && cw_value_get(value, "y") &&
         cw_value_get(value, "z");
}

CwValue *cw_tiled_field_read(const CwField *field, const CwValue *given, const CwValue *note,
                             GError **error) {
  bool is_number = field->kind == CW_FIELD_NUMBER || field->kind == CW_FIELD_INTEGER;
  g_autoptr(CwValue) value = is_number ? cw_tiled_enum_number(given, note) : NULL;
  if (is_triple(given) && (field->kind == CW_FIELD_VECTOR || field->kind == CW_FIELD_POINT)) {
    value = cw_value_new_list();
    for (size_t i = 0; i < 3; i++)
      cw_value_append(value, cw_value_ref(cw_value_item(given, i)));
  }
  if (value || cw_value_kind(given) >= CW_VALUE_LIST)
    return cw_field_check(field, value ? value : given, error);
  g_autofree char *text = cw_field_format(field, given);
  /* People begin an enum's values with capitals. */
  for (const CwChoice *choice = field->choices; choice && choice->name; choice++)
    if (g_ascii_strcasecmp(choice->name, text) == 0)
      return cw_value_new_text(choice->name);
  return cw_field_parse(field, text, error);
}

static bool notes_object(const CwValue *note) {
  return g_str_equal(cw_value_get_text(note, "type"), "object");
}

CwValue *cw_tiled_field_references(const CwField *field, const CwValue *given,
                                   const CwValue *note) {
  if (field->kind != CW_FIELD_TEXT && !cw_field_names_entities(field) &&
      field->kind != CW_FIELD_POINT)
    return NULL;
  if (notes_object(note))
    return cw_value_new_numbers((double[]){cw_value_number(given)}, 1);
  const CwValue *items = cw_value_get(note, "items");
  for (size_t i = 0; i < cw_value_count(items); i++)
    if (!notes_object(cw_value_item(items, i)))
      return NULL;
  return items ? cw_value_ref(given) : NULL;
}

CwValue *cw_tiled_field_of_references(const CwLevel *level, const CwField *field,
                                      const CwValue *ids) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (size_t i = 0; i < cw_value_count(ids); i++) {
    double id = cw_value_number(cw_value_item(ids, i));
    const CwEntity *entity = cw_level_entity(level, (CwId)CLAMP(id, 0, G_MAXINT32));
    if (entity && field->kind == CW_FIELD_POINT)
      return cw_value_new_point(entity->at);
    if (entity)
      g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                             cw_value_get_text(entity->values, "name"));
  }
  return names->len ? cw_value_new_text(names->str) : NULL;
}

CwValue *cw_tiled_field_write(const CwLevel *level, const CwField *field, const CwValue *value,
                              CwValue *types) {
  const CwValue *note = cw_value_get(types, field->name), *ids = cw_value_get(note, "ids");
  g_autoptr(CwValue) referred = cw_tiled_field_of_references(level, field, ids);
  if (referred && cw_value_equal(referred, value))
    return cw_value_ref(notes_object(note) ? cw_value_item(ids, 0) : ids);
  /* A whole number would be an int, into which Tiled lets no one type 2.5. */
  if (!note && field->kind == CW_FIELD_NUMBER) {
    CwValue *fractional = cw_value_new_map();
    cw_value_set_text(fractional, "type", "float");
    cw_value_set(types, field->name, fractional);
  }
  if (g_str_equal(cw_value_get_text(note, "type"), "class") && cw_value_count(value) == 3 &&
      (field->kind == CW_FIELD_VECTOR || field->kind == CW_FIELD_POINT)) {
    CwValue *members = cw_value_new_map();
    for (size_t i = 0; i < 3; i++)
      cw_value_set(members, CW_WORDS("x", "y", "z")[i], cw_value_ref(cw_value_item(value, i)));
    return members;
  }
  /* A colour needs no note, and one from the first release would keep it from being reordered. */
  if (field->kind == CW_FIELD_COLOR)
    cw_value_set(types, field->name, NULL);
  if (cw_value_kind(value) < CW_VALUE_LIST)
    return cw_value_ref(value);
  g_autofree char *text = cw_field_format(field, value);
  return cw_value_new_text(text);
}
