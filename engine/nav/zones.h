/* Volumes, blockers and doors as the bake sees them: upright prisms that relabel the floors within.
 * Any thread may call. */
#pragma once

#include "nav/markers.h"

G_BEGIN_DECLS

/* Where zones overlap, the later kind wins. */
typedef enum {
  CW_ZONE_VOLUME,
  CW_ZONE_BLOCKER,
  CW_ZONE_DOOR,
  CW_ZONE_KINDS,
} CwZoneKind;

typedef struct {
  CwZoneKind kind;
  CwMarker marker;
  GArray *outline; /* CwVec3; it may be concave */
  CwBox bounds;
  int area;
} CwZone;

/* An array of CwZone that frees what they own. */
GArray *cw_zones_new(void);
void cw_zones_add(GArray *zones, const CwBake *bake, const CwEntity *entity);
/* Whether the two lists bake alike. Opening a door changes nothing here. */
bool cw_zones_equal(const GArray *a, const GArray *b);

bool cw_zone_contains(const CwZone *zone, CwVec3 point);

/* The box of a blocker or door in its part's coordinates. */
CwBox cw_zone_box(const CwPart *part);

G_END_DECLS
