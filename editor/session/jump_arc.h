/* An overlay of the player's running jumps from the pointer, in all directions, against the real
 * geometry. It follows the pointer whatever tool is in hand. */
#pragma once

#include "workbench/workbench.h"

typedef struct {
  CwWorkbench *workbench;
  bool shown;
  CwLevel *level; /* what the overlay was made for; its owner frees it */
  CwVec3 from;
  double yaw;
  bool visible;
} CwJumpArc;

void cw_jump_arc_init(CwJumpArc *arc, CwWorkbench *workbench);
void cw_jump_arc_show(CwJumpArc *arc, bool shown);
