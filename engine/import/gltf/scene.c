/* Walks a glTF scene's nodes, and flattens what they hold into one mesh. */
#include "base/size_limits.h"
#include "import/gltf/accessor.h"
#include "import/gltf/animations.h"
#include "import/gltf/primitive.h"
#include "import/readers.h"

typedef struct {
  const CwValue *source;
  int depth;
  bool shown;
} SceneNode;

typedef struct {
  CwGltfDocument *document;
  CwSkeleton *skeleton;
  GArray *nodes;     /* SceneNode, as the skeleton has them */
  int *indices;      /* in the skeleton, for each of the file's nodes; or -1 */
  CwTransform *rest; /* for each of the skeleton's nodes */
  GHashTable *textures;
} Scene;

static CwTransform from_columns(const double m[16]) {
  return (CwTransform){
      {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

static CwVec3 read_vec3(CwGltfDocument *document, const CwValue *map, const char *key,
                        double usual) {
  double numbers[] = {usual, usual, usual};
  cw_gltf_numbers(document, map, key, numbers, 3);
  return cw_vec3(numbers[0], numbers[1], numbers[2]);
}

static void add_node(Scene *scene, int index, int parent, bool shown) {
  CwGltfDocument *document = scene->document;
  const CwValue *source = cw_value_item(cw_value_get(document->root, "nodes"), (size_t)index);
  int depth = parent < 0 ? 0 : g_array_index(scene->nodes, SceneNode, parent).depth + 1;
  if (scene->indices[index] >= 0)
    cw_gltf_fail(document, source, NULL, _("it is in the tree twice"));
  if (depth > CW_MAX_NODE_DEPTH)
    cw_gltf_fail(document, source, NULL, _("nodes can be at most %d deep"), CW_MAX_NODE_DEPTH);
  CwPose pose = {read_vec3(document, source, "translation", 0),
                 {0, 0, 0, 1},
                 read_vec3(document, source, "scale", 1)};
  double matrix[16] = {0};
  cw_gltf_numbers(document, source, "rotation", pose.rotation, 4);
  cw_gltf_numbers(document, source, "matrix", matrix, 16);
  if (document->error)
    return;
  CwTransform transform =
      cw_value_get(source, "matrix") ? from_columns(matrix) : cw_pose_transform(&pose);
  const char *name = cw_value_get_text(source, "name");
  if (!*name)
    name = cw_value_get_text(cw_gltf_follow(document, source, "mesh", "meshes"), "name");
  scene->indices[index] = cw_skeleton_add_node(scene->skeleton, name, parent, &transform);
  cw_skeleton_node(scene->skeleton, scene->indices[index])->pose = pose;
  const CwValue *visible =
      cw_value_get(cw_gltf_extension(source, "KHR_node_visibility"), "visible");
  SceneNode node = {source, depth, shown && (!visible || cw_value_bool(visible))};
  g_array_append_val(scene->nodes, node);
}

/* Breadth first, from the node `first` of the skeleton on. */
static void add_descendants(Scene *scene, guint first) {
  CwGltfDocument *document = scene->document;
  for (guint parent = first; parent < scene->nodes->len; parent++) {
    SceneNode node = g_array_index(scene->nodes, SceneNode, parent);
    const CwValue *children = cw_gltf_list(document, node.source, "children");
    for (size_t i = 0; i < cw_value_count(children); i++) {
      int child = cw_gltf_index(document, cw_value_item(children, i), "nodes");
      if (child >= 0)
        add_node(scene, child, (int)parent, node.shown);
    }
  }
}

/* A skin may use joints outside the scene. A file with no scene shows all its nodes. */
static void add_other_trees(Scene *scene, bool shown) {
  CwGltfDocument *document = scene->document;
  const CwValue *nodes = cw_value_get(document->root, "nodes");
  size_t count = cw_value_count(nodes);
  g_autofree bool *is_child = g_new0(bool, count);
  for (size_t i = 0; i < count; i++) {
    const CwValue *children = cw_gltf_list(document, cw_value_item(nodes, i), "children");
    for (size_t j = 0; j < cw_value_count(children); j++) {
      int child = cw_gltf_index(document, cw_value_item(children, j), "nodes");
      if (child >= 0)
        is_child[child] = true;
    }
  }
  guint first = scene->nodes->len;
  for (size_t i = 0; i < count; i++)
    if (!is_child[i] && scene->indices[i] < 0)
      add_node(scene, (int)i, -1, shown);
  add_descendants(scene, first);
}

static void read_tree(Scene *scene) {
  CwGltfDocument *document = scene->document;
  const CwValue *scenes = cw_gltf_list(document, document->root, "scenes");
  const CwValue *chosen = cw_gltf_follow(document, document->root, "scene", "scenes");
  chosen = chosen ? chosen : cw_value_item(scenes, 0);
  const CwValue *roots = cw_gltf_list(document, chosen, "nodes");
  for (size_t i = 0; i < cw_value_count(roots); i++) {
    int root = cw_gltf_index(document, cw_value_item(roots, i), "nodes");
    if (root >= 0)
      add_node(scene, root, -1, true);
  }
  add_descendants(scene, 0);
  if (!chosen || cw_value_count(cw_value_get(document->root, "skins")) > 0)
    add_other_trees(scene, !chosen);
  if (cw_value_count(scenes) > 1)
    cw_reader_warn(document->mesh, _("%s: of its %zu scenes, only the one it opens with is read"),
                   document->path, cw_value_count(scenes));
}

static const CwValue *primitives_of(const Scene *scene, const SceneNode *node) {
  const CwValue *mesh =
      node->shown ? cw_gltf_follow(scene->document, node->source, "mesh", "meshes") : NULL;
  return cw_gltf_list(scene->document, mesh, "primitives");
}

static const CwValue *instancing_of(const SceneNode *node) {
  return cw_value_get(cw_gltf_extension(node->source, "EXT_mesh_gpu_instancing"), "attributes");
}

static size_t count_instances(CwGltfDocument *document, const SceneNode *node) {
  const CwValue *attributes = instancing_of(node);
  size_t count = cw_value_count(attributes) == 0;
  for (size_t i = 0; i < cw_value_count(attributes); i++) {
    const CwValue *accessor =
        cw_gltf_follow(document, attributes, cw_value_key(attributes, i), "accessors");
    count = MAX(count, cw_gltf_size(document, accessor, "count"));
  }
  return count;
}

static double count_triangles(const Scene *scene, const SceneNode *node) {
  const CwValue *primitives = primitives_of(scene, node);
  double triangles = 0;
  for (size_t i = 0; i < cw_value_count(primitives); i++)
    triangles +=
        (double)MAX(1, cw_gltf_count_triangles(scene->document, cw_value_item(primitives, i)));
  return triangles > 0 ? triangles * (double)count_instances(scene->document, node) : 0;
}

static CwTransform *read_instances(CwGltfDocument *document, const SceneNode *node, size_t count) {
  const CwValue *attributes = instancing_of(node);
  CwAccessor translations = cw_gltf_accessor(document, attributes, "TRANSLATION", 3, 3);
  CwAccessor rotations = cw_gltf_accessor(document, attributes, "ROTATION", 4, 4);
  CwAccessor scales = cw_gltf_accessor(document, attributes, "SCALE", 3, 3);
  CwTransform *instances = g_new0(CwTransform, count);
  for (size_t i = 0; i < count && !document->error; i++) {
    CwPose pose = {cw_accessor_vec3(document, &translations, i, cw_vec3(0, 0, 0)),
                   {0, 0, 0, 1},
                   cw_accessor_vec3(document, &scales, i, cw_vec3(1, 1, 1))};
    cw_accessor_read(document, &rotations, i, pose.rotation);
    instances[i] = cw_pose_transform(&pose);
  }
  return instances;
}

static void add_skin_joints(const Scene *scene, const CwValue *skin) {
  CwGltfDocument *document = scene->document;
  const CwValue *joints = cw_gltf_list(document, skin, "joints");
  CwAccessor matrices = cw_gltf_accessor(document, skin, "inverseBindMatrices", 16, 16);
  if (cw_value_count(joints) == 0)
    cw_gltf_fail(document, skin, "joints", _("it is missing"));
  for (size_t i = 0; i < cw_value_count(joints) && !document->error; i++) {
    double matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
    int node = cw_gltf_index(document, cw_value_item(joints, i), "nodes");
    cw_accessor_read(document, &matrices, i, matrix);
    CwJoint joint = {node < 0 ? -1 : scene->indices[node], from_columns(matrix)};
    if (joint.node < 0)
      cw_gltf_fail(document, cw_value_item(joints, i), NULL, _("it is in no tree"));
    else
      g_array_append_val(scene->skeleton->joints, joint);
  }
}

/* Joints place a skinned mesh, and its own node doesn't. */
static CwTransform *add_joints(const Scene *scene, const CwValue *skin,
                               CwGltfPlacement *placement) {
  GArray *joints = scene->skeleton->joints;
  placement->first_joint = joints->len;
  if (placement->is_skinned)
    add_skin_joints(scene, skin);
  else
    g_array_append_vals(joints, &(CwJoint){placement->node, cw_transform_identity()}, 1);
  placement->joint_count = joints->len - placement->first_joint;
  CwTransform *transforms = g_new(CwTransform, placement->joint_count);
  for (size_t i = 0; i < placement->joint_count; i++) {
    const CwJoint *joint = &g_array_index(joints, CwJoint, placement->first_joint + i);
    transforms[i] = cw_transform_compose(&scene->rest[joint->node], &joint->inverse_bind);
  }
  return transforms;
}

static void add_meshes(const Scene *scene, int index) {
  CwGltfDocument *document = scene->document;
  const SceneNode *node = &g_array_index(scene->nodes, SceneNode, index);
  const CwValue *primitives = primitives_of(scene, node);
  if (cw_value_count(primitives) == 0)
    return;
  const CwValue *skin = cw_gltf_follow(document, node->source, "skin", "skins");
  const CwValue *attributes = cw_value_get(cw_value_item(primitives, 0), "attributes");
  CwGltfPlacement placement = {
      .node = index,
      .weights = cw_value_get(node->source, "weights")
                     ? node->source
                     : cw_gltf_follow(document, node->source, "mesh", "meshes"),
      .instance_count = count_instances(document, node),
      .is_skinned = skin && cw_value_get(attributes, "JOINTS_0"),
      .can_move = cw_value_count(cw_value_get(document->root, "skins")) > 0 ||
                  cw_value_count(cw_value_get(document->root, "animations")) > 0};
  g_autofree CwTransform *instances = read_instances(document, node, placement.instance_count);
  g_autofree CwTransform *joints = add_joints(scene, skin, &placement);
  placement.instances = instances;
  placement.joints = joints;
  for (size_t i = 0; i < cw_value_count(primitives) && !document->error; i++)
    cw_gltf_add_primitive(document, cw_value_item(primitives, i), &placement, scene->textures);
}

static void read_scene(CwGltfDocument *document) {
  size_t count = cw_value_count(cw_gltf_list(document, document->root, "nodes"));
  g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(SceneNode));
  g_autoptr(GHashTable) textures = cw_reader_textures_new();
  g_autofree int *indices = g_new(int, count + 1);
  memset(indices, -1, (count + 1) * sizeof *indices);
  Scene scene = {document, &document->mesh->skeleton, nodes, indices, .textures = textures};
  read_tree(&scene);
  g_autofree CwTransform *rest = scene.rest = cw_skeleton_rest_transforms(scene.skeleton);

  double triangles = 0;
  for (guint i = 0; i < nodes->len; i++)
    triangles += count_triangles(&scene, &g_array_index(nodes, SceneNode, i));
  if (!document->error && triangles > CW_MAX_TRIANGLES)
    g_set_error(&document->error, CW_ERROR, CW_ERROR_LIMIT,
                _("%s: a mesh can have at most %d triangles"), document->path, CW_MAX_TRIANGLES);
  for (guint i = 0; i < nodes->len && !document->error; i++)
    add_meshes(&scene, (int)i);
  if (!document->error)
    cw_gltf_read_animations(document, indices);
}

CwMesh *cw_gltf_read(const char *path, GError **error) {
  g_autoptr(CwMesh) mesh = cw_mesh_new();
  g_auto(CwGltfDocument) document = {0};
  if (cw_gltf_document_open(&document, path, mesh))
    read_scene(&document);
  if (!document.error)
    return g_steal_pointer(&mesh);
  g_propagate_error(error, g_steal_pointer(&document.error));
  return NULL;
}
