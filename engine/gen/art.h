/* The built-in textures and models, made by code. The same name always gives the same result, and
 * the caller owns it. Any thread may call. */
#pragma once

#include "world/mesh.h"

G_BEGIN_DECLS

/* A texture repeats without a seam. An unknown name is an error that suggests another. */
CwImage *cw_art_texture(const char *name, GError **error);
/* A model is made of closed pieces, in metres, standing on the origin and facing -Z. */
CwMesh *cw_art_model(const char *name, GError **error);

/* NULL past the last. */
const char *cw_art_texture_name(size_t index);
const char *cw_art_model_name(size_t index);

G_END_DECLS
