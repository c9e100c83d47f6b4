/* A level: terrain, entities, definitions and settings.
 *
 * Copies share all that they have in common, so a copy is the snapshot that a worker reads and the
 * state that undo returns to, and two copies are compared in time proportional to what differs.
 * One thread changes each copy; while none does, any number may read it. */
#pragma once

#include "base/jobs.h"
#include "world/entity.h"
#include "world/terrain.h"

G_BEGIN_DECLS

/* The layer of entities that name none. */
#define CW_BASE_LAYER "base"

typedef struct CwLevel CwLevel;

/* What gen/building.h last built, and from what. Immutable, and a GAtomicRcBox. */
typedef struct {
  CwLevel *level;
  GPtrArray *structures, *imprints;
} CwBuilt;

void cw_built_unref(CwBuilt *built);

/* Read the members freely. Change `terrain` through its own functions, the rest through these. */
struct CwLevel {
  CwTerrain terrain;
  CwTree entities;                           /* id -> CwEntity */
  CwTree places;                             /* the same entities, sorted by where they are */
  CwTree by_type[CW_MOST_BUILTIN_TYPES + 1]; /* see cw_level_index() */
  CwValue *settings;                         /* those of cw_level_fields that are set */
  CwValue *builtin;                          /* the library under all others */
  CwValue *libraries;   /* a list of links, each with its `definitions`; see formats/library.h */
  CwValue *definitions; /* the level's own library */
  CwValue *comments;    /* those of its file, or NULL; see formats/level_comments.h */
  CwValue *renames;     /* those that other levels follow when it is saved; see formats/renames.h */
  CwAssets *assets;
  CwCatalog *catalog; /* replaced whenever a definition or an asset changes */
  CwBox entity_reach; /* holds all the entities, and never shrinks */
  CwId next_id;
  CwId retired_id;     /* the highest that was removed; its file remembers that */
  size_t part_count;   /* of all the entities */
  bool has_unresolved; /* an entity names a model, prefab or type that is missing, or once did */
  bool defers_prefabs; /* see cw_level_expand_prefabs(); may be set freely */
  CwTree unexpanded;   /* the ids of the instances that wait for that */
  CwBuilt *built;      /* NULL if nothing is built over the ground */
};

CwLevel *cw_level_new(CwGrid grid, const CwValue *builtin, CwAssets *assets);
/* An empty one with the same definitions. Takes constant time. */
CwLevel *cw_level_new_like(const CwLevel *level, CwGrid grid);
/* Takes constant time. */
CwLevel *cw_level_copy(const CwLevel *level);
void cw_level_free(CwLevel *level);
/* Whether nothing has changed between two copies. */
bool cw_level_same(const CwLevel *a, const CwLevel *b);

/* All that is in it; reads every cell and entity. Of a generated world, its playable region. */
CwBox cw_level_bounds(const CwLevel *level);

/* The source's soundings, but those of the stored columns where there are any. */
void cw_level_sound(const CwLevel *level, const CwCell *cells, size_t count, int stride,
                    CwSounding *soundings);

/* The playable region, from about its lowest ground to its highest; nothing is generated. */
CwBox cw_level_playable_bounds(const CwLevel *level);

/* The setters take values that are already checked. */
void cw_level_set_settings(CwLevel *level, const CwValue *settings);
void cw_level_set_libraries(CwLevel *level, const CwValue *libraries);
void cw_level_set_definitions(CwLevel *level, const CwValue *definitions);
/* Replaces one of the level's own definitions; NULL removes it. */
void cw_level_define(CwLevel *level, const char *kind, const char *name, const CwValue *values);
/* Resolves one definition again, after a change to it in one of the `libraries`. */
void cw_level_refresh_definition(CwLevel *level, const char *kind, const char *name);
/* Resolves the definitions again, after cw_assets_forget_changed(). */
void cw_level_refresh(CwLevel *level);

/* NULL if there is none. */
const CwEntity *cw_level_entity(const CwLevel *level, CwId id);
/* The highest id that it has or once had, and a way to raise that. */
CwId cw_level_last_id(const CwLevel *level);
void cw_level_retire_ids(CwLevel *level, CwId last);
/* Adds or replaces; NULL removes. */
void cw_level_set_entity(CwLevel *level, CwId id, const CwValue *values);
/* The same, and gives it the props that are parts of it, which it otherwise keeps. */
void cw_level_set_props(CwLevel *level, CwId id, const CwValue *values, const CwValue *plants);
/* Replaces one part, and nothing that is saved: for a copy that shows the level as it is played. */
void cw_level_set_part(CwLevel *level, CwId id, size_t index, const CwPart *part);
/* While `defers_prefabs` is set, instances wait for their parts. This counts those first, so that
 * it fails past CW_MAX_PARTS before the memory is taken. */
bool cw_level_expand_prefabs(CwLevel *level, const CwProgress *progress, GError **error);
/* Checks the values and the limit. Returns the new id, or 0. */
CwId cw_level_add_entity(CwLevel *level, const CwValue *values, GError **error);
/* The same for a copy of an entity, which may have unknown fields or refer to what is missing. */
CwId cw_level_add_copy(CwLevel *level, const CwValue *values, GError **error);

/* These arrays borrow their CwEntity from the level, and are sorted by id. */
GPtrArray *cw_level_entities(const CwLevel *level);
GPtrArray *cw_level_entities_in(const CwLevel *level, CwBox box);

/* id -> CwEntity, for those that are of a type or have a part that is; empty for scenery. Its root
 * stays the same for as long as they do. */
const CwTree *cw_level_index(const CwLevel *level, const CwEntityType *type);
/* New arrays of CwPartRef, sorted by key, which cost nothing for the entities that they leave out.
 */
GArray *cw_level_parts(const CwLevel *level, const CwEntityType *type);
typedef bool (*CwTypeTest)(const CwEntityType *type);
GArray *cw_level_parts_where(const CwLevel *level, CwTypeTest test);
/* Whether two copies have the same entities of the types that pass. */
bool cw_level_same_where(const CwLevel *a, const CwLevel *b, CwTypeTest test);
/* For level.c. Either entity may be NULL. */
void cw_level_reindex(CwLevel *level, const CwEntity *before, const CwEntity *after);

/* `before` is NULL for an entity that was added, `after` for one that was removed. */
typedef void (*CwEntityChange)(const CwEntity *before, const CwEntity *after, void *data);
void cw_level_compare_entities(const CwLevel *before, const CwLevel *after, CwEntityChange change,
                               void *data);

/* The key of an entity's `comments`. */
static inline char *cw_entity_anchor(CwId id) {
  return g_strdup_printf("entity %010u", id);
}

/* By its layer or group. These concern editing alone: the bake and exports take every entity. */
bool cw_level_is_hidden(const CwLevel *level, const CwEntity *entity);
bool cw_level_is_locked(const CwLevel *level, const CwEntity *entity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBuilt, cw_built_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwLevel, cw_level_free)

G_END_DECLS
