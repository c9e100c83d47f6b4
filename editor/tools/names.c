#include "tools/names.h"

#include "schema/schemas.h"

bool cw_names_have(const char *list, const char *name) {
  g_auto(GStrv) names = cw_names_split(list);
  return g_strv_contains((const char *const *)names, name);
}

static char *rewritten(const char *list, const char *name, bool first, bool last) {
  g_auto(GStrv) names = cw_names_split(list);
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  if (first)
    g_strv_builder_add(kept, name);
  for (size_t i = 0; names[i]; i++)
    if (!g_str_equal(names[i], name))
      g_strv_builder_add(kept, names[i]);
  if (last)
    g_strv_builder_add(kept, name);
  g_auto(GStrv) result = g_strv_builder_end(kept);
  return g_strjoinv(", ", result);
}

char *cw_names_toggled(const char *list, const char *name) {
  return rewritten(list, name, false, !cw_names_have(list, name));
}

char *cw_names_led_by(const char *list, const char *name) {
  return rewritten(list, name, true, false);
}

const char *cw_first_weapon(const CwLevel *level) {
  g_autoptr(GArray) starts = cw_level_parts(level, &cw_player_start_type);
  if (starts->len == 0)
    return NULL;
  g_autoptr(CwValue) values = cw_fields_complete(cw_player_start_type.schema.fields,
                                                 g_array_index(starts, CwPartRef, 0).part->values);
  g_auto(GStrv) names = cw_names_split(cw_value_get_text(values, CW_KEY_LOADOUT));
  return names[0] && cw_catalog_find(level->catalog, "weapon", names[0]) ? g_intern_string(names[0])
                                                                         : NULL;
}

void cw_give_weapon(CwWorkbench *workbench, const char *weapon) {
  const CwLevel *level = cw_document_level(workbench->document);
  g_autoptr(GArray) starts = cw_level_parts(level, &cw_player_start_type);
  g_autoptr(CwValue) changes = cw_value_new_list();
  CW_EACH_PART (start, starts) {
    const CwEntity *entity = start->entity;
    if (entity->type != &cw_player_start_type)
      continue;
    g_autofree char *loadout = cw_names_led_by(
        cw_value_text(cw_entity_get(level->catalog, entity->values, CW_KEY_LOADOUT)), weapon);
    CwValue *set = cw_operation_new("set");
    cw_value_set(set, "ids", cw_value_new_numbers((double[]){entity->id}, 1));
    cw_value_set_text(set, "loadout", loadout);
    cw_value_append(changes, set);
  }
  if (cw_value_count(changes) == 0)
    cw_workbench_tell(workbench, _("Place a player start first: it holds the player's weapons"));
  else if (cw_workbench_apply(workbench, _("Give to Player"), changes))
    cw_workbench_tell(workbench, _("The player begins with “%s” in hand"), weapon);
}
