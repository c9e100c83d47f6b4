/* The navmesh, or a stage of its bake, as drawings: one for each tile, kept for as long as the tile
 * looks the same, so that a renderer uploads only what an edit changed. One thread uses each. */
#pragma once

#include "base/debug_draw.h"
#include "nav/draw/legend.h"
#include "nav/query/navmesh.h"

G_BEGIN_DECLS

/* Whether the view shows more of the tiles round the focus than of the others. */
bool cw_nav_view_follows_focus(CwNavView view);

typedef struct CwNavOverlay CwNavOverlay;

CwNavOverlay *cw_nav_overlay_new(void);
void cw_nav_overlay_free(CwNavOverlay *overlay);

/* Whom the exposure view is seen by: the spawners among some CwEntity, which may be NULL. */
GArray *cw_viewers_among(const GPtrArray *entities);
/* Keeps a reference to that array, which must no longer change. */
void cw_nav_overlay_set_viewers(CwNavOverlay *overlay, GArray *viewers);

/* A new array that holds a reference to each CwDebugDraw. The views that draw every voxel show only
 * the tiles round `focus`. */
GPtrArray *cw_nav_overlay_draw(CwNavOverlay *overlay, CwNavmesh *navmesh, CwNavView view,
                               CwVec3 focus);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwNavOverlay, cw_nav_overlay_free)

G_END_DECLS
