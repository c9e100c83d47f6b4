#include "nav/blocks.h"

CwBlocks cw_blocks_new(void) {
  return (CwBlocks){g_string_new(NULL), cw_transform_identity()};
}

void cw_blocks_move(CwBlocks *blocks, CwVec3 origin, double yaw) {
  blocks->place = cw_transform_make(origin, yaw, 0, 0, cw_vec3(1, 1, 1));
}

void cw_blocks_add_quad(CwBlocks *blocks, const CwVec3 corners[4]) {
  for (int i = 0; i < 4; i++) {
    CwVec3 at = cw_transform_point(&blocks->place, corners[i]);
    g_string_append_printf(blocks->text, "v %.6f %.6f %.6f\n", at.x, at.y, at.z);
  }
  g_string_append(blocks->text, "f -4 -3 -2 -1\n");
}

static void add_faces(CwBlocks *blocks, CwBox box, bool inward) {
  static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                  {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
  for (int face = 0; face < 6; face++) {
    CwVec3 corners[4];
    for (int i = 0; i < 4; i++)
      corners[i] = cw_box_corner(box, faces[face][inward ? 3 - i : i]);
    cw_blocks_add_quad(blocks, corners);
  }
}

void cw_blocks_add_box(CwBlocks *blocks, CwBox box) {
  add_faces(blocks, box, false);
}

void cw_blocks_add_room(CwBlocks *blocks, CwBox box) {
  add_faces(blocks, box, true);
}

void cw_blocks_add_stairs(CwBlocks *blocks, int steps, double rise, double run, double width) {
  for (int i = 0; i < steps; i++)
    cw_blocks_add_box(blocks, (CwBox){{i * run, 0, 0}, {(i + 1) * run, (i + 1) * rise, width}});
}

void cw_blocks_finish(CwBlocks *blocks, CwLevel *level, const char *fields) {
  /* Meshes are cached by their path. */
  static int count;
  g_autofree char *name = g_strdup_printf("blocks%d.obj", count++);
  g_autofree char *path = cw_test_write(name, blocks->text->str);
  cw_test_add_mesh(level, path, fields);
  g_string_free(g_steal_pointer(&blocks->text), TRUE);
}
