/* The skins and clips of what Assimp has read. */
#pragma once

#include "import/readers.h"

#include <assimp/scene.h>

G_BEGIN_DECLS

static inline CwVec3 cw_assimp_vec3(struct aiVector3D vector) {
  return cw_vec3(vector.x, vector.y, vector.z);
}
static inline CwTransform cw_assimp_transform(const struct aiMatrix4x4 *m) {
  return (CwTransform){
      {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

/* Whether anything in it can move, so that every vertex needs a binding. */
bool cw_assimp_can_move(const struct aiScene *scene);
/* Adds the joints and bindings of a mesh at a node. `nodes` maps names to their index plus one. */
void cw_assimp_bind(CwSkeleton *skeleton, GHashTable *nodes, int node, const struct aiMesh *source);
void cw_assimp_read_clips(CwMesh *mesh, GHashTable *nodes, const struct aiScene *scene,
                          const char *path);

G_END_DECLS
