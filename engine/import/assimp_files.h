/* Has Assimp read a mesh file, in a form that it can't misread. Any thread may call. */
#pragma once

#include "assets/mesh.h"

#include <assimp/scene.h>

G_BEGIN_DECLS

/* For aiReleaseImport(). The other files that it reads become sources of `mesh`. */
const struct aiScene *cw_assimp_open(const char *path, CwMesh *mesh, GError **error);

G_END_DECLS
