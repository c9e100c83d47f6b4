/* Builds a binary glTF file from meshes and nodes. One thread uses each builder. */
#pragma once

#include "assets/mesh.h"
#include "base/value.h"

typedef struct CwGltf CwGltf;

CwGltf *cw_gltf_new(void);
void cw_gltf_free(CwGltf *gltf);

/* Returns its index, or -1 if it has no triangles. A `bare` one has positions alone. Textures must
 * outlive the builder. */
int cw_gltf_add_mesh(CwGltf *gltf, const char *name, const CwMesh *mesh, bool bare);
/* The node is the builder's, and may be changed until the file is made. `parent` may be NULL, and
 * `mesh` -1. */
CwValue *cw_gltf_add_node(CwGltf *gltf, CwValue *parent, const char *name,
                          const CwTransform *transform, int mesh);
CwValue *cw_gltf_scene(CwGltf *gltf);

GBytes *cw_gltf_finish(CwGltf *gltf, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwGltf, cw_gltf_free)
