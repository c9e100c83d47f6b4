/* What the tests of the installed API share. */
#pragma once

#include "support/program.h"

#include <causeway/causeway.h>

/* The ids in the yard. */
enum {
  START = 1,
  DOOR,
  LINK,
  DUMMY
};

/* Writes yard.cwlevel and yard.cwmap, with further operations if there are any. The floor is 40 by
 * 20 m from the origin. A wall at x = 20 has a closed door at z = 5 and a gap from z = 17 on. A
 * chasm from x = 30 to 32 has a link at z = 10. The player starts at 5,0,5. */
CausewayMap *yard_open(const char *more);
/* Edits yard.cwlevel with the command line, and exports it again. */
void yard_edit(const char *operations);
CausewayWorld *yard_world_new(const char *more);

/* In the text, ' stands for ". It waits for the rebake. */
void edit_world(CausewayWorld *world, const char *operations);

static inline CausewayPoint at(double x, double z) {
  return (CausewayPoint){x, 0, z};
}
static inline double across(CausewayPoint a, CausewayPoint b) {
  return hypot(a.x - b.x, a.z - b.z);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CausewayMap, causeway_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CausewayWorld, causeway_world_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CausewayQuery, causeway_query_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CausewayCrowd, causeway_crowd_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CausewayGame, causeway_stop)
