/* A view is a navmesh that borrows another's tiles, and keeps only what queries write. So any
 * number of threads can query one navmesh, each through a view of its own, while nothing changes
 * it. */
#pragma once

#include "nav/query/navmesh.h"

G_BEGIN_DECLS

/* Zeroed, it changes nothing. */
typedef struct {
  double costs[CW_MAX_AREAS + 1]; /* by area: 0 keeps its own, and INFINITY leaves it out */
  unsigned avoided_links;         /* a bit for each CwLinkKind */
  bool opens_doors;
} CwNavFilter;

/* Works out what views would otherwise each have to. Call it after the last change. */
void cw_navmesh_share(CwNavmesh *navmesh);
/* `filter` may be NULL. Frees `earlier`, which may be NULL too, and reuses its memory. A view can't
 * sync, and can be freed even after its navmesh has changed or gone. */
CwNavmesh *cw_navmesh_view(const CwNavmesh *shared, const CwNavFilter *filter, CwNavmesh *earlier);

G_END_DECLS
