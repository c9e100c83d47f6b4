/* Lee and Preparata's funnel: the shortest ways from a start to both ends of a portal. Its corners
 * point back toward the start and never change, so a search's funnels all share one array of them.
 * For engine/nav alone. */
#pragma once

#include "base/reserve.h"
#include "nav/query/portals.h"

G_BEGIN_DECLS

typedef struct {
  CwVec3 at;
  double cost;
  uint32_t previous;
  uint32_t step; /* of a corridor: the one whose portal it lies on */
} CwFunnelCorner;

/* The two ways part at the apex. */
typedef struct {
  uint32_t apex, left, right;
} CwFunnel;

/* Starts zeroed. */
typedef struct {
  CwFunnelCorner *items;
  uint32_t count, capacity;
} CwFunnelCorners;

static inline uint32_t cw_funnel_add(CwFunnelCorners *corners, CwFunnelCorner corner) {
  corners->items =
      cw_reserve(corners->items, &corners->capacity, corners->count + 1, sizeof corner);
  corners->items[corners->count] = corner;
  return corners->count++;
}

static inline CwFunnel cw_funnel_from(uint32_t corner) {
  return (CwFunnel){corner, corner, corner};
}

/* The last corner on one side that the way to a point bends round, or else the apex. `side` is 1
 * for the left and -1 for the right. */
static inline uint32_t cw_funnel_bend(const CwFunnelCorner *corners, uint32_t apex, uint32_t corner,
                                      double side, CwVec3 point) {
  while (corner != apex &&
         side * cw_leftness(corners[corners[corner].previous].at, corners[corner].at, point) < 1e-9)
    corner = corners[corner].previous;
  return corner;
}

/* The corner from which the way to a point beyond the portal runs straight. */
static inline uint32_t cw_funnel_last_corner(const CwFunnelCorner *corners, CwFunnel funnel,
                                             CwVec3 point) {
  uint32_t corner = cw_funnel_bend(corners, funnel.apex, funnel.left, 1, point);
  return corner != funnel.apex ? corner
                               : cw_funnel_bend(corners, funnel.apex, funnel.right, -1, point);
}

/* A corner at a point beyond the portal, where each metre costs `rate`. */
static inline CwFunnelCorner cw_funnel_reach(const CwFunnelCorner *corners, CwFunnel funnel,
                                             CwVec3 point, double rate) {
  uint32_t last = cw_funnel_last_corner(corners, funnel, point);
  return (CwFunnelCorner){point, corners[last].cost + rate * cw_distance(corners[last].at, point),
                          last};
}

/* Moves the end on one side, `near`, to a point; `far` is the other end. */
G_ALWAYS_INLINE static inline uint32_t cw_funnel_move_end(CwFunnelCorners *corners, uint32_t *apex,
                                                          uint32_t near, uint32_t far, double side,
                                                          CwVec3 point, double rate) {
  const CwFunnelCorner *items = corners->items;
  if (cw_same_corner(items[near].at, point))
    return near;
  uint32_t last = cw_funnel_bend(items, *apex, near, side, point);
  if (last == *apex)
    last = *apex = cw_funnel_bend(items, *apex, far, -side, point);
  if (cw_same_corner(items[last].at, point))
    return last;
  return cw_funnel_add(
      corners,
      (CwFunnelCorner){point, items[last].cost + rate * cw_distance(items[last].at, point), last});
}

/* The funnel to the next portal, across a polygon where each metre costs `rate`. */
G_ALWAYS_INLINE static inline CwFunnel cw_funnel_cross(CwFunnelCorners *corners, CwFunnel funnel,
                                                       const CwPortal *portal, double rate) {
  funnel.left =
      cw_funnel_move_end(corners, &funnel.apex, funnel.left, funnel.right, 1, portal->left, rate);
  funnel.right =
      cw_funnel_move_end(corners, &funnel.apex, funnel.right, funnel.left, -1, portal->right, rate);
  return funnel;
}

G_END_DECLS
