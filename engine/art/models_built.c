/* Things that people make. */
#include "art/models.h"

#define TIMBER 0x6e4c30
#define BOARD 0xb98c56
#define STAVE 0x9a6b3e
#define IRON 0x44474f
#define STONE 0xb3ac9e
#define DARK_STONE 0x918b80
#define TILE 0xbb5a3a
#define CRIMSON 0xbe2f38
#define GOLD 0xecc04e
#define LINEN 0xf1e8d4

static void crate(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.45, 0), cw_vec3(0.82, 0.82, 0.82), BOARD);
  for (int side = 0; side < 4; side++) {
    cw_shape_place(shaper, cw_vec3(0, 0, 0), 90 * side, 0, 0);
    cw_shape_block(shaper, cw_vec3(0.395, 0.45, 0.395), cw_vec3(0.11, 0.9, 0.11), STAVE);
    cw_shape_block(shaper, cw_vec3(0, 0.06, 0.395), cw_vec3(0.7, 0.1, 0.1), STAVE);
    cw_shape_block(shaper, cw_vec3(0, 0.84, 0.395), cw_vec3(0.7, 0.1, 0.1), STAVE);
    cw_shape_place(shaper, cw_vec3(0, 0.45, 0), 90 * side, 0, 45);
    cw_shape_block(shaper, cw_vec3(0, 0, 0.41), cw_vec3(1, 0.1, 0.05), STAVE);
  }
}

static void barrel(CwShaper *shaper) {
  CW_LATHE(shaper, 10, {0, 0, TIMBER}, {0.31, 0, STAVE}, {0.36, 0.17, IRON}, {0.38, 0.25, STAVE},
           {0.41, 0.5, STAVE}, {0.38, 0.75, IRON}, {0.36, 0.83, STAVE}, {0.31, 1, TIMBER},
           {0.27, 1, TIMBER}, {0.27, 0.95, BOARD}, {0, 0.95});
}

static void chest(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.4, -0.31), cw_vec3(0.14, 0.16, 0.04), GOLD);
  for (int piece = -1; piece <= 1; piece++) {
    double grown = piece ? 0.015 : 0, half = 0.3 + grown, top = 0.64 + grown;
    cw_shape_place(shaper, cw_vec3(0.32 * piece, 0, 0), 90, 0, 0);
    CW_SLAB(shaper, piece ? 0.09 : 1, piece ? IRON : STAVE, {-half, 0}, {half, 0}, {half, 0.45},
            {half / 2, top}, {-half / 2, top}, {-half, 0.45});
  }
}

static void flame(CwShaper *shaper, double height, double size) {
  cw_shape_glow(shaper);
  cw_shape_place(shaper, cw_vec3(0, height, 0), 0, 0, 0);
  CW_LATHE(shaper, 5, {0, 0, 0xffe9a0}, {size * 0.3, size * 0.2, 0xffcb52},
           {size * 0.2, size * 0.55, 0xff8f2e}, {0, size});
}

static void torch(CwShaper *shaper) {
  cw_shape_pole(shaper, 5, cw_vec3(0, -0.1, 0), cw_vec3(0, 1.6, 0), 0.06, 0.05, TIMBER);
  CW_LATHE(shaper, 6, {0, 1.5, IRON}, {0.07, 1.5, IRON}, {0.16, 1.74, IRON}, {0, 1.7});
  flame(shaper, 1.68, 0.52);
}

static void campfire(CwShaper *shaper) {
  for (int i = 0; i < 9; i++) {
    CwVec3 way = cw_direction(40 * i, 0);
    cw_shape_lump(shaper, cw_vec3(way.x * 0.55, 0.06, way.z * 0.55), cw_vec3(0.18, 0.14, 0.18),
                  0.15, IRON, STONE);
    if (i % 2 == 0)
      cw_shape_pole(shaper, 5, cw_scale(way, 0.42), cw_vec3(0, 0.35, 0), 0.07, 0.05, TIMBER);
  }
  flame(shaper, 0.1, 0.9);
}

static void lamp_post(CwShaper *shaper) {
  CW_LATHE(shaper, 6, {0, 0, IRON}, {0.19, 0, IRON}, {0.17, 0.25, IRON}, {0.07, 0.5, IRON},
           {0.045, 2.45, IRON}, {0.16, 2.6, IRON}, {0, 2.6});
  CW_LATHE(shaper, 4, {0, 3, IRON}, {0.33, 3, IRON}, {0.06, 3.22, IRON}, {0, 3.38});
  cw_shape_glow(shaper);
  CW_LATHE(shaper, 4, {0, 2.59, 0xffd987}, {0.15, 2.59, 0xffd987}, {0.25, 3.01, 0xffd987},
           {0, 3.01});
}

static void banner(CwShaper *shaper) {
  cw_shape_pole(shaper, 6, cw_vec3(0, -0.1, 0), cw_vec3(0, 3.3, 0), 0.06, 0.045, TIMBER);
  cw_shape_pole(shaper, 4, cw_vec3(0, 3.3, 0), cw_vec3(0, 3.6, 0), 0.09, 0, GOLD);
  cw_shape_place(shaper, cw_vec3(0, 0, -0.08), 0, 0, 0);
  cw_shape_pole(shaper, 5, cw_vec3(-0.55, 3.1, 0), cw_vec3(0.55, 3.1, 0), 0.04, 0.04, TIMBER);
  CW_SLAB(shaper, 0.03, CRIMSON, {-0.45, 1.5}, {0, 1.15}, {0.45, 1.5}, {0.45, 3.1}, {-0.45, 3.1});
  CW_SLAB(shaper, 0.05, GOLD, {0, 1.9}, {0.26, 2.3}, {0, 2.7}, {-0.26, 2.3});
}

static void flag(CwShaper *shaper) {
  cw_shape_pole(shaper, 6, cw_vec3(0, -0.1, 0), cw_vec3(0, 2.6, 0), 0.05, 0.035, TIMBER);
  cw_shape_lump(shaper, cw_vec3(0, 2.65, 0), cw_vec3(0.09, 0.09, 0.09), 0, GOLD, GOLD);
  CwVec3 hinge = {0, 2.15, 0};
  for (int fold = 0; fold < 4; fold++) {
    double near = 0.38 - 0.09 * fold, far = near - 0.09;
    cw_shape_place(shaper, hinge, fold % 2 ? 22 : -22, 0, 0);
    CW_SLAB(shaper, 0.03, CRIMSON, {0, -near}, {0.42, -far}, {0.42, far}, {0, near});
    hinge = cw_transform_point(&shaper->place, cw_vec3(0.41, 0, 0));
  }
}

static void well(CwShaper *shaper) {
  CW_LATHE(shaper, 10, {0, -0.1, DARK_STONE}, {0.92, -0.1, DARK_STONE}, {0.88, 0.68, STONE},
           {0.97, 0.68, STONE}, {0.97, 0.86, STONE}, {0.68, 0.86, DARK_STONE},
           {0.68, 0.45, 0x3582a8}, {0, 0.45});
  cw_shape_pole(shaper, 6, cw_vec3(-0.95, 1.65, 0), cw_vec3(0.95, 1.65, 0), 0.07, 0.07, STAVE);
  cw_shape_pole(shaper, 4, cw_vec3(0, 1.2, 0), cw_vec3(0, 1.65, 0), 0.02, 0.02, LINEN);
  cw_shape_pole(shaper, 7, cw_vec3(0, 0.98, 0), cw_vec3(0, 1.22, 0), 0.12, 0.16, BOARD);
  for (int side = 0; side < 2; side++) {
    cw_shape_place(shaper, cw_vec3(0, 0, 0), 180 * side, 0, 0);
    cw_shape_block(shaper, cw_vec3(0.8, 1.62, 0), cw_vec3(0.13, 1.6, 0.13), TIMBER);
    cw_shape_place(shaper, cw_vec3(0, 2.5, 0), 180 * side, 35, 0);
    cw_shape_block(shaper, cw_vec3(0, 0, 0.48), cw_vec3(2.1, 0.08, 1.02), TILE);
  }
}

static void fence(CwShaper *shaper) {
  for (int i = -1; i <= 1; i += 2) {
    cw_shape_block(shaper, cw_vec3(0.92 * i, 0.45, 0), cw_vec3(0.13, 1.2, 0.13), TIMBER);
    cw_shape_block(shaper, cw_vec3(0, 0.62 + 0.2 * i, 0), cw_vec3(2, 0.12, 0.06), BOARD);
  }
}

static void column(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.1, 0), cw_vec3(0.9, 0.2, 0.9), DARK_STONE);
  CW_LATHE(shaper, 10, {0, 0.2, STONE}, {0.41, 0.2, STONE}, {0.32, 0.4, STONE}, {0.27, 2.6, STONE},
           {0.39, 2.8, STONE}, {0, 2.8});
  cw_shape_block(shaper, cw_vec3(0, 2.9, 0), cw_vec3(0.85, 0.2, 0.85), STONE);
}

static void stall(CwShaper *shaper) {
  static const uint32_t fruit[] = {0xd8452f, 0xefb436, 0x86b43f};
  cw_shape_block(shaper, cw_vec3(0, 0.4, -0.3), cw_vec3(2.1, 0.8, 0.7), STAVE);
  cw_shape_block(shaper, cw_vec3(0, 0.83, -0.3), cw_vec3(2.3, 0.07, 0.9), BOARD);
  for (int i = 0; i < 12; i++) {
    CwVec3 at = {-0.85 + 0.155 * i, 0.96, i % 2 ? -0.55 : -0.3};
    cw_shape_lump(shaper, at, cw_vec3(0.13, 0.12, 0.13), 0, fruit[i / 4], fruit[i / 4]);
  }
  for (int i = 0; i < 4; i++) {
    double z = i < 2 ? -0.7 : 0.7, height = 2.2 + 0.27 * z;
    cw_shape_block(shaper, cw_vec3(i % 2 ? -1.1 : 1.1, height / 2, z), cw_vec3(0.09, height, 0.09),
                   TIMBER);
  }
  cw_shape_place(shaper, cw_vec3(0, 2.22, 0), 0, -15, 0);
  for (int i = -3; i <= 3; i++) {
    uint32_t stripe = i % 2 ? 0x3470b0 : LINEN;
    cw_shape_block(shaper, cw_vec3(0.36 * i, 0, 0), cw_vec3(0.359, 0.04, 1.8), stripe);
    cw_shape_block(shaper, cw_vec3(0.36 * i, -0.1, -0.9), cw_vec3(0.34, 0.2, 0.03), stripe);
  }
}

static void boat(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.36, 0.55), cw_vec3(1.05, 0.05, 0.26), BOARD);
  cw_shape_block(shaper, cw_vec3(0, 0.36, -0.45), cw_vec3(1.1, 0.05, 0.26), BOARD);
  cw_shape_pole(shaper, 5, cw_vec3(0, 0.1, -0.45), cw_vec3(0, 3.3, -0.45), 0.05, 0.035, TIMBER);
  cw_shape_place(shaper, cw_vec3(0, 0, -0.45), -70, 0, 0);
  cw_shape_pole(shaper, 5, cw_vec3(0, 0.85, 0), cw_vec3(1.8, 0.9, 0), 0.035, 0.03, TIMBER);
  CW_SLAB(shaper, 0.02, LINEN, {0.06, 0.92}, {1.75, 0.97}, {1.05, 2.2}, {0.06, 3.2});
  /* The hull is a bowl, stretched. */
  shaper->place = cw_transform_make(cw_vec3(0, 0, 0), 0, 0, 0, cw_vec3(1, 1, 2.6));
  CW_LATHE(shaper, 9, {0, -0.2, TIMBER}, {0.4, -0.15, STAVE}, {0.64, 0.32, CRIMSON},
           {0.69, 0.5, BOARD}, {0.63, 0.5, STAVE}, {0.46, 0.12, TIMBER}, {0, 0.12});
}

static void lighthouse(CwShaper *shaper) {
  CW_LATHE(shaper, 10, {0, -0.5, DARK_STONE}, {1.6, -0.5, DARK_STONE}, {1.5, 0.6, STONE},
           {1.35, 0.7, LINEN}, {1.24, 2.2, CRIMSON}, {1.14, 3.5, LINEN}, {1.04, 4.8, CRIMSON},
           {0.95, 6, IRON}, {1.35, 6.3, IRON}, {1.35, 6.45, DARK_STONE}, {0, 6.45});
  CW_LATHE(shaper, 10, {0, 7.5, IRON}, {1.05, 7.5, CRIMSON}, {0.12, 8.3, IRON}, {0, 8.9});
  cw_shape_block(shaper, cw_vec3(0, 0.95, -1.3), cw_vec3(0.7, 1.9, 0.5), TIMBER);
  for (int i = 0; i < 10; i++) {
    CwVec3 post = cw_scale(cw_direction(36 * i + 18, 0), 1.28);
    CwVec3 next = cw_scale(cw_direction(36 * i + 54, 0), 1.28);
    post.y = next.y = 6.95;
    cw_shape_pole(shaper, 3, cw_vec3(post.x, 6.4, post.z), post, 0.035, 0.035, IRON);
    cw_shape_pole(shaper, 3, post, next, 0.035, 0.035, IRON);
  }
  cw_shape_glow(shaper);
  cw_shape_pole(shaper, 10, cw_vec3(0, 6.44, 0), cw_vec3(0, 7.51, 0), 0.7, 0.7, 0xffe29a);
}

const CwModelRecipe cw_built_models[] = {
    {"crate", crate},
    {"barrel", barrel},
    {"chest", chest},
    {"torch", torch},
    {"campfire", campfire},
    {"lamp_post", lamp_post},
    {"banner", banner},
    {"flag", flag},
    {"well", well},
    {"fence", fence},
    {"column", column},
    {"stall", stall},
    {"boat", boat},
    {"lighthouse", lighthouse},
    {NULL},
};
