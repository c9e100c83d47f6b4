/* The daylight round the camera's target, as a 3D texture. It wraps round, so a move of the camera
 * or an edit costs only the tiles that are new or touched. */
#pragma once

#include "render/daylight.h"
#include "render/frame.h"
#include "render/gl.h"

G_BEGIN_DECLS

/* As in light.glsl. */
#define CW_VOLUME_TILES 8

/* Starts zeroed. Read `low` and the two after it freely. */
typedef struct {
  CwVec3 low;   /* its corner */
  double voxel; /* 0 until it is placed */
  CwCell first; /* the tile at that corner */
  GLuint texture;
  struct {
    CwCell tile;
    bool is_current, is_shaded;
  } slots[CW_VOLUME_TILES][CW_VOLUME_TILES];
  size_t computed; /* tiles, ever */
} CwLightVolume;

void cw_light_volume_clear(CwLightVolume *volume);
void cw_light_volume_invalidate(CwLightVolume *volume, CwBox changed);
/* Follows the camera, and works out stale tiles until a monotonic time. True if what it shows has
 * changed. Leaves its texture bound. */
bool cw_light_volume_update(CwLightVolume *volume, const CwFrame *frame, int64_t deadline);
bool cw_light_volume_is_current(const CwLightVolume *volume);
bool cw_light_volume_has_shade(const CwLightVolume *volume);

G_END_DECLS
