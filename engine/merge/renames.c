/* A file doesn't say that something was renamed, so that is told from what changed. The renaming is
 * then done to the other two versions, where it meets the uses that are new. */
#include "merge/merger.h"

#include "base/text.h"
#include "schema/definitions.h"
#include "world/names.h"
#include "world/references.h"
#include "world/wiring.h"

typedef struct {
  CwMerger *merger;
  CwMergeSide side;
  const CwLevel *level;
  CwValue *successors; /* a text of the base -> a map of the texts that took its place */
} Search;

static bool names_a_definition(const CwLevel *level, const char *text) {
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++)
    if (cw_catalog_find(level->catalog, (*kind)->name, text))
      return true;
  return false;
}

static void compare_texts(Search *search, const char *before, const char *after) {
  if (!after || !*after || g_strcmp0(before, after) == 0)
    return;
  GHashTable *mentioned = search->merger->mentioned[search->side];
  if (!g_hash_table_contains(mentioned, after)) {
    g_auto(GStrv) listed = cw_names_split(after);
    g_hash_table_add(mentioned, g_strdup(after));
    for (char **name = listed; *name; name++)
      g_hash_table_add(mentioned, g_strdup(*name));
  }
  if (before && *before && !cw_library_get(search->successors, before, after) &&
      names_a_definition(search->level, after))
    cw_value_set_bool(cw_value_unshare_key(search->successors, before), after, true);
}

static void compare_values(Search *search, const CwValue *before, const CwValue *after) {
  compare_texts(search, cw_value_text(before), cw_value_text(after));
  for (size_t i = 0; i < cw_value_count(after); i++) {
    const char *key = cw_value_kind(after) == CW_VALUE_MAP ? cw_value_key(after, i) : NULL;
    if (g_strcmp0(key, CW_KEY_NAME) != 0 || cw_value_count(cw_value_item(after, i)) > 0)
      compare_values(search, key ? cw_value_get(before, key) : cw_value_item(before, i),
                     cw_value_item(after, i));
  }
}

static void compare_quarks(Search *search, GQuark before, GQuark after) {
  if (before != after)
    compare_texts(search, g_quark_to_string(before), g_quark_to_string(after));
}

static void compare_levels(Search *search, const CwLevel *base) {
  const CwLevel *level = search->level;
  compare_values(search, base->settings, level->settings);
  compare_values(search, base->definitions, level->definitions);
  g_autoptr(GArray) ids = cw_differing_entities(base, level);
  for (guint i = 0; i < ids->len; i++)
    compare_values(search, cw_entity_values(base, g_array_index(ids, CwId, i)),
                   cw_entity_values(level, g_array_index(ids, CwId, i)));
  g_autoptr(GArray) cells = cw_differing_cells(&base->terrain, &level->terrain);
  for (guint i = 0; i < cells->len; i++) {
    CwColumn before = cw_stored_cell(&base->terrain, g_array_index(cells, CwCell, i)).column,
             after = cw_stored_cell(&level->terrain, g_array_index(cells, CwCell, i)).column;
    for (int j = 0; j < after.count; j++) {
      CwSpan old = j < before.count ? before.spans[j] : (CwSpan){0};
      compare_quarks(search, old.top_material, after.spans[j].top_material);
      compare_quarks(search, old.side_material, after.spans[j].side_material);
      compare_quarks(search, old.area, after.spans[j].area);
    }
  }
}

/* Whether a change of uses from one name to another is a renaming, and not a choice. */
static bool is_renaming(const CwLevel *base, const CwLevel *level, const CwSubstitution *rename) {
  const char *kind = rename->kind;
  const CwValue *own = cw_library_get(base->definitions, kind, rename->name);
  const CwValue *builtin = cw_library_get(base->builtin, kind, rename->name);
  bool is_fresh = !cw_catalog_find(base->catalog, kind, rename->with);
  if (!cw_catalog_find(level->catalog, kind, rename->with))
    return false;
  /* What is built in stays, and its new name gets a copy. */
  g_autoptr(CwValue) copy = builtin && is_fresh ? cw_value_merge(builtin, own) : NULL;
  bool is_gone =
      cw_catalog_find(level->catalog, kind, rename->name)
          ? copy && cw_value_equal(copy, cw_library_get(level->definitions, kind, rename->with))
          : is_fresh || !own;
  return is_gone && cw_level_uses(base, kind, rename->name) &&
         !cw_level_uses(level, kind, rename->name);
}

static void follow(const Search *search, const CwSubstitution *rename) {
  CwMerger *merger = search->merger;
  CwLevel *other = merger->sides[!search->side];
  if (search->side == CW_THEIRS && cw_library_get(merger->renamed, rename->kind, rename->name)) {
    CwValue *conflict = cw_conflict_new(rename->kind, rename->name);
    cw_value_set_text(conflict, CW_KEY_RENAMED, rename->with);
    cw_merger_add_conflict(merger, conflict);
    cw_level_rename(merger->sides[CW_THEIRS],
                    &(CwSubstitution){rename->kind, rename->with, rename->name}, true);
    return;
  }
  /* The other side may have given the new name to something else. */
  if (cw_library_get(other->definitions, rename->kind, rename->with) &&
      cw_library_get(other->definitions, rename->kind, rename->name))
    return;
  cw_level_rename(merger->base, rename, true);
  cw_level_rename(other, rename, true);
  cw_value_set_number(cw_value_unshare_key(merger->renamed, rename->kind), rename->with,
                      search->side);
  cw_warn(merger->notes, _("%s \"%s\" was renamed \"%s\", and its uses on both sides follow"),
          rename->kind, rename->name, rename->with);
}

static void follow_uses(const Search *search) {
  for (size_t i = 0; i < cw_value_count(search->successors); i++) {
    const CwValue *names = cw_value_item(search->successors, i);
    for (size_t j = 0; j < cw_value_count(names); j++)
      for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
        CwSubstitution rename = {(*kind)->name, cw_value_key(search->successors, i),
                                 cw_value_key(names, j)};
        if (is_renaming(search->merger->base, search->level, &rename))
          follow(search, &rename);
      }
  }
}

/* The one definition in `level` that `other` lacks and that has these fields, or NULL. */
static const char *only_newcomer(const CwLevel *level, const CwLevel *other, const char *kind,
                                 const CwValue *values) {
  const CwValue *named = cw_value_get(level->definitions, kind);
  const char *found = NULL;
  for (size_t i = 0; i < cw_value_count(named); i++) {
    if (cw_catalog_find(other->catalog, kind, cw_value_key(named, i)) ||
        !cw_value_equal(cw_value_item(named, i), values))
      continue;
    if (found)
      return NULL;
    found = cw_value_key(named, i);
  }
  return found;
}

/* One that nothing used is known by its fields. */
static void follow_unused(const Search *search) {
  g_autoptr(CwLevel) base = cw_level_copy(search->merger->base),
                     level = cw_level_copy(search->level);
  for (const CwSchema *const *each = cw_definition_kinds; *each; each++) {
    const char *kind = (*each)->name;
    const CwValue *named = cw_value_get(base->definitions, kind);
    for (size_t i = 0; i < cw_value_count(named); i++) {
      CwSubstitution rename = {kind, cw_value_key(named, i)};
      if (cw_catalog_find(level->catalog, kind, rename.name))
        continue;
      rename.with = only_newcomer(level, base, kind, cw_value_item(named, i));
      if (rename.with && only_newcomer(base, level, kind, cw_value_item(named, i)))
        follow(search, &rename);
    }
  }
}

void cw_merger_follow_definitions(CwMerger *merger, CwMergeSide side) {
  g_autoptr(CwValue) successors = cw_value_new_map();
  Search search = {merger, side, merger->sides[side], successors};
  compare_levels(&search, merger->base);
  follow_uses(&search);
  follow_unused(&search);
}

typedef struct {
  CwId id;
  char *name;
} Naming;

static void clear_naming(void *naming) {
  g_free(((Naming *)naming)->name);
}

static void rename_all(CwLevel *level, const GArray *namings, const char *prefix, bool follows) {
  g_autoptr(CwLevel) before = cw_level_copy(level);
  g_autoptr(GHashTable) followed = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < namings->len; i++) {
    const Naming *naming = &g_array_index(namings, Naming, i);
    g_autofree char *name = g_strconcat(prefix, naming->name, NULL);
    cw_set_entity_name(level, naming->id, name);
  }
  for (guint i = 0; follows && i < namings->len; i++) {
    CwId id = g_array_index(namings, Naming, i).id;
    if (g_hash_table_add(followed, (char *)cw_entity_name_in(before, id)))
      cw_follow_new_name(level, id, cw_entity_name_in(before, id));
  }
}

static GArray *namings_new(void) {
  GArray *namings = g_array_new(false, false, sizeof(Naming));
  g_array_set_clear_func(namings, clear_naming);
  return namings;
}

/* Has the wires lead to the final names, and leaves the names themselves to be merged. */
static void redirect(CwLevel *level, const GArray *finals) {
  g_autoptr(GArray) wanted = namings_new(), own = namings_new();
  for (guint i = 0; i < finals->len; i++) {
    const Naming *final = &g_array_index(finals, Naming, i);
    const char *name = cw_entity_name_in(level, final->id);
    if (!*name || g_str_equal(name, final->name))
      continue;
    g_array_append_vals(wanted, &(Naming){final->id, g_strdup(final->name)}, 1);
    g_array_append_vals(own, &(Naming){final->id, g_strdup(name)}, 1);
  }
  /* By way of names that no file can hold, in case two entities have swapped theirs. */
  rename_all(level, wanted, "\x01", true);
  rename_all(level, wanted, "", true);
  rename_all(level, own, "", false);
}

void cw_merger_follow_entities(CwMerger *merger) {
  const CwLevel *ours = merger->sides[CW_OURS], *theirs = merger->sides[CW_THEIRS];
  g_autoptr(GArray) ids = cw_differing_entities(ours, theirs), finals = namings_new();
  for (guint i = 0; i < ids->len; i++) {
    CwId id = g_array_index(ids, CwId, i);
    const char *old = cw_entity_name_in(merger->base, id), *our = cw_entity_name_in(ours, id),
               *their = cw_entity_name_in(theirs, id);
    if (*our && *their && !g_str_equal(our, their) &&
        cw_type_is_wired(cw_level_entity(ours, id)->type))
      g_array_append_vals(finals, &(Naming){id, g_strdup(g_str_equal(old, our) ? their : our)}, 1);
  }
  redirect(merger->base, finals);
  redirect(merger->sides[CW_OURS], finals);
  redirect(merger->sides[CW_THEIRS], finals);
}
