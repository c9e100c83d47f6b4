/* Extra costs on a crowd mesh, for what stands in the way. A way pays a toll if it passes through
 * its disc. One thread changes each; while none does, any number may read. */
#pragma once

#include "nav/crowd/crowd_mesh.h"

G_BEGIN_DECLS

typedef struct {
  uint32_t polygon;
  float radius;
  CwVec2 at;
  double cost;
} CwToll;

typedef struct {
  GArray *items;    /* CwToll, in the order of their polygons */
  uint32_t *firsts; /* by polygon: the index of its first toll plus one, or 0 */
} CwTolls;

CwTolls *cw_tolls_new(const CwCrowdMesh *mesh);
void cw_tolls_free(CwTolls *tolls);
/* Appends a CwToll for each polygon that a disc covers on its own floor. */
void cw_tolls_add_disc(GArray *items, const CwCrowdMesh *mesh, CwVec3 at, double radius,
                       double cost);
/* Sorts the items and copies them. False if they are the ones that it had. */
bool cw_tolls_set(CwTolls *tolls, GArray *items);

/* One who walks away from a disc's middle pays nothing. */
static inline bool cw_toll_is_met(const CwToll *toll, CwVec2 from, CwVec2 to) {
  return isinf(toll->radius) ||
         (cw_vec2_dot(cw_vec2_between(from, to), cw_vec2_between(from, toll->at)) > 0 &&
          cw_vec2_distance(cw_vec2_nearest(from, to, toll->at), toll->at) < toll->radius);
}

/* For a straight way across one polygon. `tolls` may be NULL. */
static inline double cw_tolls_across(const CwTolls *tolls, uint32_t polygon, CwVec2 from,
                                     CwVec2 to) {
  double cost = 0;
  for (uint32_t i = tolls ? tolls->firsts[polygon] : 0; i && i <= tolls->items->len; i++) {
    const CwToll *toll = &g_array_index(tolls->items, CwToll, i - 1);
    if (toll->polygon != polygon)
      break;
    cost += cw_toll_is_met(toll, from, to) ? toll->cost : 0;
  }
  return cost;
}

static inline double cw_tolls_sum(const CwTolls *tolls, uint32_t polygon) {
  double cost = 0;
  for (uint32_t i = tolls ? tolls->firsts[polygon] : 0;
       i && i <= tolls->items->len && g_array_index(tolls->items, CwToll, i - 1).polygon == polygon;
       i++)
    cost += g_array_index(tolls->items, CwToll, i - 1).cost;
  return cost;
}

/* The highest that a straight way over the ground meets, at about a height. */
double cw_tolls_highest(const CwTolls *tolls, const CwCrowdMesh *mesh, CwVec3 from, CwVec2 to);

G_END_DECLS
