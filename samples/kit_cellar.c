/* Floors, walls and a sconce, on squares of 2 m. A wall's front is its +Z. */
#include "kit.h"

#define HEIGHT 2.6
#define STONE 0x8d929c
#define COPING 0x666b76

static void add_post(CwShaper *shaper, double x, double width) {
  cw_shape_block(shaper, cw_vec3(x, HEIGHT / 2 - 0.1, 0), cw_vec3(width, HEIGHT - 0.2, 0.4), STONE);
  cw_shape_block(shaper, cw_vec3(x, HEIGHT - 0.1, 0), cw_vec3(width, 0.2, 0.5), COPING);
  cw_shape_block(shaper, cw_vec3(x, 0.15, 0), cw_vec3(width, 0.3, 0.5), COPING);
}

/* `arms` has a bit for each quarter turn from +X. */
static void write_wall(const char *folder, const char *name, unsigned arms) {
  CwShaper shaper = shaper_new();
  for (int i = 0; i < 4; i++) {
    cw_shape_place(&shaper, cw_vec3(0, 0, 0), 90 * i, 0, 0);
    if (arms >> i & 1)
      add_post(&shaper, 0.5, 1);
  }
  if (arms != 0x5)
    cw_shape_block(&shaper, cw_vec3(0, HEIGHT / 2 + 0.05, 0), cw_vec3(0.62, HEIGHT + 0.1, 0.62),
                   COPING);
  write_piece(folder, name, shaper.mesh, NULL, NULL);
}

static void write_doorway(const char *folder) {
  CwShaper frame = shaper_new(), door = shaper_new();
  add_post(&frame, -0.85, 0.3);
  add_post(&frame, 0.85, 0.3);
  cw_shape_block(&frame, cw_vec3(0, HEIGHT - 0.2, 0), cw_vec3(1.4, 0.4, 0.5), COPING);
  for (int i = 0; i < 4; i++)
    cw_shape_block(&door, cw_vec3(0.35 * i - 0.525, 1.1, 0), cw_vec3(0.345, 2.2, 0.1),
                   i % 2 ? 0x8a5a33 : 0x7a4e2b);
  write_piece(folder, "wall_doorway", frame.mesh, "door", door.mesh);
}

static void write_floor(const char *folder, const char *name, int across) {
  CwShaper shaper = shaper_new();
  double side = 2.0 / across;
  cw_shape_block(&shaper, cw_vec3(0, -0.07, 0), cw_vec3(2, 0.2, 2), 0x6f675e);
  for (int row = 0; row < across; row++)
    for (int column = 0; column < across; column++)
      cw_shape_block(&shaper, cw_vec3(side * (column + 0.5) - 1, 0.04, side * (row + 0.5) - 1),
                     cw_vec3(side - 0.05, 0.02, side - 0.05),
                     (row + column) % 2 ? 0xa59c8f : 0x9a9184);
  write_piece(folder, name, shaper.mesh, NULL, NULL);
}

static void write_sconce(const char *folder) {
  CwShaper shaper = shaper_new();
  cw_shape_block(&shaper, cw_vec3(0, 0, 0.02), cw_vec3(0.16, 0.3, 0.04), 0x3c4048);
  cw_shape_pole(&shaper, 6, cw_vec3(0, -0.1, 0.04), cw_vec3(0, 0.2, 0.24), 0.025, 0.05, 0x6e4526);
  cw_shape_glow(&shaper);
  cw_shape_pole(&shaper, 6, cw_vec3(0, 0.2, 0.24), cw_vec3(0, 0.48, 0.24), 0.08, 0, 0xffb23e);
  write_piece(folder, "sconce", shaper.mesh, NULL, NULL);
}

void write_cellar_pieces(const char *folder) {
  write_floor(folder, "floor_A", 1);
  write_floor(folder, "floor_B", 3);
  write_wall(folder, "wall", 0x5);
  write_wall(folder, "wall_end", 0x1);
  write_wall(folder, "wall_corner", 0x3);
  write_wall(folder, "wall_split", 0x7);
  write_wall(folder, "wall_cross", 0xf);
  write_doorway(folder);
  write_sconce(folder);
}
