/* Off-mesh links. Detour silently leaves a link dead unless each end lies on a polygon of the very
 * tile that it is in, so both ends are first moved onto the mesh. What still fails says why. */
#pragma once

#include "nav/bake/markers.h"
#include "nav/query/handles.h"

G_BEGIN_DECLS

typedef enum {
  CW_LINK_WORKING,
  CW_LINK_START_OFF_MESH,
  CW_LINK_END_OFF_MESH,
  CW_LINK_TOO_LONG,      /* for a jump: Detour joins only tiles that touch */
  CW_LINK_BLOCKED,       /* it passes through a blocker */
  CW_LINK_SEVERAL_DOORS, /* its one polygon can follow only one */
  CW_LINK_UNUSED,        /* the agent avoids its area */
} CwLinkState;

typedef struct {
  CwPartRef marker;
  CwLinkState state;
  CwVec3 ends[2]; /* on the mesh where they could be moved there */
  bool two_way;
  CwPartRef barrier; /* the door or blocker that it passes through; zeroed for none */
} CwLink;

/* The CwLink of each that concerns the agent, until the navmesh follows another bake. NULL for a
 * navmesh from a file. */
const GArray *cw_navmesh_links(const CwNavmesh *navmesh);

/* For navmesh.c: fills the list above and gives the links that each tile needs, then checks what
 * Detour made of them. */
CwTree cw_links_fit(CwNavmesh *navmesh);
void cw_links_verify(CwNavmesh *navmesh);

/* Joins the far end of a link's polygon to the ground, if Detour found that too far away. */
void cw_links_join_far(CwNavmesh *navmesh, CwPolygonRef link);
/* Undoes all of those, before any tile is replaced. */
void cw_links_part_far(CwNavmesh *navmesh);

G_END_DECLS
