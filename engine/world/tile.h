/* The lattice that tiles lie on, and what a model's shape says of it as a tile. Any thread may
 * call. */
#pragma once

#include "world/grid.h"
#include "world/model.h"

G_BEGIN_DECLS

/* In the order of cw_tile_slots. A cell holds one of the first two, and each edge one more. */
typedef enum {
  CW_SLOT_GROUND,
  CW_SLOT_OBJECT,
  CW_SLOT_EDGE,
} CwPieceSlot;

/* A grid whose neighbours are `module` apart. It lines up with a level's if that is whole cells. */
CwGrid cw_tile_lattice(CwGridKind kind, double module);
/* Without the dust of arithmetic, which would fill the file with digits. */
static inline CwVec3 cw_tile_point(CwVec3 point) {
  return cw_vec3(round(point.x * 1e6) / 1e6 + 0.0, point.y, round(point.z * 1e6) / 1e6 + 0.0);
}
/* From a cell's centre to the middle of a side, and the side that an offset points to. */
CwVec3 cw_lattice_half_step(const CwGrid *lattice, int side);
int cw_lattice_side_towards(const CwGrid *lattice, CwVec3 offset);
/* Of a checked `slot` field. */
CwPieceSlot cw_tile_slot(const CwValue *name);

/* What is drawn of a model, in its entity's coordinates. */
CwBox cw_model_box(const CwModel *model);

typedef struct {
  CwPieceSlot slot;
  double module;
  double yaw; /* that lines it up with the lattice's cells, or with an edge along X */
} CwTileFit;

/* How a model is best laid on a level's grid: a thin upright one on edges, a flat one as ground. */
CwTileFit cw_tile_fit(const CwModel *model, const CwGrid *grid);
/* What centres a piece whose pivot is at its corner or its end. */
CwVec3 cw_tile_offset(const CwModel *model, CwPieceSlot slot, double module);

G_END_DECLS
