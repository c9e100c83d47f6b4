#include "assets/mesh.h"

const int cw_gl_wraps[3] = {10497, 33071, 33648}, cw_gl_filters[3] = {0, 9728, 9729};

bool cw_surface_look_equal(const CwSurfaceLook *a, const CwSurfaceLook *b) {
  return a->color.red == b->color.red && a->color.green == b->color.green &&
         a->color.blue == b->color.blue && a->color.alpha == b->color.alpha &&
         a->texture == b->texture && memcmp(&a->sampler, &b->sampler, sizeof a->sampler) == 0 &&
         a->alpha_mode == b->alpha_mode && a->double_sided == b->double_sided &&
         a->glows == b->glows;
}

void cw_surface_set_look(CwSurface *surface, const CwSurfaceLook *look) {
  if (look->texture)
    cw_image_ref(look->texture);
  cw_image_unref(surface->look.texture);
  surface->look = *look;
}

static void clear_surface(void *data) {
  CwSurface *surface = data;
  g_free(surface->node);
  g_free(surface->material);
  cw_image_unref(surface->look.texture);
}

CwMesh *cw_mesh_new(void) {
  CwMesh *mesh = g_atomic_rc_box_new0(CwMesh);
  mesh->vertices = g_array_new(false, false, sizeof(CwVertex));
  mesh->triangles = g_array_new(false, false, sizeof(CwTriangle));
  mesh->surfaces = g_array_new(false, false, sizeof(CwSurface));
  g_array_set_clear_func(mesh->surfaces, clear_surface);
  mesh->warnings = g_ptr_array_new_with_free_func(g_free);
  mesh->sources = g_ptr_array_new_with_free_func(g_free);
  cw_skeleton_init(&mesh->skeleton);
  mesh->bounds = cw_box_empty();
  return mesh;
}

CwMesh *cw_mesh_ref(const CwMesh *mesh) {
  return g_atomic_rc_box_acquire((void *)mesh);
}

static void clear_mesh(void *data) {
  CwMesh *mesh = data;
  g_array_unref(mesh->vertices);
  g_array_unref(mesh->triangles);
  g_array_unref(mesh->surfaces);
  g_ptr_array_unref(mesh->warnings);
  g_ptr_array_unref(mesh->sources);
  cw_skeleton_clear(&mesh->skeleton);
  cw_mesh_index_free(mesh->index);
}

void cw_mesh_unref(CwMesh *mesh) {
  if (mesh)
    g_atomic_rc_box_release_full(mesh, clear_mesh);
}

static CwSurface *last_surface(const CwMesh *mesh) {
  return &g_array_index(mesh->surfaces, CwSurface, mesh->surfaces->len - 1);
}

CwSurface *cw_mesh_begin_surface(CwMesh *mesh, const char *node, const char *material) {
  CwSurface surface = {.node = g_utf8_make_valid(node ? node : "", -1),
                       .material = g_utf8_make_valid(material ? material : "", -1),
                       .look = {.color = cw_color(0xffffffff)},
                       .node_index = -1,
                       .first_triangle = mesh->triangles->len};
  g_array_append_val(mesh->surfaces, surface);
  return last_surface(mesh);
}

uint32_t cw_mesh_add_vertex(CwMesh *mesh, const CwVertex *vertex) {
  g_array_append_vals(mesh->vertices, vertex, 1);
  mesh->bounds = cw_box_add(mesh->bounds,
                            cw_vec3(vertex->position[0], vertex->position[1], vertex->position[2]));
  return mesh->vertices->len - 1;
}

void cw_mesh_add_triangle(CwMesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
  if (mesh->surfaces->len == 0)
    cw_mesh_begin_surface(mesh, "", "");
  CwTriangle triangle = {{a, b, c}};
  g_array_append_val(mesh->triangles, triangle);
  last_surface(mesh)->triangle_count++;
}

static uint32_t copy_vertex(CwMesh *mesh, const CwMesh *from, uint32_t vertex) {
  const GArray *bindings = from->skeleton.bindings;
  if (mesh->skeleton.joints == from->skeleton.joints && bindings->len > 0)
    g_array_append_vals(mesh->skeleton.bindings, &g_array_index(bindings, CwBinding, vertex), 1);
  return cw_mesh_add_vertex(mesh, &g_array_index(from->vertices, CwVertex, vertex));
}

void cw_mesh_copy_surface(CwMesh *mesh, const CwMesh *from, const CwSurface *surface) {
  cw_surface_set_look(cw_mesh_begin_surface(mesh, surface->node, surface->material),
                      &surface->look);
  g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL); /* a vertex -> its copy plus one */
  for (uint32_t i = 0; i < surface->triangle_count; i++) {
    CwTriangle triangle = g_array_index(from->triangles, CwTriangle, surface->first_triangle + i);
    for (int corner = 0; corner < 3; corner++) {
      uint32_t *vertex = &triangle.vertices[corner];
      void *key = GUINT_TO_POINTER(*vertex);
      if (!g_hash_table_contains(copies, key))
        g_hash_table_insert(copies, key, GUINT_TO_POINTER(copy_vertex(mesh, from, *vertex) + 1));
      *vertex = GPOINTER_TO_UINT(g_hash_table_lookup(copies, key)) - 1;
    }
    cw_mesh_add_triangle(mesh, triangle.vertices[0], triangle.vertices[1], triangle.vertices[2]);
  }
}

CwMesh *cw_mesh_select(const CwMesh *mesh, const bool *kept) {
  CwMesh *selection = cw_mesh_new();
  cw_skeleton_share(&selection->skeleton, &mesh->skeleton);
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    if (!kept[i])
      continue;
    cw_mesh_copy_surface(selection, mesh, surface);
    last_surface(selection)->node_index = surface->node_index;
  }
  return selection;
}

static uint8_t byte_of(float fraction) {
  return (uint8_t)lroundf(CLAMP(fraction, 0, 1) * 255);
}

void cw_mesh_add_polygon(CwMesh *mesh, const CwVec3 *corners, int count, CwColor color) {
  CwVec3 normal = cw_triangle_normal(corners);
  uint32_t first = mesh->vertices->len;
  for (int i = 0; i < count; i++) {
    CwVertex vertex = {
        .position = {(float)corners[i].x, (float)corners[i].y, (float)corners[i].z},
        .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
        .color = {byte_of(color.red), byte_of(color.green), byte_of(color.blue),
                  byte_of(color.alpha)},
    };
    cw_mesh_add_vertex(mesh, &vertex);
    if (i >= 2)
      cw_mesh_add_triangle(mesh, first, first + i - 1, first + i);
  }
}

void cw_mesh_add_box(CwMesh *mesh, CwBox box, CwColor color) {
  static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                  {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
  for (int face = 0; face < 6; face++) {
    CwVec3 corners[4];
    for (int i = 0; i < 4; i++)
      corners[i] = cw_box_corner(box, faces[face][i]);
    cw_mesh_add_polygon(mesh, corners, 4, color);
  }
}

void cw_mesh_add_cylinder(CwMesh *mesh, CwVec3 base, double radius, double height, int sides,
                          CwColor color) {
  g_assert(sides >= 3);
  g_autofree CwVec3 *top = g_new(CwVec3, sides);
  g_autofree CwVec3 *underside = g_new(CwVec3, sides);
  for (int i = 0; i < sides; i++) {
    CwVec3 rim = cw_add(base, cw_scale(cw_direction(360.0 * i / sides, 0), radius));
    underside[sides - 1 - i] = rim;
    top[i] = cw_add(rim, cw_vec3(0, height, 0));
  }
  cw_mesh_add_polygon(mesh, top, sides, color);
  cw_mesh_add_polygon(mesh, underside, sides, color);
  for (int i = 0; i < sides; i++) {
    int next = (i + 1) % sides;
    CwVec3 wall[4] = {underside[sides - 1 - i], underside[sides - 1 - next], top[next], top[i]};
    cw_mesh_add_polygon(mesh, wall, 4, color);
  }
}

static bool matches_any(char **patterns, const char *name) {
  g_autofree char *folded = g_utf8_casefold(name, -1);
  for (char **pattern = patterns; *pattern; pattern++)
    if (**pattern && g_pattern_match_simple(*pattern, folded))
      return true;
  return false;
}

bool *cw_mesh_match_nodes(const CwMesh *mesh, const char *patterns) {
  g_autofree char *folded = g_utf8_casefold(patterns, -1);
  g_auto(GStrv) list = g_regex_split_simple("\\s*,\\s*", g_strstrip(folded), 0, 0);
  g_autofree bool *nodes = g_new(bool, mesh->skeleton.nodes->len);
  for (guint i = 0; i < mesh->skeleton.nodes->len; i++) {
    const CwNode *node = cw_skeleton_node(&mesh->skeleton, (int)i);
    nodes[i] = (node->parent >= 0 && nodes[node->parent]) || matches_any(list, node->name);
  }
  bool *surfaces = g_new(bool, mesh->surfaces->len);
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    surfaces[i] =
        surface->node_index < 0 ? matches_any(list, surface->node) : nodes[surface->node_index];
  }
  return surfaces;
}
