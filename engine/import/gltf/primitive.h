/* Adds a glTF primitive's triangles to the mesh, morphed and skinned as they are at rest. */
#pragma once

#include "import/gltf/document.h"

G_BEGIN_DECLS

/* Where one node puts its mesh. */
typedef struct {
  int node;               /* in the skeleton */
  const CwValue *weights; /* the node or mesh that has the morph targets' weights */
  /* From the primitive's space to that of its joints' bind pose: one for each GPU instance. */
  const CwTransform *instances;
  size_t instance_count;
  /* Its stretch of the skeleton's joints, and where each takes the bind pose to, at rest. A mesh
   * with no skin has its node as its one joint. */
  uint32_t first_joint;
  size_t joint_count;
  const CwTransform *joints;
  bool is_skinned;
  bool can_move; /* so the skeleton takes a binding for each vertex */
} CwGltfPlacement;

/* Without decoding anything. */
size_t cw_gltf_count_triangles(CwGltfDocument *document, const CwValue *primitive);
void cw_gltf_add_primitive(CwGltfDocument *document, const CwValue *primitive,
                           const CwGltfPlacement *placement, GHashTable *textures);

G_END_DECLS
