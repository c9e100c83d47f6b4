#include "script/sandbox.h"

#include <locale.h>
#include <math.h>
#include <setjmp.h>

/* Lua puts this before its messages, where a path would be cut short. */
#define CHUNK "script"
#define HOOK_PERIOD 100
/* A string's header and its final zero. */
#define STRING_OVERHEAD 25
/* Loading and a call each have the budget, and what passes it may be granted once more. */
#define HEAP_BYTES (3 * CW_SCRIPT_MEMORY)

typedef enum {
  WITHIN_LIMITS,
  PAST_INSTRUCTIONS,
  PAST_MEMORY,
  PAST_STRING,
  PAST_BLOCK,
} Excess;

struct CwSandbox {
  lua_State *lua;
  char *heap, *snapshot;
  size_t used, loaded, limit;

  /* Of the present call. */
  CwScriptBody body;
  void *data;
  CwScriptReport *report;
  Excess excess;
  jmp_buf escape;
  const char *unread; /* the rest of the text, while it is compiled */
};

static CwSandbox *sandbox_of(lua_State *lua) {
  return *(CwSandbox **)lua_getextraspace(lua);
}

void *cw_sandbox_data(lua_State *lua) {
  return sandbox_of(lua)->data;
}

static void note_line(CwSandbox *sandbox) {
  lua_Debug frame = {.currentline = 0};
  for (int level = 0; frame.currentline <= 0 && lua_getstack(sandbox->lua, level, &frame); level++)
    lua_getinfo(sandbox->lua, "l", &frame);
  if (!sandbox->unread)
    sandbox->report->line = MAX(frame.currentline, 0);
}

G_NORETURN static void stop(CwSandbox *sandbox, Excess excess) {
  if (!sandbox->excess)
    sandbox->excess = excess;
  note_line(sandbox);
  longjmp(sandbox->escape, 1);
}

void cw_sandbox_charge(lua_State *lua, double instructions) {
  CwSandbox *sandbox = sandbox_of(lua);
  sandbox->report->instructions += (int)fmax(0, fmin(instructions, CW_SCRIPT_INSTRUCTIONS + 1));
  if (sandbox->excess || sandbox->report->instructions > CW_SCRIPT_INSTRUCTIONS)
    stop(sandbox, PAST_INSTRUCTIONS);
}

static void count_instructions(lua_State *lua, lua_Debug *frame) {
  cw_sandbox_charge(lua, HOOK_PERIOD);
}

static size_t aligned(size_t size) {
  return (size + 15) & ~(size_t)15;
}

static Excess excess_of(const CwSandbox *sandbox, bool is_string, size_t start, size_t size) {
  if (is_string && size > CW_SCRIPT_STRING + STRING_OVERHEAD)
    return PAST_STRING;
  if (size > CW_SCRIPT_BLOCK && !sandbox->unread)
    return PAST_BLOCK;
  return size > CW_SCRIPT_MEMORY || start + size > sandbox->limit ? PAST_MEMORY : WITHIN_LIMITS;
}

/* What grows may be the stack, which Lua can't be asked about meanwhile. So that is granted if it
 * can be, and the next instruction stops the call. */
static void refuse(CwSandbox *sandbox, Excess excess, bool grows, size_t room, size_t size) {
  if (!grows)
    stop(sandbox, excess);
  sandbox->excess = excess;
  if (size > room)
    longjmp(sandbox->escape, 1);
  lua_sethook(sandbox->lua, count_instructions, LUA_MASKCOUNT, 1);
}

/* Without a block, `old_size` is the type of what is being made. */
static void *allocate(void *data, void *block, size_t old_size, size_t size) {
  CwSandbox *sandbox = data;
  if (size == 0)
    return NULL;
  if (block && size <= old_size)
    return block;
  size_t start = sandbox->used;
  Excess excess = excess_of(sandbox, !block && old_size == LUA_TSTRING, start, size);
  if (excess)
    refuse(sandbox, excess, block != NULL, HEAP_BYTES - start, size);
  sandbox->used += aligned(size);
  return block ? memcpy(sandbox->heap + start, block, old_size) : sandbox->heap + start;
}

static void describe_excess(const CwSandbox *sandbox) {
  const char *formats[] = {
      [PAST_INSTRUCTIONS] = _("it passes the budget of %d instructions for one call"),
      [PAST_MEMORY] = _("it passes the budget of %d KiB of memory for one call"),
      [PAST_STRING] = _("a string passes the limit of %d bytes"),
      [PAST_BLOCK] = _("a table, or the depth of calls, passes the limit of %d KiB")};
  static const int limits[] = {0, CW_SCRIPT_INSTRUCTIONS, CW_SCRIPT_MEMORY >> 10, CW_SCRIPT_STRING,
                               CW_SCRIPT_BLOCK >> 10};
  g_snprintf(sandbox->report->cause, sizeof sandbox->report->cause, formats[sandbox->excess],
             limits[sandbox->excess]);
}

static void describe_error(const CwSandbox *sandbox) {
  const char *message = lua_type(sandbox->lua, -1) == LUA_TSTRING
                            ? lua_tostring(sandbox->lua, -1)
                            : _("it raised an error that is no string");
  char *end = NULL;
  gint64 line =
      g_str_has_prefix(message, CHUNK ":") ? g_ascii_strtoll(message + sizeof CHUNK, &end, 10) : 0;
  if (line > 0 && line < INT_MAX && g_str_has_prefix(end, ": ")) {
    sandbox->report->line = (int)line;
    message = end + 2;
  }
  g_strlcpy(sandbox->report->cause, message, sizeof sandbox->report->cause);
}

void cw_sandbox_fail_at(lua_State *lua, int line, const char *cause) {
  lua_pushfstring(lua, CHUNK ":%d: %s", MAX(line, 1), cause);
  lua_error(lua);
}

static int on_error(lua_State *lua) {
  note_line(sandbox_of(lua));
  return 1;
}

static int run_body(lua_State *lua) {
  sandbox_of(lua)->body(lua, sandbox_of(lua)->data);
  return 0;
}

static bool run_protected(CwSandbox *sandbox) {
  if (setjmp(sandbox->escape))
    return false;
  lua_sethook(sandbox->lua, count_instructions, LUA_MASKCOUNT, HOOK_PERIOD);
  lua_pushcfunction(sandbox->lua, on_error);
  lua_pushcfunction(sandbox->lua, run_body);
  return lua_pcall(sandbox->lua, 0, 0, -2) == LUA_OK && !sandbox->excess;
}

/* Lua compares strings, and reads and writes numbers, as the locale says. */
static locale_t plain_locale(void) {
  static void *locale;
  if (g_once_init_enter(&locale))
    g_once_init_leave(&locale, newlocale(LC_ALL_MASK, "C", NULL));
  return locale;
}

static bool run(CwSandbox *sandbox, CwScriptBody body, void *data, CwScriptReport *report) {
  report->instructions = HOOK_PERIOD;
  report->line = 0;
  sandbox->body = body;
  sandbox->data = data;
  sandbox->report = report;
  sandbox->excess = WITHIN_LIMITS;
  sandbox->limit = sandbox->used + CW_SCRIPT_MEMORY;
  locale_t before = uselocale(plain_locale());
  bool succeeded = run_protected(sandbox);
  uselocale(before);
  if (!succeeded)
    (sandbox->excess ? describe_excess : describe_error)(sandbox);
  return succeeded;
}

/* A line at a time, so that a limit that the compiler passes has a place. */
static const char *read_line(lua_State *lua, void *data, size_t *size) {
  CwSandbox *sandbox = data;
  const char *line = sandbox->unread;
  *size = strcspn(line, "\n");
  *size += line[*size] == '\n';
  sandbox->unread += *size;
  sandbox->report->line += *size > 0;
  return line;
}

typedef struct {
  const char *text;
  CwScriptBody furnish;
} Source;

static void load(lua_State *lua, void *data) {
  const Source *source = data;
  CwSandbox *sandbox = sandbox_of(lua);
  source->furnish(lua, NULL);
  sandbox->unread = source->text;
  if (lua_load(lua, read_line, sandbox, "=" CHUNK, "t") != LUA_OK)
    lua_error(lua);
  sandbox->unread = NULL;
  lua_call(lua, 0, 0);
}

CwSandbox *cw_sandbox_new(const char *text, CwScriptBody furnish, CwScriptReport *report) {
  CwSandbox *sandbox = g_new0(CwSandbox, 1);
  sandbox->heap = g_malloc(HEAP_BYTES);
  sandbox->limit = CW_SCRIPT_MEMORY;
  sandbox->lua = lua_newstate(allocate, sandbox);
  *(CwSandbox **)lua_getextraspace(sandbox->lua) = sandbox;
  lua_gc(sandbox->lua, LUA_GCSTOP);
  if (!run(sandbox, load, &(Source){text, furnish}, report)) {
    cw_sandbox_free(sandbox);
    return NULL;
  }
  lua_settop(sandbox->lua, 0);
  sandbox->loaded = sandbox->used;
  sandbox->snapshot = g_memdup2(sandbox->heap, sandbox->loaded);
  return sandbox;
}

/* The state owns nothing outside its block, so it needs no closing. */
void cw_sandbox_free(CwSandbox *sandbox) {
  g_free(sandbox->heap);
  g_free(sandbox->snapshot);
  g_free(sandbox);
}

bool cw_sandbox_call(CwSandbox *sandbox, CwScriptBody body, void *data, CwScriptReport *report) {
  memcpy(sandbox->heap, sandbox->snapshot, sandbox->loaded);
  sandbox->used = sandbox->loaded;
  return run(sandbox, body, data, report);
}
