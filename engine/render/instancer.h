/* Draws batches with one call for each mesh and level of detail, however many regions they come
 * from. Only a batch that point lights reach is drawn by itself. What was joined stays on the GPU
 * for as long as the same batches are in view. */
#pragma once

#include "render/batch.h"
#include "render/pass.h"

G_BEGIN_DECLS

typedef struct CwInstancer CwInstancer;

CwInstancer *cw_instancer_new(void);
void cw_instancer_free(CwInstancer *instancer);

/* Takes a batch, if the pass sees it. It must last until the next call below. */
void cw_instancer_offer(CwInstancer *instancer, const CwPass *pass, const CwBatch *batch);
void cw_instancer_draw(CwInstancer *instancer, const CwPass *pass);

G_END_DECLS
