/* glTF's materials as the looks of surfaces: a colour, one texture, and what its alpha means. */
#pragma once

#include "import/gltf/document.h"

G_BEGIN_DECLS

typedef struct {
  const char *name;
  CwSurfaceLook look;        /* its texture is borrowed from `textures` */
  size_t uv_set;             /* the n of TEXCOORD_n */
  double uv_transform[2][3]; /* the rows of an affine map */
} CwGltfMaterial;

/* `material` may be NULL. `textures` is from cw_reader_textures_new(). */
CwGltfMaterial cw_gltf_material(CwGltfDocument *document, const CwValue *material,
                                GHashTable *textures);

G_END_DECLS
