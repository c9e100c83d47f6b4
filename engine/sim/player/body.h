/* A body is an upright cylinder that walks, jumps, falls and swims through a level. It only ever
 * moves to where it fits, so it is never inside terrain or across a prop's faces. Any thread may
 * call. */
#pragma once

#include "sim/arena/body_rules.h"
#include "world/level.h"

G_BEGIN_DECLS

typedef struct {
  CwVec3 at;       /* the centre of its underside */
  double rise;     /* metres a second */
  double foothold; /* the height of the last ground that it could stand on */
  double summit;   /* where its present fall began */
  bool grounded;
} CwBody;

typedef struct {
  CwVec3 step; /* level */
  bool jump;
  double swim; /* from -1, straight down, to 1 */
  double seconds;
  bool climbs; /* it hangs on a ladder, and rises by `climb` */
  double climb;
} CwStride;

typedef struct {
  bool jumped, landed;
  double fall;
  GQuark material; /* underfoot, if it is grounded */
} CwFooting;

CwFooting cw_body_move(CwBody *body, const CwBodyRules *rules, const CwLevel *level,
                       CwStride stride);
/* A body at a point, or as near beside or above it as there is room. */
CwBody cw_body_place(const CwBodyRules *rules, const CwLevel *level, CwVec3 at);

/* The fraction of a height, from `feet` up, that is in a liquid. */
double cw_water_coverage(const CwLevel *level, CwVec3 feet, double height);

/* The way that one moves who starts facing `yaw` and turns steadily by `turn` while walking so far
 * forward and to the right: the chord of the arc. */
CwVec3 cw_arc_step(double yaw, double turn, double forward, double right);

G_END_DECLS
