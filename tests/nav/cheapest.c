/* Paths against brute force: Dijkstra's search over points set close together on every portal. */
#include "nav/fixture.h"

#include "base/heap.h"
#include "nav/query/graph.h"

#define SPACING 0.2

#define SIDE 32.0

typedef struct {
  CwVec3 at;
  CwPolygonRef beyond;
  double cost;
} Point;

typedef struct {
  CwNavmesh *navmesh;
  GArray *points; /* Point */
  guint *first;   /* by polygon number, and one more: the points at which it can be left */
} BruteForce;

static BruteForce brute_force_new(CwNavmesh *navmesh) {
  cw_graph_number(navmesh);
  BruteForce brute = {navmesh, g_array_new(FALSE, FALSE, sizeof(Point)),
                      g_new0(guint, navmesh->polygon_count + 1)};
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);) {
    CW_EACH_PORTAL (portal, polygon) {
      CwVec3 ends[2];
      cw_portal_ends(navmesh, polygon, portal, ends);
      int gaps = (int)(cw_distance(ends[0], ends[1]) / SPACING) + 1;
      bool is_open = cw_polygon_state(cw_graph_polygon(navmesh, portal->to)) == CW_POLYGON_OPEN;
      for (int i = 0; is_open && i <= gaps; i++)
        g_array_append_vals(brute.points,
                            &(Point){cw_mix(ends[0], ends[1], (double)i / gaps), portal->to}, 1);
    }
    brute.first[cw_polygon_number(polygon) + 1] = brute.points->len;
  }
  return brute;
}

static void go_on(const BruteForce *brute, Point from, CwHeap *heap) {
  CwPolygon polygon = cw_graph_polygon(brute->navmesh, from.beyond);
  double rate = cw_polygon_cost(brute->navmesh, polygon);
  const guint *first = &brute->first[cw_polygon_number(polygon)];
  for (guint i = first[0]; i < first[1]; i++) {
    Point *point = &g_array_index(brute->points, Point, i);
    double cost = from.cost + rate * cw_distance(from.at, point->at);
    if (cost < point->cost)
      cw_heap_push(heap, (CwHeapEntry){point->cost = cost, i});
  }
}

static void flood(const BruteForce *brute, Point start) {
  for (guint i = 0; i < brute->points->len; i++)
    g_array_index(brute->points, Point, i).cost = INFINITY;
  CwHeap heap = {0};
  go_on(brute, start, &heap);
  while (heap.count > 0) {
    double cost = heap.entries[0].estimate;
    Point point = g_array_index(brute->points, Point, cw_heap_pop(&heap));
    if (cost == point.cost)
      go_on(brute, point, &heap);
  }
  cw_heap_clear(&heap);
}

static double cheapest_to(const BruteForce *brute, Point start, CwWaypoint goal) {
  double rate = cw_polygon_cost(brute->navmesh, cw_graph_polygon(brute->navmesh, goal.polygon));
  double least = start.beyond == goal.polygon ? rate * cw_distance(start.at, goal.at) : INFINITY;
  for (guint i = 0; i < brute->points->len; i++) {
    const Point *point = &g_array_index(brute->points, Point, i);
    if (point->beyond == goal.polygon)
      least = MIN(least, point->cost + rate * cw_distance(point->at, goal.at));
  }
  return least;
}

static CwVec3 random_place(GRand *random, double side) {
  double x = g_rand_double_range(random, 0, side);
  return cw_vec3(x, 0, g_rand_double_range(random, 0, side));
}

/* A strip of any width, at any angle. */
static void add_area(CwLevel *level, GRand *random) {
  static const char *const areas[] = {"road", "rough", "water", "lava"};
  CwVec3 from = random_place(random, SIDE), to = random_place(random, SIDE);
  CwVec3 across = cw_scale(cw_normalize(cw_cross(cw_subtract(to, from), cw_vec3(0, 1, 0))),
                           exp(g_rand_double_range(random, -0.5, 2.5)));
  g_autofree char *volume = g_strdup_printf(
      "{'type': 'volume', 'area': '%s', 'points': [[%g,0,%g], [%g,0,%g], [%g,0,%g], [%g,0,%g]]}",
      areas[g_rand_int_range(random, 0, G_N_ELEMENTS(areas))], from.x, from.z, to.x, to.z,
      to.x + across.x, to.z + across.z, from.x + across.x, from.z + across.z);
  cw_test_place(level, volume);
}

static void add_link(CwLevel *level, GRand *random, const char *type, double reach) {
  CwVec3 from = random_place(random, SIDE - reach), to = cw_add(from, random_place(random, reach));
  g_autofree char *link = g_strdup_printf("{'type': '%s', 'at': [%g,0,%g], 'to': [%g,0,%g]}", type,
                                          from.x, from.z, to.x, to.z);
  cw_test_place(level, link);
}

static CwLevel *random_level(GRand *random, int number) {
  CwLevel *level = cw_test_field(1, SIDE, SIDE);
  cw_test_define(level, "area", "lava", "{'cost': 40}");
  cw_test_define(level, "agent", "default", number % 2 ? "{'partition': 'watershed'}" : "{}");
  for (int i = 0; i < number % 7; i++)
    add_area(level, random);
  for (int i = 0; i < 16; i++) {
    CwVec3 block = cw_vec3(8 * (i % 4), 0, 8 * (i >> 2)),
           low = cw_add(block, random_place(random, 4)),
           high = cw_add(low, random_place(random, 4));
    if (g_rand_boolean(random))
      cw_test_add_wall(level, low.x, low.z, high.x, high.z, 3);
  }
  for (int i = 0; i < number % 3; i++)
    add_link(level, random, "link", 8);
  if (number % 5 == 4)
    add_link(level, random, "teleporter", 24);
  return level;
}

static void assert_stays_on_the_mesh(CwNavmesh *navmesh, const CwPath *path) {
  guint links = 0;
  for (guint i = 1; i < path->points->len; i++) {
    const CwVec3 *to = &g_array_index(path->points, CwVec3, i), *from = to - 1;
    const CwPathLink *link =
        links < path->links->len ? &g_array_index(path->links, CwPathLink, links) : NULL;
    if (link && cw_distance(link->from, *from) + cw_distance(link->to, *to) < 1e-6) {
      links++;
      continue;
    }
    int steps = (int)(cw_distance(*from, *to) / SPACING) + 1;
    for (int step = 0; step <= steps; step++)
      g_assert_true(cw_graph_nearest(navmesh, cw_mix(*from, *to, (double)step / steps), 0.02, 0.1,
                                     CW_POLYGON_OPEN)
                        .polygon);
  }
  g_assert_cmpuint(links, ==, path->links->len);
}

/* The greatest ratio of our cost to brute force's, from one start to many goals near and far. */
static double worst_from(const BruteForce *brute, GRand *random) {
  CwWaypoint from = cw_graph_locate(brute->navmesh, random_place(random, SIDE), CW_POLYGON_OPEN);
  if (!from.polygon)
    return 1;
  Point start = {from.at, from.polygon};
  flood(brute, start);
  double worst = 1;
  for (int i = 0; i < 40; i++) {
    CwVec3 place = cw_mix(from.at, random_place(random, SIDE), i % 2 ? 1 : 0.25);
    CwWaypoint to = cw_graph_locate(brute->navmesh, place, CW_POLYGON_OPEN);
    if (!to.polygon)
      continue;
    double least = cheapest_to(brute, start, to);
    g_autoptr(CwPath) path = cw_path_find(brute->navmesh, from.at, to.at);
    g_assert_cmpint(path->status == CW_PATH_REACHED, ==, isfinite(least) != 0);
    if (path->status != CW_PATH_REACHED)
      continue;
    assert_stays_on_the_mesh(brute->navmesh, path);
    worst = MAX(worst, path->cost / (least + 0.01));
  }
  return worst;
}

static void test_random_levels(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(19);
  for (int number = 0; number < (35); number++) {
    g_autoptr(CwLevel) level = random_level(random, number);
    g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
    BruteForce brute = brute_force_new(navmesh);
    double worst = fmax(worst_from(&brute, random), worst_from(&brute, random));
    g_test_message("level %d: at worst %.4f of the cheapest", number, worst);

    g_assert_cmpfloat(worst, <=, 1.03);
    g_array_unref(brute.points);
    g_free(brute.first);
  }
}

/* The way leaves a field of rough ground by the critical angle, and comes back by it. */
static void test_leaves_the_rough(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 60, 20);
  cw_test_place(
      level,
      "{'type': 'volume', 'area': 'rough', 'points': [[0,0,5], [60,0,5], [60,0,20], [0,0,20]]}");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  for (int apart = 8; apart <= 36; apart += 4) {
    g_autoptr(CwPath) path = cw_path_find(navmesh, cw_vec3(12, 0, 7), cw_vec3(12 + apart, 0, 7));
    g_assert_cmpfloat_with_epsilon(path->cost, apart + 2 * 2 * sqrt(3 * 3 - 1), 0.05);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/cheapest/random-levels", test_random_levels);
  g_test_add_func("/cheapest/leaves-the-rough", test_leaves_the_rough);
  return g_test_run();
}
