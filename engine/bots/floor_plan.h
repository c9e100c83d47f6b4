/* A level as the solver sees it: sectors of ground, the moves between them, and the places from
 * which things can be done. Within a sector the player walks freely, and meets the same doors and
 * triggers everywhere. Parts are indices among the arena's. One thread uses each. */
#pragma once

#include "nav/crowd/crowd_mesh.h"
#include "sim/arena/arena.h"

/* A polygon of the crowd mesh, or what the edges of triggers have left of one. */
typedef struct {
  uint32_t polygon;
  CwRun corners, borders, brinks;
  CwRun parts; /* its door or live prop, and the triggers that it is in */
  int sector;
  bool has_brinks; /* they have been looked for */
} CwFloorPiece;

typedef struct {
  uint32_t piece; /* beyond it */
  CwVec3 at;      /* its middle */
  CwVec2 ends[2]; /* seen from within, the first has the lesser bearing */
} CwBorder;

/* A place on the mesh's edge with no wall before it. */
typedef struct {
  CwVec3 at, outward;
} CwBrink;

typedef struct {
  CwRun members, parts, moves;
  bool is_reached; /* with every door open; only those have moves and stands */
} CwSector;

typedef enum {
  CW_MOVE_WALK,
  CW_MOVE_JUMP,
  CW_MOVE_DROP,
  CW_MOVE_CARRIED,
  CW_MOVE_WIRED_LIFT, /* only while a wire has set it going */
} CwMoveKind;

typedef struct {
  CwMoveKind kind;
  int from, to;
  CwVec3 start, end;
  CwRun parts; /* the doors, props and triggers on the way, and a lift that tells of arriving */
  int carrier; /* a part, or -1 */
  bool leaves_home; /* of a lift: from its `at` to its `to` */
  bool jumps_gaps;  /* of a jump or a drop: it leaps from an edge, and doesn't step off */
} CwMove;

typedef struct {
  int sector;
  CwVec3 at;
  CwRun parts; /* the doors and props that must be out of the way */
  bool shoots;
} CwStand;

typedef struct {
  const CwArena *arena;
  CwCrowdMesh *mesh;
  CwLevel *bare, *floored; /* without live props, and with only those that are floors */
  GArray *obstacles;       /* int: the doors, live props and triggers that a body can meet */
  GArray *pieces, *corners, *borders, *brinks, *sectors, *moves, *stands;
  GArray *members;        /* uint32_t: pieces, by sector */
  GArray *parts;          /* int: what the runs called `parts` are runs of */
  uint32_t *first_pieces; /* by polygon */
  CwRun *stands_of;       /* by part */
  int start;              /* a sector, or -1 if the start has no ground */
} CwFloorPlan;

/* With its sectors, but no moves or stands yet. The arena must outlive it. */
CwFloorPlan *cw_floor_plan_new(const CwArena *arena, CwNavmesh *navmesh);
void cw_floor_plan_free(CwFloorPlan *plan);

/* floor_pieces.c: fills the pieces and their borders. */
void cw_floor_plan_cut(CwFloorPlan *plan);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CW_EACH_IN_RUN(Type, item, array, run)                                                     \
  for (Type *item = (run).first < (run).end ? &g_array_index(array, Type, (run).first) : NULL;     \
       item && item < &g_array_index(array, Type, (run).end); item++)
// NOLINTEND(bugprone-macro-parentheses)

static inline CwFloorPiece *cw_plan_piece(const CwFloorPlan *plan, uint32_t index) {
  return &g_array_index(plan->pieces, CwFloorPiece, index);
}
static inline CwSector *cw_plan_sector(const CwFloorPlan *plan, int index) {
  return &g_array_index(plan->sectors, CwSector, index);
}
static inline const CwMove *cw_plan_move(const CwFloorPlan *plan, int index) {
  return &g_array_index(plan->moves, CwMove, index);
}
static inline const CwPart *cw_plan_part(const CwFloorPlan *plan, int index) {
  return cw_arena_part(plan->arena, index).part;
}
static inline bool cw_plan_lists(const CwFloorPlan *plan, CwRun parts, int part) {
  CW_EACH_IN_RUN (int, listed, plan->parts, parts)
    if (*listed == part)
      return true;
  return false;
}

/* Whether the spine of a body that stands there is in a trigger's box. */
static inline bool cw_trigger_holds(const CwPart *trigger, CwVec3 feet, double height) {
  CwTransform inward = cw_transform_invert(&trigger->transform);
  CwRay spine = {cw_transform_point(&inward, feet), cw_transform_vector(&inward, cw_vec3(0, 1, 0))};
  return cw_ray_clip(spine, cw_part_box(trigger), &(double){0}, &height);
}

/* A point of a piece, on the ground. */
typedef struct {
  uint32_t piece;
  int sector; /* -1 where there is none */
  CwVec3 at;
  double distance; /* from what was asked about, seen from above */
} CwFloorSpot;

/* For each piece within `across` of a point, its CwFloorSpot that is nearest. */
GArray *cw_plan_near(const CwFloorPlan *plan, CwVec3 point, double across);
/* The nearest of those that is no more than `upright` up or down. */
CwFloorSpot cw_plan_locate(const CwFloorPlan *plan, CwVec3 point, double across, double upright);
/* The nearest spot of a sector, within a few metres. */
CwFloorSpot cw_plan_locate_in(const CwFloorPlan *plan, CwVec3 point, int sector);
CwVec2 cw_plan_centre(const CwFloorPlan *plan, uint32_t piece);
/* Finds them when first asked. */
CwRun cw_plan_brinks(CwFloorPlan *plan, uint32_t piece);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwFloorPlan, cw_floor_plan_free)
