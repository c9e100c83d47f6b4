/* For tools that take two points: either a drag, or two clicks with the camera free in between. */
#pragma once

#include "tools/toolbox.h"

/* Starts zeroed. */
typedef struct {
  bool begun, waiting; /* `waiting`: the first click is over */
  CwVec3 first;
} CwTwoPoints;

static inline void cw_two_points_press(CwTwoPoints *points, CwVec3 at) {
  if (!points->waiting)
    *points = (CwTwoPoints){true, false, at};
}

/* True if this release gives the second point; `first` is then set, and the state is fresh again.
 */
static inline bool cw_two_points_release(CwTwoPoints *points, const CwToolCall *call,
                                         CwVec3 *first) {
  bool complete = points->waiting || (points->begun && call->dragged);
  *first = points->first;
  points->waiting = points->begun;
  if (complete)
    memset(points, 0, sizeof *points);
  return complete;
}
