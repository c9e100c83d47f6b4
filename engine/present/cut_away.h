/* What is taken away so that a player indoors can be seen: all above a height, and between the
 * player and the camera all above a lower one, with a ramp between the two. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* The ramp's rise in a metre, as in view.glsl. It is steeper than any line of sight that meets it.
 */
#define CW_CUT_GRADIENT 1.25

/* Starts zeroed, which cuts nothing. */
typedef struct {
  double extent;       /* from 0 outdoors to 1 indoors */
  double height, knee; /* the two heights, as far as it has come */
  CwVec3 at, onward;   /* the foot of the ramp, and the level direction in which it rises */
  double headroom;     /* of the last ceiling */
} CwCutAway;

/* Eases it towards what suits a body that stands there, seen from that bearing. */
void cw_cut_away_follow(CwCutAway *cut, const CwLevel *level, CwVec3 feet, double body_height,
                        double camera_yaw, double seconds);
/* The height above which all is gone over a point; INFINITY outdoors. */
double cw_cut_away_height_at(const CwCutAway *cut, CwVec3 point);
/* The part of a falling ray from where it leaves what is gone. */
CwRay cw_cut_away_enter(const CwCutAway *cut, CwRay ray);

G_END_DECLS
