/* An entity is a map of fields under a stable id. A CwEntity is that map with all that follows from
 * it under one catalog: where its models stand and how far they reach. It is immutable and a
 * counted reference, and a level replaces it whenever any of that changes. */
#pragma once

#include "world/catalog.h"

G_BEGIN_DECLS

typedef uint32_t CwId; /* 0 is no entity */

/* One thing in the world. An entity is one part; an instance of a prefab is one for each member.
 * The props that a type fits, such as a ladder's sections, follow it as parts too. */
typedef struct {
  const CwEntityType *type; /* a built-in one, or cw_custom_type */
  const char *type_name;    /* interned */
  CwValue *values;          /* the fields that are set, with points in the world's coordinates */
  CwValue *defaults;
  CwValue *instances;    /* a list of the prefab instances that hold it, outermost first; or NULL */
  CwTransform transform; /* from the part's coordinates to the world's */
  CwModel *model;        /* may be NULL */
  CwTransform mesh_transform; /* from the model's meshes to the world */
  bool is_marker; /* the model only shows it in the editor, and is no part of the world */
  CwBox bounds;   /* of its model, its collision shape and its points */
} CwPart;

/* Why an entity lacks some of its parts. */
typedef enum {
  CW_OVERFLOW_NONE,
  CW_OVERFLOW_PARTS,
  CW_OVERFLOW_DEPTH,
  CW_OVERFLOW_CYCLE,
} CwOverflow;

typedef struct {
  CwId id;
  CwValue *values;
  const CwEntityType *type; /* a built-in one, or cw_custom_type */
  const char *type_name;    /* interned */
  CwVec3 at;
  GQuark layer, group; /* 0 for none */
  CwBox bounds;
  size_t part_count;
  CwPart *parts;
  CwValue *plants; /* a list of props that are parts of it too, as a grove's or a room's; or NULL */
  CwOverflow overflow;
} CwEntity;

CwEntity *cw_entity_new(const CwCatalog *catalog, CwId id, const CwValue *values);
CwEntity *cw_entity_new_planted(const CwCatalog *catalog, CwId id, const CwValue *values,
                                const CwValue *plants);
/* One part, even for an instance of a prefab. */
CwEntity *cw_entity_new_unexpanded(const CwCatalog *catalog, CwId id, const CwValue *values);
/* A copy with one part replaced. It takes its own references. */
CwEntity *cw_entity_with_part(const CwEntity *entity, size_t index, const CwPart *part);
CwEntity *cw_entity_ref(const CwEntity *entity);
void cw_entity_unref(CwEntity *entity);
/* Whether the two would look and bake the same. */
bool cw_entity_equal(const CwEntity *a, const CwEntity *b);
/* Its name, or else its model or type, for lists and messages. */
const char *cw_entity_title(const CwEntity *entity);

/* The shape of a feature's pattern; NULL for any other entity, or a missing pattern. */
const char *cw_entity_shape(const CwCatalog *catalog, const CwValue *values);
/* A field's value, or else its pattern's, or else its default. */
const CwValue *cw_entity_get(const CwCatalog *catalog, const CwValue *values, const char *field);

/* The fields that place a model, a tileset, a prefab, a pattern, an NPC type or an entity type;
 * NULL for any other kind. */
CwValue *cw_definition_thing(const char *kind, const char *name);

/* A field's value or default; NULL if it has neither. */
const CwValue *cw_part_get(const CwPart *part, const char *field);
static inline double cw_part_number(const CwPart *part, const char *field) {
  return cw_value_number(cw_part_get(part, field));
}
static inline bool cw_part_bool(const CwPart *part, const char *field) {
  return cw_value_bool(cw_part_get(part, field));
}
static inline const char *cw_part_text(const CwPart *part, const char *field) {
  return cw_value_text(cw_part_get(part, field));
}
/* The box of its `size`, or else of its collision shape, in its own coordinates. */
CwBox cw_part_box(const CwPart *part);
/* The clip that its model plays over and over, or -1. */
int cw_part_clip(const CwPart *part);
/* The pose of a door's model, from shut at 0 to open at 1. */
CwTransform cw_door_pose(const CwPart *door, const CwModel *model, double opening);

/* A prefab may hold several parts of a type, so the entity alone names none. It borrows both. */
typedef struct {
  const CwEntity *entity;
  const CwPart *part;
} CwPartRef;

/* Names a part from one state of a level to the next; never 0. */
static inline uint64_t cw_part_key_of(CwId id, uint32_t part) {
  return (uint64_t)id << 32 | part;
}
static inline uint64_t cw_part_key(CwPartRef ref) {
  return cw_part_key_of(ref.entity->id, (uint32_t)(ref.part - ref.entity->parts));
}
static inline CwVec3 cw_part_at(CwPartRef ref) {
  return ref.part->transform.origin;
}

/* Goes over a GArray of CwPartRef. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CW_EACH_PART(ref, refs)                                                                    \
  for (const CwPartRef *ref = (const CwPartRef *)(const void *)(refs)->data;                       \
       (ref) && (ref) < &g_array_index(refs, CwPartRef, (refs)->len); (ref)++)
// NOLINTEND(bugprone-macro-parentheses)

/* Checks an entity's map against its type. CW_UNKNOWN_KEEP also lets an unknown type or name pass.
 */
CwValue *cw_entity_check(const CwCatalog *catalog, const CwValue *values, CwUnknownKeys unknown,
                         GError **error);
/* As cw_suggest(), among the entity types. */
char *cw_suggest_entity_type(const CwCatalog *catalog, const char *name);

/* From an entity's own coordinates to those of its `at`, angles and scale. */
CwTransform cw_entity_pose(const CwValue *values);

/* The map of the entity after a transform: its place, angles, scale and points all follow. A
 * mirroring transform mirrors the arrangement, but not the models. */
CwValue *cw_entity_transformed(const CwCatalog *catalog, const CwValue *values,
                               const CwTransform *transform);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwEntity, cw_entity_unref)

G_END_DECLS
