/* An overlay of the player's running jumps from the pointer, in all directions, against the real
 * geometry. It follows the pointer whatever tool is in hand. */
#pragma once

#include "tools/workbench.h"

bool cw_jump_arc_is_shown(CwWorkbench *workbench);
void cw_jump_arc_show(CwWorkbench *workbench, bool shown);
