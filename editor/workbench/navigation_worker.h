/* The navigator's other half: what is done on the live baker's thread after each bake. The main
 * thread leaves wishes and collects results, and neither side waits for the other's work. */
#pragma once

#include "document/checks/checker.h"
#include "nav/bake/live.h"
#include "nav/draw/overlay.h"

typedef struct {
  CwLevel *level; /* as it is now; the bake may be older */
  const char *agent;
  CwNavView view;
  CwVec3 focus;
  bool shown, live, shows_route;
  GArray *viewers; /* see cw_viewers_among() */
} CwNavigationWishes;

/* After each bake or wish. */
typedef struct {
  CwBake *bake; /* may be NULL */
  GPtrArray *drawings;
  GError *error; /* of the latest bake that was asked for; cancelling is none */
} CwNavigationPicture;

/* Once the edits have paused. */
typedef struct {
  GPtrArray *problems;  /* CwProblem */
  GPtrArray *bakes;     /* the CwBake that the checks made */
  CwSolution *solution; /* may be NULL */
  bool has_stats, has_cost;
  CwNavmeshStats stats;
  CwBakeCost cost;
} CwNavigationReview;

void cw_navigation_picture_free(CwNavigationPicture *picture);
void cw_navigation_review_free(CwNavigationReview *review);

typedef struct CwNavigationWorker CwNavigationWorker;

/* `ready` is called from the default main context when there is something to collect. */
CwNavigationWorker *cw_navigation_worker_new(GSourceFunc ready, void *data);
void cw_navigation_worker_free(CwNavigationWorker *worker);

CwLiveBaker *cw_navigation_worker_baker(CwNavigationWorker *worker);
/* Copies the level, and keeps the viewers. The wishes take effect with the baker's next request. */
void cw_navigation_worker_wish(CwNavigationWorker *worker, const CwNavigationWishes *wishes);

/* The newest that hasn't been taken, or NULL. */
CwNavigationPicture *cw_navigation_worker_take_picture(CwNavigationWorker *worker);
CwNavigationReview *cw_navigation_worker_take_review(CwNavigationWorker *worker);
