/* The bounding volume hierarchy behind a mesh's queries, built when the first one is made. */
#include "assets/mesh.h"

enum {
  LEAF_TRIANGLES = 8,
  BITS = 10, /* of a place on the curve, for each axis; also of each pass of the sort */
  STEPS = 1 << BITS,
  DEEPEST_SORT = 40,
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

typedef struct {
  float low[3], high[3];
} Bounds;

typedef struct {
  uint32_t place; /* along a Morton curve */
  uint32_t triangle;
} Item;

typedef struct {
  CwMeshIndex *index;
  Bounds *bounds; /* by triangle */
  Item *items, *spare;
} Builder;

static inline Bounds unite(Bounds a, const Bounds *b) {
  for (int axis = 0; axis < 3; axis++) {
    a.low[axis] = MIN(a.low[axis], b->low[axis]);
    a.high[axis] = MAX(a.high[axis], b->high[axis]);
  }
  return a;
}

static Bounds triangle_bounds(const CwMesh *mesh, uint32_t triangle) {
  const uint32_t *corners = g_array_index(mesh->triangles, CwTriangle, triangle).vertices;
  const CwVertex *vertices = &g_array_index(mesh->vertices, CwVertex, 0);
  const float *a = vertices[corners[0]].position, *b = vertices[corners[1]].position,
              *c = vertices[corners[2]].position;
  Bounds bounds;
  for (int axis = 0; axis < 3; axis++) {
    bounds.low[axis] = MIN(a[axis], MIN(b[axis], c[axis]));
    bounds.high[axis] = MAX(a[axis], MAX(b[axis], c[axis]));
  }
  return bounds;
}

static CwBox box_round(const Builder *builder, const Item *items, uint32_t count) {
  Bounds all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  for (uint32_t i = 0; i < count; i++)
    all = unite(all, &builder->bounds[items[i].triangle]);
  return (CwBox){{all.low[0], all.low[1], all.low[2]}, {all.high[0], all.high[1], all.high[2]}};
}

/* Puts two zeros before each bit. */
static uint32_t spread_bits(double value) {
  uint32_t bits = value > 0 ? (uint32_t)MIN(value, STEPS - 1) : 0;
  bits = (bits | bits << 16) & 0x030000ff;
  bits = (bits | bits << 8) & 0x0300f00f;
  bits = (bits | bits << 4) & 0x030c30c3;
  return (bits | bits << 2) & 0x09249249;
}

static void radix_pass(const Item *from, Item *to, uint32_t count, int shift) {
  uint32_t starts[STEPS + 1] = {0};
  for (uint32_t i = 0; i < count; i++)
    starts[(from[i].place >> shift) % STEPS + 1]++;
  for (int digit = 0; digit < STEPS; digit++)
    starts[digit + 1] += starts[digit];
  for (uint32_t i = 0; i < count; i++)
    to[starts[(from[i].place >> shift) % STEPS]++] = from[i];
}

static void sort_along_curve(const Builder *builder, Item *items, uint32_t count) {
  CwBox box = box_round(builder, items, count);
  CwVec3 size = cw_subtract(box.high, box.low);
  double scale = STEPS / MAX(MAX(size.x, size.y), MAX(size.z, 1e-30));
  const double start[3] = {box.low.x, box.low.y, box.low.z};
  for (uint32_t i = 0; i < count; i++) {
    const Bounds *own = &builder->bounds[items[i].triangle];
    uint32_t place = 0;
    for (int axis = 0; axis < 3; axis++)
      place |= spread_bits(((own->low[axis] + own->high[axis]) / 2 - start[axis]) * scale)
               << (axis + 2) % 3;
    builder->spare[i] = (Item){place, items[i].triangle};
  }
  radix_pass(builder->spare, items, count, 0);
  radix_pass(items, builder->spare, count, BITS);
  radix_pass(builder->spare, items, count, 2 * BITS);
}

/* How many lie in the lower half of the smallest cell of the curve that holds them all. */
static uint32_t split(const Item *items, uint32_t count) {
  uint32_t differing = items[0].place ^ items[count - 1].place, low = 1, high = count - 1;
  if (!differing)
    return count / 2;
  uint32_t bit = 1U << (g_bit_storage(differing) - 1);
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (items[middle].place & bit)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static CwBox build(const Builder *builder, uint32_t first, uint32_t count, int depth) {
  GArray *nodes = builder->index->nodes;
  Item *items = builder->items + first;
  uint32_t position = nodes->len;
  Node node = {.first = first};
  g_array_set_size(nodes, position + 1);
  if (count <= LEAF_TRIANGLES) {
    node.count = count;
    node.bounds = box_round(builder, items, count);
  } else {
    /* What shares one place, as a level within a vast sky box does, gets a curve of its own. */
    if (items[0].place == items[count - 1].place && count > 4 * LEAF_TRIANGLES &&
        depth < DEEPEST_SORT)
      sort_along_curve(builder, items, count);
    uint32_t low = split(items, count);
    node.bounds = build(builder, first, low, depth + 1);
    node.bounds = cw_box_union(node.bounds, build(builder, first + low, count - low, depth + 1));
  }
  node.after = nodes->len;
  g_array_index(nodes, Node, position) = node;
  return node.bounds;
}

static CwMeshIndex *index_new(const CwMesh *mesh) {
  uint32_t count = mesh->triangles->len;
  CwMeshIndex *index = g_new(CwMeshIndex, 1);
  *index = (CwMeshIndex){g_array_sized_new(false, false, sizeof(Node), count / 2),
                         g_new(uint32_t, count)};
  g_autofree Bounds *bounds = g_new(Bounds, count);
  g_autofree Item *items = g_new0(Item, 2 * (size_t)count + 1);
  for (uint32_t i = 0; i < count; i++) {
    bounds[i] = triangle_bounds(mesh, i);
    items[i].triangle = i;
  }
  Builder builder = {index, bounds, items, items + count};
  if (count > LEAF_TRIANGLES)
    sort_along_curve(&builder, items, count);
  build(&builder, 0, count, 0);
  for (uint32_t i = 0; i < count; i++)
    index->order[i] = items[i].triangle;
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
