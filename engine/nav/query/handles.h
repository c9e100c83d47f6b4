/* What navmesh.h and the files beneath it both speak of. */
#pragma once

#include "base/base.h"

typedef struct CwNavmesh CwNavmesh;

/* Detour's polygon reference; 0 is none. It lasts until the navmesh syncs to another bake. */
typedef uint32_t CwPolygonRef;
