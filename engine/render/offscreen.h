/* An OpenGL context that needs no display, for drawing into images with cw_renderer_capture(). */
#pragma once

#include "render/renderer.h"

G_BEGIN_DECLS

typedef struct CwOffscreen CwOffscreen;

/* The context is current on the calling thread until it is freed. */
CwOffscreen *cw_offscreen_new(GError **error);
void cw_offscreen_free(CwOffscreen *offscreen);
/* Borrowed. */
CwRenderer *cw_offscreen_renderer(const CwOffscreen *offscreen);

/* Draws one frame, whole, in a context of its own. `statistics` may be NULL. */
CwImage *cw_offscreen_draw(const CwFrame *frame, CwRenderStatistics *statistics, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwOffscreen, cw_offscreen_free)

G_END_DECLS
