/* Recast and Detour used the ordinary way, on one thread and sharing no code with the engine: the
 * outside opinion for tests, and the peer for benchmarks. */
#pragma once

#include "nav/bake/agent.h"

G_BEGIN_DECLS

typedef struct CwStockMesh CwStockMesh;

CwStockMesh *cw_stock_mesh_new(void);
void cw_stock_mesh_free(CwStockMesh *mesh);
/* Shares vertices, as a mesh from a file would. */
void cw_stock_mesh_add(CwStockMesh *mesh, const CwVec3 corners[3]);
size_t cw_stock_mesh_triangles(const CwStockMesh *mesh);

typedef struct {
  size_t tiles, polygons;
  double area;
  double milliseconds; /* from triangles to a finished navmesh */
} CwStockResult;

/* RecastDemo's tiled bake, with watershed regions. */
CwStockResult cw_stock_bake(const CwStockMesh *mesh, const CwAgent *agent);

typedef struct CwStockNavmesh CwStockNavmesh;

/* Reads an MSET file that is known to be sound. */
CwStockNavmesh *cw_stock_navmesh_new(GBytes *bytes);
void cw_stock_navmesh_free(CwStockNavmesh *navmesh);
CwStockResult cw_stock_navmesh_measure(const CwStockNavmesh *navmesh);
/* Its dtNavMesh. */
void *cw_stock_navmesh_detour(CwStockNavmesh *navmesh);
void cw_stock_navmesh_set_cost(CwStockNavmesh *navmesh, int area, double cost);
/* With Detour's default filter, but for those costs. Negative if the goal isn't reached. */
double cw_stock_navmesh_path(CwStockNavmesh *navmesh, CwVec3 from, CwVec3 to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwStockMesh, cw_stock_mesh_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwStockNavmesh, cw_stock_navmesh_free)

G_END_DECLS
