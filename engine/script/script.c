#include "script/script.h"

#include "script/globals.h"

#include <pthread.h>

/* This bounds the memory of a level with very many scripts. The rest are loaded when called. */
#define MOST_IDLE 64

struct CwScript {
  char *name, *text, *failure;
  GPtrArray *functions; /* the names of the global ones that begin with "on_" */
  int loading_cost;
};

typedef struct {
  const CwScript *script;
  CwSandbox *sandbox;
} Idle;

/* The latest comes last. */
static Idle pool[MOST_IDLE];
static size_t idle_count;
static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;

static CwSandbox *remove_idle(size_t index) {
  CwSandbox *sandbox = pool[index].sandbox;
  memmove(pool + index, pool + index + 1, (--idle_count - index) * sizeof *pool);
  return sandbox;
}

/* NULL if it has none. */
static CwSandbox *take_idle(const CwScript *script) {
  CwSandbox *sandbox = NULL;
  pthread_mutex_lock(&pool_lock);
  for (size_t i = idle_count; !sandbox && i-- > 0;)
    sandbox = pool[i].script == script ? remove_idle(i) : NULL;
  pthread_mutex_unlock(&pool_lock);
  return sandbox;
}

static void give_back(const CwScript *script, CwSandbox *sandbox) {
  pthread_mutex_lock(&pool_lock);
  if (idle_count == MOST_IDLE)
    cw_sandbox_free(remove_idle(0));
  pool[idle_count++] = (Idle){script, sandbox};
  pthread_mutex_unlock(&pool_lock);
}

static char *describe(const CwScript *script, const CwScriptReport *report) {
  g_autofree char *cause = g_utf8_make_valid(report->cause, -1);
  /* A script chooses these words, and they may be shown on a terminal. */
  for (char *letter = cause; *letter; letter++)
    *letter = g_ascii_iscntrl(*letter) ? ' ' : *letter;
  return report->line > 0 ? g_strdup_printf("%s:%d: %s", script->name, report->line, cause)
                          : g_strdup_printf("%s: %s", script->name, cause);
}

static void list_functions(lua_State *lua, void *functions) {
  lua_pushglobaltable(lua);
  for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
    if (lua_type(lua, -2) == LUA_TSTRING && lua_isfunction(lua, -1) &&
        g_str_has_prefix(lua_tostring(lua, -2), "on_"))
      g_ptr_array_add(functions, g_strdup(lua_tostring(lua, -2)));
}

CwScript *cw_script_new_missing(const char *name, const char *failure) {
  CwScript *script = g_new(CwScript, 1);
  *script =
      (CwScript){g_strdup(name), NULL, g_strdup(failure), g_ptr_array_new_with_free_func(g_free)};
  return script;
}

CwScript *cw_script_new(const char *name, const char *text) {
  CwScript *script = cw_script_new_missing(name, NULL);
  script->text = g_strdup(text);
  CwScriptReport report;
  CwSandbox *sandbox = cw_sandbox_new(text, cw_script_furnish, &report);
  if (!sandbox) {
    script->failure = describe(script, &report);
    return script;
  }
  script->loading_cost = report.instructions + (int)strlen(text);
  cw_sandbox_call(sandbox, list_functions, script->functions, &report);
  give_back(script, sandbox);
  return script;
}

void cw_script_free(CwScript *script) {
  if (!script)
    return;
  for (CwSandbox *sandbox; (sandbox = take_idle(script));)
    cw_sandbox_free(sandbox);
  g_ptr_array_unref(script->functions);
  g_free(script->name);
  g_free(script->text);
  g_free(script->failure);
  g_free(script);
}

const char *cw_script_name(const CwScript *script) {
  return script->name;
}

const char *cw_script_text(const CwScript *script) {
  return script->text;
}

const char *cw_script_failure(const CwScript *script) {
  return script->failure;
}

bool cw_script_defines(const CwScript *script, const char *function) {
  return g_ptr_array_find_with_equal_func(script->functions, function, g_str_equal, NULL);
}

bool cw_script_call(const CwScript *script, CwScriptBody body, void *data, int *instructions,
                    GError **error) {
  if (script->failure)
    return cw_fail(error, CW_ERROR_INVALID, "%s", script->failure);
  CwScriptReport report;
  CwSandbox *sandbox = take_idle(script);
  sandbox = sandbox ? sandbox : cw_sandbox_new(script->text, cw_script_furnish, &report);
  bool succeeded = sandbox && cw_sandbox_call(sandbox, body, data, &report);
  if (sandbox)
    give_back(script, sandbox);
  if (instructions)
    *instructions += script->loading_cost + report.instructions;
  g_autofree char *message = succeeded ? NULL : describe(script, &report);
  return succeeded || cw_fail(error, CW_ERROR_INVALID, "%s", message);
}

int cw_script_line_of(const CwScript *script, const char *message) {
  g_autofree char *prefix = g_strconcat(script->name, ":", NULL);
  const char *place = strstr(message, prefix);
  return place ? (int)g_ascii_strtoll(place + strlen(prefix), NULL, 10) : 0;
}
