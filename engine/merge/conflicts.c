#include "merge/conflicts.h"

#include "merge/diff.h"
#include "schema/definitions.h"
#include "world/terrain_text.h"

static void list_conflicts(GArray *conflicts, const CwValue *holder, const char *library) {
  const CwValue *named = cw_value_get(holder, cw_conflict_schema.name);
  for (size_t i = 0; i < cw_value_count(named); i++)
    g_array_append_vals(
        conflicts, &(CwConflict){cw_value_key(named, i), cw_value_item(named, i), library, holder},
        1);
}

GArray *cw_level_conflicts(const CwLevel *level) {
  GArray *conflicts = g_array_new(false, false, sizeof(CwConflict));
  list_conflicts(conflicts, level->definitions, NULL);
  for (size_t i = 0; i < cw_value_count(level->libraries); i++) {
    const CwValue *link = cw_value_item(level->libraries, i);
    list_conflicts(conflicts, cw_value_get(link, CW_KEY_DEFINITIONS),
                   cw_value_get_text(link, CW_KEY_PATH));
  }
  return conflicts;
}

CwValue *cw_conflict_new(const char *of, const char *subject) {
  CwValue *conflict = cw_value_new_map();
  cw_value_set_text(conflict, CW_KEY_OF, of);
  cw_value_set(conflict, CW_KEY_SUBJECT, subject ? cw_value_new_text(subject) : NULL);
  return conflict;
}

bool cw_conflict_is_of(const CwConflict *conflict, const char *of) {
  return g_str_equal(cw_value_get_text(conflict->values, CW_KEY_OF), of);
}

CwId cw_conflict_entity(const CwConflict *conflict) {
  return cw_conflict_is_of(conflict, CW_OF_ENTITY)
             ? (CwId)cw_value_get_number(conflict->values, CW_KEY_ENTITY)
             : 0;
}

const CwValue *cw_conflict_mine(const CwLevel *level, const CwConflict *conflict) {
  if (cw_conflict_is_of(conflict, CW_OF_SETTINGS))
    return level->settings;
  if (cw_conflict_is_of(conflict, CW_OF_ENTITY))
    return cw_entity_values(level, cw_conflict_entity(conflict));
  return cw_library_get(conflict->holder, cw_value_get_text(conflict->values, CW_KEY_OF),
                        cw_value_get_text(conflict->values, CW_KEY_SUBJECT));
}

CwValue *cw_conflict_theirs(const CwLevel *level, const CwConflict *conflict) {
  const CwValue *theirs = cw_value_get(conflict->values, CW_KEY_THEIRS);
  const CwValue *mine = cw_conflict_mine(level, conflict);
  if (cw_value_get_bool(conflict->values, CW_KEY_WHOLE))
    return cw_value_ref(theirs);
  return mine ? cw_value_merge(mine, theirs) : NULL;
}

void cw_conflict_add_cell(CwValue *conflict, const CwTerrain *their_ground, CwCell cell) {
  g_autoptr(GString) column = g_string_new(NULL);
  g_autofree char *key = g_strdup_printf("%d,%d", cell.x, cell.z);
  cw_row_format(column, &their_ground->grid,
                cw_terrain_stored_chunk(their_ground, cw_chunk_of(cell)), cell, cell.x);
  cw_value_set_text(cw_value_unshare_key(conflict, CW_KEY_THEIRS), key, column->str);
}

static bool parse_cell(const char *key, CwCell *cell, GError **error) {
  g_auto(GStrv) parts = g_strsplit(key, ",", 2);
  gint64 x = 0, z = 0;
  bool parsed =
      g_strv_length(parts) == 2 &&
      g_ascii_string_to_signed(parts[0], 10, -CW_MAX_CELL_INDEX, CW_MAX_CELL_INDEX, &x, NULL) &&
      g_ascii_string_to_signed(parts[1], 10, -CW_MAX_CELL_INDEX, CW_MAX_CELL_INDEX, &z, NULL);
  *cell = (CwCell){(int)x, (int)z};
  return parsed || cw_fail(error, CW_ERROR_INVALID, _("\"%s\" is no cell, such as 3,-2"), key);
}

bool cw_conflict_read_cells(const CwConflict *conflict, GArray *cells, CwTerrain *theirs,
                            GError **error) {
  const CwValue *columns = cw_value_get(conflict->values, CW_KEY_THEIRS);
  for (size_t i = 0; i < cw_value_count(columns); i++) {
    CwCell cell;
    if (!parse_cell(cw_value_key(columns, i), &cell, error) ||
        !cw_row_parse(cw_value_text(cw_value_item(columns, i)), theirs, cell, error))
      return false;
    g_array_append_val(cells, cell);
  }
  return true;
}

bool cw_conflict_place(const CwLevel *level, const CwConflict *conflict, CwVec3 *at) {
  const CwValue *cells = cw_value_get(conflict->values, CW_KEY_THEIRS);
  CwCell cell;
  if (cw_conflict_is_of(conflict, CW_OF_CELLS) && cw_value_count(cells) > 0 &&
      parse_cell(cw_value_key(cells, cw_value_count(cells) / 2), &cell, NULL)) {
    *at = cw_cell_summit(&level->terrain, cell);
    return true;
  }
  const CwValue *mine = cw_conflict_mine(level, conflict);
  *at = cw_value_get_point(mine ? mine : cw_value_get(conflict->values, CW_KEY_THEIRS), CW_KEY_AT);
  return cw_conflict_entity(conflict) != 0;
}

static char *heading_of(const CwLevel *level, const CwConflict *conflict) {
  const char *of = cw_value_get_text(conflict->values, CW_KEY_OF);
  const CwValue *mine = cw_conflict_mine(level, conflict);
  if (cw_conflict_is_of(conflict, CW_OF_SETTINGS))
    return g_strdup(_("The level's settings"));
  if (cw_conflict_is_of(conflict, CW_OF_ENTITY))
    return cw_entity_heading(level->catalog, cw_conflict_entity(conflict),
                             mine ? mine : cw_value_get(conflict->values, CW_KEY_THEIRS));
  const CwSchema *kind = cw_stored_kind(of, NULL);
  g_autofree char *named = g_strdup_printf(_("%s \"%s\""), kind ? _(kind->label) : of,
                                           cw_value_get_text(conflict->values, CW_KEY_SUBJECT));
  g_autofree char *file = conflict->library ? g_filename_display_basename(conflict->library) : NULL;
  return file ? g_strdup_printf("%s (%s)", named, file) : g_steal_pointer(&named);
}

char *cw_conflict_describe(const CwLevel *level, const CwConflict *conflict) {
  const CwValue *theirs = cw_value_get(conflict->values, CW_KEY_THEIRS);
  size_t count = cw_value_count(theirs);
  if (cw_conflict_is_of(conflict, CW_OF_CELLS))
    return g_strdup_printf(
        ngettext("Both sides changed %zu cell here.", "Both sides changed %zu cells here.", count),
        count);
  g_autofree char *heading = heading_of(level, conflict);
  const CwValue *mine = cw_conflict_mine(level, conflict);
  if (cw_value_get(conflict->values, CW_KEY_RENAMED))
    return g_strdup_printf(_("%s: both sides renamed it, and theirs is \"%s\"."), heading,
                           cw_value_get_text(conflict->values, CW_KEY_RENAMED));
  if (cw_value_get_bool(conflict->values, CW_KEY_WHOLE))
    return g_strdup_printf(!theirs ? _("%s is kept in mine, and removed in theirs.")
                           : !mine ? _("%s is removed in mine, and kept in theirs.")
                                   : _("%s is of another type in theirs."),
                           heading);
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("%s: both sides changed it."), heading);
  for (size_t i = 0; i < count; i++) {
    g_autofree char *our = cw_value_excerpt(cw_value_get(mine, cw_value_key(theirs, i))),
                    *their = cw_value_excerpt(cw_value_item(theirs, i));
    g_string_append_c(text, ' ');
    g_string_append_printf(text, _("\"%s\" is %s in mine, and %s in theirs."),
                           cw_value_key(theirs, i), our, their);
  }
  return g_string_free(text, false);
}
