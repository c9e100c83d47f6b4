#include "formats/export_meshes.h"

static void copy_triangles(CwMesh *mesh, const GArray *triangles, uint32_t first, uint32_t count) {
  for (uint32_t i = first; i < first + count; i++) {
    const uint32_t *corners = g_array_index(triangles, CwTriangle, i).vertices;
    cw_mesh_add_triangle(mesh, corners[0], corners[1], corners[2]);
  }
}

/* Runs may share a vertex, but each scales its texture in its own way. */
static void add_run(CwMesh *mesh, const CwChunkMesh *chunk, const CwChunkRun *run,
                    double texture_size) {
  g_autofree uint32_t *copies = g_new0(uint32_t, chunk->vertices->len); /* an index plus one */
  for (uint32_t i = run->first_triangle; i < run->first_triangle + run->triangle_count; i++) {
    const uint32_t *corners = g_array_index(chunk->triangles, CwTriangle, i).vertices;
    for (int corner = 0; corner < 3; corner++) {
      if (copies[corners[corner]])
        continue;
      const CwChunkVertex *source = &g_array_index(chunk->vertices, CwChunkVertex, corners[corner]);
      CwVertex vertex = {
          .uv = {(float)(source->uv[0] / texture_size), (float)(source->uv[1] / texture_size)},
          .color = {255, 255, 255, 255}};
      memcpy(vertex.position, source->position, sizeof vertex.position);
      memcpy(vertex.normal, source->normal, sizeof vertex.normal);
      copies[corners[corner]] = cw_mesh_add_vertex(mesh, &vertex) + 1;
    }
    cw_mesh_add_triangle(mesh, copies[corners[0]] - 1, copies[corners[1]] - 1,
                         copies[corners[2]] - 1);
  }
}

CwMesh *cw_chunk_render_mesh(const CwChunkMesh *chunk, const CwCatalog *catalog) {
  CwMesh *mesh = cw_mesh_new();
  for (guint i = 0; i < chunk->runs->len; i++) {
    const CwChunkRun *run = &g_array_index(chunk->runs, CwChunkRun, i);
    const CwMaterial *material = cw_catalog_material(catalog, run->material);
    CwSurface *surface = cw_mesh_begin_surface(mesh, "", g_quark_to_string(run->material));
    surface->look.color = material->color;
    surface->look.texture =
        material->texture ? cw_image_ref(cw_asset_image(material->texture)) : NULL;
    surface->look.double_sided = material->cutout;
    surface->look.alpha_mode = material->cutout ? CW_ALPHA_MASK : CW_ALPHA_OPAQUE;
    add_run(mesh, chunk, run, material->texture_size);
  }
  return mesh;
}

CwMesh *cw_chunk_collision_mesh(const CwChunkMesh *chunk, const CwCatalog *catalog) {
  g_autoptr(CwMesh) solid = cw_mesh_new();
  for (guint i = 0; i < chunk->vertices->len; i++) {
    CwVertex vertex = {0};
    memcpy(vertex.position, g_array_index(chunk->vertices, CwChunkVertex, i).position,
           sizeof vertex.position);
    cw_mesh_add_vertex(solid, &vertex);
  }
  for (guint i = 0; i < chunk->runs->len; i++) {
    const CwChunkRun *run = &g_array_index(chunk->runs, CwChunkRun, i);
    if (cw_catalog_material(catalog, run->material)->liquid)
      continue;
    cw_mesh_begin_surface(solid, "", g_quark_to_string(run->material));
    copy_triangles(solid, chunk->triangles, run->first_triangle, run->triangle_count);
  }
  return cw_mesh_welded(solid);
}

static guint hash_position(const void *key) {
  const float *position = key;
  uint32_t words[3];
  /* Adding zero makes -0 and 0, which are equal, hash alike. */
  memcpy(words, (float[]){position[0] + 0.0F, position[1] + 0.0F, position[2] + 0.0F},
         sizeof words);
  uint64_t hash = 0;
  for (int i = 0; i < 3; i++)
    hash = (hash ^ hash >> 29 ^ words[i]) * 0x9e3779b97f4a7c15U;
  return (guint)(hash >> 32);
}

static gboolean same_position(const void *first, const void *second) {
  const float *a = first, *b = second;
  return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static uint32_t weld(CwMesh *welded, GHashTable *indices, const float *position) {
  void *index = NULL;
  if (!g_hash_table_lookup_extended(indices, position, NULL, &index)) {
    index = GUINT_TO_POINTER(
        cw_mesh_add_vertex(welded, &(CwVertex){{position[0], position[1], position[2]}}));
    g_hash_table_insert(indices, (void *)position, index);
  }
  return GPOINTER_TO_UINT(index);
}

CwMesh *cw_mesh_welded(const CwMesh *mesh) {
  CwMesh *welded = cw_mesh_new();
  g_autoptr(GHashTable) indices = g_hash_table_new(hash_position, same_position);
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    cw_mesh_begin_surface(welded, surface->node, surface->material);
    for (uint32_t j = 0; j < surface->triangle_count; j++) {
      CwTriangle triangle = g_array_index(mesh->triangles, CwTriangle, surface->first_triangle + j);
      uint32_t *corners = triangle.vertices;
      for (int corner = 0; corner < 3; corner++)
        corners[corner] = weld(welded, indices,
                               g_array_index(mesh->vertices, CwVertex, corners[corner]).position);
      cw_mesh_add_triangle(welded, corners[0], corners[1], corners[2]);
    }
  }
  return welded;
}
