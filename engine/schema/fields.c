#include "schema/fields.h"

#include "base/color.h"
#include "base/json.h"
#include "base/size_limits.h"

const CwField *cw_fields_find(const CwField *fields, const char *name) {
  for (; fields && fields->name; fields++)
    if (g_str_equal(fields->name, name))
      return fields;
  return NULL;
}

GStrv cw_field_names(const CwField *field, const CwValue *value) {
  const char *text = cw_value_text(value);
  if (field->kind == CW_FIELD_REFERENCES || field->kind == CW_FIELD_TARGETS)
    return cw_names_split(text);
  return g_strdupv((char *[]){*text ? (char *)text : NULL, NULL});
}

int cw_choice_index(const CwChoice *choices, const char *name) {
  for (int i = 0; choices && choices[i].name; i++)
    if (g_str_equal(choices[i].name, name))
      return i;
  return -1;
}

static CwValue *refuse(const CwField *field, const char *wanted, const CwValue *value,
                       GError **error) {
  g_autofree char *json = cw_json_format(value, 0);
  g_autofree char *start = g_utf8_substring(json, 0, MIN(60, g_utf8_strlen(json, -1)));
  return cw_fail_null(error, CW_ERROR_INVALID, _("\"%s\" must be %s, not %s"), field->name, wanted,
                      start);
}

/* A table that leaves the range out allows any number. */
static bool is_in_range(const CwField *field, const CwValue *value) {
  double number = cw_value_number(value);
  return cw_value_kind(value) == CW_VALUE_NUMBER && isfinite(number) &&
         (field->low == field->high || (number >= field->low && number <= field->high));
}

static CwValue *refuse_range(const CwField *field, const char *noun, const CwValue *value,
                             GError **error) {
  g_autofree char *wanted =
      field->low == field->high
          ? g_strdup(noun)
          : g_strdup_printf(_("%s from %.10g to %.10g"), noun, field->low, field->high);
  return refuse(field, wanted, value, error);
}

static CwValue *check_number(const CwField *field, const CwValue *value, GError **error) {
  bool whole = field->kind == CW_FIELD_INTEGER;
  if (is_in_range(field, value) && (!whole || fmod(cw_value_number(value), 1) == 0))
    return cw_value_ref(value);
  return refuse_range(field, whole ? _("a whole number") : _("a number"), value, error);
}

static bool is_triple(const CwField *range, const CwValue *value) {
  bool fits = cw_value_kind(value) == CW_VALUE_LIST && cw_value_count(value) == 3;
  for (size_t i = 0; fits && i < 3; i++)
    fits = is_in_range(range, cw_value_item(value, i));
  return fits;
}

static CwValue *check_vector(const CwField *field, const CwValue *value, GError **error) {
  double all = cw_value_number(value);
  if (is_in_range(field, value))
    return cw_value_new_point(cw_vec3(all, all, all));
  return is_triple(field, value) ? cw_value_ref(value)
                                 : refuse_range(field, _("one or three numbers"), value, error);
}

static CwValue *check_points(const CwField *field, const CwValue *value, GError **error) {
  static const CwField world = {.low = -CW_MAX_COORDINATE, .high = CW_MAX_COORDINATE};
  if (field->kind == CW_FIELD_POINT)
    return is_triple(&world, value)
               ? cw_value_ref(value)
               : refuse(field, _("a point [x, y, z] within 1,000 km"), value, error);
  bool fits = cw_value_kind(value) == CW_VALUE_LIST;
  for (size_t i = 0; fits && i < cw_value_count(value); i++)
    fits = is_triple(&world, cw_value_item(value, i));
  return fits ? cw_value_ref(value)
              : refuse(field, _("a list of points [x, y, z] within 1,000 km"), value, error);
}

static CwValue *check_choice(const CwField *field, const CwValue *value, GError **error) {
  if (cw_value_kind(value) == CW_VALUE_TEXT &&
      cw_choice_index(field->choices, cw_value_text(value)) >= 0)
    return cw_value_ref(value);
  g_autoptr(GString) wanted = g_string_new(_("one of"));
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (const CwChoice *choice = field->choices; choice->name; choice++) {
    g_string_append_printf(wanted, "%s %s", names->len ? "," : "", choice->name);
    g_ptr_array_add(names, (char *)choice->name);
  }
  refuse(field, wanted->str, value, error);
  g_autofree char *hint =
      cw_suggest(cw_value_text(value), (const char *const *)names->pdata, names->len);
  if (error && *hint && *cw_value_text(value)) {
    g_autoptr(GError) plain = g_steal_pointer(error);
    g_set_error(error, CW_ERROR, CW_ERROR_INVALID, "%s.%s", plain->message, hint);
  }
  return NULL;
}

/* XML has no way to write the other control characters. */
static bool is_storable(const char *text) {
  if (!g_utf8_validate(text, -1, NULL))
    return false;
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    if ((character < ' ' && !strchr("\t\n\r", (int)character)) || character == 0xfffe ||
        character == 0xffff)
      return false;
  }
  return true;
}

static CwValue *check_kind(const CwField *field, const CwValue *value, CwValueKind kind,
                           const char *wanted, GError **error) {
  bool fits = cw_value_kind(value) == kind && is_storable(cw_value_text(value));
  return fits ? cw_value_ref(value) : refuse(field, wanted, value, error);
}

static CwValue *check_files(const CwField *field, const CwValue *value, GError **error) {
  bool fits = cw_value_kind(value) == CW_VALUE_LIST;
  for (size_t i = 0; fits && i < cw_value_count(value); i++) {
    const char *path = cw_value_text(cw_value_item(value, i));
    fits = *path && is_storable(path);
  }
  return fits ? cw_value_ref(value) : refuse(field, _("a list of paths"), value, error);
}

static CwValue *check_list(const CwField *field, const CwValue *value, GError **error) {
  g_autoptr(CwValue) list = check_kind(field, value, CW_VALUE_LIST, _("a list"), error);
  for (size_t i = 0; field->items && i < cw_value_count(list); i++) {
    g_autoptr(CwValue) item =
        cw_fields_check(field->items, NULL, cw_value_item(list, i), CW_UNKNOWN_KEEP, error);
    if (!item) {
      g_prefix_error(error, _("item %zu of \"%s\": "), i + 1, field->name);
      return NULL;
    }
  }
  return g_steal_pointer(&list);
}

CwValue *cw_field_check(const CwField *field, const CwValue *value, GError **error) {
  CwColor color;
  switch (field->kind) {
  case CW_FIELD_NUMBER:
  case CW_FIELD_INTEGER:
    return check_number(field, value, error);
  case CW_FIELD_BOOL:
    return check_kind(field, value, CW_VALUE_BOOL, _("true or false"), error);
  case CW_FIELD_CHOICE:
    return check_choice(field, value, error);
  case CW_FIELD_COLOR:
    return cw_color_parse(cw_value_text(value), &color)
               ? cw_value_ref(value)
               : refuse(field, _("a colour such as \"#80c040\""), value, error);
  case CW_FIELD_POINT:
  case CW_FIELD_POINTS:
    return check_points(field, value, error);
  case CW_FIELD_VECTOR:
    return check_vector(field, value, error);
  case CW_FIELD_LIST:
    return check_list(field, value, error);
  case CW_FIELD_MAP:
    return check_kind(field, value, CW_VALUE_MAP, _("an object"), error);
  case CW_FIELD_FILES:
    return check_files(field, value, error);
  default:
    return check_kind(field, value, CW_VALUE_TEXT, _("text without control characters"), error);
  }
}

/* NULL if the numbers don't make what the field holds. */
static CwValue *parse_numbers(CwFieldKind kind, const char *text) {
  g_autoptr(GArray) numbers = cw_parse_numbers(text);
  if (!numbers)
    return NULL;
  if (numbers->len == 1) {
    CwValue *exact = cw_value_parse_number(text);
    return exact ? exact : cw_value_new_number(g_array_index(numbers, double, 0));
  }
  if (numbers->len % 3 != 0)
    return NULL;
  g_autoptr(CwValue) points = cw_value_new_list();
  for (size_t i = 0; i < numbers->len; i += 3) {
    const double *triple = &g_array_index(numbers, double, i);
    cw_value_append(points, cw_value_new_point(cw_vec3(triple[0], triple[1], triple[2])));
  }
  return cw_value_ref(kind != CW_FIELD_POINTS && numbers->len == 3 ? cw_value_item(points, 0)
                                                                   : points);
}

static CwValue *parse(CwFieldKind kind, const char *text) {
  switch (kind) {
  case CW_FIELD_NUMBER:
  case CW_FIELD_INTEGER:
  case CW_FIELD_POINT:
  case CW_FIELD_POINTS:
  case CW_FIELD_VECTOR:
    return parse_numbers(kind, text);
  case CW_FIELD_BOOL:
  case CW_FIELD_LIST:
  case CW_FIELD_MAP:
  case CW_FIELD_FILES:
    return cw_json_parse(text, "", 1, NULL);
  default:
    return NULL;
  }
}

CwValue *cw_field_parse(const CwField *field, const char *text, GError **error) {
  g_autoptr(CwValue) value = parse(field->kind, text);
  if (!value)
    value = cw_value_new_text(text);
  return cw_field_check(field, value, error);
}

static void append_numbers(GString *text, const CwValue *value) {
  if (cw_value_kind(value) == CW_VALUE_NUMBER)
    cw_append_number(text, cw_value_number(value));
  for (size_t i = 0; i < cw_value_count(value); i++) {
    const CwValue *item = cw_value_item(value, i);
    if (i > 0)
      g_string_append_c(text, cw_value_kind(item) == CW_VALUE_LIST ? ' ' : ',');
    append_numbers(text, item);
  }
}

char *cw_field_format(const CwField *field, const CwValue *value) {
  if (cw_value_kind(value) == CW_VALUE_TEXT)
    return g_strdup(cw_value_text(value));
  if (field->kind != CW_FIELD_POINT && field->kind != CW_FIELD_POINTS &&
      field->kind != CW_FIELD_VECTOR)
    return cw_json_format(value, 0);
  GString *text = g_string_new(NULL);
  append_numbers(text, value);
  return g_string_free(text, false);
}

static char *suggest_key(const CwField *const tables[2], const char *key) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (int i = 0; i < 2; i++)
    for (const CwField *field = tables[i]; field && field->name; field++)
      g_ptr_array_add(names, (char *)field->name);
  return cw_suggest(key, (const char *const *)names->pdata, names->len);
}

static CwValue *refuse_key(const CwField *const tables[2], const char *key, GError **error) {
  g_autofree char *hint = suggest_key(tables, key);
  return cw_fail_null(error, CW_ERROR_INVALID, _("there is no field \"%s\".%s"), key, hint);
}

bool cw_fields_check_spelling(const CwField *fields, const CwField *more, const CwValue *values,
                              GError **error) {
  const CwField *const tables[2] = {fields, more};
  for (size_t i = 0; i < cw_value_count(values); i++) {
    const char *key = cw_value_key(values, i);
    bool known = cw_fields_find(fields, key) || cw_fields_find(more, key);
    g_autofree char *hint = known ? NULL : suggest_key(tables, key);
    if (hint && *hint)
      return refuse_key(tables, key, error) != NULL;
  }
  return true;
}

CwValue *cw_fields_check(const CwField *fields, const CwField *more, const CwValue *values,
                         CwUnknownKeys unknown, GError **error) {
  const CwField *const tables[2] = {fields, more};
  if (cw_value_kind(values) != CW_VALUE_MAP)
    return cw_fail_null(error, CW_ERROR_INVALID, _("an object with named fields belongs here"));
  g_autoptr(CwValue) checked = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(values); i++) {
    const char *key = cw_value_key(values, i);
    const CwValue *value = cw_value_item(values, i);
    const CwField *field = cw_fields_find(fields, key);
    field = field ? field : cw_fields_find(more, key);
    if (!field && unknown == CW_UNKNOWN_REFUSE)
      return refuse_key(tables, key, error);
    if (cw_value_kind(value) == CW_VALUE_NULL)
      continue;
    CwValue *usual = field ? cw_field_check(field, value, error) : cw_value_ref(value);
    if (!usual)
      return NULL;
    cw_value_set(checked, key, usual);
  }
  for (int i = 0; i < 2; i++)
    for (const CwField *field = tables[i]; field && field->name; field++)
      if (field->required && !cw_value_get(checked, field->name))
        return cw_fail_null(error, CW_ERROR_INVALID, _("\"%s\" is missing"), field->name);
  return g_steal_pointer(&checked);
}

CwValue *cw_fields_complete(const CwField *fields, const CwValue *values) {
  CwValue *complete = cw_value_copy(values);
  for (const CwField *field = fields; field && field->name; field++)
    if (field->initial && !cw_value_get(complete, field->name))
      cw_value_set(complete, field->name, cw_field_parse(field, field->initial, NULL));
  return complete;
}
