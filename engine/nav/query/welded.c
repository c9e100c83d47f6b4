#include "nav/query/welded.h"

#include "nav/query/graph.h"

/* Seen from above, points this near are one. It is well over a float's error within 8 km. */
#define NEAR 0.004
#define BIN_SIDE 2.0

typedef struct {
  CwMesh *mesh;
  double rise;       /* points farther apart in height are on different floors */
  CwTree bins;       /* a square of the ground -> an array of the vertices in it */
  GArray *triangles; /* CwTriangle, before they are split */
  GByteArray *areas; /* of each of those */
  GHashTable *edges; /* of those: from << 32 | to */
} Welder;

static CwVec3 position(const Welder *welder, uint32_t index) {
  const float *at = g_array_index(welder->mesh->vertices, CwVertex, index).position;
  return cw_vec3(at[0], at[1], at[2]);
}

static CwCell bin_of(double x, double z) {
  return (CwCell){(int)floor(x / BIN_SIDE), (int)floor(z / BIN_SIDE)};
}

/* A vertex on the way from `a` to `b`, but with `between` at neither end; or -1. */
static int64_t find_vertex(const Welder *welder, CwVec3 a, CwVec3 b, bool between) {
  CwCellRange bins = {bin_of(MIN(a.x, b.x) - NEAR, MIN(a.z, b.z) - NEAR),
                      bin_of(MAX(a.x, b.x) + NEAR, MAX(a.z, b.z) + NEAR)};
  CW_EACH_CELL (bin, bins) {
    const GArray *indices = cw_tree_get(&welder->bins, cw_cell_key(bin));
    for (guint i = 0; indices && i < indices->len; i++) {
      CwVec3 point = position(welder, g_array_index(indices, uint32_t, i));
      CwVec3 nearest = between ? cw_mix(a, b, cw_fraction_nearest(a, b, point)) : a;
      bool is_end = MIN(cw_distance_across(point, a), cw_distance_across(point, b)) <= NEAR;
      if (cw_distance_across(point, nearest) <= NEAR && fabs(point.y - nearest.y) <= welder->rise &&
          is_end != between)
        return g_array_index(indices, uint32_t, i);
    }
  }
  return -1;
}

static uint32_t weld(Welder *welder, CwVec3 point) {
  int64_t found = find_vertex(welder, point, point, false);
  if (found >= 0)
    return (uint32_t)found;
  uint32_t index =
      cw_mesh_add_vertex(welder->mesh, &(CwVertex){{(float)point.x, (float)point.y, (float)point.z},
                                                   {0, 1, 0},
                                                   .color = {255, 255, 255, 255}});
  uint64_t key = cw_cell_key(bin_of(point.x, point.z));
  if (!cw_tree_get(&welder->bins, key))
    cw_tree_set(&welder->bins, key, g_array_new(FALSE, FALSE, sizeof index));
  g_array_append_val(cw_tree_get_unshared(&welder->bins, key), index);
  return index;
}

/* Recast leaves some triangles that are only a line from above. */
static bool has_area(const Welder *welder, const uint32_t *corners) {
  CwVec3 a = position(welder, corners[0]), b = position(welder, corners[1]),
         c = position(welder, corners[2]);
  double longest =
      fmax(cw_distance_across(a, b), fmax(cw_distance_across(b, c), cw_distance_across(c, a)));
  return cw_cross(cw_subtract(b, a), cw_subtract(c, a)).y > longest * NEAR / 2;
}

static void add_polygon(Welder *welder, CwPolygon polygon) {
  const CwTileData *data = &polygon.slot->data;
  const CwTileDetail *detail = &data->details[polygon.index];
  for (uint32_t i = 0; i < detail->triangle_count; i++) {
    CwTriangle triangle;
    for (int corner = 0; corner < 3; corner++) {
      int index = data->detail_triangles[detail->first_triangle + i][corner],
          own = polygon.data->corner_count;
      const float *at = index < own ? data->vertices[polygon.data->vertices[index]]
                                    : data->detail_vertices[detail->first_vertex + index - own];
      triangle.vertices[corner] = weld(welder, cw_vec3(at[0], at[1], at[2]));
    }
    if (!has_area(welder, triangle.vertices))
      continue;
    g_array_append_val(welder->triangles, triangle);
    g_byte_array_append(welder->areas, &(guint8){(guint8)cw_tile_polygon_area(polygon.data)}, 1);
    for (int corner = 0; corner < 3; corner++) {
      uint64_t edge =
          (uint64_t)triangle.vertices[corner] << 32 | triangle.vertices[(corner + 1) % 3];
      g_hash_table_add(welder->edges, g_memdup2(&edge, sizeof edge));
    }
  }
}

/* `open` has a bit for each side that no other triangle shares, and so may have vertices on it. */
static void add_split(Welder *welder, const uint32_t *corners, unsigned open) {
  for (int side = 0; side < 3; side++) {
    uint32_t a = corners[side], b = corners[(side + 1) % 3], c = corners[(side + 2) % 3];
    int64_t middle =
        open >> side & 1 ? find_vertex(welder, position(welder, a), position(welder, b), true) : -1;
    if (middle < 0 || middle == c)
      continue;
    add_split(welder, (uint32_t[]){a, (uint32_t)middle, c}, 1 | (open >> (side + 2) % 3 & 1) << 2);
    add_split(welder, (uint32_t[]){(uint32_t)middle, b, c}, 1 | (open >> (side + 1) % 3 & 1) << 1);
    return;
  }
  cw_mesh_add_triangle(welder->mesh, corners[0], corners[1], corners[2]);
}

static guint hash_edge(const void *edge) {
  return (guint)(*(const uint64_t *)edge * 0x9e3779b97f4a7c15U >> 32);
}

static void add_area(Welder *welder, int number, const CwArea *area) {
  bool has_begun = false;
  for (guint i = 0; i < welder->triangles->len; i++) {
    if (welder->areas->data[i] != number)
      continue;
    if (!has_begun) {
      CwSurface *surface = cw_mesh_begin_surface(welder->mesh, "", "navmesh");
      surface->look.color = cw_color(0x29b6f680);
      surface->area = area->name;
    }
    has_begun = true;
    const uint32_t *corners = g_array_index(welder->triangles, CwTriangle, i).vertices;
    unsigned open = 0;
    for (int side = 0; side < 3; side++)
      if (!g_hash_table_contains(
              welder->edges, &(uint64_t){(uint64_t)corners[(side + 1) % 3] << 32 | corners[side]}))
        open |= 1U << side;
    add_split(welder, corners, open);
  }
}

CwMesh *cw_navmesh_welded(const CwNavmesh *navmesh, CwVec3 *origin) {
  g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(CwTriangle));
  g_autoptr(GByteArray) areas = g_byte_array_new();
  g_autoptr(GHashTable) edges = g_hash_table_new_full(hash_edge, g_int64_equal, g_free, NULL);
  const CwAgent *agent = &navmesh->agent;
  Welder welder = {cw_mesh_new(),
                   CLAMP(agent->climb, 0.5 * agent->height, 0.9 * agent->height),
                   {.free_value = (GDestroyNotify)g_array_unref},
                   triangles,
                   areas,
                   edges};
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);)
    if (!cw_polygon_is_link(polygon) && cw_polygon_state(polygon) == CW_POLYGON_OPEN)
      add_polygon(&welder, polygon);
  for (int number = 0; number <= CW_MAX_AREAS; number++)
    add_area(&welder, number, &navmesh->areas.items[number]);
  cw_tree_clear(&welder.bins);
  *origin = navmesh->origin;
  return welder.mesh;
}
