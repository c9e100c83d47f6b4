/* Builds a binary glTF file from meshes, nodes and clips. One thread uses each builder. */
#pragma once

#include "assets/mesh.h"
#include "base/value.h"

typedef struct CwGltf CwGltf;

/* Gives the name that the file has for a node, a mesh or a material. */
typedef char *(*CwNameFilter)(const char *name);

CwGltf *cw_gltf_new(CwNameFilter filter);
void cw_gltf_free(CwGltf *gltf);

typedef enum {
  CW_GLTF_LOOKS,
  CW_GLTF_BARE,    /* positions alone */
  CW_GLTF_SKINNED, /* in its bind pose, with joints and weights */
} CwGltfMeshKind;

/* Returns its index, or -1 if it has no triangles. Textures must outlive the builder. */
int cw_gltf_add_mesh(CwGltf *gltf, const char *name, const CwMesh *mesh, CwGltfMeshKind kind);

/* `values` is the builder's, and may be changed until the file is made. */
typedef struct {
  CwValue *values;
  int index;
} CwGltfNode;

/* `parent` may be NULL for the scene, `transform` NULL for none, and `mesh` -1. */
CwGltfNode cw_gltf_add_node(CwGltf *gltf, const CwGltfNode *parent, const char *name,
                            const CwTransform *transform, int mesh);
CwValue *cw_gltf_scene(CwGltf *gltf);

/* Takes an item of one of the file's lists over, such as "skins", and returns its index. */
int cw_gltf_add(CwGltf *gltf, const char *list, CwValue *item);
/* An accessor for what no vertex has: `width` is 1 for times, 3, 4, or 16 for matrices. The same
 * numbers give the same one. */
int cw_gltf_add_floats(CwGltf *gltf, const float *numbers, size_t count, int width);
/* As KHR_lights_punctual describes one. */
void cw_gltf_set_light(CwGltf *gltf, CwGltfNode node, const CwValue *light);
/* The red, green and blue of a factor, with alpha if `count` is 4. */
CwValue *cw_gltf_color(CwColor color, size_t count);

GBytes *cw_gltf_finish(CwGltf *gltf, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwGltf, cw_gltf_free)
