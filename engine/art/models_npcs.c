/* The built-in NPCs, and what they push and open. All face -Z. Their limbs are nodes with the names
 * that figures are moved by. */
#include "art/models.h"

#define STEEL 0x929cad
#define IRON 0x59606d
#define SLIT 0x1c1f26
#define CRIMSON 0xc9302f
#define GOLD 0xe8b93e
#define WOOD 0x8a5a33
#define LEATHER 0x5b3c24
#define SKIN 0xe3b08a

static void begin_limb(CwShaper *shaper, const char *limb, int side) {
  g_autofree char *node = g_strconcat(limb, side < 0 ? "_left" : "_right", NULL);
  cw_mesh_begin_surface(shaper->mesh, node, "");
  cw_shape_place(shaper, cw_vec3(0, 0, 0), 0, 0, 0);
}

typedef struct {
  double girth; /* 1 for a man */
  uint32_t leg, boot, arm, hand;
} Limbs;

static void add_limbs(CwShaper *shaper, Limbs limbs) {
  double girth = limbs.girth;
  for (int side = -1; side <= 1; side += 2) {
    double hip = 0.12 * girth * side, shoulder = 0.31 * girth * side;
    begin_limb(shaper, "leg", side);
    cw_shape_pole(shaper, 6, cw_vec3(hip, 0.08, 0), cw_vec3(hip, 0.88, 0), 0.07 * girth,
                  0.11 * girth, limbs.leg);
    cw_shape_block(shaper, cw_vec3(hip, 0.06, -0.05),
                   cw_vec3(0.15 * girth, 0.12, 0.2 + 0.08 * girth), limbs.boot);
    begin_limb(shaper, "arm", side);
    cw_shape_pole(shaper, 6, cw_vec3(shoulder, 1.42, 0), cw_vec3(shoulder, 0.9, 0), 0.085 * girth,
                  0.06 * girth, limbs.arm);
    cw_shape_block(shaper, cw_vec3(shoulder, 0.86, 0), cw_scale(cw_vec3(0.12, 0.12, 0.13), girth),
                   limbs.hand);
  }
}

static void knight(CwShaper *shaper) {
  CW_LATHE(shaper, 8, {0, 0.66, CRIMSON}, {0.27, 0.66, CRIMSON}, {0.2, 0.98, GOLD},
           {0.21, 1.04, CRIMSON}, {0.255, 1.28, STEEL}, {0.25, 1.42, STEEL}, {0.09, 1.5, IRON},
           {0, 1.5});
  CW_LATHE(shaper, 8, {0, 1.46, STEEL}, {0.15, 1.47, STEEL}, {0.165, 1.7, STEEL},
           {0.1, 1.78, STEEL}, {0, 1.8});
  cw_shape_block(shaper, cw_vec3(0, 1.65, -0.13), cw_vec3(0.2, 0.035, 0.06), SLIT);
  cw_shape_block(shaper, cw_vec3(0, 1.58, -0.13), cw_vec3(0.035, 0.12, 0.056), SLIT);
  cw_shape_lump(shaper, cw_vec3(0, 1.81, 0.07), cw_vec3(0.04, 0.09, 0.19), 0, 0x9c2222, 0xe8433c);
  for (int side = -1; side <= 1; side += 2)
    cw_shape_lump(shaper, cw_vec3(0.29 * side, 1.42, 0), cw_vec3(0.13, 0.1, 0.14), 0, IRON, STEEL);
  add_limbs(shaper, (Limbs){1, IRON, LEATHER, STEEL, IRON});
  begin_limb(shaper, "hand", 1);
  cw_shape_place(shaper, cw_vec3(0.31, 0.86, 0), 0, -62, 0);
  cw_shape_block(shaper, cw_vec3(0, 0.1, 0), cw_vec3(0.24, 0.035, 0.045), GOLD);
  CW_SLAB(shaper, 0.025, 0xcdd5e0, {-0.04, 0.11}, {0.04, 0.11}, {0.035, 0.74}, {0, 0.84},
          {-0.035, 0.74});
  begin_limb(shaper, "hand", -1);
  cw_shape_place(shaper, cw_vec3(-0.35, 1.02, -0.13), 35, 0, 0);
  CW_SLAB(shaper, 0.04, CRIMSON, {0, -0.36}, {0.2, -0.1}, {0.21, 0.24}, {-0.21, 0.24},
          {-0.2, -0.1});
  cw_shape_block(shaper, cw_vec3(0, -0.02, -0.015), cw_vec3(0.07, 0.48, 0.03), GOLD);
  cw_shape_block(shaper, cw_vec3(0, 0.07, -0.014), cw_vec3(0.38, 0.07, 0.03), GOLD);
}

static void brute(CwShaper *shaper) {
  const uint32_t hide = 0x8fa262, bone = 0xf0e8cf;
  CW_LATHE(shaper, 8, {0, 0.55, LEATHER}, {0.44, 0.55, LEATHER}, {0.42, 0.86, IRON},
           {0.44, 0.94, hide}, {0.5, 1.16, hide}, {0.47, 1.42, hide}, {0.18, 1.56, hide},
           {0, 1.56});
  cw_shape_place(shaper, cw_vec3(0, 0, -0.14), 0, 0, 0);
  CW_LATHE(shaper, 8, {0, 1.42, hide}, {0.2, 1.46, hide}, {0.19, 1.68, IRON}, {0.205, 1.69, IRON},
           {0.12, 1.79, IRON}, {0, 1.8});
  cw_shape_block(shaper, cw_vec3(0, 1.64, -0.16), cw_vec3(0.22, 0.035, 0.06), SLIT);
  for (int side = -1; side <= 1; side += 2) {
    cw_shape_pole(shaper, 5, cw_vec3(0.16 * side, 1.71, 0), cw_vec3(0.38 * side, 1.86, -0.05), 0.06,
                  0, bone);
    cw_shape_lump(shaper, cw_vec3(0.5 * side, 1.43, 0.14), cw_vec3(0.22, 0.15, 0.23), 0.05, SLIT,
                  IRON);
  }
  add_limbs(shaper, (Limbs){1.8, 0x74864d, LEATHER, hide, 0x74864d});
  begin_limb(shaper, "hand", 1);
  cw_shape_pole(shaper, 6, cw_vec3(0.56, 0.8, 0.1), cw_vec3(0.56, 1.22, -0.7), 0.04, 0.14, WOOD);
}

static void archer(CwShaper *shaper) {
  const uint32_t green = 0x3f8a4a, dark = 0x2b6236;
  CW_LATHE(shaper, 8, {0, 0.7, green}, {0.24, 0.7, green}, {0.18, 0.98, LEATHER},
           {0.19, 1.05, green}, {0.23, 1.3, dark}, {0.31, 1.32, dark}, {0.1, 1.52, dark},
           {0, 1.52});
  CW_LATHE(shaper, 8, {0, 1.47, dark}, {0.15, 1.5, dark}, {0.155, 1.68, dark}, {0, 1.86});
  cw_shape_block(shaper, cw_vec3(0, 1.6, -0.115), cw_vec3(0.15, 0.14, 0.08), SKIN);
  cw_shape_pole(shaper, 6, cw_vec3(-0.1, 0.95, 0.25), cw_vec3(0.12, 1.5, 0.28), 0.06, 0.075, WOOD);
  cw_shape_pole(shaper, 4, cw_vec3(0.12, 1.5, 0.28), cw_vec3(0.19, 1.68, 0.29), 0.03, 0.06,
                0xf6f5f0);
  add_limbs(shaper, (Limbs){0.88, 0x6f5136, LEATHER, green, SKIN});
  begin_limb(shaper, "hand", -1);
  for (int end = -1; end <= 1; end += 2) {
    CwVec3 bend = {-0.27, 0.88, 0.36 * end};
    cw_shape_pole(shaper, 5, cw_vec3(-0.27, 0.8, 0), bend, 0.028, 0.024, WOOD);
    cw_shape_pole(shaper, 5, bend, cw_vec3(-0.27, 1.08, 0.62 * end), 0.024, 0.012, WOOD);
  }
  cw_shape_pole(shaper, 3, cw_vec3(-0.27, 1.08, -0.61), cw_vec3(-0.27, 1.08, 0.61), 0.007, 0.007,
                0xf6f5f0);
}

static void light_crate(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.35, 0), cw_vec3(0.66, 0.66, 0.66), 0xd2a566);
  for (int corner = 0; corner < 4; corner++)
    cw_shape_block(shaper, cw_vec3(corner & 1 ? 0.31 : -0.31, 0.35, corner & 2 ? 0.31 : -0.31),
                   cw_vec3(0.08, 0.7, 0.08), 0xa5763f);
}

/* A metre each way, to be stretched to a door's size. */
static void door(CwShaper *shaper) {
  for (int plank = 0; plank < 8; plank++)
    cw_shape_block(shaper, cw_vec3((plank - 3.5) / 8, 0.5, 0), cw_vec3(0.122, 1, 0.8),
                   plank % 2 ? WOOD : 0x7a4e2b);
  for (int band = 0; band < 2; band++)
    cw_shape_block(shaper, cw_vec3(0, 0.22 + 0.56 * band, 0), cw_vec3(0.99, 0.05, 1), IRON);
}

const CwModelRecipe cw_npc_models[] = {
    {"knight", knight},           {"brute", brute},      {"archer", archer},
    {"light_crate", light_crate}, {"marker_door", door}, {NULL},
};
