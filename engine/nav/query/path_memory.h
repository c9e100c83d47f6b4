/* What finding a path works in. A navmesh keeps it, so that a path allocates only its result. For
 * engine/nav alone. */
#pragma once

#include "nav/query/profile.h"
#include "nav/query/search.h"

G_BEGIN_DECLS

struct CwPathMemory {
  CwSearch *search;
  CwCorridor corridor, spare;
  CwFunnelCorners corners;
  CwElevationProfile profile;
};

static inline CwPathMemory *cw_path_memory_new(void) {
  CwPathMemory *memory = g_new0(CwPathMemory, 1);
  memory->search = cw_search_new();
  return memory;
}

static inline void cw_path_memory_free(CwPathMemory *memory) {
  cw_search_free(memory->search);
  cw_corridor_clear(&memory->corridor);
  cw_corridor_clear(&memory->spare);
  g_free(memory->corners.items);
  g_free(memory->profile.points);
  g_free(memory);
}

G_END_DECLS
