/* The textures of what lies about outdoors. */
#include "art/textures.h"

/* From 1 on one of a scatter of round spots to 0 off it; `fraction` of the pieces have a spot. */
static double spot(CwTexturePiece piece, double fraction, double radius) {
  if (piece.tone >= fraction)
    return 0;
  return cw_ease(radius, radius * 0.6, sqrt(piece.du * piece.du + piece.dv * piece.dv));
}

static CwTexel grass(double u, double v) {
  double patches = cw_clouds(1, u, v, 5, 5);
  CwTexturePiece tuft = cw_pebbles(2, u, v, 44, 44);
  double blades = cw_grain(5, u, v, 128, 72);
  CwColor color = cw_between(0x5c9440, 0x8ab552, 0.75 * patches + 0.25 * tuft.tone);
  return (CwTexel){cw_shade(color, 0.96 + 0.08 * blades), 0.3 * tuft.edge + 0.12 * blades};
}

static CwTexel meadow(double u, double v) {
  CwTexel texel = grass(u, v);
  CwTexturePiece flower = cw_pebbles(6, u, v, 22, 22);
  double fraction = 0.6 * cw_ease(0.4, 0.7, cw_grain(9, u, v, 5, 5));
  CwColor petals = cw_between(0xfdf8ea, 0xf7cf45, flower.tone * 2 < fraction);
  texel.color = cw_blend(texel.color, petals, spot(flower, fraction, 0.2));
  return texel;
}

static CwTexel moss(double u, double v) {
  double cushions = cw_clouds(10, u, v, 12, 12);
  double tone = 0.6 * cw_clouds(11, u, v, 6, 6) + 0.4 * cushions;
  return (CwTexel){cw_between(0x486f38, 0x86a04a, tone), 1.1 * cushions};
}

static CwTexel dirt(double u, double v) {
  double clods = cw_clouds(12, u, v, 16, 20);
  CwTexturePiece pebble = cw_pebbles(13, u, v, 15, 18);
  double stone = spot(pebble, 0.22, 0.16 + pebble.tone * 0.7);
  CwColor soil = cw_between(0x7a5a3e, 0xa27f58, 0.6 * cw_clouds(16, u, v, 3, 6) + 0.4 * clods);
  return (CwTexel){cw_blend(soil, cw_between(0x9c8a74, 0xb5a58e, clods), 0.8 * stone),
                   0.7 * clods + 0.6 * stone};
}

static CwTexel gravel(double u, double v) {
  CwTexturePiece chip = cw_pebbles(17, u, v, 30, 30);
  double rise = cw_ease(0, 0.2, chip.edge);
  double tone = 0.6 * chip.tone + 0.4 * cw_clouds(20, u, v, 4, 4);
  return (CwTexel){cw_shade(cw_between(0x9a8f7e, 0xc9bda6, tone), 0.86 + 0.14 * rise), 0.35 * rise};
}

static CwTexel sand(double u, double v) {
  double ripples = fabs(2 * fmod(9 * v + 2 * u + 2.2 * cw_grain(21, u, v, 4, 3), 1) - 1);
  double grains = cw_grain(22, u, v, 128, 128);
  CwColor color = cw_between(0xd8bf8c, 0xecd9aa, cw_clouds(23, u, v, 4, 4));
  return (CwTexel){cw_shade(color, 0.975 + 0.05 * grains), 0.5 * cw_ease(0, 1, ripples)};
}

static CwTexel snow(double u, double v) {
  double drifts = cw_clouds(24, u, v, 4, 6);
  return (CwTexel){cw_between(0xdae4f2, 0xf6f9fd, 0.2 + drifts),
                   1.8 * drifts + 0.04 * cw_grain(25, u, v, 128, 128)};
}

static CwTexel rock(double u, double v) {
  double warp = 0.06 * cw_clouds(26, u, v, 6, 6);
  CwTexturePiece slab = cw_pebbles(27, u + warp, v + warp, 4, 7);
  double face = cw_ease(0, 0.05, slab.edge);
  double rough = cw_clouds(30, u, v, 10, 20);
  CwColor color = cw_between(0x7b7871, 0xaaa398, 0.5 * slab.tone + 0.5 * rough);
  return (CwTexel){cw_shade(color, 0.8 + 0.2 * face),
                   face * (0.4 + 1.6 * slab.dv * (slab.tone - 0.4)) + 0.8 * rough};
}

/* Laid down in beds, which show as bands on a cliff. */
static CwTexel sandstone(double u, double v) {
  double bed = v + 0.04 * cw_clouds(50, u, v, 3, 3);
  double bands = 0.6 * cw_grain(53, u, bed, 1, 7) + 0.4 * cw_grain(54, u, bed, 2, 26);
  double grit = cw_clouds(55, u, v, 20, 28);
  return (CwTexel){cw_between(0xa85c38, 0xe3ab74, 0.85 * bands + 0.15 * grit),
                   1.6 * bands + 0.35 * grit};
}

static CwTexel clay(double u, double v) {
  CwTexturePiece plate = cw_pebbles(58, u, v, 9, 9);
  double whole = cw_ease(0, 0.05, plate.edge);
  CwColor color =
      cw_between(0xc68d5c, 0xdcae7a, 0.3 * plate.tone + 0.7 * cw_clouds(61, u, v, 4, 4));
  return (CwTexel){cw_shade(color, 0.88 + 0.12 * whole), 0.35 * whole};
}

/* The side of a column: streaked downward, and cracked across into drums. */
static CwTexel basalt(double u, double v) {
  CwTexturePiece drum = cw_courses(31, u, v + 0.05 * cw_grain(33, u, v, 5, 4), 2, 4, 0.6);
  double crack =
      cw_ease(0.035, 0, 0.5 - fabs(drum.dv)) * cw_ease(0.25, 0.5, cw_grain(34, u, v, 6, 4));
  double streaks = cw_clouds(35, u, v, 14, 2);
  double pores = cw_clouds(36, u, v, 24, 24);
  CwColor color = cw_between(0x4b4e58, 0x7d7c80, 0.65 * streaks + 0.35 * pores);
  return (CwTexel){cw_shade(color, 1 - 0.3 * crack), 0.5 * pores - 0.6 * crack};
}

/* The weathered end of a column, spotted with lichen. */
static CwTexel basalt_top(double u, double v) {
  double pores = cw_clouds(37, u, v, 24, 24);
  double lichen = cw_ease(0.62, 0.74, 0.7 * cw_clouds(38, u, v, 5, 5) + 0.3 * pores);
  CwColor color = cw_between(0x686a72, 0x959390, 0.65 * cw_clouds(39, u, v, 4, 4) + 0.35 * pores);
  return (CwTexel){cw_blend(color, cw_color(0xb3ab70ff), 0.6 * lichen), 0.5 * pores};
}

/* Nearly white, so that the material's colour decides; the bright net is the light on ripples. */
static CwTexel water(double u, double v) {
  double du = 0.12 * cw_grain(40, u, v, 6, 6), dv = 0.12 * cw_grain(41, u, v, 6, 6);
  double net = cw_ease(0.09, 0, cw_pebbles(42, u + du, v + dv, 7, 7).edge);
  double swell = cw_clouds(45, u, v, 4, 4);
  return (CwTexel){cw_between(0xd0d0d0, 0xffffff, 0.35 * swell + net * swell), 0};
}

const CwTextureRecipe cw_ground_textures[] = {
    {"grass", grass},   {"meadow", meadow},
    {"moss", moss},     {"dirt", dirt},
    {"gravel", gravel}, {"sand", sand},
    {"snow", snow},     {"rock", rock},
    {"basalt", basalt}, {"basalt_top", basalt_top},
    {"water", water},   {"sandstone", sandstone},
    {"clay", clay},     {NULL},
};
