/* A Lua state that remembers nothing and can't run for long.
 *
 * All its memory is one block, handed out from the bottom up and never collected. The block is
 * copied once the script has loaded, and every call begins from that copy. So no variable outlives
 * a call, and a call that passes a budget is simply jumped out of, which no pcall can catch.
 *
 * One thread at a time uses each. */
#pragma once

#include "base/base.h"

#include <lauxlib.h>

G_BEGIN_DECLS

/* Of one call, and of loading. */
#define CW_SCRIPT_INSTRUCTIONS 50000
#define CW_SCRIPT_MEMORY ((size_t)512 << 10)
/* In bytes. These keep a single instruction short, whatever it copies, compares or searches. */
#define CW_SCRIPT_STRING 250
#define CW_SCRIPT_BLOCK ((size_t)20 << 10)

typedef struct CwSandbox CwSandbox;

/* It may raise Lua's errors, and may be jumped out of, so it must own nothing. */
typedef void (*CwScriptBody)(lua_State *lua, void *data);

typedef struct {
  int instructions; /* that it took, roughly, yet the same in every run */
  int line;         /* of the error, or 0 */
  char cause[2 * CW_SCRIPT_STRING];
} CwScriptReport;

/* Has `furnish` set the globals, and runs the text's top level. NULL if that fails. */
CwSandbox *cw_sandbox_new(const char *text, CwScriptBody furnish, CwScriptReport *report);
void cw_sandbox_free(CwSandbox *sandbox);
bool cw_sandbox_call(CwSandbox *sandbox, CwScriptBody body, void *data, CwScriptReport *report);

/* The rest is for C functions that a script calls. */

/* What the present call was given. */
void *cw_sandbox_data(lua_State *lua);
/* Counts work that Lua doesn't see. Call it first, since it ends a call that can't pay. */
void cw_sandbox_charge(lua_State *lua, double instructions);
/* Raises an error for a line of the script that is no longer running. */
void cw_sandbox_fail_at(lua_State *lua, int line, const char *cause);

G_END_DECLS
