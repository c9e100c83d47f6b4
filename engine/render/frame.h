/* What a renderer is asked to draw, and what it says of it. */
#pragma once

#include "base/debug_draw.h"
#include "present/camera.h"
#include "present/cut_away.h"
#include "present/emitter.h"
#include "present/mesh_instance.h"
#include "world/level.h"

G_BEGIN_DECLS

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
  double cut_height; /* what is above isn't drawn and casts no shadow; INFINITY for no cut */
  CwCutAway
      cut_away; /* a player's, whose height `cut_height` then is; what it takes casts shadows */
  double working_height; /* of the plane that shows the grid where there is no terrain */
  bool show_grid;        /* lines on the terrain */
  bool show_plane;       /* lines on the working plane */
  bool show_markers;
  bool show_sky; /* without it the background is transparent */
  const CwId *selected;
  size_t selected_count;
  CwDebugDraw *const *overlays; /* drawn in order; labels are left to the caller */
  size_t overlay_count;
  size_t uncut_overlays; /* so many of the last are drawn above the cut too */
  const CwMeshInstance *instances;
  size_t instance_count;
  const GArray *sprites; /* CwSprite; may be NULL */
  double time;           /* in seconds, for the clips that props play */
  double clearing;       /* within this radius, what hides the camera's target fades */
  CwQuality quality;
  bool wait; /* for all the terrain to be meshed, where a window draws what is ready */
} CwFrame;

typedef struct {
  size_t triangles, chunks, props;     /* in the last picture */
  size_t prop_draws;                   /* the draw calls for its props, shadows aside */
  size_t pending_chunks;               /* still to be meshed */
  size_t loaded_tiles;                 /* of a generated world */
  size_t pictures;                     /* how often the level itself has been drawn */
  size_t lamp_shadows, daylight_tiles; /* how many have been worked out, ever */
  bool software;
} CwRenderStatistics;

G_END_DECLS
