#include "nav/bake/delaunay.h"

/* Far above the rounding errors of points that are measured in voxels. */
#define TINY 1e-6

static int next_edge(int edge) {
  return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static int previous_edge(int edge) {
  return edge % 3 == 0 ? edge + 2 : edge - 1;
}

/* Twice the area; positive if they run counter-clockwise. */
static double turn(CwVec3 a, CwVec3 b, CwVec3 c) {
  return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

static bool is_in_circle(CwVec3 a, CwVec3 b, CwVec3 c, CwVec3 point) {
  const CwVec3 ring[] = {a, b, c, a, b};
  double determinant = 0;
  for (int i = 0; i < 3; i++) {
    double x = ring[i].x - point.x, z = ring[i].z - point.z;
    determinant += (x * x + z * z) * turn(point, ring[i + 1], ring[i + 2]);
  }
  return determinant > TINY;
}

static void pair(CwDelaunay *mesh, int edge, int twin) {
  mesh->twins[edge] = (int16_t)twin;
  if (twin != CW_ON_OUTLINE)
    mesh->twins[twin] = (int16_t)edge;
}

/* Its first edge runs from `a` to `b`, and has `twin`. */
static void set_triangle(CwDelaunay *mesh, int triangle, int a, int b, int c, int twin) {
  uint8_t *corners = &mesh->corners[(size_t)3 * triangle];
  corners[0] = (uint8_t)a;
  corners[1] = (uint8_t)b;
  corners[2] = (uint8_t)c;
  mesh->twins[3 * triangle + 1] = mesh->twins[3 * triangle + 2] = CW_ON_OUTLINE;
  pair(mesh, 3 * triangle, twin);
  mesh->changed[triangle] = true;
}

/* Flips a triangle's first edge, and then those beyond it, while its third corner sees a point
 * within its circle. */
static void legalise(CwDelaunay *mesh, int triangle) {
  int edge = 3 * triangle, twin = mesh->twins[edge];
  if (twin == CW_ON_OUTLINE)
    return;
  int a = mesh->corners[edge], b = mesh->corners[edge + 1], apex = mesh->corners[edge + 2];
  int far = mesh->corners[previous_edge(twin)];
  const CwVec3 *points = mesh->points;
  if (!is_in_circle(points[a], points[b], points[apex], points[far]) ||
      turn(points[a], points[far], points[apex]) <= TINY ||
      turn(points[far], points[b], points[apex]) <= TINY)
    return;
  int other = twin / 3, b_to_apex = mesh->twins[edge + 1], apex_to_a = mesh->twins[edge + 2];
  int a_to_far = mesh->twins[next_edge(twin)], far_to_b = mesh->twins[previous_edge(twin)];
  set_triangle(mesh, triangle, a, far, apex, a_to_far);
  set_triangle(mesh, other, far, b, apex, far_to_b);
  pair(mesh, edge + 2, apex_to_a);
  pair(mesh, 3 * other + 1, b_to_apex);
  pair(mesh, edge + 1, 3 * other + 2);
  legalise(mesh, triangle);
  legalise(mesh, other);
}

static int outline_edge_from(const CwDelaunay *mesh, int point) {
  int edge = 0;
  while (mesh->corners[edge] != point || mesh->twins[edge] != CW_ON_OUTLINE)
    edge++;
  return edge;
}

static int add_point(CwDelaunay *mesh, CwVec3 point) {
  mesh->points[mesh->point_count] = point;
  return mesh->point_count++;
}

void cw_delaunay_start(CwDelaunay *mesh, const CwVec3 *corners, int count) {
  mesh->point_count = mesh->triangle_count = 0;
  for (int i = 0; i < count; i++) {
    add_point(mesh, corners[i]);
    if (i < 2)
      continue;
    int twin = i > 2 ? outline_edge_from(mesh, i - 1) : CW_ON_OUTLINE;
    set_triangle(mesh, mesh->triangle_count, 0, i - 1, i, twin);
    legalise(mesh, mesh->triangle_count++);
  }
}

/* Replaces a triangle by a fan from the point to `count` of its edges, from `first` on. */
static void split(CwDelaunay *mesh, int first, int count, CwVec3 point) {
  int apex = add_point(mesh, point), triangles[3], starts[4], twins[3];
  for (int i = 0, edge = first; i < count; i++, edge = next_edge(edge)) {
    triangles[i] = i == 0 ? first / 3 : mesh->triangle_count++;
    starts[i] = mesh->corners[edge];
    starts[i + 1] = mesh->corners[next_edge(edge)];
    twins[i] = mesh->twins[edge];
  }
  for (int i = 0; i < count; i++)
    set_triangle(mesh, triangles[i], starts[i], starts[i + 1], apex, twins[i]);
  for (int i = count == 3 ? 0 : 1; i < count; i++)
    pair(mesh, 3 * triangles[(i + count - 1) % count] + 1, 3 * triangles[i] + 2);
  for (int i = 0; i < count; i++)
    legalise(mesh, triangles[i]);
}

void cw_delaunay_add_on_outline(CwDelaunay *mesh, int after, CwVec3 point) {
  split(mesh, next_edge(outline_edge_from(mesh, after)), 2, point);
}

/* A point on an inner edge leaves a triangle without area, which the first flip takes away. */
void cw_delaunay_add_within(CwDelaunay *mesh, int triangle, CwVec3 point) {
  split(mesh, 3 * triangle, 3, point);
}

bool cw_delaunay_height(const CwDelaunay *mesh, int triangle, CwVec3 point, double *height) {
  const uint8_t *corners = &mesh->corners[(size_t)3 * triangle];
  CwVec3 a = mesh->points[corners[0]], b = mesh->points[corners[1]], c = mesh->points[corners[2]];
  double of_a = turn(b, c, point), of_b = turn(c, a, point), of_c = turn(a, b, point);
  if (MIN(of_a, MIN(of_b, of_c)) < -TINY / 1000 || of_a + of_b + of_c <= TINY)
    return false;
  *height = (of_a * a.y + of_b * b.y + of_c * c.y) / (of_a + of_b + of_c);
  return true;
}
