/* Draws a frame's particles and marks over the finished picture, all in one instanced call. */
#pragma once

#include "render/pass.h"

G_BEGIN_DECLS

typedef struct CwSpriteLayer CwSpriteLayer;

CwSpriteLayer *cw_sprite_layer_new(void);
void cw_sprite_layer_free(CwSpriteLayer *layer);

/* After cw_picture_show(). `shadow_map` is the picture's. */
void cw_sprite_layer_draw(CwSpriteLayer *layer, const CwPass *pass, GLuint shadow_map);

G_END_DECLS
