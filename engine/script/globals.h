/* What a script may use: those of Lua's functions that reach nothing outside, give the same on any
 * machine and can be charged for, and stand-ins for some that don't. */
#pragma once

#include "script/sandbox.h"

/* A CwScriptBody. */
void cw_script_furnish(lua_State *lua, void *unused);

/* The stand-ins, from ordering.c and mathematics.c. */
extern const luaL_Reg cw_ordered_globals[], cw_ordered_table_functions[], cw_math_functions[];
