#include "world/targets.h"

bool cw_type_is_wired(const CwEntityType *type) {
  return type->traits & (CW_TRAIT_ACTIVATED | CW_TRAIT_ROUTE) || cw_target_field(type, NULL);
}

const CwField *cw_target_field(const CwEntityType *from, const CwEntityType *to) {
  for (const CwField *field = from->schema.fields; field->name; field++)
    if (cw_field_names_entities(field) && (!to || field->target_traits & to->traits))
      return field;
  return NULL;
}

bool cw_part_targets(const CwPart *from, const CwPart *to) {
  const CwField *field = cw_target_field(from->type, to->type);
  const char *name = cw_part_text(to, CW_KEY_NAME);
  g_auto(GStrv) names =
      field && *name ? cw_field_names(field, cw_part_get(from, field->name)) : NULL;
  return names && g_strv_contains((const char *const *)names, name);
}
