/* Cover points: places along the navmesh's edges where something stands between an agent and one
 * side. Only what is baked gives cover, so doors and props that move don't. Immutable; any number
 * of threads may read one. */
#pragma once

#include "nav/query/navmesh.h"

G_BEGIN_DECLS

typedef struct {
  CwVec3 at;
  CwVec3 facing;              /* level and of length 1, toward what covers it */
  bool is_high;               /* it hides one who stands; otherwise one who crouches */
  bool peek_left, peek_right; /* a step to that side gives a view past it */
  uint16_t polygon;           /* within its tile */
} CwCoverPoint;

/* In metres: how far to the side a peek takes. */
#define CW_PEEK_STEP 1.0

typedef struct CwCover CwCover;

/* `level` is the one that the navmesh was baked from. With a `previous` from an earlier bake, which
 * may be NULL, only the tiles round those that changed are looked at; the result is the same. */
CwCover *cw_cover_new(const CwNavmesh *navmesh, const CwLevel *level, const CwCover *previous,
                      int threads);
void cw_cover_free(CwCover *cover);

/* These give CwCoverPoint, in an order that depends only on the level. With a navmesh, which may be
 * NULL, they leave out those on its pruned islands. */
GArray *cw_cover_near(const CwCover *cover, const CwNavmesh *navmesh, CwVec3 point, double reach);
GArray *cw_cover_all(const CwCover *cover, const CwNavmesh *navmesh);
/* Lent; NULL if the tile has none. */
const GArray *cw_cover_of_tile(const CwCover *cover, CwCell tile);

/* Whether it is between the point and a threat. */
bool cw_cover_faces(const CwCoverPoint *point, CwVec3 threat);
static inline CwVec3 cw_cover_left(const CwCoverPoint *point) {
  return cw_vec3(point->facing.z, 0, -point->facing.x);
}

/* As files have it. */
static inline const char *cw_cover_peek_name(const CwCoverPoint *point) {
  static const char *const names[] = {"none", "left", "right", "both"};
  return names[point->peek_left + 2 * point->peek_right];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCover, cw_cover_free)

G_END_DECLS
