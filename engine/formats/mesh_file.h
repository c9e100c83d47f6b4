/* .cwmesh: a mesh inside a package, in the plain form of docs/formats/package.md. Any thread may
 * call. */
#pragma once

#include "assets/mesh.h"

G_BEGIN_DECLS

/* `textures` maps each surface's CwImage to the name of its file. Without it, only positions are
 * written, which is all that collision needs. */
GBytes *cw_mesh_format(const CwMesh *mesh, GHashTable *textures);

/* Borrowed; NULL with an error. */
typedef const CwImage *(*CwTextureSource)(const char *file, void *data, GError **error);

/* Checks every count and index. `name` stands for the file in errors. */
CwMesh *cw_mesh_parse(GBytes *bytes, const char *name, CwTextureSource textures, void *data,
                      GError **error);

G_END_DECLS
