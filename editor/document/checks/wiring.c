/* Triggers and spawners that name what isn't there, and spawners that nothing wakes. */
#include "document/checks/checks.h"

#include "world/targets.h"

static bool has_named(const GArray *parts, const CwField *field, const char *name) {
  CW_EACH_PART (ref, parts)
    if (ref->part->type->traits & field->target_traits &&
        g_str_equal(cw_part_text(ref->part, CW_KEY_NAME), name))
      return true;
  return false;
}

static bool is_targeted(const GArray *parts, const CwPart *part) {
  CW_EACH_PART (ref, parts)
    if (cw_part_targets(ref->part, part))
      return true;
  return false;
}

static void check_wiring(CwInspection *inspection) {
  g_autoptr(GArray) parts = cw_level_parts_where(inspection->level, cw_type_is_wired);
  CW_EACH_PART (ref, parts) {
    const CwField *field = cw_target_field(ref->part->type, NULL);
    g_auto(GStrv) names = field ? cw_field_names(field, cw_part_get(ref->part, field->name)) : NULL;
    for (size_t i = 0; names && names[i]; i++)
      if (!has_named(parts, field, names[i]))
        cw_report_part(inspection, CW_SEVERITY_WARNING, "wiring", *ref,
                       field->target_traits & CW_TRAIT_ROUTE
                           ? _("%s patrols \"%s\", but no route has that name")
                           : _("%s is wired to \"%s\", but no spawner or door has that name"),
                       names[i]);
    if (cw_part_bool(ref->part, CW_KEY_DORMANT) && !is_targeted(parts, ref->part))
      cw_report_part(inspection, CW_SEVERITY_WARNING, "wiring", *ref,
                     _("%s is dormant, and no trigger wakes it to spawn \"%s\""),
                     cw_part_text(ref->part, CW_KEY_NPC));
  }
}

const CwCheck cw_wiring_check = {check_wiring};
