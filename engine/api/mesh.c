/* Meshes, with their skeletons and clips. */
#include "api/api.h"

G_STATIC_ASSERT(sizeof(CausewayVertex) == sizeof(CwVertex));
G_STATIC_ASSERT(sizeof(CausewayBinding) == sizeof(CwBinding));
G_STATIC_ASSERT(sizeof(CausewayTransform) == sizeof(CwTransform));

typedef struct {
  CausewayMesh shown;
  CwMesh *mesh;
  GPtrArray *surfaces;
  CausewaySkeleton skeleton;
} Mesh;

void cw_api_mesh_free(void *data) {
  Mesh *mesh = data;
  g_free((void *)mesh->skeleton.node_names);
  g_free((void *)mesh->skeleton.node_parents);
  g_free((void *)mesh->skeleton.clip_names);
  g_free((void *)mesh->skeleton.clip_seconds);
  cw_mesh_unref(mesh->mesh);
  g_ptr_array_unref(mesh->surfaces);
  g_free(mesh);
}

static CausewaySkeleton show_skeleton(const CwSkeleton *skeleton) {
  guint nodes = skeleton->nodes->len, clips = skeleton->animations->len;
  const char **node_names = g_new(const char *, nodes), **clip_names = g_new(const char *, clips);
  int *parents = g_new(int, nodes);
  double *seconds = g_new(double, clips);
  for (guint i = 0; i < nodes; i++) {
    node_names[i] = cw_skeleton_node(skeleton, (int)i)->name;
    parents[i] = cw_skeleton_node(skeleton, (int)i)->parent;
  }
  for (guint i = 0; i < clips; i++) {
    clip_names[i] = cw_skeleton_clip(skeleton, (int)i)->name;
    seconds[i] = cw_skeleton_clip(skeleton, (int)i)->duration;
  }
  return (CausewaySkeleton){sizeof(CausewaySkeleton),
                            nodes,
                            skeleton->joints->len,
                            clips,
                            (const void *)skeleton->bindings->data,
                            node_names,
                            parents,
                            clip_names,
                            seconds};
}

CausewayMesh *cw_api_mesh_new(const CwMesh *source) {
  GPtrArray *surfaces = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < source->surfaces->len; i++) {
    const CwSurface *own = &g_array_index(source->surfaces, CwSurface, i);
    CwImage texture = own->look.texture ? *own->look.texture : (CwImage){0};
    CausewaySurface surface = {
        sizeof surface,
        own->first_triangle,
        own->triangle_count,
        own->material,
        {own->look.color.red, own->look.color.green, own->look.color.blue, own->look.color.alpha},
        texture.pixels,
        texture.width,
        texture.height,
        own->look.double_sided,
        own->look.glows,
        (CausewayAlphaMode)own->look.alpha_mode,
        cw_gl_wraps[own->look.sampler.wrap_u],
        cw_gl_wraps[own->look.sampler.wrap_v],
        cw_gl_filters[own->look.sampler.filter]};
    g_ptr_array_add(surfaces, g_memdup2(&surface, sizeof surface));
  }
  Mesh *mesh = g_new(Mesh, 1);
  *mesh = (Mesh){{sizeof mesh->shown, source->vertices->len, source->triangles->len, surfaces->len,
                  (const void *)source->vertices->data, (const void *)source->triangles->data,
                  (const void *)surfaces->pdata},
                 cw_mesh_ref(source),
                 surfaces};
  if (source->skeleton.bindings->len > 0) {
    mesh->skeleton = show_skeleton(&source->skeleton);
    mesh->shown.skeleton = &mesh->skeleton;
  }
  return &mesh->shown;
}

const CausewayMesh *causeway_mesh(CausewayMap *map, const char *entry) {
  CW_API_REQUIRE(map && entry, NULL);
  if (!g_hash_table_contains(map->meshes, entry)) {
    GError *error = NULL;
    g_autoptr(CwMesh) source = cw_package_mesh(map->package, entry, &error);
    if (!source)
      return cw_api_fail(error);
    g_hash_table_insert(map->meshes, g_strdup(entry), cw_api_mesh_new(source));
  }
  return g_hash_table_lookup(map->meshes, entry);
}

bool causeway_pose(const CausewayMesh *mesh, const char *clip, double seconds,
                   CausewayTransform *joints, CausewayTransform *nodes) {
  CW_API_REQUIRE(mesh && clip && !isnan(seconds), false);
  const CwSkeleton *skeleton = &((const Mesh *)mesh)->mesh->skeleton;
  int index = cw_skeleton_find_clip(skeleton, clip);
  if (index < 0) {
    cw_api_refuse(_("the mesh has no clip \"%s\""), clip);
    return false;
  }
  g_autofree CwTransform *of_joints =
      joints ? cw_skeleton_pose_joints(skeleton, index, seconds) : NULL;
  g_autofree CwTransform *of_nodes =
      nodes ? cw_skeleton_pose_nodes(skeleton, index, seconds) : NULL;
  if (joints && of_joints)
    memcpy(joints, of_joints, skeleton->joints->len * sizeof *joints);
  if (nodes)
    memcpy(nodes, of_nodes, skeleton->nodes->len * sizeof *nodes);
  return true;
}
