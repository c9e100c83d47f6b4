/* The player, the dummy, pickups and weapons. All face -Z; a weapon's grip is at its origin. */
#include "art/models.h"

#define WHITE 0xf6f5f0
#define RED 0xd8403a
#define WOOD 0x8a5a33
#define STRAW 0xd9b768
#define IRON 0x4d535e
#define STEEL 0xc9d0da

static void player(CwShaper *shaper) {
  const uint32_t tunic = 0x3589ea, dark = 0x23487d, skin = 0xe8b992;
  CW_LATHE(shaper, 8, {0, 0.72, tunic}, {0.26, 0.72, tunic}, {0.2, 0.98, WOOD}, {0.21, 1.05, tunic},
           {0.27, 1.38, tunic}, {0.09, 1.49, tunic}, {0, 1.49});
  CW_LATHE(shaper, 8, {0, 1.46, skin}, {0.12, 1.5, skin}, {0.145, 1.66, dark}, {0.16, 1.67, dark},
           {0.11, 1.78, dark}, {0, 1.8});
  cw_shape_block(shaper, cw_vec3(0, 1.63, -0.125), cw_vec3(0.18, 0.035, 0.04), 0x262a33);
  cw_shape_block(shaper, cw_vec3(0, 1.2, 0.25), cw_vec3(0.3, 0.34, 0.14), WOOD);
  for (int side = -1; side <= 1; side += 2) {
    CwVec3 elbow = {0.32 * side, 1.12, -0.08};
    cw_shape_pole(shaper, 6, cw_vec3(0.13 * side, 0.08, 0), cw_vec3(0.11 * side, 0.8, 0), 0.075,
                  0.115, dark);
    cw_shape_block(shaper, cw_vec3(0.13 * side, 0.05, -0.05), cw_vec3(0.15, 0.1, 0.27), 0x3b2a1c);
    cw_shape_pole(shaper, 6, cw_vec3(0.26 * side, 1.39, 0), elbow, 0.085, 0.07, tunic);
    cw_shape_pole(shaper, 6, elbow, cw_vec3(0.14 + 0.04 * side, 1.17, -0.4 + 0.1 * side), 0.06,
                  0.045, skin);
  }
}

static void dummy(CwShaper *shaper) {
  CW_LATHE(shaper, 10, {0, 0, WOOD}, {0.38, 0, WOOD}, {0.34, 0.1, WOOD}, {0, 0.1});
  CW_LATHE(shaper, 10, {0, 0.1, STRAW}, {0.3, 0.1, STRAW}, {0.2, 0.72, WOOD}, {0.21, 0.78, STRAW},
           {0.29, 1.1, STRAW}, {0.28, 1.38, STRAW}, {0.08, 1.48, WOOD}, {0, 1.48});
  cw_shape_lump(shaper, cw_vec3(0, 1.63, 0), cw_vec3(0.16, 0.17, 0.16), 0.04, 0xbb9a55, 0xe6cd8f);
  cw_shape_pole(shaper, 6, cw_vec3(-0.46, 1.32, 0), cw_vec3(0.46, 1.32, 0), 0.05, 0.05, WOOD);
  cw_shape_place(shaper, cw_vec3(0, 1.12, -0.27), 0, -90, 0);
  CW_LATHE(shaper, 14, {0, 0, WOOD}, {0.25, 0, WOOD}, {0.25, 0.04, RED}, {0.19, 0.04, WHITE},
           {0.13, 0.04, RED}, {0.08, 0.04, 0xffd24a}, {0, 0.04});
}

static void health(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.2, 0), cw_vec3(0.44, 0.4, 0.2), WHITE);
  cw_shape_block(shaper, cw_vec3(0, 0.2, 0), cw_vec3(0.28, 0.09, 0.22), 0x2fb866);
  cw_shape_block(shaper, cw_vec3(0, 0.2, 0), cw_vec3(0.09, 0.28, 0.224), 0x2fb866);
}

static void ammunition(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.1, 0), cw_vec3(0.48, 0.2, 0.2), 0x55663a);
  for (int i = 0; i < 4; i++) {
    cw_shape_place(shaper, cw_vec3(0.11 * i - 0.165, 0.2, 0), 0, 0, 0);
    CW_LATHE(shaper, 8, {0, 0, RED}, {0.045, 0, RED}, {0.045, 0.13, 0xe2b13c},
             {0.05, 0.19, 0xe2b13c}, {0, 0.19});
  }
}

static void stock(CwShaper *shaper, uint32_t color) {
  cw_shape_place(shaper, cw_vec3(0, 0, 0), 90, 0, 0);
  CW_SLAB(shaper, 0.045, color, {-0.3, -0.1}, {0, -0.03}, {0, 0.025}, {-0.3, 0.01});
  cw_shape_place(shaper, cw_vec3(0, 0, 0), 0, 0, 0);
  cw_shape_block(shaper, cw_vec3(0, 0.005, -0.08), cw_vec3(0.052, 0.07, 0.18), IRON);
}

static void barrel(CwShaper *shaper, double x, double y, double length, double radius) {
  cw_shape_pole(shaper, 8, cw_vec3(x, y, -0.12), cw_vec3(x, y, -length), radius, radius, 0x6b7280);
}

static void shotgun(CwShaper *shaper) {
  stock(shaper, WOOD);
  barrel(shaper, 0, 0.025, 0.66, 0.017);
  barrel(shaper, 0, -0.01, 0.58, 0.014);
  cw_shape_pole(shaper, 8, cw_vec3(0, -0.012, -0.28), cw_vec3(0, -0.012, -0.46), 0.03, 0.028, WOOD);
}

static void super_shotgun(CwShaper *shaper) {
  stock(shaper, 0x5e3820);
  barrel(shaper, -0.02, 0.025, 0.54, 0.021);
  barrel(shaper, 0.02, 0.025, 0.54, 0.021);
  cw_shape_block(shaper, cw_vec3(0, -0.008, -0.28), cw_vec3(0.075, 0.04, 0.22), 0x5e3820);
}

static void rifle(CwShaper *shaper) {
  stock(shaper, 0xa97440);
  barrel(shaper, 0, 0.022, 0.85, 0.011);
  cw_shape_block(shaper, cw_vec3(0, -0.004, -0.35), cw_vec3(0.04, 0.04, 0.38), 0xa97440);
  cw_shape_pole(shaper, 8, cw_vec3(0, 0.062, -0.04), cw_vec3(0, 0.062, -0.28), 0.016, 0.022,
                0x2c3038);
}

static void sword(CwShaper *shaper) {
  cw_shape_place(shaper, cw_vec3(0, 0, -0.1), 0, -50, 0);
  cw_shape_pole(shaper, 6, cw_vec3(0, -0.1, 0), cw_vec3(0, 0.06, 0), 0.018, 0.018, WOOD);
  cw_shape_block(shaper, cw_vec3(0, 0.07, 0), cw_vec3(0.2, 0.025, 0.035), 0xe2b13c);
  CW_SLAB(shaper, 0.012, STEEL, {-0.028, 0.08}, {0.028, 0.08}, {0.022, 0.72}, {0, 0.8},
          {-0.022, 0.72});
}

const CwModelRecipe cw_play_models[] = {
    {"player", player},
    {"dummy", dummy},
    {"pickup_health", health},
    {"pickup_ammunition", ammunition},
    {"shotgun", shotgun},
    {"super_shotgun", super_shotgun},
    {"rifle", rifle},
    {"sword", sword},
    {NULL},
};
