/* Storeys, as the switcher and the building tools use them. One is current while the working height
 * is its elevation and the level is cut away. */
#pragma once

#include "workbench/workbench.h"

/* Their interned names, lowest first. */
GPtrArray *cw_storeys(const CwLevel *level);
double cw_storey_elevation(const CwLevel *level, const char *name);
/* Interned; NULL while the whole level shows. */
const char *cw_storey_current(CwWorkbench *workbench);
/* NULL shows the whole level. */
void cw_storey_visit(CwWorkbench *workbench, const char *name);
/* Up or down. Above the highest is the whole level. */
void cw_storey_step(CwWorkbench *workbench, int way);
/* The operation that names a new one at a height; NULL if there is one there. */
CwValue *cw_storey_definition(const CwLevel *level, double elevation);
/* Makes one on top of the current or highest one's rooms, and visits it. */
void cw_storey_add(CwWorkbench *workbench);
/* Takes the current one to an elevation. */
void cw_storey_raise(CwWorkbench *workbench, double elevation);
