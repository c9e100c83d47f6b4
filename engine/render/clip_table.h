/* All of a skeleton's clips, sampled into a texture, so that a posed instance costs the processor
 * five numbers (GPU Gems 3, "Animated Crowd Rendering").
 *
 * The first texels are one for each clip: its first row, its frames a second and its last frame.
 * Then a row is a frame, with three texels for each joint: the rows of its transform. */
#pragma once

#include "assets/animation.h"
#include "render/gl.h"

G_BEGIN_DECLS

/* 0 if the driver can't hold it. */
GLuint cw_clip_table_upload(const CwSkeleton *skeleton);

G_END_DECLS
