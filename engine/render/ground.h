/* The terrain on the GPU, chunk by chunk. */
#pragma once

#include "render/pass.h"
#include "render/tile.h"

G_BEGIN_DECLS

typedef struct CwGround CwGround;

CwGround *cw_ground_new(void);
void cw_ground_free(CwGround *ground);

/* Replaces a chunk with a copy of the skin and its coarse one. Returns a box round what changed. */
CwBox cw_ground_set(CwGround *ground, CwCell at, const CwSkin *skin);
/* A new chunk is shown plain. This too returns a box round what changed. */
CwBox cw_ground_show(CwGround *ground, CwCell at, CwShowing showing);
/* From now on draws coarsely the chunks whose cells are narrower than so many pixels. True if that
 * changes any. */
bool cw_ground_choose_detail(CwGround *ground, const CwFrame *frame, double least_pixels);
CwBox cw_ground_bounds(const CwGround *ground);
void cw_ground_draw(const CwGround *ground, const CwPass *pass);

G_END_DECLS
