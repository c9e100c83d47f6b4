/* The textures of masonry, carpentry and metalwork. */
#include "art/textures.h"

typedef struct {
  uint32_t dark, light, joint; /* 0xRRGGBB */
  double joint_width, bevel;   /* in heights of a piece */
} Masonry;

static CwTexel laid(const Masonry *masonry, CwTexturePiece piece, double u, double v) {
  double wear = cw_clouds(50, u, v, 16, 16);
  double edge = piece.edge + (wear - 0.5) * masonry->bevel * 0.6;
  double on_piece = cw_ease(masonry->joint_width * 0.4, masonry->joint_width * 1.4, edge);
  CwColor face = cw_between(masonry->dark, masonry->light, 0.65 * piece.tone + 0.35 * wear);
  return (CwTexel){cw_blend(cw_color(masonry->joint << 8 | 0xff), face, on_piece),
                   0.7 * cw_ease(0, masonry->joint_width + masonry->bevel, edge) + 0.35 * wear};
}

static CwTexel stone(double u, double v) {
  static const Masonry ashlar = {0xa69d8c, 0xdacdb3, 0x7d7466, 0.035, 0.1};
  return laid(&ashlar, cw_courses(51, u, v, 3, 6, 0.3), u, v);
}

static CwTexel brick(double u, double v) {
  static const Masonry bricks = {0x934a36, 0xc47652, 0xb9ab97, 0.08, 0.06};
  return laid(&bricks, cw_courses(53, u, v, 5, 14, 0), u, v);
}

static CwTexel cobble(double u, double v) {
  static const Masonry cobbles = {0x8c8880, 0xc0b6a4, 0x736a58, 0.04, 0.16};
  return laid(&cobbles, cw_pebbles(55, u, v, 9, 9), u, v);
}

static CwTexel flagstone(double u, double v) {
  static const Masonry flags = {0xaaa497, 0xcfc8b8, 0x857e70, 0.02, 0.04};
  return laid(&flags, cw_courses(58, u, v, 4, 4, 0), u, v);
}

static CwTexel plaster(double u, double v) {
  double trowel = cw_clouds(60, u, v, 9, 9);
  return (CwTexel){cw_between(0xdccfb4, 0xf3ead6, cw_clouds(61, u, v, 3, 2)), 0.8 * trowel};
}

/* Boards that run along `along`. */
static CwTexel boards(uint32_t dark, uint32_t light, int count, double along, double across) {
  CwTexturePiece board = cw_courses(62, along, across, 1, count, 0.4);
  double fibres = cw_clouds(64, along + board.tone, across, 3, 40);
  double on_board = cw_ease(0.01, 0.07, board.edge);
  CwColor color = cw_between(dark, light, 0.45 * board.tone + 0.55 * fibres);
  return (CwTexel){cw_shade(color, 0.6 + 0.4 * on_board), 0.4 * on_board + 0.2 * fibres};
}

static CwTexel wood(double u, double v) {
  return boards(0x63432a, 0x9a6e45, 6, v, u);
}

static CwTexel planks(double u, double v) {
  return boards(0x96693f, 0xcfa36c, 8, u, v);
}

static CwTexel metal(double u, double v) {
  CwTexturePiece plate = cw_courses(65, u, v, 2, 2, 0);
  double du = fabs(plate.du) - 0.41, dv = fabs(plate.dv) - 0.41;
  double rivet = cw_ease(0.04, 0.015, sqrt(du * du + dv * dv));
  double on_plate = cw_ease(0, 0.02, plate.edge);
  double tone =
      0.3 * plate.tone + 0.3 * cw_grain(67, u, v, 3, 128) + 0.4 * cw_clouds(68, u, v, 4, 4);
  return (CwTexel){cw_shade(cw_between(0x76808b, 0xaab4bd, tone), 0.65 + 0.35 * on_plate),
                   0.6 * on_plate + 0.9 * rivet};
}

/* Each row lies over the next, and so shades the top of it. */
static CwTexel shingles(uint32_t dark, uint32_t light, double u, double v) {
  CwTexturePiece tile = cw_courses(69, u, v, 8, 8, 0);
  double on_tile = cw_ease(0.5, 0.43, fabs(tile.du));
  double lit = 0.62 + 0.38 * cw_ease(-0.55, -0.1, tile.dv - 0.6 * tile.du * tile.du);
  CwColor color = cw_between(dark, light, 0.6 * tile.tone + 0.4 * cw_clouds(71, u, v, 5, 5));
  return (CwTexel){cw_shade(color, lit * (0.8 + 0.2 * on_tile)), -2 * tile.du * tile.du};
}

static CwTexel roof_tiles(double u, double v) {
  return shingles(0xa8482f, 0xd67a4c, u, v);
}

static CwTexel slate(double u, double v) {
  return shingles(0x46586f, 0x7388a0, u, v);
}

static double strip(double position, double half_width) {
  return cw_ease(half_width + 0.02, half_width - 0.02, fabs(position - floor(position) - 0.5));
}

static CwTexel lattice(double u, double v) {
  double over = strip(3 * (u + v), 0.16), under = strip(3 * (u - v), 0.16);
  CwColor color = cw_between(0x8a6038, 0xbd9160, cw_clouds(72, u, v, 8, 8));
  color = cw_shade(color, 0.8 + 0.2 * over);
  color.alpha = (float)MAX(over, under);
  return (CwTexel){color, 0.5 * over + 0.25 * under};
}

static CwTexel grate(double u, double v) {
  double bars = MAX(strip(4 * u, 0.12), strip(3 * v, 0.08));
  CwColor color = cw_between(0x33353b, 0x5a554f, cw_clouds(73, u, v, 6, 6));
  color.alpha = (float)bars;
  return (CwTexel){color, bars};
}

static CwTexel glass(double u, double v) {
  double lead = MAX(strip(2 * (u + v), 0.035), strip(2 * (u - v), 0.035));
  CwColor pane = cw_between(0xdfeff5, 0xffffff, cw_grain(74, u, v, 4, 4));
  pane.alpha = 0.55F;
  return (CwTexel){cw_blend(pane, cw_color(0x40444cff), lead), 0};
}

const CwTextureRecipe cw_built_textures[] = {
    {"stone", stone},           {"brick", brick}, {"cobble", cobble},   {"flagstone", flagstone},
    {"plaster", plaster},       {"wood", wood},   {"planks", planks},   {"metal", metal},
    {"roof_tiles", roof_tiles}, {"slate", slate}, {"lattice", lattice}, {"grate", grate},
    {"glass", glass},           {NULL},
};
