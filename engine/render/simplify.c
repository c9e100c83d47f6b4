#include "render/simplify.h"

#include <meshoptimizer.h>

#define FEWEST_TRIANGLES 48
#define MOST_TRIANGLES 100000
#define MOST_SURFACES 256

static const double errors[CW_DETAIL_LEVELS] = {0, 0.005, 0.02, 0.08};

int cw_detail_for(double error) {
  int detail = 0;
  while (detail + 1 < CW_DETAIL_LEVELS && errors[detail + 1] <= error)
    detail++;
  return detail;
}

bool cw_mesh_can_simplify(const CwMesh *mesh) {
  return mesh->triangles->len >= FEWEST_TRIANGLES && mesh->triangles->len <= MOST_TRIANGLES &&
         mesh->surfaces->len <= MOST_SURFACES;
}

/* A hard edge would be a seam, which is never collapsed, and low-poly art has little else. So the
 * vertices that differ only in their normals are made one, and kept in a list to choose from. */
typedef struct {
  const CwVertex *vertices;
  uint32_t *group, *next; /* by vertex */
  CwVertex *joined;       /* by group */
  uint32_t *first;
  size_t count;
} Welding;

static Welding weld(const CwMesh *mesh) {
  size_t count = mesh->vertices->len;
  const CwVertex *vertices = &g_array_index(mesh->vertices, CwVertex, 0);
  const struct meshopt_Stream streams[] = {
      {vertices->position, sizeof vertices->position, sizeof *vertices},
      {vertices->uv, sizeof vertices->uv, sizeof *vertices},
      {vertices->color, sizeof vertices->color, sizeof *vertices}};
  Welding welding = {vertices, g_new(uint32_t, count), g_new(uint32_t, count),
                     g_new(CwVertex, count), g_new(uint32_t, count)};
  welding.count = meshopt_generateVertexRemapMulti(
      welding.group, (const uint32_t *)(const void *)mesh->triangles->data,
      3 * (size_t)mesh->triangles->len, count, streams, G_N_ELEMENTS(streams));
  memset(welding.first, 0xff, count * sizeof *welding.first);
  for (uint32_t i = 0; i < count; i++) {
    if (welding.group[i] == UINT32_MAX)
      continue;
    welding.joined[welding.group[i]] = vertices[i];
    welding.next[i] = welding.first[welding.group[i]];
    welding.first[welding.group[i]] = i;
  }
  return welding;
}

static CwVec3 to_vec3(const float numbers[3]) {
  return cw_vec3(numbers[0], numbers[1], numbers[2]);
}

/* From groups back to the vertices whose normals suit the triangle best. */
static CwTriangle unweld(const Welding *welding, const uint32_t groups[3]) {
  CwVec3 corners[3];
  for (int i = 0; i < 3; i++)
    corners[i] = to_vec3(welding->joined[groups[i]].position);
  CwVec3 normal = cw_triangle_normal(corners);
  CwTriangle triangle;
  for (int i = 0; i < 3; i++) {
    uint32_t *best = &triangle.vertices[i];
    *best = welding->first[groups[i]];
    for (uint32_t vertex = *best; vertex != UINT32_MAX; vertex = welding->next[vertex])
      if (cw_dot(normal, to_vec3(welding->vertices[vertex].normal)) >
          cw_dot(normal, to_vec3(welding->vertices[*best].normal)))
        *best = vertex;
  }
  return triangle;
}

static void simplify_surface(const CwMesh *mesh, const Welding *welding, int detail,
                             CwSurface *surface, GArray *triangles) {
  size_t count = 3 * (size_t)surface->triangle_count;
  g_autofree uint32_t *groups = g_new(uint32_t, count), *fewer = g_new(uint32_t, count);
  meshopt_remapIndexBuffer(
      groups, g_array_index(mesh->triangles, CwTriangle, surface->first_triangle).vertices, count,
      welding->group);
  const float *positions = welding->joined->position;
  size_t left = meshopt_simplify(fewer, groups, count, positions, welding->count, sizeof(CwVertex),
                                 0, (float)errors[detail], 0, NULL);
  /* Where seams hold on to too much, the last level clusters vertices instead. */
  if (detail == CW_DETAIL_LEVELS - 1 && left > MAX(count / 4, (size_t)3 * FEWEST_TRIANGLES))
    left = meshopt_simplifySloppy(fewer, groups, count, positions, welding->count, sizeof(CwVertex),
#if MESHOPTIMIZER_VERSION >= 250
                                  NULL, /* no vertex is locked */
#endif
                                  0, (float)errors[detail], NULL);
  surface->first_triangle = triangles->len;
  surface->triangle_count = (uint32_t)(left / 3);
  for (size_t i = 0; i < left; i += 3) {
    CwTriangle triangle = unweld(welding, fewer + i);
    g_array_append_val(triangles, triangle);
  }
}

GArray *cw_mesh_simplify(const CwMesh *mesh, int detail, GArray *surfaces) {
  Welding welding = weld(mesh);
  GArray *triangles = g_array_new(false, false, sizeof(CwTriangle));
  for (guint i = 0; i < surfaces->len; i++)
    simplify_surface(mesh, &welding, detail, &g_array_index(surfaces, CwSurface, i), triangles);
  g_free(welding.group);
  g_free(welding.next);
  g_free(welding.joined);
  g_free(welding.first);
  return triangles;
}
