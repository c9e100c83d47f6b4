/* Rays, for each part of the API that casts them. */
#pragma once

#include "api/api.h"
#include "sim/arena/actor.h"

typedef struct {
  CausewayPoint from, direction;
  double reach;
  unsigned meets;
} CwApiRay;

/* These fill `hit` and return it; or NULL if the ray meets nothing. */
const CausewayHit *cw_api_cast(const CwLevel *level, CwApiRay ray, CausewayHit *hit);
const CausewayHit *cw_api_cast_in(const CwScene *scene, CwApiRay ray, CwActorId ignored,
                                  CausewayHit *hit);
