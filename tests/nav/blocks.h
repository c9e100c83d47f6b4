/* Props made of boxes, at any place and angle to the voxels. */
#pragma once

#include "nav/fixture.h"

G_BEGIN_DECLS

typedef struct {
  GString *text;     /* of an OBJ file */
  CwTransform place; /* applies to what is added next */
} CwBlocks;

CwBlocks cw_blocks_new(void);
void cw_blocks_move(CwBlocks *blocks, CwVec3 origin, double yaw);
/* Its corners go counter-clockwise, seen from its front. */
void cw_blocks_add_quad(CwBlocks *blocks, const CwVec3 corners[4]);
void cw_blocks_add_box(CwBlocks *blocks, CwBox box);
/* A box that faces inward. */
void cw_blocks_add_room(CwBlocks *blocks, CwBox box);
/* Steps that rise along x from the origin, and are `width` wide in z. */
void cw_blocks_add_stairs(CwBlocks *blocks, int steps, double rise, double run, double width);
/* Places them as the model "scene", with any further `fields`, and frees them. */
void cw_blocks_finish(CwBlocks *blocks, CwLevel *level, const char *fields);

G_END_DECLS
