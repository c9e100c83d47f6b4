/* The entities that navigation reads, other than props: links, volumes, blockers, doors, promises
 * and the places that must be reachable. A bake keeps them in a list of their own, so that finding
 * them never means reading every entity. Any thread may call. */
#pragma once

#include "nav/bake.h"

G_BEGIN_DECLS

/* Borrows from the bake. A prefab may hold several markers, so the id alone names none. */
typedef struct {
  const CwEntity *entity;
  const CwPart *part;
} CwMarker;

bool cw_entity_has_markers(const CwEntity *entity);

/* The CwMarker of one type, by id, that concern the bake's agent. */
GArray *cw_markers_find(const CwBake *bake, const char *type);
/* False if the part's `agent` field names another. */
bool cw_part_concerns(const CwPart *part, const char *agent);

/* Names a marker from one bake to the next; never 0. */
uint64_t cw_marker_key(CwMarker marker);
static inline uint64_t cw_marker_key_of(CwId id, uint32_t part) {
  return (uint64_t)id << 32 | part;
}
/* The marker must exist. */
CwMarker cw_marker_of_key(const CwBake *bake, uint64_t key);

static inline CwVec3 cw_marker_at(CwMarker marker) {
  return marker.part->transform.origin;
}
static inline CwVec3 cw_marker_to(CwMarker marker) {
  return cw_value_point(cw_part_get(marker.part, "to"));
}

G_END_DECLS
