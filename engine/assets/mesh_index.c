/* The bounding volume hierarchy behind a mesh's queries, built when the first one is made. */
#include "assets/mesh.h"

enum {
  LEAF_TRIANGLES = 8,
  DEEPEST_UNEVEN_SPLIT = 40
};

/* Nodes are in depth-first order, so a search needs no stack: it goes on, or jumps to `after`. */
typedef struct {
  CwBox bounds;
  uint32_t first, count; /* in `order`; a branch has none */
  uint32_t after;
} Node;

struct CwMeshIndex {
  GArray *nodes;
  uint32_t *order;
};

static CwBox triangle_bounds(const CwMesh *mesh, uint32_t triangle) {
  CwVec3 corners[3];
  cw_mesh_triangle_corners(mesh, triangle, corners);
  return cw_box_add(cw_box_add((CwBox){corners[0], corners[0]}, corners[1]), corners[2]);
}

/* Moves to the front the triangles in the low half of the longest axis, and counts them. */
static uint32_t split(const CwVec3 *centres, uint32_t *order, uint32_t count) {
  CwBox spread = cw_box_empty();
  for (uint32_t i = 0; i < count; i++)
    spread = cw_box_add(spread, centres[order[i]]);
  CwVec3 size = cw_subtract(spread.high, spread.low);
  CwVec3 axis = size.x >= MAX(size.y, size.z) ? cw_vec3(1, 0, 0)
                : size.y >= size.z            ? cw_vec3(0, 1, 0)
                                              : cw_vec3(0, 0, 1);
  double middle = cw_dot(cw_box_centre(spread), axis);
  uint32_t low = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t triangle = order[i];
    if (cw_dot(centres[triangle], axis) < middle) {
      order[i] = order[low];
      order[low++] = triangle;
    }
  }
  return low;
}

static CwBox build(CwMeshIndex *index, const CwMesh *mesh, const CwVec3 *centres, uint32_t first,
                   uint32_t count, int depth) {
  uint32_t position = index->nodes->len;
  Node node = {cw_box_empty(), first, count <= LEAF_TRIANGLES ? count : 0};
  g_array_set_size(index->nodes, position + 1);
  for (uint32_t i = 0; i < node.count; i++)
    node.bounds = cw_box_union(node.bounds, triangle_bounds(mesh, index->order[first + i]));
  if (count > LEAF_TRIANGLES) {
    uint32_t low = depth < DEEPEST_UNEVEN_SPLIT ? split(centres, index->order + first, count) : 0;
    if (low == 0 || low == count)
      low = count / 2;
    node.bounds = build(index, mesh, centres, first, low, depth + 1);
    node.bounds =
        cw_box_union(node.bounds, build(index, mesh, centres, first + low, count - low, depth + 1));
  }
  node.after = index->nodes->len;
  g_array_index(index->nodes, Node, position) = node;
  return node.bounds;
}

static CwMeshIndex *index_new(const CwMesh *mesh) {
  uint32_t count = mesh->triangles->len;
  CwMeshIndex *index = g_new(CwMeshIndex, 1);
  *index = (CwMeshIndex){g_array_new(false, false, sizeof(Node)), g_new(uint32_t, count)};
  g_autofree CwVec3 *centres = g_new(CwVec3, count);
  for (uint32_t i = 0; i < count; i++) {
    index->order[i] = i;
    centres[i] = cw_box_centre(triangle_bounds(mesh, i));
  }
  build(index, mesh, centres, 0, count, 0);
  return index;
}

void cw_mesh_index_free(CwMeshIndex *index) {
  if (!index)
    return;
  g_array_unref(index->nodes);
  g_free(index->order);
  g_free(index);
}

/* Threads that ask at once each build one; the first to finish is kept. */
static const CwMeshIndex *index_of(const CwMesh *mesh) {
  CwMeshIndex **slot = &((CwMesh *)mesh)->index;
  if (!g_atomic_pointer_get(slot)) {
    CwMeshIndex *index = index_new(mesh);
    if (!g_atomic_pointer_compare_and_exchange(slot, NULL, index))
      cw_mesh_index_free(index);
  }
  return g_atomic_pointer_get(slot);
}

bool cw_mesh_cast(const CwMesh *mesh, CwRay ray, double near, double *far, uint32_t *triangle) {
  const CwMeshIndex *index = index_of(mesh);
  bool found = false;
  for (uint32_t position = 0; position < index->nodes->len;) {
    const Node *node = &g_array_index(index->nodes, Node, position);
    double enter = near;
    double leave = *far;
    bool crossed = cw_ray_clip(ray, cw_box_grow(node->bounds, 1e-6), &enter, &leave);
    position = crossed ? position + 1 : node->after;
    for (uint32_t i = node->first; crossed && i < node->first + node->count; i++) {
      CwVec3 corners[3];
      double distance = 0;
      cw_mesh_triangle_corners(mesh, index->order[i], corners);
      if (cw_ray_triangle(ray, corners, &distance) && distance >= near && distance <= *far) {
        *far = distance;
        *triangle = index->order[i];
        found = true;
      }
    }
  }
  return found;
}

void cw_mesh_find_triangles(const CwMesh *mesh, CwBox box, GArray *triangles) {
  const CwMeshIndex *index = index_of(mesh);
  for (uint32_t position = 0; position < index->nodes->len;) {
    const Node *node = &g_array_index(index->nodes, Node, position);
    bool touched = cw_box_overlaps(node->bounds, box);
    position = touched ? position + 1 : node->after;
    if (touched && node->count > 0)
      g_array_append_vals(triangles, index->order + node->first, node->count);
  }
}
