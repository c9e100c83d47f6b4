/* Volumes, blockers, doors and bake bounds as the bake sees them: upright prisms that relabel the
 * floors within. Any thread may call. */
#pragma once

#include "nav/bake/markers.h"

G_BEGIN_DECLS

typedef struct {
  CwZoneKind kind;
  CwPartRef marker;
  GArray *outline; /* CwVec3; it may be concave */
  CwBox bounds;
  int area;
} CwZone;

/* An array of CwZone that frees what they own. */
GArray *cw_zones_new(void);
bool cw_type_is_zone(const CwEntityType *type);
/* Adds the part, if it is a zone for the bake's agent. */
void cw_zones_add(GArray *zones, const CwBake *bake, CwPartRef marker);
/* Whether the two lists bake alike. Opening a door changes nothing here. */
bool cw_zones_equal(const GArray *a, const GArray *b);

bool cw_zone_contains(const CwZone *zone, CwVec3 point);
/* Whether there are bake bounds, and the point is in none of them. */
bool cw_zones_leave_out(const GArray *zones, CwVec3 point);

/* The box round all of an agent's bake bounds; empty if it has none. */
CwBox cw_bake_bounds(const CwLevel *level, const char *agent);

G_END_DECLS
