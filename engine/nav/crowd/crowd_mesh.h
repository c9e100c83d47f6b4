/* A navmesh's polygons laid out for a crowd: plain arrays in an order that owes nothing to the
 * navmesh's past, so that the same level always gives the same walk. Immutable; any number of
 * threads may read one. Whoever walks keeps the doors, as `shut`: a flag for each polygon. */
#pragma once

#include "base/vec2.h"
#include "nav/bake/tile_data.h"
#include "nav/query/navmesh.h"

G_BEGIN_DECLS

#define CW_NO_POLYGON UINT32_MAX

/* A run of items in one of the arrays below. */
typedef struct {
  uint32_t first, end;
} CwRun;

/* A convex polygon, or with no corners an off-mesh link. */
typedef struct {
  CwVec2 corners[CW_POLYGON_CORNERS];
  CwVec2 normals[CW_POLYGON_CORNERS]; /* outward, of the edge that starts at that corner */
  int count;
  CwRun openings, portals, triangles;
  double cost;
  CwBox bounds;
  uint32_t island;  /* with every door open */
  uint64_t door;    /* the cw_part_key() of what may close it, which for a link is that; or 0 */
  uint64_t barrier; /* that of the door that a link passes through, or 0 */
  CwLinkKind link;
  bool is_closed; /* as the navmesh had it */
} CwCrowdPolygon;

/* A stretch of a polygon's edge that leads into another. */
typedef struct {
  CwVec2 ends[2], normal;
  uint32_t to;
} CwOpening;

/* Where two polygons meet, with the points along it that a search tries. A link is the first of the
 * two at both its portals. */
typedef struct {
  CwVec3 ends[2]; /* seen from the first polygon, the first end has the greater bearing */
  uint32_t polygons[2];
  bool one_way; /* from the first polygon only */
  CwRun points;
} CwCrowdPortal;

typedef struct {
  CwVec2 at;
  uint32_t portal;
} CwPortalPoint;

typedef struct {
  CwVec3 corners[3];
} CwGroundTriangle;

typedef struct {
  uint32_t polygon_count, point_count;
  CwCrowdPolygon *polygons;
  CwOpening *openings;
  CwCrowdPortal *portals;
  uint32_t *polygon_portals; /* what the polygons' `portals` are runs of */
  CwPortalPoint *points;
  CwGroundTriangle *triangles;
  GHashTable *squares; /* private: the polygons over each square of ground */
} CwCrowdMesh;

/* A place on the crowd mesh. Its polygon is CW_NO_POLYGON where there is none. */
typedef struct {
  CwVec3 at;
  uint32_t polygon;
  uint32_t triangle; /* where its height was last found */
} CwSpot;

/* Whether no polygon of a navmesh from a file is wider than a bake for the agent could make it. */
bool cw_crowd_mesh_can_use(const CwNavmesh *navmesh, const CwAgent *agent);
CwCrowdMesh *cw_crowd_mesh_new(CwNavmesh *navmesh);
void cw_crowd_mesh_free(CwCrowdMesh *mesh);

/* The numbers of the polygons of ground near a point, as uint32_t, some of them more than once. */
GArray *cw_crowd_mesh_near(const CwCrowdMesh *mesh, CwVec3 point, double across);
CwSpot cw_crowd_mesh_nearest_on(const CwCrowdMesh *mesh, uint32_t polygon, CwVec3 point);
/* The nearest spot no farther than `across` sideways and `upright` up or down. */
CwSpot cw_crowd_mesh_locate(const CwCrowdMesh *mesh, CwVec3 point, double across, double upright);

/* Moves by a step, sliding along walls. */
CwSpot cw_crowd_mesh_slide(const CwCrowdMesh *mesh, const bool *shut, CwSpot from, CwVec2 step);
/* The same in place, and quicker for a step that mostly stays on one triangle. */
void cw_crowd_mesh_move(const CwCrowdMesh *mesh, const bool *shut, CwSpot *spot, CwVec2 step);

typedef struct {
  double fraction; /* of the way that is open */
  double cost;
  uint32_t polygon; /* where it ends */
} CwStraightWalk;

CwStraightWalk cw_crowd_mesh_cast(const CwCrowdMesh *mesh, const bool *shut, CwSpot from,
                                  CwVec2 to);

static inline uint32_t cw_portal_beyond(const CwCrowdPortal *portal, uint32_t polygon) {
  return portal->polygons[portal->polygons[0] == polygon];
}
/* The portal at the far end of the link that begins at `portal`. */
const CwCrowdPortal *cw_crowd_mesh_landing(const CwCrowdMesh *mesh, const CwCrowdPortal *portal);

/* For crowd_mesh.c: fills `squares`. */
void cw_crowd_mesh_index(CwCrowdMesh *mesh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCrowdMesh, cw_crowd_mesh_free)

G_END_DECLS
