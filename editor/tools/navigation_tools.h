/* What the navigation tools share. */
#pragma once

#include "nav/draw/markers.h"
#include "tools/toolbox.h"
#include "workbench/preview.h"

/* They point at what the bake sees, and through water. */
#define CW_RAY_GROUND (CW_RAY_SOLID | CW_RAY_SHAPES)

/* False if the pointer is over nothing. On a wall it gives the ground at its foot or its top,
 * whichever is nearer. */
bool cw_tool_ground(const CwToolCall *call, CwVec3 *point);
/* NULL while there is none, which a label at the pointer then says. */
CwNavmesh *cw_tool_navmesh(const CwToolCall *call, CwDebugDraw *drawing);

/* A `place` operation with those of the tool's options that are fields of the type. */
CwValue *cw_tool_marker(const CwToolCall *call, const CwEntityType *type, CwVec3 at);
/* A label, broken into lines that a viewport can hold. */
void cw_draw_paragraph(CwDebugDraw *drawing, CwVec3 at, const char *text);

/* Makes a promise of the path tool's path. Tells the user if there is none. */
void cw_command_pin_path(CwWorkbench *workbench);
