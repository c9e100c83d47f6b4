/* Fits a whole level into the view. It needs no OpenGL. */
#pragma once

#include "present/camera.h"
#include "world/level.h"

G_BEGIN_DECLS

/* Closer than framing cw_level_bounds(), whose corners are mostly air. Reads every cell and entity.
 */
void cw_camera_frame_level(CwCamera *camera, const CwLevel *level);

G_END_DECLS
