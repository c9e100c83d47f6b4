/* A navmesh that can be queried: Detour's mesh, with its off-mesh links, doors and pruning.
 *
 * One thread uses each, since even queries write to it. Threads share one through views; see
 * view.h. Points are in the world's coordinates. */
#pragma once

#include "nav/bake/baker.h"
#include "nav/query/handles.h"

G_BEGIN_DECLS

CwNavmesh *cw_navmesh_new(const CwBake *bake, GError **error);
/* Bakes afresh and makes the navmesh; the arguments are those of cw_bake_new(). */
CwNavmesh *cw_navmesh_bake(const CwLevel *level, const char *agent, const CwBakeOptions *options,
                           GError **error);
void cw_navmesh_free(CwNavmesh *navmesh);

/* Swaps in the tiles that differ. After a failure the navmesh is empty. */
bool cw_navmesh_sync(CwNavmesh *navmesh, const CwBake *bake, GError **error);

/* NULL for a navmesh that was read from a file. */
const CwBake *cw_navmesh_source(const CwNavmesh *navmesh);
/* One from a file knows only its agent's name, radius, height and climb. */
const CwAgent *cw_navmesh_agent(const CwNavmesh *navmesh);
const CwAreas *cw_navmesh_areas(const CwNavmesh *navmesh);

/* Has explanations name an NPC type, whose own size it was baked for, in its agent's place. */
void cw_navmesh_speak_of(CwNavmesh *navmesh, const char *npc);

typedef struct {
  size_t tiles, links;
  size_t polygons, islands; /* these and the area leave out what is pruned */
  double area;              /* seen from above, in square metres */
  CwBox bounds;
} CwNavmeshStats;

/* Reads every polygon. */
CwNavmeshStats cw_navmesh_stats(CwNavmesh *navmesh);

/* Takes the floats' dust off a point of the mesh, before it goes into a level or a report. */
static inline CwVec3 cw_round_to_millimetres(CwVec3 point) {
  return cw_vec3(round(point.x * 1000) / 1000 + 0.0, round(point.y * 1000) / 1000 + 0.0,
                 round(point.z * 1000) / 1000 + 0.0);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwNavmesh, cw_navmesh_free)

G_END_DECLS
