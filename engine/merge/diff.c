#include "merge/diff.h"

#include "base/json.h"
#include "merge/values.h"
#include "schema/definitions.h"

#define LONGEST_EXCERPT 40

CwStoredCell cw_stored_cell(const CwTerrain *terrain, CwCell cell) {
  CwStoredCell stored = {0};
  stored.is_stored = cw_terrain_stored_ground(terrain, cell, &stored.column);
  return stored.is_stored ? stored : (CwStoredCell){0};
}

bool cw_stored_cell_equal(CwStoredCell a, CwStoredCell b) {
  return a.is_stored == b.is_stored && cw_column_equal(a.column, b.column);
}

bool cw_terrain_put(CwTerrain *terrain, CwCell cell, CwStoredCell stored, GError **error) {
  if (!stored.is_stored)
    cw_terrain_forget(terrain, cell);
  return !stored.is_stored || cw_terrain_store(terrain, cell, stored.column, error);
}

static void compare_chunks(uint64_t key, const void *a, const void *b, void *cells) {
  CW_EACH_CELL (cell, cw_chunk_cells(cw_cell_of_key(key)))
    if (cw_chunk_stores(a, cell) != cw_chunk_stores(b, cell) ||
        !cw_column_equal(cw_chunk_column(a, cell), cw_chunk_column(b, cell)))
      g_array_append_val(cells, cell);
}

GArray *cw_differing_cells(const CwTerrain *a, const CwTerrain *b) {
  GArray *cells = g_array_new(false, false, sizeof(CwCell));
  g_auto(CwTerrain) first = cw_terrain_copy_ground(a), second = cw_terrain_copy_ground(b);
  cw_tree_compare(&first.chunks, &second.chunks, compare_chunks, cells);
  return cells;
}

static void compare_entities(const CwEntity *a, const CwEntity *b, void *ids) {
  if (!a || !b || !cw_value_equal(a->values, b->values))
    g_array_append_val(ids, (a ? a : b)->id);
}

GArray *cw_differing_entities(const CwLevel *a, const CwLevel *b) {
  GArray *ids = g_array_new(false, false, sizeof(CwId));
  cw_level_compare_entities(a, b, compare_entities, ids);
  return ids;
}

const CwValue *cw_entity_values(const CwLevel *level, CwId id) {
  const CwEntity *entity = cw_level_entity(level, id);
  return entity ? entity->values : NULL;
}

char *cw_entity_heading(const CwCatalog *catalog, CwId id, const CwValue *values) {
  const char *type_name = cw_value_get_text(values, CW_KEY_TYPE);
  const CwEntityType *type = cw_catalog_type(catalog, type_name);
  const char *label = type && !type->declared ? _(type->schema.label) : type_name;
  const char *name = cw_value_get_text(values, CW_KEY_NAME);
  const char *look =
      cw_value_get_text(values, cw_value_get(values, CW_KEY_PREFAB) ? CW_KEY_PREFAB : CW_KEY_MODEL);
  if (*name)
    return g_strdup_printf(_("%s \"%s\""), label, name);
  return *look ? g_strdup_printf("%s %u (%s)", label, id, look)
               : g_strdup_printf("%s %u", label, id);
}

char *cw_value_excerpt(const CwValue *value) {
  if (cw_value_kind(value) == CW_VALUE_NULL)
    return g_strdup(_("not set"));
  g_autofree char *text = cw_json_format(value, 0);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  long length = g_utf8_strlen(valid, -1);
  if (length <= LONGEST_EXCERPT)
    return g_steal_pointer(&valid);
  /* Paths differ at their end, and so do lists that have grown. */
  return g_strconcat("…", g_utf8_offset_to_pointer(valid, length - LONGEST_EXCERPT), NULL);
}

static void clear_difference(void *difference) {
  g_free(((CwDifference *)difference)->message);
}

GArray *cw_differences_new(void) {
  GArray *differences = g_array_new(false, false, sizeof(CwDifference));
  g_array_set_clear_func(differences, clear_difference);
  return differences;
}

static CwChangeKind kind_of(bool was, bool is) {
  return !was ? CW_ADDED : !is ? CW_REMOVED : CW_CHANGED;
}

static char *describe_fields(const char *heading, const CwValue *before, const CwValue *after) {
  GString *text = g_string_new(heading);
  const char *separator = ": ";
  g_autoptr(CwValue) keys = cw_keys_of_both(before, after);
  for (size_t i = 0; i < cw_value_count(keys); i++) {
    const char *key = cw_value_key(keys, i);
    if (cw_value_equal(cw_value_get(before, key), cw_value_get(after, key)))
      continue;
    g_autofree char *was = cw_value_excerpt(cw_value_get(before, key)),
                    *is = cw_value_excerpt(cw_value_get(after, key));
    g_string_append_printf(text, "%s%s %s → %s", separator, key, was, is);
    separator = "; ";
  }
  return g_string_free(text, false);
}

/* Takes the heading over. */
static void note(CwDiff *diff, char *heading, const CwValue *before, const CwValue *after,
                 CwId id) {
  g_autofree char *own = heading;
  if (cw_value_equal(before, after))
    return;
  CwDifference difference = {kind_of(before, after), id, id != 0,
                             cw_value_get_point(after ? after : before, CW_KEY_AT)};
  difference.message = before && after
                           ? describe_fields(own, before, after)
                           : g_strdup_printf(after ? _("%s is added") : _("%s is removed"), own);
  g_array_append_val(diff->differences, difference);
}

static void note_libraries(CwDiff *diff, const CwLevel *with, const CwLevel *without) {
  for (size_t i = 0; i < cw_value_count(with->libraries); i++) {
    const CwValue *path = cw_value_get(cw_value_item(with->libraries, i), CW_KEY_PATH);
    bool both = false;
    for (size_t j = 0; j < cw_value_count(without->libraries); j++)
      both |= cw_value_equal(path, cw_value_get(cw_value_item(without->libraries, j), CW_KEY_PATH));
    g_autofree char *name = g_filename_display_basename(cw_value_text(path));
    if (!both)
      note(diff, g_strdup_printf(_("The link to %s"), name), with == diff->before ? path : NULL,
           with == diff->before ? NULL : path, 0);
  }
}

static void note_definitions(CwDiff *diff) {
  const CwValue *before = diff->before->definitions, *after = diff->after->definitions;
  g_autoptr(CwValue) kinds = cw_keys_of_both(before, after);
  for (size_t i = 0; i < cw_value_count(kinds); i++) {
    const char *kind = cw_value_key(kinds, i);
    g_autoptr(CwValue) names =
        cw_keys_of_both(cw_value_get(before, kind), cw_value_get(after, kind));
    for (size_t j = 0; j < cw_value_count(names); j++) {
      const char *name = cw_value_key(names, j);
      note(diff, g_strdup_printf(_("%s \"%s\""), _(cw_stored_kind(kind, NULL)->label), name),
           cw_library_get(before, kind, name), cw_library_get(after, kind, name), 0);
    }
  }
}

CwChangeKind cw_diff_cell_kind(const CwDiff *diff, CwCell cell) {
  bool was = cw_terrain_ground(&diff->before->terrain, cell).count > 0,
       is = cw_terrain_ground(&diff->after->terrain, cell).count > 0;
  return was == is ? CW_CHANGED : kind_of(was, is);
}

static char *describe_cells(CwChangeKind kind, guint count) {
  if (kind == CW_ADDED)
    return g_strdup_printf(ngettext("%u cell is added", "%u cells are added", count), count);
  if (kind == CW_REMOVED)
    return g_strdup_printf(ngettext("%u cell is removed", "%u cells are removed", count), count);
  return g_strdup_printf(ngettext("%u cell is changed", "%u cells are changed", count), count);
}

static void note_cells(CwDiff *diff) {
  guint counts[CW_CHANGE_KINDS] = {0};
  CwVec3 places[CW_CHANGE_KINDS] = {{0}};
  for (guint i = 0; i < diff->cells->len; i++) {
    CwCell cell = g_array_index(diff->cells, CwCell, i);
    CwChangeKind kind = cw_diff_cell_kind(diff, cell);
    if (counts[kind]++ == 0)
      places[kind] =
          cw_cell_summit(&(kind == CW_REMOVED ? diff->before : diff->after)->terrain, cell);
  }
  for (CwChangeKind kind = 0; kind < CW_CHANGE_KINDS; kind++)
    if (counts[kind] > 0)
      g_array_append_vals(
          diff->differences,
          &(CwDifference){kind, 0, true, places[kind], describe_cells(kind, counts[kind])}, 1);
}

CwVec3 cw_cell_summit(const CwTerrain *terrain, CwCell cell) {
  CwColumn column = cw_terrain_ground(terrain, cell);
  CwVec3 at = cw_grid_centre(&terrain->grid, cell);
  at.y = column.count > 0 ? cw_column_bounds(&terrain->grid, cell, column).high.y : 0;
  return at;
}

bool cw_require_same_grid(const CwLevel *a, const CwLevel *b, GError **error) {
  const CwGrid *one = &a->terrain.grid, *other = &b->terrain.grid;
  return (one->kind == other->kind && one->size == other->size) ||
         cw_fail(error, CW_ERROR_INVALID,
                 _("they are not versions of one level: one grid is %s with cells of %g m, and the "
                   "other %s with cells of %g m"),
                 cw_grid_name(one->kind), one->size, cw_grid_name(other->kind), other->size);
}

CwDiff *cw_diff_new(const CwLevel *before, const CwLevel *after, GError **error) {
  if (!cw_require_same_grid(before, after, error))
    return NULL;
  CwDiff *diff = g_new(CwDiff, 1);
  *diff = (CwDiff){cw_level_copy(before), cw_level_copy(after),
                   cw_differing_cells(&before->terrain, &after->terrain),
                   .differences = cw_differences_new()};
  for (CwChangeKind kind = 0; kind < CW_CHANGE_KINDS; kind++)
    diff->entities[kind] = g_array_new(false, false, sizeof(CwId));
  note(diff, g_strdup(_("The level's settings")), before->settings, after->settings, 0);
  note_libraries(diff, diff->before, diff->after);
  note_libraries(diff, diff->after, diff->before);
  note_definitions(diff);
  note_cells(diff);
  g_autoptr(GArray) ids = cw_differing_entities(before, after);
  for (guint i = 0; i < ids->len; i++) {
    CwId id = g_array_index(ids, CwId, i);
    const CwValue *was = cw_entity_values(before, id), *is = cw_entity_values(after, id);
    g_array_append_val(diff->entities[kind_of(was, is)], id);
    note(diff, cw_entity_heading((is ? after : before)->catalog, id, is ? is : was), was, is, id);
  }
  return diff;
}

void cw_diff_free(CwDiff *diff) {
  if (!diff)
    return;
  cw_level_free(diff->before);
  cw_level_free(diff->after);
  g_array_unref(diff->cells);
  for (CwChangeKind kind = 0; kind < CW_CHANGE_KINDS; kind++)
    g_array_unref(diff->entities[kind]);
  g_array_unref(diff->differences);
  g_free(diff);
}
