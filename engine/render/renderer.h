/* Draws a level with OpenGL 3.3, in the window and without one.
 *
 * A renderer belongs to the GL context that was current when it was made. Every call, freeing too,
 * needs that context current. It keeps a copy of the level it last drew and redoes only what
 * differs; when nothing but the overlays changed, it reuses the last picture under them. */
#pragma once

#include "base/sketch.h"
#include "effects/emitter.h"
#include "render/camera.h"
#include "render/figure.h"
#include "world/level.h"

G_BEGIN_DECLS

#define CW_MAX_CAPTURE_SIDE 8192

typedef struct CwRenderer CwRenderer;

typedef enum {
  /* High on a GPU. A software renderer draws low while things move, and high once they rest. */
  CW_QUALITY_AUTOMATIC,
  CW_QUALITY_LOW, /* no smoothed edges or darkened creases, and hard shadows */
  CW_QUALITY_HIGH,
} CwQuality;

/* Start from cw_frame_default(). All that it points to is borrowed for the call. */
typedef struct {
  const CwLevel *level;
  CwCamera camera; /* the framebuffer is its width and height times `scale` */
  int scale;
  double cut_height;     /* what is above isn't drawn and casts no shadow; INFINITY for no cut */
  double working_height; /* of the plane that shows the grid where there is no terrain */
  bool show_grid;        /* lines on the terrain */
  bool show_plane;       /* lines on the working plane */
  bool show_markers;
  bool show_sky; /* without it the background is transparent */
  const CwId *selected;
  size_t selected_count;
  CwSketch *const *overlays; /* drawn in order; labels are left to the caller */
  size_t overlay_count;
  const CwFigure *figures;
  size_t figure_count;
  const GArray *sprites; /* CwSprite; may be NULL */
  double clearing;       /* within this radius, what hides the camera's target fades */
  CwQuality quality;
  bool wait; /* for all the terrain to be meshed, where a window draws what is ready */
} CwFrame;

typedef struct {
  size_t triangles, chunks, props; /* in the last picture */
  size_t pending_chunks;           /* still to be meshed */
  size_t loaded_tiles;             /* of a generated world */
  size_t pictures;                 /* how often the level itself has been drawn */
  bool software;
} CwRenderStatistics;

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
