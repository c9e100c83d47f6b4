/* Finds a bot's ways over a course's floor plan, with its jumps and carriers, and round the
 * triggers that would do harm. One thread uses each. */
#pragma once

#include "base/heap.h"
#include "bots/course.h"

/* A border to cross, or a place to get to. */
typedef struct {
  CwVec2 ends[2]; /* as a border's; both the same for a place */
  bool is_place;
  int move; /* that begins at the place, or -1 */
} CwBotWaypoint;

typedef struct CwWayNode CwWayNode;

/* Read the members down to `length` freely. */
typedef struct {
  GArray *way; /* CwBotWaypoint; the last is where it ends */
  CwVec3 end;  /* the nearest place to the aim, where there is no way there */
  double length;

  const CwCourse *course;
  CwWayNode *nodes;
  uint32_t search;
  CwHeap open;
} CwWayfinder;

void cw_wayfinder_init(CwWayfinder *finder, const CwCourse *course);
void cw_wayfinder_clear(CwWayfinder *finder);

/* It keeps to where the objective can still be reached from. */
void cw_wayfinder_search(CwWayfinder *finder, const CwObjective *objective, CwFloorSpot from,
                         CwFloorSpot to);
/* The corner to make for, of one who has passed the waypoints before `next`. */
CwVec2 cw_wayfinder_corner(const CwWayfinder *finder, guint next, CwVec2 at);
/* How far one can safely walk in a direction of length 1, up to `most`. */
double cw_wayfinder_room(const CwWayfinder *finder, const CwObjective *objective, CwFloorSpot from,
                         CwVec2 way, double most);
