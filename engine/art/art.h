/* The built-in textures, models and clips, made by code. The same name always gives the same
 * result, and the caller owns it. Any thread may call. */
#pragma once

#include "assets/mesh.h"
#include "assets/wave.h"

G_BEGIN_DECLS

/* A texture repeats without a seam. An unknown name is an error that suggests another. */
CwImage *cw_art_texture(const char *name, GError **error);
/* A model is made of closed pieces, in metres, standing on the origin and facing -Z. */
CwMesh *cw_art_model(const char *name, GError **error);

CwWave *cw_art_wave(const char *name, GError **error);

/* Sprites are the textures of particles and marks, which don't repeat. */
bool cw_art_has_sprite(const char *name);
bool cw_art_has_wave(const char *name);

/* NULL past the last. */
const char *cw_art_texture_name(size_t index);
const char *cw_art_sprite_name(size_t index);
const char *cw_art_model_name(size_t index);

G_END_DECLS
