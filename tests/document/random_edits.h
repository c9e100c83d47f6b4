/* Seeded operations of every kind, for tests that need edits but not particular ones. */
#pragma once

#include "support/support.h"

/* Within about 12 m of the origin. It may be one that the level refuses. */
CwValue *cw_test_random_operation(GRand *random, const CwLevel *level);
