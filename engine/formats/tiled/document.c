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

void cw_tiled_warn_of_unknown(GPtrArray *warnings, const CwValue *element, const char *tag,
                              const char *const *known) {
  const char *const *common =
      CW_WORDS("line", "id", "name", "type", "class", "properties", "propertytypes", "version",
               "tiledversion", "editorsettings");
  for (size_t i = 0; cw_value_kind(element) == CW_VALUE_MAP && i < cw_value_count(element); i++) {
    const char *key = cw_value_key(element, i);
    if (!g_strv_contains(common, key) && !g_strv_contains(known, key))
      cw_warn(warnings, _("\"%s\" is left out of each <%s> that has it"), key, tag);
  }
}
