/* A small map of a level seen from above, with -Z at the top. It needs no OpenGL, and an edit
 * repaints only the pixels that it covers. One thread uses each. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* Read the members freely. */
typedef struct {
  CwImage *image;     /* square, and clear where there is nothing; it changes in place */
  CwBox extent;       /* the ground that it covers; empty for an empty level */
  size_t painted;     /* the pixels that the last change took */
  double least, most; /* what the darkest and lightest colours of a field stand for */
  CwBox view;
  const char *field;
  CwLevel *level;
  double cut_height;
  float *heights;
  CwColor *colors;
} CwPlan;

CwPlan *cw_plan_new(int side);
void cw_plan_free(CwPlan *plan);

/* A square round all that the level has ever reached, or round a world's playable region. */
CwBox cw_plan_whole_extent(const CwLevel *level);
/* From now on shows this square, or with an empty one the whole extent. `field` is interned, and
 * colours a generated world by its value; NULL shows the materials. */
void cw_plan_set_view(CwPlan *plan, CwBox view, const char *field);

/* Leaves out what is above `cut_height`. True if the image may have changed. */
bool cw_plan_sync(CwPlan *plan, const CwLevel *level, double cut_height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPlan, cw_plan_free)

G_END_DECLS
