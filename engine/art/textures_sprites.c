/* The images of particles and marks. They are mostly white, for an emitter to colour. */
#include "art/textures.h"

static CwTexel grey(double brightness, double alpha) {
  float level = (float)CLAMP(brightness, 0, 1);
  return (CwTexel){{level, level, level, (float)CLAMP(alpha, 0, 1)}};
}

/* From 0 at the centre to 1 at the middle of an edge. */
static double outward(double u, double v) {
  return 2 * hypot(u - 0.5, v - 0.5);
}

/* Smooth noise that depends only on the bearing from the centre. */
static double rays(uint32_t seed, double u, double v, int count) {
  return cw_grain(seed, atan2(v - 0.5, u - 0.5) / (2 * G_PI) + 0.5, 0, count, 1);
}

static CwTexel dot(double u, double v) {
  return grey(1, cw_ease(1, 0.15, outward(u, v)));
}

static CwTexel puff(double u, double v) {
  double billow = cw_clouds(1, u, v, 5, 5), radius = outward(u, v);
  return grey(0.72 + 0.4 * billow,
              cw_ease(1.1, 0.45, radius + 0.7 * billow - 0.15) * cw_ease(1, 0.8, radius));
}

static CwTexel chip(double u, double v) {
  static const double faces[][3] = {
      {10, 0.62, 1}, {85, 0.5, 0.8}, {150, 0.7, 0.55}, {215, 0.45, 0.68}, {290, 0.66, 0.9}};
  double beyond = -1, tone = 1;
  for (size_t i = 0; i < G_N_ELEMENTS(faces); i++) {
    double angle = cw_radians(faces[i][0]),
           past = 2 * ((u - 0.5) * cos(angle) + (v - 0.5) * sin(angle)) - faces[i][1];
    tone = past > beyond ? faces[i][2] : tone;
    beyond = MAX(beyond, past);
  }
  return grey(tone, cw_ease(0.02, -0.02, beyond));
}

static CwTexel splinter(double u, double v) {
  double half = 0.085 * (1 - pow(fabs(2 * v - 1), 1.5)) * (0.6 + 0.8 * cw_grain(2, 0, v, 1, 7));
  return grey(u < 0.5 ? 1 : 0.68, cw_ease(half, half - 0.012, fabs(u - 0.5)));
}

static CwTexel drop(double u, double v) {
  return grey(0.78 + 0.3 * cw_ease(0.3, 0, hypot(u - 0.4, v - 0.38)),
              cw_ease(0.9, 0.65, outward(u, v)));
}

static CwTexel ring(double u, double v) {
  double radius = outward(u, v) + 0.04 * rays(3, u, v, 9);
  return grey(1,
              cw_ease(0.09, 0, fabs(radius - 0.88)) + 0.55 * cw_ease(0.07, 0, fabs(radius - 0.58)));
}

/* A dark pit, a pale chipped rim, and cracks. */
static CwTexel hole(double u, double v) {
  double radius = outward(u, v), rim = 0.42 + 0.3 * rays(4, u, v, 11);
  double crack = cw_ease(0.78, 0.9, rays(5, u, v, 37)) * cw_ease(1, 0.55, radius);
  double pit = cw_ease(0.36, 0.24, radius - 0.08 * rays(6, u, v, 7));
  return grey(0.95 - 0.88 * MAX(pit, crack),
              MAX(MAX(pit, crack), 0.8 * cw_ease(rim + 0.08, rim, radius)));
}

static CwTexel gouge(double u, double v) {
  double torn = outward(0.5 + 2.2 * (u - 0.5), v) + 0.45 * cw_grain(7, u, v, 40, 2) - 0.1;
  return grey(1 - 0.85 * cw_ease(0.34, 0.2, outward(u, 0.5 + 0.7 * (v - 0.5))),
              cw_ease(0.9, 0.8, torn));
}

/* Bare metal in a smudge of soot. */
static CwTexel dent(double u, double v) {
  double radius = outward(u, v), bare = cw_ease(0.42, 0.36, radius) * cw_ease(0.14, 0.24, radius);
  return grey(0.08 + 0.92 * bare, cw_ease(1, 0.35, radius + 0.25 * rays(8, u, v, 23) * radius));
}

static CwTexel splat(double u, double v) {
  double radius = outward(u, v), edge = 0.3 + 0.35 * pow(rays(9, u, v, 13), 2);
  CwTexturePiece speck = cw_pebbles(10, u, v, 9, 9);
  double size = radius < 0.85 && speck.tone > 0.45 ? 0.42 * speck.tone * (1.1 - radius) : 0;
  return grey(0.75 + 0.25 * cw_clouds(11, u, v, 6, 6),
              MAX(cw_ease(edge + 0.03, edge, radius),
                  cw_ease(size, size - 0.05, hypot(speck.du, speck.dv))));
}

const CwTextureRecipe cw_sprite_textures[] = {
    {"sprite_dot", dot},
    {"sprite_puff", puff},
    {"sprite_chip", chip},
    {"sprite_splinter", splinter},
    {"sprite_drop", drop},
    {"sprite_ring", ring},
    {"sprite_hole", hole},
    {"sprite_gouge", gouge},
    {"sprite_dent", dent},
    {"sprite_splat", splat},
    {NULL},
};
