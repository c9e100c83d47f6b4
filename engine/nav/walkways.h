/* A navmesh's polygons laid out for a crowd: plain arrays in an order that owes nothing to the
 * navmesh's past, so that the same level always gives the same walk. Immutable; any number of
 * threads may read one. Whoever walks keeps the doors, as `shut`: a flag for each patch. */
#pragma once

#include "base/flat.h"
#include "nav/navmesh.h"
#include "nav/tile_data.h"

G_BEGIN_DECLS

#define CW_NO_PATCH UINT32_MAX

/* A run of items in one of the arrays below. */
typedef struct {
  uint32_t first, end;
} CwRun;

/* A convex polygon, or with no corners an off-mesh link. */
typedef struct {
  CwFlat corners[CW_POLYGON_CORNERS];
  CwFlat normals[CW_POLYGON_CORNERS]; /* outward, of the edge that starts at that corner */
  int count;
  CwRun openings, gates, triangles;
  double cost;
  CwBox bounds;
  uint32_t island; /* with every door open */
  uint64_t door;   /* a cw_marker_key(), or 0 */
} CwPatch;

/* A stretch of a patch's edge that leads into another. */
typedef struct {
  CwFlat ends[2], normal;
  uint32_t to;
} CwOpening;

/* Where two patches meet, with the points along it that a search tries. A link is the first of the
 * two at both its gates. */
typedef struct {
  CwVec3 ends[2]; /* seen from the first patch, the first end has the greater bearing */
  uint32_t patches[2];
  bool one_way; /* from the first patch only */
  CwRun points;
} CwGate;

typedef struct {
  CwFlat at;
  uint32_t gate;
} CwGatePoint;

typedef struct {
  CwVec3 corners[3];
} CwGroundTriangle;

typedef struct {
  uint32_t patch_count, point_count;
  CwPatch *patches;
  CwOpening *openings;
  CwGate *gates;
  uint32_t *patch_gates; /* what the patches' `gates` are runs of */
  CwGatePoint *points;
  CwGroundTriangle *triangles;
  GHashTable *squares; /* private: the patches over each square of ground */
} CwWalkways;

/* A place on the walkways. Its patch is CW_NO_PATCH where there is none. */
typedef struct {
  CwVec3 at;
  uint32_t patch;
  uint32_t triangle; /* where its height was last found */
} CwSpot;

/* Whether no polygon of a navmesh from a file is wider than a bake for the agent could make it. */
bool cw_walkways_can_use(const CwNavmesh *navmesh, const CwAgent *agent);
CwWalkways *cw_walkways_new(CwNavmesh *navmesh);
void cw_walkways_free(CwWalkways *ways);

/* The numbers of the patches of ground near a point, as uint32_t, some of them more than once. */
GArray *cw_walkways_near(const CwWalkways *ways, CwVec3 point, double across);
CwSpot cw_walkways_nearest_on(const CwWalkways *ways, uint32_t patch, CwVec3 point);
/* The nearest spot no farther than `across` sideways and `upright` up or down. */
CwSpot cw_walkways_locate(const CwWalkways *ways, CwVec3 point, double across, double upright);

/* Moves by a step, sliding along walls. */
CwSpot cw_walkways_slide(const CwWalkways *ways, const bool *shut, CwSpot from, CwFlat step);

typedef struct {
  double share; /* of the way that is open */
  double cost;
  uint32_t patch; /* where it ends */
} CwStraightWalk;

CwStraightWalk cw_walkways_cast(const CwWalkways *ways, const bool *shut, CwSpot from, CwFlat to);

static inline uint32_t cw_gate_beyond(const CwGate *gate, uint32_t patch) {
  return gate->patches[gate->patches[0] == patch];
}
/* The gate at the far end of the link that begins at `gate`. */
const CwGate *cw_walkways_landing(const CwWalkways *ways, const CwGate *gate);

/* For walkways.c: fills `squares`. */
void cw_walkways_index(CwWalkways *ways);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwWalkways, cw_walkways_free)

G_END_DECLS
