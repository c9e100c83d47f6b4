/* Keeps a workbench's navmesh, its overlay and the list of problems following the document. All the
 * work is done on a worker. Main thread only.
 *
 * Signals:
 *   changed    a setting below, or the picture
 *   reviewed   the problems, the solution, the statistics and the cost */
#pragma once

#include "workbench/navigation_worker.h"
#include "workbench/workbench.h"

#define CW_TYPE_NAVIGATOR cw_navigator_get_type()
G_DECLARE_FINAL_TYPE(CwNavigator, cw_navigator, CW, NAVIGATOR, GObject)

/* Read the members down to `review` freely, and change them through the functions. */
struct _CwNavigator {
  GObject parent;
  CwWorkbench *workbench;
  const char *agent; /* interned */
  CwNavView view;
  bool shown, live, shows_route;
  CwNavigationPicture *picture; /* these two are NULL at first */
  CwNavigationReview *review;

  CwNavigationWorker *worker;
  CwNavmesh *navmesh;
  CwVec3 focus;
  const CwTool *last_tool;
  unsigned slow_timer;
  double accepted_voxel; /* of the last bake that was begun */
  bool held;             /* live baking waits, because finer voxels would make it long */
  bool watched;          /* a job shows the bake's progress */
};

CwNavigator *cw_navigator_new(CwWorkbench *workbench);

void cw_navigator_set_agent(CwNavigator *navigator, const char *agent);
/* Choosing a view shows it too. */
void cw_navigator_set_view(CwNavigator *navigator, CwNavView view);
void cw_navigator_set_shown(CwNavigator *navigator, bool shown);
void cw_navigator_set_live(CwNavigator *navigator, bool live);
/* The solver's overlay, which takes the navmesh's place. */
void cw_navigator_show_route(CwNavigator *navigator, bool shown);

/* Bakes everything afresh, as a job that can be cancelled, and shows the result. */
void cw_navigator_bake(CwNavigator *navigator);
/* Replaces the agent's proposed links, as a job and then one undo step. */
void cw_navigator_propose_links(CwNavigator *navigator);

/* For queries, until control returns to the main loop. NULL while there is none. */
CwNavmesh *cw_navigator_navmesh(CwNavigator *navigator);
/* Whether a bake is on its way after an edit: it is live, and not waiting to be asked. */
bool cw_navigator_follows_edits(const CwNavigator *navigator);
/* Whether the level has changed since the bake that is shown. */
bool cw_navigator_is_stale(CwNavigator *navigator);

/* Blocks until the worker has caught up, and takes its results. */
void cw_navigator_wait(CwNavigator *navigator);
