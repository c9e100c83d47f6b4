#include "nav/bake/prop_shape.h"

#include "world/device.h"

#include <string.h>

static uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

/* A vertex's place on a fine lattice, since seams seldom agree to the last bit. */
static uint64_t hash_position(const CwVertex *vertex, double lattice) {
  uint64_t hash = 0;
  for (int axis = 0; axis < 3; axis++)
    hash = scramble(hash + 1 + (uint64_t)llrint(vertex->position[axis] * lattice));
  return hash;
}

/* For each vertex, the first one at the same place. */
static uint32_t *weld(const CwMesh *mesh) {
  uint32_t count = mesh->vertices->len;
  CwBox bounds = mesh->bounds;
  double lattice = (1 << 20) / MAX(MAX(cw_length(bounds.low), cw_length(bounds.high)), 1e-6);
  size_t mask = ((size_t)2 << g_bit_storage(count)) - 1;
  g_autofree uint32_t *table = g_new0(uint32_t, mask + 1); /* a vertex's number plus one */
  g_autofree uint64_t *hashes = g_new(uint64_t, count);
  uint32_t *welded = g_new0(uint32_t, count);
  for (uint32_t i = 0; i < count; i++) {
    hashes[i] = hash_position(&g_array_index(mesh->vertices, CwVertex, i), lattice);
    size_t slot = hashes[i] & mask;
    while (table[slot] && hashes[table[slot] - 1] != hashes[i])
      slot = (slot + 1) & mask;
    if (!table[slot])
      table[slot] = i + 1;
    welded[i] = table[slot] - 1;
  }
  return welded;
}

static uint32_t find_shell(uint32_t *shells, uint32_t vertex) {
  while (shells[vertex] != vertex) {
    shells[vertex] = shells[shells[vertex]];
    vertex = shells[vertex];
  }
  return vertex;
}

/* A shell is closed when each edge is run as often one way as the other. The sum of a hash that
 * changes sign with the direction tells that without a table of edges. */
static uint64_t edge_balance(uint64_t from, uint64_t to) {
  return scramble(from << 32 | to) - scramble(to << 32 | from);
}

static void find_closed(const CwMesh *mesh, bool *closed) {
  const CwTriangle *triangles = &g_array_index(mesh->triangles, CwTriangle, 0);
  g_autofree uint32_t *welded = weld(mesh);
  g_autofree uint32_t *shells = g_memdup2(welded, mesh->vertices->len * sizeof *welded);
  g_autofree uint64_t *balances = g_new0(uint64_t, mesh->vertices->len);
  for (guint i = 0; i < mesh->triangles->len; i++)
    for (int corner = 1; corner < 3; corner++) {
      uint32_t shell = find_shell(shells, triangles[i].vertices[0]);
      shells[find_shell(shells, triangles[i].vertices[corner])] = shell;
    }
  for (guint i = 0; i < mesh->triangles->len; i++) {
    const uint32_t *corners = triangles[i].vertices;
    uint64_t *balance = &balances[find_shell(shells, corners[0])];
    for (int corner = 0; corner < 3; corner++)
      *balance += edge_balance(welded[corners[corner]], welded[corners[(corner + 1) % 3]]);
  }
  for (guint i = 0; i < mesh->triangles->len; i++)
    closed[i] = balances[find_shell(shells, triangles[i].vertices[0])] == 0;
}

CwPropShape *cw_prop_shape_new(const CwMesh *mesh, const CwAreas *areas) {
  CwPropShape *shape = g_new(CwPropShape, 1);
  *shape = (CwPropShape){cw_mesh_ref(mesh), g_new0(uint8_t, mesh->triangles->len),
                         g_new(bool, mesh->triangles->len)};
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    memset(shape->areas + surface->first_triangle, cw_areas_match(areas, surface),
           surface->triangle_count);
  }
  find_closed(mesh, shape->closed);
  return shape;
}

void cw_prop_shape_free(CwPropShape *shape) {
  cw_mesh_unref(shape->mesh);
  g_free(shape->areas);
  g_free(shape->closed);
  g_free(shape);
}

const CwMesh *cw_part_baked_mesh(const CwPart *part) {
  if (!part->model || part->is_marker || part->model->navigation == CW_NAVIGATION_IGNORED ||
      (part->type->traits & CW_TRAIT_LIVE && !cw_part_is_floor(part)))
    return NULL;
  const CwMesh *mesh = cw_model_baked_mesh(part->model);
  return mesh && mesh->triangles->len > 0 ? mesh : NULL;
}

void cw_part_place_triangle(const CwPart *part, const CwMesh *mesh, uint32_t triangle,
                            CwVec3 corners[3]) {
  cw_mesh_triangle_corners(mesh, triangle, corners);
  for (int i = 0; i < 3; i++)
    corners[i] = cw_transform_point(&part->mesh_transform, corners[i]);
}
