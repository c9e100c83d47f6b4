/* Triggers and spawners that name what isn't there, and spawners that nothing wakes. */
#include "document/checks/checks.h"

#include "world/schemas.h"

static void collect(uint64_t id, const void *value, void *markers) {
  static const char *const types[] = {"trigger", "patrol", "spawner", "door", NULL};
  const CwEntity *entity = value;
  for (size_t i = 0; i < entity->part_count; i++)
    if (g_strv_contains(types, entity->parts[i].type))
      g_array_append_vals(markers, &(CwMarker){entity, &entity->parts[i]}, 1);
}

static bool has_named(const GArray *markers, const char *type, const char *name) {
  for (guint i = 0; i < markers->len; i++) {
    const CwPart *part = g_array_index(markers, CwMarker, i).part;
    if (g_str_equal(part->type, type) && g_str_equal(cw_value_get_text(part->values, "name"), name))
      return true;
  }
  return false;
}

static void complain(CwInspection *inspection, CwMarker marker, const char *format,
                     const char *name) {
  g_autofree char *title = cw_marker_title(inspection->level, marker);
  cw_problem_place(cw_report(inspection, CW_SEVERITY_WARNING, "wiring", format, title, name),
                   cw_marker_at(marker), marker.entity);
}

static void check_wiring(CwInspection *inspection) {
  g_autoptr(GArray) markers = g_array_new(FALSE, FALSE, sizeof(CwMarker));
  g_autoptr(GHashTable) woken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  cw_tree_each(&inspection->level->entities, 0, UINT64_MAX, collect, markers);
  for (guint i = 0; i < markers->len; i++) {
    CwMarker marker = g_array_index(markers, CwMarker, i);
    g_auto(GStrv) names = cw_loadout_split(cw_value_text(cw_part_get(marker.part, "targets")));
    for (size_t j = 0; names[j]; j++) {
      g_hash_table_add(woken, g_strdup(names[j]));
      if (!has_named(markers, "spawner", names[j]) && !has_named(markers, "door", names[j]))
        complain(inspection, marker,
                 _("%s is wired to \"%s\", but no spawner or door has that name"), names[j]);
    }
  }
  for (guint i = 0; i < markers->len; i++) {
    CwMarker marker = g_array_index(markers, CwMarker, i);
    const char *patrol = cw_value_text(cw_part_get(marker.part, "patrol"));
    if (*patrol && !has_named(markers, "patrol", patrol))
      complain(inspection, marker, _("%s patrols \"%s\", but no route has that name"), patrol);
    if (cw_value_bool(cw_part_get(marker.part, "dormant")) &&
        !g_hash_table_contains(woken, cw_value_get_text(marker.part->values, "name")))
      complain(inspection, marker, _("%s is dormant, and no trigger wakes it to spawn \"%s\""),
               cw_value_text(cw_part_get(marker.part, "npc")));
  }
}

const CwCheck cw_wiring_check = {check_wiring};
