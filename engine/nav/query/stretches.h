/* A path as the ground that it crosses: a new stretch begins wherever the area, the door or the
 * link changes. */
#pragma once

#include "nav/query/path.h"

G_BEGIN_DECLS

typedef struct {
  int area;
  CwId door, link; /* or 0 */
  CwLinkKind link_kind;
  CwVec3 from, to;
} CwPathStretch;

/* Appends the CwPathStretch of the navmesh's latest path, which must have reached its goal. */
void cw_path_list_stretches(const CwNavmesh *navmesh, GArray *stretches);

G_END_DECLS
