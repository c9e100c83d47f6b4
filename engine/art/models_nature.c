/* Rocks and plants. They reach a little below the origin, so as not to float on a slope. */
#include "art/models.h"

#include "base/noise.h"

#define BARK 0x75543a
#define ROCK_UNDER 0x6c6c70
#define ROCK_OVER 0xaaa69d

static void boulder(CwShaper *shaper) {
  cw_shape_lump(shaper, cw_vec3(0, 0.45, 0), cw_vec3(0.85, 0.72, 0.75), 0.14, ROCK_UNDER,
                ROCK_OVER);
  cw_shape_lump(shaper, cw_vec3(0.62, 0.14, 0.42), cw_vec3(0.4, 0.34, 0.36), 0.15, ROCK_UNDER,
                ROCK_OVER);
}

static void stones(CwShaper *shaper) {
  for (int i = 0; i < 4; i++) {
    double size = 0.28 - 0.05 * i;
    CwVec3 at = cw_scale(cw_direction(130 * i, 0), 0.12 + 0.14 * i);
    at.y = size * 0.3;
    cw_shape_lump(shaper, at, cw_vec3(size, size * 0.7, size), 0.2, ROCK_UNDER, ROCK_OVER);
  }
}

static void broadleaf(CwShaper *shaper, uint32_t under, uint32_t over) {
  CW_LATHE(shaper, 6, {0, -0.3, BARK}, {0.4, -0.3, BARK}, {0.23, 0.35, BARK}, {0.16, 2.9, BARK},
           {0, 2.9});
  cw_shape_lump(shaper, cw_vec3(0, 3.85, 0), cw_vec3(1.3, 1.15, 1.3), 0.1, under, over);
  for (int i = 0; i < 4; i++) {
    double size = 0.95 - 0.07 * i;
    CwVec3 crown = cw_scale(cw_direction(20 + 95 * i, 0), 1.05);
    crown.y = 2.9 + 0.4 * (i % 2);
    cw_shape_pole(shaper, 4, cw_vec3(0, 1.6 + 0.15 * i, 0), crown, 0.11, 0.06, BARK);
    cw_shape_lump(shaper, crown, cw_vec3(size, size * 0.8, size), 0.12, under, over);
  }
}

static void tree(CwShaper *shaper) {
  broadleaf(shaper, 0x35702f, 0x82b444);
}

static void autumn_tree(CwShaper *shaper) {
  broadleaf(shaper, 0xb04a26, 0xeea63a);
}

static void pine(CwShaper *shaper) {
  static const uint32_t needles[] = {0x2f6443, 0x357049, 0x3d7c4e, 0x478853, 0x549459};
  cw_shape_pole(shaper, 6, cw_vec3(0, -0.3, 0), cw_vec3(0, 2, 0), 0.27, 0.16, BARK);
  for (int tier = 0; tier < 5; tier++) {
    double radius = 1.5 - 0.24 * tier;
    cw_shape_place(shaper, cw_vec3(0, 1.2 + 0.85 * tier, 0), 23 * tier, tier % 2 ? 3 : -3, 0);
    CW_LATHE(shaper, 8, {0, 0.2, 0x24492f}, {radius, 0, needles[tier]},
             {radius * 0.5, 0.65, needles[tier]}, {0, 1.6});
  }
}

static void bush(CwShaper *shaper) {
  cw_shape_lump(shaper, cw_vec3(0, 0.36, 0), cw_vec3(0.58, 0.52, 0.58), 0.12, 0x336a31, 0x6ea543);
  for (int i = 0; i < 3; i++) {
    CwVec3 at = cw_add(cw_scale(cw_direction(125 * i, 0), 0.48), cw_vec3(0, 0.2, 0));
    cw_shape_lump(shaper, at, cw_vec3(0.4, 0.36, 0.4), 0.12, 0x336a31, 0x7cb049);
  }
}

/* Where the stalk of that number ends; they spiral outward like a sunflower's seeds. */
static CwVec3 stalk(CwShaper *shaper, int number, double height, uint32_t color) {
  CwVec3 foot = cw_scale(cw_direction(137.5 * number, 0), 0.08 * sqrt(number + 0.5));
  CwVec3 tip = cw_scale(foot, 1.7);
  foot.y = -0.05;
  tip.y = height * (0.6 + 0.4 * cw_random_at(3, number, 0));
  cw_shape_pole(shaper, 3, foot, tip, 0.04, 0, color);
  return tip;
}

static void tuft(CwShaper *shaper) {
  for (int i = 0; i < 9; i++)
    stalk(shaper, i, 0.5, i % 2 ? 0x8fba52 : 0x6ba344);
}

static void flowers(CwShaper *shaper) {
  static const uint32_t petals[] = {0xfbf5e6, 0xf5c93c, 0xe0607e};
  for (int i = 0; i < 8; i++) {
    CwVec3 tip = stalk(shaper, i, 0.45, 0x5f9c40);
    cw_shape_pole(shaper, 5, cw_add(tip, cw_vec3(0, -0.05, 0)), tip, 0.02, 0.075, petals[i % 3]);
  }
}

static void reeds(CwShaper *shaper) {
  for (int i = 0; i < 12; i++) {
    CwVec3 tip = stalk(shaper, i, 1.4, i % 2 ? 0x9cab55 : 0x749a47);
    if (i % 3 == 0)
      cw_shape_pole(shaper, 4, cw_scale(tip, 0.82), cw_scale(tip, 0.98), 0.04, 0.04, 0x6b4529);
  }
}

static void fallen_log(CwShaper *shaper) {
  cw_shape_pole(shaper, 5, cw_vec3(0.3, 0.3, 0), cw_vec3(0.55, 0.72, 0.15), 0.09, 0.06, BARK);
  cw_shape_place(shaper, cw_vec3(1.1, 0.22, 0), 0, 0, 90);
  CW_LATHE(shaper, 7, {0, 0, 0xcfa872}, {0.22, 0, BARK}, {0.28, 0, BARK}, {0.25, 2.2, BARK},
           {0.2, 2.2, 0xcfa872}, {0, 2.2});
}

const CwModelRecipe cw_nature_models[] = {
    {"boulder", boulder}, {"stones", stones},  {"tree", tree}, {"autumn_tree", autumn_tree},
    {"pine", pine},       {"bush", bush},      {"tuft", tuft}, {"flowers", flowers},
    {"reeds", reeds},     {"log", fallen_log}, {NULL},
};
