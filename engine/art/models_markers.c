/* What shows, in the editor, the entities that have no shape of their own. */
#include "art/models.h"

#define WHITE 0xf6f5f0

static void plinth(CwShaper *shaper, uint32_t color) {
  CW_LATHE(shaper, 16, {0, 0, color}, {0.52, 0, color}, {0.5, 0.07, WHITE}, {0.42, 0.07, color},
           {0, 0.07});
}

/* A figure of a player's size on a plinth, with an arrow that shows which way it faces. */
static void figure(CwShaper *shaper, uint32_t color, uint32_t dark, uint32_t head) {
  plinth(shaper, color);
  CW_LATHE(shaper, 6, {0, 0.72, dark}, {0.28, 0.72, color}, {0.21, 0.98, dark}, {0.22, 1.05, color},
           {0.29, 1.36, color}, {0.1, 1.48, color}, {0, 1.48});
  CW_LATHE(shaper, 8, {0, 1.45, head}, {0.16, 1.48, head}, {0.18, 1.68, head}, {0.1, 1.8, head},
           {0, 1.82});
  cw_shape_block(shaper, cw_vec3(0, 1.63, -0.14), cw_vec3(0.22, 0.06, 0.1), 0x262a33);
  for (int side = -1; side <= 1; side += 2) {
    cw_shape_pole(shaper, 5, cw_vec3(0.14 * side, 0.05, 0), cw_vec3(0.11 * side, 0.8, 0), 0.09,
                  0.12, dark);
    cw_shape_pole(shaper, 5, cw_vec3(0.28 * side, 1.36, 0), cw_vec3(0.37 * side, 0.82, -0.08), 0.1,
                  0.07, dark);
  }
  cw_shape_place(shaper, cw_vec3(0, 0.04, 0), 0, -90, 0);
  CW_SLAB(shaper, 0.06, color, {-0.26, 0.58}, {0.26, 0.58}, {0, 0.95});
  cw_shape_place(shaper, cw_vec3(0, 0, 0), 0, 0, 0);
}

static void start(CwShaper *shaper) {
  figure(shaper, 0x3589ea, 0x2359a3, WHITE);
}

static void spawner(CwShaper *shaper) {
  figure(shaper, 0xe03c3c, 0x8f2429, 0xaeb4bd);
  for (int side = -1; side <= 1; side += 2)
    cw_shape_pole(shaper, 4, cw_vec3(0.12 * side, 1.7, 0), cw_vec3(0.32 * side, 1.98, 0), 0.06, 0,
                  WHITE);
  cw_shape_pole(shaper, 4, cw_vec3(0.37, 0.8, -0.05), cw_vec3(0.45, 1.5, -0.6), 0.06, 0.015,
                0xd5dae2);
}

static void goal(CwShaper *shaper) {
  plinth(shaper, 0x35c274);
  cw_shape_pole(shaper, 6, cw_vec3(0, 0.05, 0), cw_vec3(0, 2.1, 0), 0.04, 0.04, WHITE);
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 4; column++)
      cw_shape_block(shaper, cw_vec3(0.14 + 0.21 * column, 1.53 + 0.21 * row, 0),
                     cw_vec3(0.209, 0.209, 0.03), (row + column) % 2 ? WHITE : 0x23945a);
}

static void light(CwShaper *shaper) {
  cw_shape_pole(shaper, 6, cw_vec3(0, -0.2, 0), cw_vec3(0, -0.09, 0), 0.04, 0.06, 0x8d929b);
  cw_shape_glow(shaper);
  cw_shape_lump(shaper, cw_vec3(0, 0, 0), cw_vec3(0.14, 0.14, 0.14), 0, 0xffd65e, 0xfff6cf);
}

static void point(CwShaper *shaper) {
  CW_LATHE(shaper, 8, {0, 0, 0x9455d6}, {0.24, 0.6, WHITE}, {0.25, 0.72, 0xab70e8},
           {0.16, 0.88, 0xab70e8}, {0, 0.94});
}

/* Small enough to hide in a torch's flame. */
static void emitter(CwShaper *shaper) {
  cw_shape_glow(shaper);
  CW_LATHE(shaper, 6, {0, -0.06, 0xe8641c}, {0.08, 0, 0xffa03c}, {0, 0.2});
}

static void sound(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.3, 0.16), cw_vec3(0.22, 0.22, 0.18), 0x14837f);
  cw_shape_pole(shaper, 10, cw_vec3(0, 0.3, 0.1), cw_vec3(0, 0.3, -0.2), 0.09, 0.3, 0x2cc9c2);
  cw_shape_pole(shaper, 10, cw_vec3(0, 0.3, -0.19), cw_vec3(0, 0.3, -0.24), 0.12, 0.08, WHITE);
}

static void zone(CwShaper *shaper) {
  plinth(shaper, 0x2cc9c2);
  for (int bar = -2; bar <= 2; bar++)
    cw_shape_block(shaper, cw_vec3(0.15 * bar, 0.5, 0), cw_vec3(0.09, 0.74 - 0.24 * abs(bar), 0.09),
                   bar % 2 ? WHITE : 0x2cc9c2);
}

/* A little door in its frame. The door's real size is drawn round it. */
static void doorway(CwShaper *shaper) {
  for (int side = -1; side <= 1; side += 2) {
    cw_shape_block(shaper, cw_vec3(0.27 * side, 0.42, 0), cw_vec3(0.1, 0.84, 0.2), 0xf0b429);
    cw_shape_lump(shaper, cw_vec3(0.13, 0.42, 0.06 * side), cw_vec3(0.04, 0.04, 0.04), 0, WHITE,
                  WHITE);
  }
  cw_shape_block(shaper, cw_vec3(0, 0.88, 0), cw_vec3(0.72, 0.12, 0.24), 0xf0b429);
  cw_shape_block(shaper, cw_vec3(0, 0.43, 0), cw_vec3(0.46, 0.82, 0.08), 0x96602f);
}

/* A lightning bolt. */
static void trigger(CwShaper *shaper) {
  CW_LATHE(shaper, 12, {0, 0, 0x9455d6}, {0.3, 0, 0x9455d6}, {0.28, 0.06, WHITE}, {0, 0.06});
  CW_SLAB(shaper, 0.2, 0xab70e8, {-0.12, 0.04}, {0.28, 0.62}, {-0.04, 0.62});
  CW_SLAB(shaper, 0.22, 0xab70e8, {-0.26, 0.46}, {0.04, 0.46}, {0.16, 1.05});
}

/* A traffic cone. */
static void blocker(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.03, 0), cw_vec3(0.62, 0.06, 0.62), 0xb8353a);
  CW_LATHE(shaper, 10, {0, 0.05, 0xe5484d}, {0.26, 0.05, 0xe5484d}, {0.19, 0.35, WHITE},
           {0.13, 0.6, 0xe5484d}, {0.06, 0.9, 0xe5484d}, {0, 0.9});
}

/* An arrow that leaps up. */
static void leap(CwShaper *shaper) {
  CW_LATHE(shaper, 8, {0, 0, 0xd9701e}, {0.24, 0, 0xd9701e}, {0.22, 0.06, WHITE},
           {0.09, 0.06, 0xff8c3a}, {0.09, 0.42, 0xd9701e}, {0.26, 0.42, 0xff8c3a}, {0, 0.85});
}

/* A post with a pennant. */
static void patrol(CwShaper *shaper) {
  uint32_t color = 0xe03c3c;
  CW_LATHE(shaper, 8, {0, 0, color}, {0.22, 0, color}, {0.2, 0.06, WHITE}, {0.05, 0.06, WHITE},
           {0.05, 1, color}, {0, 1.06});
  CW_SLAB(shaper, 0.06, color, {0.02, 0.55}, {0.55, 0.77}, {0.02, 0.98});
}

/* A tick on a pin. */
static void promise(CwShaper *shaper) {
  CW_LATHE(shaper, 8, {0, 0, 0x23945a}, {0.24, 0.5, WHITE}, {0, 0.54});
  cw_shape_pole(shaper, 6, cw_vec3(-0.2, 0.78, 0), cw_vec3(-0.02, 0.56, 0), 0.07, 0.07, 0x35c274);
  cw_shape_pole(shaper, 6, cw_vec3(-0.06, 0.55, 0), cw_vec3(0.27, 1.02, 0), 0.075, 0.065, 0x35c274);
}

/* A stack of tiles. */
static void volume(CwShaper *shaper) {
  for (int tile = 0; tile < 3; tile++)
    cw_shape_block(shaper, cw_vec3(0, 0.1 + 0.22 * tile, 0), cw_vec3(0.5, 0.14, 0.5),
                   tile % 2 ? WHITE : 0xc86ad8);
}

const CwModelRecipe cw_marker_models[] = {
    {"marker_doorway", doorway}, {"marker_trigger", trigger},
    {"marker_blocker", blocker}, {"marker_link", leap},
    {"marker_patrol", patrol},   {"marker_promise", promise},
    {"marker_volume", volume},   {"marker_emitter", emitter},
    {"marker_sound", sound},     {"marker_zone", zone},
    {"marker_start", start},     {"marker_spawner", spawner},
    {"marker_goal", goal},       {"marker_light", light},
    {"marker_point", point},     {NULL},
};
