/* The navmesh, or a stage of its bake, as sketches: one for each tile, kept for as long as the tile
 * looks the same, so that a renderer uploads only what an edit changed. One thread uses each. */
#pragma once

#include "base/sketch.h"
#include "nav/navmesh.h"

G_BEGIN_DECLS

typedef enum {
  CW_NAV_VIEW_AREAS, /* the navmesh as it is normally shown */
  CW_NAV_VIEW_ISLANDS,
  CW_NAV_VIEW_REJECTED,
  CW_NAV_VIEW_VOXELS,
  CW_NAV_VIEW_WALKABLE,
  CW_NAV_VIEW_REGIONS,
  CW_NAV_VIEW_CONTOURS,
  CW_NAV_VIEW_POLYGONS,
  CW_NAV_VIEW_DETAIL,
  CW_NAV_VIEW_TILES,
} CwNavView;

/* In the order of CwNavView. */
extern const CwChoice cw_nav_views[];

/* Whether the view shows more of the tiles round the focus than of the others. */
bool cw_nav_view_follows_focus(CwNavView view);

typedef struct CwNavOverlay CwNavOverlay;

CwNavOverlay *cw_nav_overlay_new(void);
void cw_nav_overlay_free(CwNavOverlay *overlay);

/* A new array that holds a reference to each CwSketch. The views that draw every voxel show only
 * the tiles round `focus`. */
GPtrArray *cw_nav_overlay_draw(CwNavOverlay *overlay, CwNavmesh *navmesh, CwNavView view,
                               CwVec3 focus);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwNavOverlay, cw_nav_overlay_free)

G_END_DECLS
