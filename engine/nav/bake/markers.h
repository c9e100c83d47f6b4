/* The parts that navigation reads, as one agent's bake sees them. Any thread may call. */
#pragma once

#include "nav/bake/bake.h"

G_BEGIN_DECLS

/* The CwPartRef of one type that concern the bake's agent. */
GArray *cw_markers_find(const CwBake *bake, const CwEntityType *type);
/* False if the part's `agent` field names another. */
bool cw_part_concerns(const CwPart *part, const char *agent);
/* The part must exist. */
CwPartRef cw_marker_of_key(const CwBake *bake, uint64_t key);

static inline CwVec3 cw_marker_to(CwPartRef marker) {
  return cw_value_point(cw_part_get(marker.part, CW_KEY_TO));
}

/* Ladders and lifts always are. */
static inline bool cw_link_is_two_way(const CwPart *link) {
  return !cw_fields_find(link->type->schema.fields, CW_KEY_TWO_WAY) ||
         cw_part_bool(link, CW_KEY_TWO_WAY);
}
static inline bool cw_type_is_link(const CwEntityType *type) {
  return type->link != CW_LINK_NONE;
}

G_END_DECLS
