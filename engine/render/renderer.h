/* Draws a level with OpenGL 3.3, in the window and without one.
 *
 * A renderer belongs to the GL context that was current when it was made. Every call, freeing too,
 * needs that context current. It keeps a copy of the level it last drew and redoes only what
 * differs; when nothing but the overlays changed, it reuses the last picture under them. */
#pragma once

#include "render/frame.h"

G_BEGIN_DECLS

#define CW_MAX_CAPTURE_SIDE 8192

typedef struct CwRenderer CwRenderer;

/* Sky on; no cut, grids, markers, selection or overlays. */
CwFrame cw_frame_default(const CwLevel *level, CwCamera camera);

/* Fails with CW_ERROR_UNAVAILABLE if the context is older than OpenGL 3.3. */
CwRenderer *cw_renderer_new(GError **error);
void cw_renderer_free(CwRenderer *renderer);

/* `wake` is called from the default main context when another frame would show something new. */
void cw_renderer_set_wake(CwRenderer *renderer, void (*wake)(void *data), void *data);

/* Fills the bound framebuffer, which needs no depth buffer, and leaves it bound. */
void cw_renderer_draw(CwRenderer *renderer, const CwFrame *frame);
/* Draws the frame into an image instead. */
CwImage *cw_renderer_capture(CwRenderer *renderer, const CwFrame *frame, GError **error);

CwRenderStatistics cw_renderer_statistics(const CwRenderer *renderer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRenderer, cw_renderer_free)

G_END_DECLS
