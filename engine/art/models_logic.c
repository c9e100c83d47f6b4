/* Keys, switches, doors, ladders, lifts and teleporters, and the markers of what has no shape. */
#include "art/models.h"

#define WHITE 0xf6f5f0
#define WOOD 0x8a5a33
#define IRON 0x4d535e
#define BRASS 0xd9a93c
#define VIOLET 0xab70e8

static void key(CwShaper *shaper, uint32_t color) {
  cw_shape_glow(shaper);
  cw_shape_pole(shaper, 6, cw_vec3(0, 0, 0), cw_vec3(0, 0.36, 0), 0.025, 0.025, color);
  cw_shape_block(shaper, cw_vec3(0.06, 0.04, 0), cw_vec3(0.1, 0.04, 0.03), color);
  cw_shape_block(shaper, cw_vec3(0.05, 0.12, 0), cw_vec3(0.08, 0.04, 0.03), color);
  cw_shape_place(shaper, cw_vec3(0, 0.45, -0.02), 0, 90, 0);
  CW_LATHE(shaper, 10, {0, 0, color}, {0.11, 0, color}, {0.11, 0.04, color}, {0, 0.04});
}

static void gold_key(CwShaper *shaper) {
  key(shaper, 0xf5c542);
}
static void red_key(CwShaper *shaper) {
  key(shaper, 0xf04a40);
}
static void green_key(CwShaper *shaper) {
  key(shaper, 0x3fd070);
}
static void blue_key(CwShaper *shaper) {
  key(shaper, 0x4a90ff);
}

/* Turned half round, its handle leans the other way. */
static void lever(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.06, 0), cw_vec3(0.6, 0.12, 0.44), 0x70757f);
  cw_shape_block(shaper, cw_vec3(0, 0.4, 0), cw_vec3(0.4, 0.58, 0.28), IRON);
  cw_shape_pole(shaper, 10, cw_vec3(0, 0.69, -0.17), cw_vec3(0, 0.69, 0.17), 0.13, 0.13, BRASS);
  cw_shape_pole(shaper, 6, cw_vec3(0, 0.69, 0), cw_vec3(-0.24, 1.15, 0), 0.03, 0.025, 0xc9d0da);
  cw_shape_lump(shaper, cw_vec3(-0.25, 1.18, 0), cw_vec3(0.07, 0.07, 0.07), 0, 0xa82a24, 0xf04a40);
}

/* A metre each way, to be stretched. */
static void door(CwShaper *shaper) {
  for (int i = 0; i < 5; i++)
    cw_shape_block(shaper, cw_vec3(0.2 * i - 0.4, 0.5, 0), cw_vec3(0.194, 1, 0.6),
                   i % 2 ? WOOD : 0x7a4e2b);
  cw_shape_block(shaper, cw_vec3(0, 0.5, 0), cw_vec3(0.99, 0.99, 0.4), 0x3b2a1c);
  for (int i = 0; i < 2; i++)
    cw_shape_block(shaper, cw_vec3(0, 0.2 + 0.6 * i, 0), cw_vec3(0.996, 0.05, 0.8), IRON);
  cw_shape_block(shaper, cw_vec3(0.39, 0.45, 0), cw_vec3(0.06, 0.06, 1), BRASS);
}

static void ladder(CwShaper *shaper) {
  for (int side = -1; side <= 1; side += 2)
    cw_shape_block(shaper, cw_vec3(0.3 * side, 0.6, 0), cw_vec3(0.07, 1.2, 0.09), WOOD);
  for (int i = 0; i < 4; i++)
    cw_shape_pole(shaper, 6, cw_vec3(-0.3, 0.15 + 0.3 * i, 0), cw_vec3(0.3, 0.15 + 0.3 * i, 0),
                  0.028, 0.028, 0xa97440);
}

static void lift(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.073, 0), cw_vec3(1.96, 0.146, 1.96), 0x70757f);
  for (int side = 0; side < 4; side++) {
    cw_shape_place(shaper, cw_vec3(0, 0, 0), 90 * side, 0, 0);
    for (int i = 0; i < 9; i++)
      cw_shape_block(shaper, cw_vec3(0.2 * i - 0.9, 0.075, 0.9), cw_vec3(0.198, 0.15, 0.198),
                     i % 3 == 1 ? 0x2c3038 : BRASS);
  }
}

static void teleporter(CwShaper *shaper) {
  CW_LATHE(shaper, 16, {0, 0, IRON}, {0.75, 0, IRON}, {0.7, 0.06, 0x70757f}, {0, 0.06});
  cw_shape_glow(shaper);
  CW_LATHE(shaper, 16, {0, 0.061, 0x35d6f0}, {0.58, 0.061, 0x35d6f0}, {0.57, 0.075, 0x35d6f0},
           {0.46, 0.075, 0x14608a}, {0.3, 0.075, 0xb8f4ff}, {0, 0.075});
}

static void counter(CwShaper *shaper) {
  for (int side = -1; side <= 1; side += 2)
    cw_shape_block(shaper, cw_vec3(0.3 * side, 0.35, 0), cw_vec3(0.06, 0.7, 0.14), VIOLET);
  for (int row = 0; row < 3; row++) {
    double y = 0.18 + 0.2 * row;
    cw_shape_pole(shaper, 5, cw_vec3(-0.3, y, 0), cw_vec3(0.3, y, 0), 0.015, 0.015, IRON);
    for (int bead = 0; bead <= row; bead++)
      cw_shape_lump(shaper, cw_vec3(0.14 * bead - 0.18, y, 0), cw_vec3(0.06, 0.07, 0.07), 0,
                    0xc9d0da, WHITE);
  }
}

static void timer(CwShaper *shaper) {
  CW_LATHE(shaper, 10, {0, 0, VIOLET}, {0.26, 0, VIOLET}, {0.26, 0.07, VIOLET}, {0.2, 0.07, BRASS},
           {0.03, 0.37, WHITE}, {0.2, 0.67, VIOLET}, {0.26, 0.67, VIOLET}, {0.26, 0.74, VIOLET},
           {0, 0.74});
}

static void message(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.56, 0), cw_vec3(0.7, 0.44, 0.1), VIOLET);
  CW_SLAB(shaper, 0.09, VIOLET, {0, 0}, {0.16, 0.35}, {-0.1, 0.35});
  for (int i = -1; i <= 1; i++)
    cw_shape_block(shaper, cw_vec3(0.18 * i, 0.56, 0), cw_vec3(0.09, 0.09, 0.12), WHITE);
}

/* A page with indented lines. */
static void script(CwShaper *shaper) {
  cw_shape_block(shaper, cw_vec3(0, 0.4, 0), cw_vec3(0.6, 0.8, 0.08), VIOLET);
  for (int row = 0; row < 4; row++) {
    double indent = row == 1 || row == 2 ? 0.12 : 0;
    cw_shape_block(shaper, cw_vec3(indent / 2, 0.64 - 0.16 * row, 0),
                   cw_vec3(0.42 - indent, 0.06, 0.1), WHITE);
  }
}

const CwModelRecipe cw_logic_models[] = {
    {"logic_key", gold_key},          {"logic_key_red", red_key},
    {"logic_key_green", green_key},   {"logic_key_blue", blue_key},
    {"logic_switch", lever},          {"logic_door", door},
    {"logic_ladder", ladder},         {"logic_lift", lift},
    {"logic_teleporter", teleporter}, {"marker_counter", counter},
    {"marker_timer", timer},          {"marker_message", message},
    {"marker_script", script},        {NULL},
};
