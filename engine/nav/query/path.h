/* The cheapest way between two points. No search is cut short, however long the way. */
#pragma once

#include "nav/query/navmesh.h"

G_BEGIN_DECLS

typedef enum {
  CW_PATH_REACHED,
  CW_PATH_UNREACHABLE,
  CW_PATH_OFF_MESH,
} CwPathStatus;

typedef struct {
  CwId id; /* 0 if the navmesh doesn't know it */
  CwLinkKind kind;
  CwVec3 from, to;
} CwPathLink;

typedef struct {
  CwPathStatus status;
  bool start_on_mesh, goal_on_mesh;
  GArray *points; /* CwVec3, along the ground and with both ends of each link; or none */
  double length;  /* without what teleporters skip */
  double cost;    /* each metre of that, times the cost of its area */
  GArray *links;  /* CwPathLink */
} CwPath;

CwPath *cw_path_find(CwNavmesh *navmesh, CwVec3 from, CwVec3 to);
/* The same, with those closed doors open that pass a test of their cw_part_key(). It reads every
 * polygon, so it is for a click and not for a crowd. */
typedef bool (*CwDoorTest)(uint64_t door, const void *data);
CwPath *cw_path_find_through(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwDoorTest passes,
                             const void *data);
void cw_path_free(CwPath *path);

/* reached, unreachable or off_mesh. */
const char *cw_path_status_name(CwPathStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPath, cw_path_free)

G_END_DECLS
