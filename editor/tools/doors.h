/* Opening and closing doors. A door within a prefab follows its source, and is left alone. */
#pragma once

#include "tools/toolbox.h"

/* The door that the pointer is over, unless ground hides it; may be NULL. */
const CwEntity *cw_door_under(const CwLevel *level, const CwPointer *pointer);
bool cw_door_is_open(const CwEntity *door);
void cw_door_switch(CwWorkbench *workbench, const CwEntity *door);

/* Closes the selected doors, or all if none is selected; opens them if all those are closed. */
void cw_command_switch_doors(CwWorkbench *workbench);
