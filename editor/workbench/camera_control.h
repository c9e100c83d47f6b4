/* Steering the workbench's camera with the mouse and the flying keys, and its bookmarks. */
#pragma once

#include "workbench/workbench.h"

typedef enum {
  CW_STEER_NONE,
  CW_STEER_PAN,
  CW_STEER_ORBIT,
  CW_STEER_LOOK,
} CwSteerMode;

/* Starts zeroed. */
typedef struct {
  CwSteerMode mode;
  double x, y;
  CwVec3 held; /* the point that a pan took hold of */
} CwSteering;

void cw_steering_begin(CwSteering *steering, CwWorkbench *workbench, CwSteerMode mode, double x,
                       double y);
void cw_steering_move(CwSteering *steering, CwWorkbench *workbench, double x, double y);

/* Positive `notches` zoom out. What is at the pixel stays there. */
void cw_steer_zoom(CwWorkbench *workbench, double notches, double x, double y);
/* `way` is right, up and forward, each from -1 to 1. */
void cw_steer_fly(CwWorkbench *workbench, CwVec3 way, double seconds);

void cw_bookmark_save(CwWorkbench *workbench, const char *name);
void cw_bookmark_visit(CwWorkbench *workbench, const char *name);
