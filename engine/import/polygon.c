#include "import/polygon.h"

/* The corners that have not been cut off yet. */
typedef struct {
  const CwVec3 *corners;
  CwVec3 normal;
  size_t *next;
} Ring;

CwVec3 cw_polygon_normal(const CwVec3 *corners, size_t count) {
  CwVec3 sum = {0};
  for (size_t i = 1; i + 1 < count; i++)
    sum = cw_add(sum, cw_cross(cw_subtract(corners[i], corners[0]),
                               cw_subtract(corners[i + 1], corners[0])));
  return cw_normalize(sum);
}

/* Positive where a, b, c turn the way the polygon does. */
static double turn(CwVec3 normal, CwVec3 a, CwVec3 b, CwVec3 c) {
  return cw_dot(normal, cw_cross(cw_subtract(b, a), cw_subtract(c, a)));
}

static bool is_convex(const CwVec3 *corners, size_t count, CwVec3 normal) {
  for (size_t i = 0; i < count; i++)
    if (turn(normal, corners[i], corners[(i + 1) % count], corners[(i + 2) % count]) <= 0)
      return false;
  return true;
}

/* Whether the triangle of `first` and the two corners after it can be cut off. */
static bool is_ear(const Ring *ring, size_t first) {
  size_t middle = ring->next[first], last = ring->next[middle];
  CwVec3 a = ring->corners[first], b = ring->corners[middle], c = ring->corners[last];
  if (turn(ring->normal, a, b, c) <= 0)
    return false;
  for (size_t other = ring->next[last]; other != first; other = ring->next[other]) {
    CwVec3 point = ring->corners[other];
    /* A polygon with a hole passes through the same points twice. */
    bool repeats =
        cw_distance(point, a) == 0 || cw_distance(point, b) == 0 || cw_distance(point, c) == 0;
    if (!repeats && turn(ring->normal, a, b, point) >= 0 && turn(ring->normal, b, c, point) >= 0 &&
        turn(ring->normal, c, a, point) >= 0)
      return false;
  }
  return true;
}

static void add_by_ears(CwMesh *mesh, const Ring *ring, const uint32_t *vertices, size_t count) {
  size_t first = 0;
  /* A polygon that crosses itself runs out of ears; what is left of it becomes a fan. */
  bool has_ears = true;
  for (size_t left = count; left >= 3; left--) {
    for (size_t tried = 1; has_ears && !is_ear(ring, first); tried++) {
      first = ring->next[first];
      has_ears = tried < left;
    }
    size_t middle = ring->next[first], last = ring->next[middle];
    cw_mesh_add_triangle(mesh, vertices[first], vertices[middle], vertices[last]);
    ring->next[first] = last;
  }
}

void cw_polygon_add(CwMesh *mesh, const CwVec3 *corners, const uint32_t *vertices, size_t count) {
  CwVec3 normal = count > 3 ? cw_polygon_normal(corners, count) : cw_vec3(0, 0, 0);
  if (count <= 3 || is_convex(corners, count, normal)) {
    for (size_t i = 1; i + 1 < count; i++)
      cw_mesh_add_triangle(mesh, vertices[0], vertices[i], vertices[i + 1]);
    return;
  }
  g_autofree size_t *next = g_new(size_t, count);
  for (size_t i = 0; i < count; i++)
    next[i] = (i + 1) % count;
  add_by_ears(mesh, &(Ring){corners, normal, next}, vertices, count);
}
