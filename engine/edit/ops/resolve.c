/* Choosing between the two versions in a conflict. */
#include "edit/ops/ops.h"
#include "formats/library.h"
#include "merge/conflicts.h"
#include "merge/diff.h"
#include "schema/definitions.h"
#include "world/names.h"

static const CwChoice sides[] = {{"mine", N_("Mine")}, {"theirs", N_("Theirs")}, {NULL}};

static const CwField fields[] = {
    {"keep", CW_FIELD_CHOICE, N_("Keep"), N_("The version that stays"), .choices = sides,
     .required = true},
    {"conflict", CW_FIELD_TEXT, N_("Conflict"), N_("Its name; with none, all of them")},
    {NULL},
};

static void define(CwLevel *level, const CwConflict *conflict, const char *kind, const char *name,
                   const CwValue *values) {
  if (conflict->library)
    cw_level_define_in_library(level, conflict->library, kind, name, values);
  else
    cw_level_define(level, kind, name, values);
}

static bool take_cells(CwLevel *level, const CwConflict *conflict, GError **error) {
  g_auto(CwTerrain) theirs = cw_terrain_new(level->terrain.grid);
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(CwCell));
  bool taken = cw_conflict_read_cells(conflict, cells, &theirs, error);
  for (guint i = 0; taken && i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwCell, i);
    taken = cw_terrain_put(&level->terrain, cell, cw_stored_cell(&theirs, cell), error);
  }
  return taken;
}

static bool take_entity(CwEdit *edit, CwId id, const CwValue *theirs, GError **error) {
  g_autofree char *name =
      g_strdup(cw_value_get_text(cw_entity_values(edit->level, id), CW_KEY_NAME));
  if (!theirs)
    cw_level_set_entity(edit->level, id, NULL);
  else if (cw_edit_replace(edit, id, theirs, error))
    cw_follow_new_name(edit->level, id, name);
  else
    return false;
  return true;
}

static bool take_name(CwEdit *edit, const CwValue *conflict, GError **error) {
  g_autoptr(CwValue) rename = cw_operation_new("rename");
  cw_value_set_text(rename, CW_KEY_KIND, cw_value_get_text(conflict, CW_KEY_OF));
  cw_value_set_text(rename, CW_KEY_NAME, cw_value_get_text(conflict, CW_KEY_SUBJECT));
  cw_value_set_text(rename, CW_KEY_TO, cw_value_get_text(conflict, CW_KEY_RENAMED));
  return cw_edit_apply(edit, rename, error);
}

static bool take_theirs(CwEdit *edit, const CwConflict *conflict, GError **error) {
  const char *of = cw_value_get_text(conflict->values, CW_KEY_OF),
             *subject = cw_value_get_text(conflict->values, CW_KEY_SUBJECT);
  if (cw_conflict_is_of(conflict, CW_OF_CELLS))
    return take_cells(edit->level, conflict, error);
  if (cw_value_get(conflict->values, CW_KEY_RENAMED))
    return take_name(edit, conflict->values, error);
  g_autoptr(CwValue) theirs = cw_conflict_theirs(edit->level, conflict);
  if (!theirs && !cw_value_get_bool(conflict->values, CW_KEY_WHOLE))
    return cw_fail(error, CW_ERROR_INVALID,
                   _("what it is about has been removed or renamed since the merge"));
  if (cw_conflict_entity(conflict))
    return take_entity(edit, cw_conflict_entity(conflict), theirs, error);
  bool of_settings = cw_conflict_is_of(conflict, CW_OF_SETTINGS);
  g_autoptr(CwValue) checked =
      of_settings ? cw_fields_check(cw_level_fields, NULL, theirs, CW_UNKNOWN_KEEP, error)
      : theirs    ? cw_definition_check(of, subject, theirs, CW_UNKNOWN_KEEP, error)
                  : NULL;
  if (!checked && (theirs || of_settings))
    return false;
  if (of_settings)
    cw_level_set_settings(edit->level, checked);
  else
    define(edit->level, conflict, of, subject, checked);
  return true;
}

/* A new name goes last, since other conflicts know the definition by its present one. */
static int renamings_last(const void *a, const void *b) {
  return (cw_value_get(((const CwConflict *)a)->values, CW_KEY_RENAMED) != NULL) -
         (cw_value_get(((const CwConflict *)b)->values, CW_KEY_RENAMED) != NULL);
}

static bool resolve(CwEdit *edit, const CwValue *values, GError **error) {
  const char *name = cw_value_get_text(values, CW_KEY_CONFLICT);
  bool keeps_theirs = g_str_equal(cw_value_get_text(values, CW_KEY_KEEP), "theirs"), found = !*name;
  g_autoptr(CwLevel) before = cw_level_copy(edit->level);
  g_autoptr(GArray) conflicts = cw_level_conflicts(before);
  g_array_sort(conflicts, renamings_last);
  for (guint i = 0; i < conflicts->len; i++) {
    const CwConflict *conflict = &g_array_index(conflicts, CwConflict, i);
    if (*name && !g_str_equal(name, conflict->name))
      continue;
    found = true;
    if (keeps_theirs && !take_theirs(edit, conflict, error)) {
      g_prefix_error(error, "%s \"%s\": ", cw_conflict_schema.name, conflict->name);
      return false;
    }
    define(edit->level, conflict, cw_conflict_schema.name, conflict->name, NULL);
  }
  return found || cw_fail(error, CW_ERROR_INVALID, _("there is no conflict \"%s\""), name);
}

const CwOperation cw_resolve_operation = {
    {"resolve", N_("Resolve"), N_("Ends a conflict that a merge left"), fields}, resolve};
