#include "nav/crowd/tolls.h"

#define SAME_FLOOR 1.0 /* metres */

CwTolls *cw_tolls_new(const CwCrowdMesh *mesh) {
  CwTolls *tolls = g_new(CwTolls, 1);
  *tolls = (CwTolls){g_array_new(FALSE, FALSE, sizeof(CwToll)),
                     g_new0(uint32_t, mesh->polygon_count + 1)};
  return tolls;
}

void cw_tolls_free(CwTolls *tolls) {
  g_array_unref(tolls->items);
  g_free(tolls->firsts);
  g_free(tolls);
}

void cw_tolls_add_disc(GArray *items, const CwCrowdMesh *mesh, CwVec3 at, double radius,
                       double cost) {
  g_autoptr(GArray) near = cw_crowd_mesh_near(mesh, at, radius);
  guint first = items->len;
  for (guint i = 0; i < near->len; i++) {
    CwToll toll = {g_array_index(near, uint32_t, i), (float)radius, cw_xz(at), cost};
    CwVec3 nearest = cw_crowd_mesh_nearest_on(mesh, toll.polygon, at).at;
    bool is_new = cw_distance_across(nearest, at) < radius && fabs(nearest.y - at.y) < SAME_FLOOR;
    for (guint j = first; is_new && j < items->len; j++)
      is_new = g_array_index(items, CwToll, j).polygon != toll.polygon;
    if (is_new)
      g_array_append_val(items, toll);
  }
}

static int by_polygon(const void *a, const void *b) {
  uint32_t one = ((const CwToll *)a)->polygon, other = ((const CwToll *)b)->polygon;
  return (one > other) - (one < other);
}

static bool are_same(const GArray *a, const GArray *b) {
  bool same = a->len == b->len;
  for (guint i = 0; same && i < a->len; i++) {
    const CwToll *one = &g_array_index(a, CwToll, i), *other = &g_array_index(b, CwToll, i);
    same = one->polygon == other->polygon && one->cost == other->cost &&
           one->radius == other->radius && cw_vec2_distance(one->at, other->at) == 0;
  }
  return same;
}

bool cw_tolls_set(CwTolls *tolls, GArray *items) {
  g_array_sort(items, by_polygon);
  if (are_same(tolls->items, items))
    return false;
  for (guint i = 0; i < tolls->items->len; i++)
    tolls->firsts[g_array_index(tolls->items, CwToll, i).polygon] = 0;
  g_array_append_vals(g_array_set_size(tolls->items, 0), items->data, items->len);
  for (guint i = items->len; i > 0; i--)
    tolls->firsts[g_array_index(items, CwToll, i - 1).polygon] = i;
  return true;
}

double cw_tolls_highest(const CwTolls *tolls, const CwCrowdMesh *mesh, CwVec3 from, CwVec2 to) {
  double highest = 0;
  for (guint i = 0; i < tolls->items->len; i++) {
    const CwToll *toll = &g_array_index(tolls->items, CwToll, i);
    const CwCrowdPolygon *polygon = &mesh->polygons[toll->polygon];
    if (toll->cost > highest && polygon->count && from.y > polygon->bounds.low.y - 2 * SAME_FLOOR &&
        from.y < polygon->bounds.high.y + 2 * SAME_FLOOR && cw_toll_is_met(toll, cw_xz(from), to))
      highest = toll->cost;
  }
  return highest;
}
