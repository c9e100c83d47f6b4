/* .cwmesh: a mesh inside a package, in the plain form of docs/formats/package.md. Any thread may
 * call. */
#pragma once

#include "assets/mesh.h"

G_BEGIN_DECLS

/* `textures` maps each surface's CwImage to the name of its file. Without it, only positions are
 * written, which is all that collision needs. `skeleton` names that file, or is NULL. */
GBytes *cw_mesh_format(const CwMesh *mesh, GHashTable *textures, const char *skeleton);

/* Where the files that a mesh names come from. Each gives NULL with an error. If both are NULL,
 * only the shape is read. */
typedef struct {
  const CwImage *(*texture)(const char *file, void *data, GError **error); /* borrowed */
  GBytes *(*skeleton)(const char *file, void *data, GError **error);
  void *data;
} CwMeshFiles;

/* Checks every count and index. `name` stands for the file in errors. */
CwMesh *cw_mesh_parse(GBytes *bytes, const char *name, const CwMeshFiles *files, GError **error);

G_END_DECLS
