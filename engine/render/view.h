/* What every shader knows of a frame: the camera, the sun and sky, the cut and the grid. */
#pragma once

#include "render/pass.h"

G_BEGIN_DECLS

/* Points at the sun. */
CwVec3 cw_sun_direction(const CwLevel *level);

/* The sun's view of all the ground that the camera sees within `bounds`. It changes in steps, so
 * that a shadow map serves for a while as the camera moves. */
CwLens cw_sun_lens(const CwFrame *frame, CwBox bounds);

/* Fills `buffer` as the block in view.glsl, seeing through the pass's lens, and binds it. */
void cw_view_upload(GLuint buffer, const CwPass *pass, const CwLens *sun, int shadow_side);

G_END_DECLS
