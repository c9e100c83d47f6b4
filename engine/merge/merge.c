#include "merge/merge.h"

#include "gen/building.h"
#include "gen/generator.h"
#include "merge/merger.h"
#include "merge/values.h"
#include "schema/definitions.h"
#include "world/names.h"
#include "world/references.h"

/* An entity, a definition or the settings. A version that lacks it is NULL. */
typedef struct {
  const char *of, *subject;
  CwId id;
  const CwValue *base, *ours, *theirs;
} Thing;

static const CwField *fields_of(const CwMerger *merger, const Thing *thing) {
  const CwEntityType *type = thing->id
                                 ? cw_catalog_type(merger->sides[CW_THEIRS]->catalog,
                                                   cw_value_get_text(thing->theirs, CW_KEY_TYPE))
                                 : NULL;
  const CwSchema *schema = type ? &type->schema : cw_definition_kind(thing->of, NULL);
  return schema ? schema->fields : NULL;
}

/* `rivals` are their fields that clash; NULL sets the whole of theirs against ours. */
static void add_conflict(CwMerger *merger, const Thing *thing, const CwValue *rivals) {
  CwValue *conflict = cw_conflict_new(thing->of, thing->subject);
  const CwValue *theirs = rivals ? rivals : thing->theirs;
  cw_value_set(conflict, CW_KEY_ENTITY, thing->id ? cw_value_new_number(thing->id) : NULL);
  cw_value_set(conflict, CW_KEY_WHOLE, rivals ? NULL : cw_value_new_bool(true));
  cw_value_set(conflict, CW_KEY_THEIRS, cw_value_ref(theirs));
  for (const CwField *field = fields_of(merger, thing); field && field->name; field++)
    if ((field->kind == CW_FIELD_FILE || field->kind == CW_FIELD_FILES) &&
        cw_value_get(theirs, field->name))
      cw_value_append_to(conflict, CW_KEY_PATHS, cw_value_new_text(field->name));
  cw_merger_add_conflict(merger, conflict);
}

/* Changes that are each allowed may not be together, and the file has to open. */
static bool is_allowed(const Thing *thing, const CwValue *values) {
  g_autoptr(CwValue) checked =
      thing->subject ? cw_definition_check(thing->of, thing->subject, values, CW_UNKNOWN_KEEP, NULL)
                     : cw_value_ref(values);
  return checked != NULL;
}

static CwValue *merge_thing(CwMerger *merger, const Thing *thing) {
  const CwValue *ours = thing->ours, *theirs = thing->theirs;
  if (cw_value_equal(ours, theirs) || cw_value_equal(thing->base, theirs))
    return cw_value_ref(ours);
  if (cw_value_equal(thing->base, ours))
    return cw_value_ref(theirs);
  if (!ours || !theirs ||
      (thing->id &&
       !cw_value_equal(cw_value_get(ours, CW_KEY_TYPE), cw_value_get(theirs, CW_KEY_TYPE)))) {
    add_conflict(merger, thing, NULL);
    return cw_value_ref(ours);
  }
  g_autoptr(CwValue) rivals = cw_value_new_map();
  g_autoptr(CwValue) merged = cw_merge_fields(thing->base, ours, theirs, rivals);
  g_autoptr(CwValue) rival = cw_value_merge(merged, rivals);
  if (thing->base && (!is_allowed(thing, merged) || !is_allowed(thing, rival))) {
    Thing apart = *thing;
    apart.base = NULL;
    return merge_thing(merger, &apart);
  }
  if (cw_value_count(rivals) > 0)
    add_conflict(merger, thing, rivals);
  return g_steal_pointer(&merged);
}

static Thing definition_of(const CwMerger *merger, const char *kind, const char *name) {
  return (Thing){kind,
                 name,
                 0,
                 cw_library_get(merger->base->definitions, kind, name),
                 cw_library_get(merger->sides[CW_OURS]->definitions, kind, name),
                 cw_library_get(merger->sides[CW_THEIRS]->definitions, kind, name)};
}

static CwValue *merge_definition(CwMerger *merger, const char *kind, const char *name) {
  Thing thing = definition_of(merger, kind, name);
  g_autoptr(CwValue) blank = cw_value_new_map();
  if (thing.base && (!thing.ours || !thing.theirs) && cw_library_get(merger->renamed, kind, name)) {
    add_conflict(merger, &thing, NULL);
    return cw_value_ref(thing.ours);
  }
  /* Two sets of changes to one that is built in, or in a library, began from none. */
  if (merger->knows_base && !thing.base && thing.ours && thing.theirs &&
      cw_catalog_find(merger->base->catalog, kind, name))
    thing.base = blank;
  return merge_thing(merger, &thing);
}

static void merge_definitions(CwMerger *merger, CwLevel *level) {
  const CwValue *ours = merger->sides[CW_OURS]->definitions,
                *theirs = merger->sides[CW_THEIRS]->definitions;
  g_autoptr(CwValue) kinds = cw_keys_of_both(ours, theirs), definitions = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(kinds); i++) {
    const char *kind = cw_value_key(kinds, i);
    g_autoptr(CwValue) names =
        cw_keys_of_both(cw_value_get(ours, kind), cw_value_get(theirs, kind));
    for (size_t j = 0; j < cw_value_count(names); j++) {
      g_autoptr(CwValue) merged = merge_definition(merger, kind, cw_value_key(names, j));
      cw_library_set(definitions, kind, cw_value_key(names, j), merged);
    }
  }
  cw_level_set_definitions(level, definitions);
}

static void merge_entities(CwMerger *merger, CwLevel *level) {
  const CwLevel *ours = merger->sides[CW_OURS], *theirs = merger->sides[CW_THEIRS];
  g_autoptr(GArray) ids = cw_differing_entities(ours, theirs);
  for (guint i = 0; i < ids->len; i++) {
    CwId id = g_array_index(ids, CwId, i);
    Thing thing = {CW_OF_ENTITY,
                   NULL,
                   id,
                   cw_entity_values(merger->base, id),
                   cw_entity_values(ours, id),
                   cw_entity_values(theirs, id)};
    if (!merger->knows_base && id <= merger->last_old_id && !(thing.ours && thing.theirs)) {
      add_conflict(merger, &thing, NULL);
      continue;
    }
    g_autoptr(CwValue) merged = merge_thing(merger, &thing);
    if (merged != thing.ours)
      cw_level_set_entity(level, id, merged);
  }
  cw_level_retire_ids(level, MAX(cw_level_last_id(theirs), cw_level_last_id(merger->base)));
}

/* One side may have removed a definition that the other has only now begun to use. */
static void check_removal(CwMerger *merger, CwLevel *level, const char *kind, const char *name) {
  Thing thing = definition_of(merger, kind, name);
  CwMergeSide keeper = thing.ours ? CW_OURS : CW_THEIRS;
  if (cw_catalog_find(level->catalog, kind, name) ||
      !cw_value_equal(thing.base, thing.ours ? thing.ours : thing.theirs) ||
      cw_library_get(merger->renamed, kind, name) ||
      !g_hash_table_contains(merger->mentioned[keeper], name) ||
      !cw_level_uses(merger->sides[keeper], kind, name))
    return;
  add_conflict(merger, &thing, NULL);
  cw_level_define(level, kind, name, thing.ours);
}

static void check_removals(CwMerger *merger, CwLevel *level) {
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    const CwValue *named = cw_value_get(merger->base->definitions, (*kind)->name);
    for (size_t i = 0; i < cw_value_count(named); i++)
      check_removal(merger, level, (*kind)->name, cw_value_key(named, i));
  }
}

/* Comments never conflict: all that either side wrote are kept. */
static void merge_comments(const CwMerger *merger, CwLevel *level) {
  static const char *const places[] = {"above", "beside"};
  const CwValue *ours = merger->sides[CW_OURS]->comments,
                *theirs = merger->sides[CW_THEIRS]->comments;
  g_autoptr(CwValue) anchors = cw_keys_of_both(ours, theirs), replaced = level->comments;
  level->comments = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(anchors); i++)
    for (size_t j = 0; j < G_N_ELEMENTS(places); j++) {
      const char *anchor = cw_value_key(anchors, i);
      cw_value_set(cw_value_unshare_key(level->comments, anchor), places[j],
                   cw_merge_sets(cw_library_get(merger->base->comments, anchor, places[j]),
                                 cw_library_get(ours, anchor, places[j]),
                                 cw_library_get(theirs, anchor, places[j])));
    }
}

static CwLevel *merge(CwMerger *merger, GError **error) {
  const CwLevel *base = merger->base, *ours = merger->sides[CW_OURS],
                *theirs = merger->sides[CW_THEIRS];
  for (CwMergeSide side = 0; merger->knows_base && side < CW_SIDES; side++)
    cw_merger_follow_definitions(merger, side);
  cw_merger_separate_newcomers(merger);
  cw_merger_follow_entities(merger);

  g_autoptr(CwLevel) level = cw_level_copy(ours);
  g_autoptr(CwValue) libraries = cw_merge_sets(base->libraries, ours->libraries, theirs->libraries);
  g_autoptr(CwValue) settings = merge_thing(
      merger, &(Thing){CW_OF_SETTINGS, .base = merger->knows_base ? base->settings : NULL,
                       ours->settings, theirs->settings});
  cw_level_set_libraries(level, libraries);
  cw_level_set_settings(level, settings);
  merge_definitions(merger, level);
  merge_entities(merger, level);
  merge_comments(merger, level);
  if (!cw_merger_merge_cells(merger, &level->terrain, error))
    return NULL;
  check_removals(merger, level);
  if (cw_value_count(merger->conflicts) > 0) {
    g_autoptr(CwValue) definitions = cw_value_copy(level->definitions);
    const char *kind = cw_conflict_schema.name;
    cw_value_set(definitions, kind,
                 cw_value_merge(cw_value_get(definitions, kind), merger->conflicts));
    cw_level_set_definitions(level, definitions);
  }
  cw_world_sync(level, NULL);
  cw_level_build(level);
  return g_steal_pointer(&level);
}

/* Ids are given out in order, so all up to one that both sides agree on are old. */
static CwId last_common_id(const CwLevel *ours, const CwLevel *theirs) {
  g_autoptr(GPtrArray) entities = cw_level_entities(ours);
  for (guint i = entities->len; i-- > 0;) {
    const CwEntity *entity = entities->pdata[i];
    if (cw_value_equal(entity->values, cw_entity_values(theirs, entity->id)))
      return entity->id;
  }
  return 0;
}

static CwLevel *empty_like(const CwLevel *level) {
  return cw_level_new(level->terrain.grid, level->builtin, level->assets);
}

CwLevel *cw_level_merge(const CwLevel *base, const CwLevel *ours, const CwLevel *theirs,
                        GPtrArray *notes, GError **error) {
  if (!cw_require_same_grid(ours, theirs, error) ||
      (base && !cw_require_same_grid(base, ours, error)))
    return NULL;
  g_autoptr(CwLevel) old = base ? cw_level_copy(base) : empty_like(ours), our = cw_level_copy(ours),
                     their = cw_level_copy(theirs);
  g_autoptr(CwValue) conflicts = cw_value_new_map(), renamed = cw_value_new_map();
  g_autoptr(GHashTable) our_texts = cw_name_set_new(), their_texts = cw_name_set_new();
  CwMerger merger = {old,          {our, their},
                     base != NULL, base ? cw_level_last_id(base) : last_common_id(ours, theirs),
                     notes,        conflicts,
                     renamed,      {our_texts, their_texts}};
  return merge(&merger, error);
}
