/* The one ray query, for picking, hitscan and sight. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

typedef enum {
  CW_RAY_SOLID = 1 << 0, /* terrain other than liquids */
  CW_RAY_LIQUID = 1 << 1,
  CW_RAY_SHAPES = 1 << 2, /* the collision shapes of props */
  CW_RAY_PICK = 1 << 3,   /* entities as the editor draws them, unless hidden or locked */
  CW_RAY_DOORS = 1 << 4,  /* the boxes of those that the level has closed */
  CW_RAY_TERRAIN = CW_RAY_SOLID | CW_RAY_LIQUID,
} CwRayMask;

typedef struct {
  double distance;
  CwVec3 point, normal;
  GQuark material;
  CwId entity; /* 0 for terrain, which `face` then names */
  CwFace face;
} CwHit;

/* Finds the nearest hit within `reach`. The direction has length 1. Terrain is met only from
 * outside, so a ray that starts within it passes out unhindered. */
bool cw_level_cast(const CwLevel *level, CwRay ray, double reach, unsigned mask, CwHit *hit);
/* The same, meeting only these CwEntity: for many rays that go much the same way. */
bool cw_level_cast_among(const CwLevel *level, const GPtrArray *entities, CwRay ray, double reach,
                         unsigned mask, CwHit *hit);

/* Meets a door's box, open or not. It leaves the hit's point and entity unset. */
bool cw_door_cast(const CwPart *door, CwRay ray, double reach, CwHit *hit);

G_END_DECLS
