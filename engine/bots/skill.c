#include "bots/skill.h"

bool cw_skill_find(CwSkill *skill, const CwCatalog *catalog, const char *name, GError **error) {
  const CwValue *values = cw_catalog_require(catalog, "skill", name, error);
  if (values)
    *skill = (CwSkill){g_intern_string(name), cw_value_get_number(values, CW_KEY_REACTION),
                       cw_value_get_number(values, CW_KEY_AIM_ERROR),
                       cw_value_get_number(values, CW_KEY_TURNING)};
  return values != NULL;
}

static int slowest_first(const void *a, const void *b) {
  double one = ((const CwSkill *)a)->reaction, other = ((const CwSkill *)b)->reaction;
  return (one < other) - (one > other);
}

GArray *cw_skills(const CwCatalog *catalog) {
  const CwValue *named = cw_value_get(cw_catalog_definitions(catalog), "skill");
  GArray *skills = g_array_new(FALSE, FALSE, sizeof(CwSkill));
  CwSkill skill;
  for (size_t i = 0; i < cw_value_count(named); i++)
    if (cw_skill_find(&skill, catalog, cw_value_key(named, i), NULL))
      g_array_append_val(skills, skill);
  g_array_sort(skills, slowest_first);
  return skills;
}
