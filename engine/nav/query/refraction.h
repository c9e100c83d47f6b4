/* Where the cheapest way crosses a border between two costs. For engine/nav alone. */
#pragma once

#include "nav/query/portals.h"

G_BEGIN_DECLS

/* A point on one side of the border, and the cost of each metre there. */
typedef struct {
  CwVec3 at;
  double rate;
} CwBank;

CwVec3 cw_refraction_point(const CwPortal *border, CwBank one, CwBank other);

G_END_DECLS
