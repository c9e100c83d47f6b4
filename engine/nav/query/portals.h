/* The navmesh as a search reads it: each polygon's portals in a row, with their ends worked out. A
 * tile's table is made when a search first enters it, and lasts until the navmesh changes. Doors
 * are read as a search meets them. For engine/nav alone. */
#pragma once

#include "nav/query/graph.h"

G_BEGIN_DECLS

typedef enum {
  CW_PORTAL_PLAIN,
  CW_PORTAL_DEAD_END, /* all that lies beyond is in this tile, and has no other way out */
  CW_PORTAL_BORDER,   /* the cost changes here, so a path may bend anywhere along it */
  CW_PORTAL_LINK,     /* a single point, at which a link begins or ends */
} CwPortalKind;

typedef struct {
  CwVec3 left, right; /* for one who leaves the polygon */
  CwPolygonRef to;
  CwPortalKind kind;
  /* A search's notes, which count only while `search` is that search's number. */
  uint32_t search;
  union {
    float costs[3]; /* the lowest so far: at each end, and straight on to the goal */
    struct {
      uint32_t first_cost, gaps; /* of the points along a border or a link */
    };
  };
} CwPortal;

typedef struct {
  CwPortal *portals, *end;
  double cost;
  bool is_level; /* it has the same height all over */
} CwPortalRow;

struct CwPortalTable {
  uint64_t revision; /* the navmesh's, when it was made */
  CwPortalRow rows[];
};

void cw_portal_table_make(const CwNavmesh *navmesh, CwTileSlot *slot);

static inline const CwPortalRow *cw_portal_row(const CwNavmesh *navmesh, CwPolygonRef ref) {
  CwPolygon polygon = cw_graph_polygon(navmesh, ref);
  if (G_UNLIKELY(!polygon.slot->table || polygon.slot->table->revision != navmesh->revision))
    cw_portal_table_make(navmesh, polygon.slot);
  return &polygon.slot->table->rows[polygon.index];
}

/* Whether a path's line may be pulled straight through it. */
static inline bool cw_portal_is_plain(const CwPortal *portal) {
  return portal->kind <= CW_PORTAL_DEAD_END;
}

/* Two tiles' floats may differ a little at the same corner. */
static inline bool cw_same_corner(CwVec3 a, CwVec3 b) {
  return fabs(a.x - b.x) + fabs(a.z - b.z) < 2e-3;
}

/* Above 0 if `point` is to the left of the line from `from` through `to`, seen from above. */
static inline double cw_leftness(CwVec3 from, CwVec3 to, CwVec3 point) {
  return (to.x - from.x) * (point.z - from.z) - (to.z - from.z) * (point.x - from.x);
}

G_END_DECLS
