/* Measures the doorway or passage that a point of the ground lies in. Any thread may call. */
#pragma once

#include "world/level.h"

typedef struct {
  CwVec3 sides[2]; /* on the ground, halfway through the wall */
  double height;   /* 0 where it is open to the sky */
} CwOpeningFit;

/* False unless two walls face each other there. */
bool cw_opening_find(const CwLevel *level, CwVec3 ground, CwOpeningFit *opening);
