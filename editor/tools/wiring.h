/* Draws triggers, patrol routes and the wires between them and spawners and doors. */
#pragma once

#include "tools/workbench.h"

/* Brings the workbench's overlay up to date. Its cost depends on the edit and on the wiring, and
 * not on the rest of the level. */
void cw_workbench_outline_wiring(CwWorkbench *workbench);
/* `points` is a list. */
void cw_sketch_patrol(CwSketch *sketch, const CwValue *points, bool loop);
void cw_sketch_wire(CwSketch *sketch, CwVec3 from, CwVec3 to);
