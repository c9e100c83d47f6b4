/* What the built-in textures are made from. A pattern is a function of a point (u, v) in the unit
 * square, v growing downward, and all that is here repeats with a period of 1. */
#pragma once

#include "assets/mesh.h"

G_BEGIN_DECLS

typedef struct {
  CwColor color;
  double height; /* in about a hundredth of the texture's side; lit from the top left */
} CwTexel;

typedef CwTexel (*CwPattern)(double u, double v);

/* These tables end with a NULL name. */
typedef struct {
  const char *name;
  CwPattern pattern;
} CwTextureRecipe;

extern const CwTextureRecipe cw_ground_textures[], cw_built_textures[], cw_sprite_textures[];

CwImage *cw_texture_paint(CwPattern pattern);

/* Smooth, in [0, 1], with so many features across and down. */
double cw_grain(uint32_t seed, double u, double v, int across, int down);
/* Three octaves of it. */
double cw_clouds(uint32_t seed, double u, double v, int across, int down);

/* The stone, brick or plank that a point lies on. */
typedef struct {
  double tone;   /* in [0, 1), the same all over the piece */
  double edge;   /* the distance to the nearest joint, in heights of a piece */
  double du, dv; /* the offset from the piece's centre, in the same unit */
} CwTexturePiece;

/* Irregular cells. */
CwTexturePiece cw_pebbles(uint32_t seed, double u, double v, int across, int down);
/* Rows of blocks, every other row shifted by half a block; `ragged` shifts each row further. */
CwTexturePiece cw_courses(uint32_t seed, double u, double v, int across, int down, double ragged);

/* Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower. */
double cw_ease(double from, double to, double value);
CwColor cw_blend(CwColor a, CwColor b, double fraction);
/* Between two opaque colours written as 0xRRGGBB. */
CwColor cw_between(uint32_t a, uint32_t b, double fraction);
CwColor cw_shade(CwColor color, double brightness);

G_END_DECLS
