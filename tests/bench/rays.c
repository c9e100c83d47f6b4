/* Rays beside Embree's, on the same triangles and one thread. Each figure is the best of several
 * runs, taken in turns, and every answer is compared. */
#include "bench/measure.h"
#include "nav/fixture.h"
#include "world/facets.h"
#include "world/ray.h"

#include <stdio.h>
#include <time.h>

#if EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#define SIDE 256.0
#define RAYS 500000
#define REACH 1000
#define RUNS 7

typedef struct {
  float x, y, z;
} Vertex;

/* As for the bake, the peer is spared the undersides. */
static RTCScene scene_of(RTCDevice device, const CwLevel *level) {
  g_autoptr(GArray) chunks = cw_terrain_chunks(&level->terrain);
  g_autoptr(GArray) facets = g_array_new(FALSE, FALSE, sizeof(CwFacet));
  g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
  for (guint i = 0; i < chunks->len; i++) {
    cw_facets_add(level, cw_chunk_cells(g_array_index(chunks, CwCell, i)),
                  g_array_set_size(facets, 0));
    for (guint j = 0; j < 3 * facets->len; j++) {
      const CwFacet *facet = &g_array_index(facets, CwFacet, j / 3);
      CwVec3 at = facet->corners[j % 3];
      if (facet->face.kind != CW_FACE_UNDERSIDE)
        g_array_append_vals(vertices, &(Vertex){(float)at.x, (float)at.y, (float)at.z}, 1);
    }
  }
  RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  memcpy(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vertex),
                                 vertices->len),
         vertices->data, vertices->len * sizeof(Vertex));
  uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                              3 * sizeof(uint32_t), vertices->len / 3);
  for (uint32_t i = 0; i < vertices->len; i++)
    indices[i] = i;
  rtcCommitGeometry(mesh);
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
  rtcAttachGeometry(scene, mesh);
  rtcReleaseGeometry(mesh);
  rtcCommitScene(scene);
  printf("%zu cells, %u triangles\n", level->terrain.cell_count, vertices->len / 3);
  return scene;
}

static double embree_distance(void *scene, CwRay ray) {
  struct RTCRayHit query = {.ray = {(float)ray.origin.x, (float)ray.origin.y, (float)ray.origin.z,
                                    0, (float)ray.direction.x, (float)ray.direction.y,
                                    (float)ray.direction.z, .tfar = REACH, .mask = UINT_MAX},
                            .hit.geomID = RTC_INVALID_GEOMETRY_ID};
#if EMBREE_MAJOR >= 4
  rtcIntersect1(scene, &query, NULL);
#else
  struct RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene, &context, &query);
#endif
  return query.ray.tfar;
}

static double own_distance(void *level, CwRay ray) {
  CwHit hit;
  return cw_level_cast(level, ray, REACH, CW_RAY_TERRAIN, &hit) ? hit.distance : REACH;
}

static double processor_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Returns how many times faster Causeway is. */
static double race(const char *title, CwLevel *level, RTCScene scene, const CwRay *rays) {
  double (*const casts[])(void *, CwRay) = {embree_distance, own_distance};
  void *const worlds[] = {scene, level};
  g_autofree double *distances = g_new(double, 2 * (size_t)RAYS);
  double best[] = {INFINITY, INFINITY};
  for (int run = 0; run < 2 * RUNS; run++) {
    int who = run % 2;
    double start = processor_seconds();
    for (int i = 0; i < RAYS; i++)
      distances[who * RAYS + i] = casts[who](worlds[who], rays[i]);
    best[who] = fmin(best[who], processor_seconds() - start);
  }
  int hits = 0, differences = 0;
  for (int i = 0; i < RAYS; i++) {
    hits += distances[i] < REACH;
    differences += fabs(distances[i] - distances[RAYS + i]) > 0.01;
  }
  printf("%s: %.0f%% hit\n  Embree %.0f ns a ray, Causeway %.0f ns\n", title, 100.0 * hits / RAYS,
         1e9 * best[0] / RAYS, 1e9 * best[1] / RAYS);
  /* Embree's single precision lets a few slip between triangles, or past an edge. */
  cw_bench_at_most("percent of answers that differ by 1 cm", 100.0 * differences / RAYS, 0.05);
  return best[0] / best[1];
}

static void aim_from_eyes(CwLevel *level, GRand *random, CwRay *rays) {
  for (CwRay *ray = rays; ray < rays + RAYS; ray++) {
    ray->origin.x = g_rand_double_range(random, 1, SIDE - 1);
    ray->origin.z = g_rand_double_range(random, 1, SIDE - 1);
    ray->origin.y = 50;
    ray->origin.y += 1.62 - own_distance(level, (CwRay){ray->origin, {0, -1, 0}});
    double yaw = g_rand_double_range(random, 0, 360);
    ray->direction = cw_direction(yaw, g_rand_double_range(random, -15, 5));
  }
}

/* Through the pixels of a 1000 by 500 picture: row by row, or with `random` in any order. */
static void aim_from_above(GRand *random, CwRay *rays) {
  CwTransform camera =
      cw_transform_make(cw_vec3(SIDE / 2, 80, SIDE - 16), 0, -45, 0, cw_vec3(1, 1, 1));
  for (int i = 0; i < RAYS; i++) {
    int pixel = random ? g_rand_int_range(random, 0, RAYS) : i, row = pixel / 1000;
    CwVec3 ahead = {(pixel % 1000 - 499.5) / 625, (249.5 - row) / 625, -1};
    rays[i] = (CwRay){camera.origin, cw_normalize(cw_transform_vector(&camera, ahead))};
  }
}

static void bench_rays(void) {
  g_autoptr(CwLevel) level = cw_test_hills(cw_grid(CW_GRID_HEX, 0.25), SIDE);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autofree CwRay *rays = g_new(CwRay, RAYS);
  RTCDevice device = rtcNewDevice(NULL);
  RTCScene scene = scene_of(device, level);
  aim_from_eyes(level, random, rays);
  cw_bench_at_least("times faster", race("From eye height", level, scene, rays), 1);
  aim_from_above(random, rays);
  cw_bench_at_least("times faster", race("From a camera above", level, scene, rays), 1);
  aim_from_above(NULL, rays);
  printf("  %.3f times faster\n", race("The same, row by row", level, scene, rays));
  rtcReleaseScene(scene);
  rtcReleaseDevice(device);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/rays/hills", bench_rays);
  return g_test_run();
}
