/* A structure is a room, an opening, a flight of stairs, a roof or a patch of terrain, made ready
 * to shape cells. It is immutable and a counted reference, and any thread may read it. */
#pragma once

#include "world/stack.h"

G_BEGIN_DECLS

/* In metres. A ceiling is the floor of the room above. */
#define CW_SLAB 0.25
/* A structure that would cover more cells is left out. */
#define CW_MAX_STRUCTURE_CELLS 1000000

/* Every structure in a cell takes one step before any takes the next, so the order in which they
 * were made doesn't matter. Stairs come before walls, and so can't cut one. */
typedef enum {
  CW_STEP_PATCHES,
  CW_STEP_CLEARING,
  CW_STEP_SLABS,
  CW_STEP_ROOFS,
  CW_STEP_STAIRS,
  CW_STEP_WALLS,
  CW_STEP_OPENINGS,
  CW_STEPS,
} CwBuildStep;

typedef struct CwStructure CwStructure;

typedef struct {
  void (*prepare)(CwStructure *structure, const CwCatalog *catalog);
  /* `near` is every CwStructure that may touch the cell. Any of these may be NULL. */
  void (*steps[CW_STEPS])(const CwStructure *structure, const GPtrArray *near, CwStack *stack);
  /* Whether a point in a solid cell is in what it built, or beside what it cut. */
  bool (*holds)(const CwStructure *structure, CwCell cell, double height);
} CwStructureKind;

extern const CwStructureKind cw_room_kind, cw_opening_kind, cw_stairs_kind, cw_roof_kind,
    cw_patch_kind;

struct CwStructure {
  const CwStructureKind *kind;
  CwId id; /* of the entity that it is, or is a part of */
  bool in_prefab;
  CwValue *values; /* with the defaults */
  uint64_t stamp;  /* of all that it depends on */
  CwGrid grid;
  CwCellRange cells; /* holds all that it changes; empty if it builds nothing */
  bool is_too_large;
  CwVec3 at, to; /* the second is the head of stairs */
  CwVec3 along;  /* level: along an opening's wall, up stairs, or along a roof's first wall */
  double width, depth;
  double bottom, top;  /* a roof's are both its eaves */
  CwSpan walls, floor; /* only their materials are set */
  GArray *points;      /* CwVec3: a room's outline */
  GPtrArray *rooms;    /* CwStructure: those under a roof */
  GArray *wings;       /* CwBox: a roof's rectangles, with x along it */
  CwTerrain patch;
};

/* All those of a level, lowest first. What is unchanged in `previous`, which may be NULL, is
 * shared.
 */
GPtrArray *cw_structures_new(const CwLevel *level, const GPtrArray *previous);
/* One that isn't in a level yet; NULL for an entity of another type. A roof covers nothing. */
CwStructure *cw_structure_new(const CwLevel *level, const CwValue *values);
CwStructure *cw_structure_ref(const CwStructure *structure);
void cw_structure_unref(CwStructure *structure);
/* The one that an entity is, or NULL. */
const CwStructure *cw_structures_find(const GPtrArray *structures, CwId id);
bool cw_type_is_structure(const CwEntityType *type);

/* Goes over a GPtrArray of them, which may be NULL. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CW_EACH_STRUCTURE(each, structures)                                                        \
  for (const CwStructure *each = NULL, *const *each##_next = cw_structures_begin(structures);      \
       each##_next != cw_structures_end(structures) && (each = *each##_next); each##_next++)
// NOLINTEND(bugprone-macro-parentheses)

static inline const CwStructure *const *cw_structures_begin(const GPtrArray *structures) {
  return structures && structures->len > 0 ? (const CwStructure *const *)structures->pdata : NULL;
}
static inline const CwStructure *const *cw_structures_end(const GPtrArray *structures) {
  return structures && structures->len > 0 ? cw_structures_begin(structures) + structures->len
                                           : NULL;
}

/* Walls are the cells that a room's outline passes through, so two rooms can share one. */
typedef enum {
  CW_ROOM_OUTSIDE,
  CW_ROOM_INSIDE,
  CW_ROOM_WALL,
} CwRoomCell;

/* Outside, for a structure that is no room. */
CwRoomCell cw_room_cell(const CwStructure *room, CwCell cell);
/* Whether a point is in it or its walls, from its floor up to just under the floor above. */
bool cw_room_holds(const CwStructure *room, CwVec3 point);
bool cw_rooms_touch(const CwStructure *a, const CwStructure *b);
/* The centre of a cell inside it, near its middle, on its floor. */
CwVec3 cw_room_middle(const CwStructure *room);
/* Counts round the outline, so that wall i runs from corner i to corner i + 1. */
static inline CwVec3 cw_room_corner(const CwStructure *room, guint index) {
  return g_array_index(room->points, CwVec3, index % room->points->len);
}
/* The wall that passes nearest a point, and the nearest point on it. */
guint cw_room_nearest_wall(const CwStructure *room, CwVec3 point, CwVec3 *nearest);

/* Whether a point is in it, such as the place of a door. */
bool cw_opening_holds(const CwStructure *opening, CwVec3 point);

/* Gives a new roof the rooms that it covers, and takes them out of `unroofed`. */
void cw_roof_cover(CwStructure *roof, GPtrArray *unroofed);
/* The roof over a room, or NULL. */
const CwStructure *cw_roof_over(const GPtrArray *structures, const CwStructure *room);

/* The fields of a `terrain_patch` of a terrain's cells, whose origin is a cell's centre. */
CwValue *cw_patch_of(const CwTerrain *terrain, CwVec3 origin, GError **error);

/* The rest is for the kinds to use. */

/* A span with no heights, of a material and the walls that go with it. */
CwSpan cw_structure_style(const CwCatalog *catalog, const char *material, const char *otherwise);
/* Sets its cells to those that touch a box, unless they are too many. */
void cw_structure_cover(CwStructure *structure, CwBox box);
/* The centre of a cell, moved by a hair to settle one that lies just on an edge. */
static inline CwVec3 cw_structure_centre(const CwStructure *structure, CwCell cell) {
  return cw_add(cw_grid_centre(&structure->grid, cell), cw_vec3(1e-4, 0, 2.3e-4));
}
/* Fills between two heights; a style with no material empties instead. */
void cw_structure_lay(CwStack *stack, CwSpan style, double bottom, double top);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwStructure, cw_structure_unref)

G_END_DECLS
