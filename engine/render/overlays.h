/* Drawings on the GPU, each kept for as long as every frame passes it. */
#pragma once

#include "render/pass.h"

G_BEGIN_DECLS

typedef struct CwOverlays CwOverlays;

CwOverlays *cw_overlays_new(void);
void cw_overlays_free(CwOverlays *overlays);

/* Draws the drawings of the pass's frame, after cw_picture_show(). */
void cw_overlays_draw(CwOverlays *overlays, const CwPass *pass);

G_END_DECLS
