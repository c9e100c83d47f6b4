/* The mesh readers and what they share. Errors name the file and, where there is one, the line. */
#pragma once

#include "assets/mesh.h"
#include "base/size_limits.h"

G_BEGIN_DECLS

/* What has no material is this grey, which shows shape better than white. */
#define CW_PLAIN_SURFACE 0xc9c5bdffU

CwMesh *cw_obj_read(const char *path, GError **error);
CwMesh *cw_gltf_read(const char *path, GError **error);
CwMesh *cw_assimp_read(const char *path, GError **error);

/* Adds a warning unless the mesh has it, or has more than anyone would read. */
void cw_reader_warn(CwMesh *mesh, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Finds a file that another in `folder` names, and notes it among the mesh's sources. Files move
 * between machines, so it also tries the bare name in that folder, in either case. */
char *cw_reader_locate(CwMesh *mesh, const char *folder, const char *name);

/* A table of the textures read for one mesh, so that each is read once. */
GHashTable *cw_reader_textures_new(void);
/* Borrowed from `textures`; NULL, with a warning, if it can't be read. */
CwImage *cw_reader_texture(CwMesh *mesh, GHashTable *textures, const char *folder,
                           const char *name);

static inline uint8_t cw_reader_byte(double fraction) {
  return fraction > 0 ? (uint8_t)lround(MIN(fraction, 1) * 255) : 0;
}

/* From linear light, in which glTF gives colours. */
static inline float cw_reader_srgb(double linear) {
  if (linear >= 1)
    return 1;
  return (float)(linear <= 0.0031308 ? MAX(linear, 0) * 12.92
                                     : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

/* False for what is no number, too. */
static inline bool cw_reader_is_within_reach(CwVec3 point) {
  return fabs(point.x) <= CW_MAX_COORDINATE && fabs(point.y) <= CW_MAX_COORDINATE &&
         fabs(point.z) <= CW_MAX_COORDINATE;
}

G_END_DECLS
