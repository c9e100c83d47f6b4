/* A Lua file that is ready to be called. Immutable, and any thread may call it: each call borrows a
 * sandbox from a pool that all scripts share. */
#pragma once

#include "script/sandbox.h"

G_BEGIN_DECLS

#define CW_SCRIPT_EXTENSION ".lua"
#define CW_MAX_SCRIPT_BYTES (64 << 10)

typedef struct CwScript CwScript;

/* `name` stands for the file in errors. One that doesn't load is a script all the same, whose calls
 * fail. */
CwScript *cw_script_new(const char *name, const char *text);
/* The same for a file that can't be read, with the reason. */
CwScript *cw_script_new_missing(const char *name, const char *failure);
void cw_script_free(CwScript *script);

const char *cw_script_name(const CwScript *script);
/* NULL if it is missing. */
const char *cw_script_text(const CwScript *script);
/* Why it didn't load, as "file:line: cause"; or NULL. */
const char *cw_script_failure(const CwScript *script);
bool cw_script_defines(const CwScript *script, const char *function);

/* The error names the file and the line. `instructions` may be NULL; it is added to, as though the
 * script had to be loaded too. */
bool cw_script_call(const CwScript *script, CwScriptBody body, void *data, int *instructions,
                    GError **error);
/* The line that such an error names in this script, or 0. */
int cw_script_line_of(const CwScript *script, const char *message);

/* The scripts that come with the engine. The table ends with a NULL name. */
typedef struct {
  const char *name, *text;
} CwBuiltinScript;

extern const CwBuiltinScript cw_builtin_scripts[];

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwScript, cw_script_free)

G_END_DECLS
