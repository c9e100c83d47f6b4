#include "script/globals.h"

#include <lualib.h>
#include <math.h>

/* Raising an error looks through the function's code for a name. */
#define PCALL_COST 200
#define FORMAT_COST 100

/* The instructions that a call with the arguments on the stack is worth. */
typedef double (*Cost)(lua_State *lua);

typedef struct {
  const char *name;
  Cost cost; /* NULL if it takes constant time */
} Kept;

static double cost_of_arguments(lua_State *lua) {
  double cost = lua_gettop(lua);
  for (int i = lua_gettop(lua); i > 0; i--)
    cost += lua_type(lua, i) == LUA_TSTRING ? (double)lua_rawlen(lua, i) / 4 : 0;
  return cost;
}

static double cost_of_pcall(lua_State *lua) {
  return PCALL_COST + lua_gettop(lua);
}

static double cost_of_rep(lua_State *lua) {
  return fmax(0, lua_tonumber(lua, 2)) * cost_of_arguments(lua);
}

/* A sparse table's length may be far beyond its memory. */
static double cost_of_shifting(lua_State *lua, int arguments_at_the_end) {
  return lua_gettop(lua) > arguments_at_the_end ? (double)lua_rawlen(lua, 1) : 0;
}

static double cost_of_insert(lua_State *lua) {
  return cost_of_shifting(lua, 2);
}

static double cost_of_remove(lua_State *lua) {
  return cost_of_shifting(lua, 1);
}

/* The arguments from `first` on are the ends of a range, in a table that is the first. */
static double cost_of_range(lua_State *lua, int first) {
  double from = lua_isnoneornil(lua, first) ? 1 : lua_tonumber(lua, first);
  double to =
      lua_isnoneornil(lua, first + 1) ? (double)lua_rawlen(lua, 1) : lua_tonumber(lua, first + 1);
  return to - from + 1;
}

static double cost_of_unpack(lua_State *lua) {
  return cost_of_range(lua, 2);
}

/* At this price, what it can join fits in the memory. */
static double cost_of_concat(lua_State *lua) {
  return 100 * cost_of_range(lua, 3);
}

static bool has_address(lua_State *lua, int index) {
  return lua_type(lua, index) > LUA_TSTRING;
}

/* It also refuses what would print an address, since those vary between runs. */
static double cost_of_format(lua_State *lua) {
  size_t length = 0;
  const char *format = luaL_checklstring(lua, 1, &length);
  for (size_t i = 0; i < length; i++) {
    if (format[i] != '%')
      continue;
    i += 1 + strspn(format + i + 1, "-+ #.0123456789");
    luaL_argcheck(lua, format[i] != 'p', 1, "'%p' is not available");
  }
  for (int i = 2; i <= lua_gettop(lua); i++)
    luaL_argexpected(lua, !has_address(lua, i), i, "string, number, boolean or nil");
  return FORMAT_COST * lua_gettop(lua);
}

static int to_string(lua_State *lua) {
  luaL_checkany(lua, 1);
  if (has_address(lua, 1))
    lua_pushstring(lua, luaL_typename(lua, 1));
  else
    luaL_tolstring(lua, 1, NULL);
  return 1;
}

static const Kept base_functions[] = {{"assert", cost_of_arguments},
                                      {"error"},
                                      {"ipairs"},
                                      {"pcall", cost_of_pcall},
                                      {"select", cost_of_arguments},
                                      {"tonumber", cost_of_arguments},
                                      {"type"},
                                      {NULL}};
static const Kept string_functions[] = {{"byte", cost_of_arguments},    {"char", cost_of_arguments},
                                        {"format", cost_of_format},     {"len"},
                                        {"lower", cost_of_arguments},   {"rep", cost_of_rep},
                                        {"reverse", cost_of_arguments}, {"sub"},
                                        {"upper", cost_of_arguments},   {NULL}};
static const Kept table_functions[] = {{"concat", cost_of_concat},  {"insert", cost_of_insert},
                                       {"pack", cost_of_arguments}, {"remove", cost_of_remove},
                                       {"unpack", cost_of_unpack},  {NULL}};
static const Kept math_members[] = {{"abs"},
                                    {"ceil"},
                                    {"deg"},
                                    {"floor"},
                                    {"fmod"},
                                    {"huge"},
                                    {"max", cost_of_arguments},
                                    {"maxinteger"},
                                    {"min", cost_of_arguments},
                                    {"mininteger"},
                                    {"modf"},
                                    {"pi"},
                                    {"rad"},
                                    {"sqrt"},
                                    {"tointeger"},
                                    {"type"},
                                    {"ult"},
                                    {NULL}};

static int call_charged(lua_State *lua) {
  const Kept *kept = lua_touserdata(lua, lua_upvalueindex(2));
  cw_sandbox_charge(lua, kept->cost(lua));
  int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
  /* If it took too much memory, this is still its line. */
  cw_sandbox_charge(lua, 0);
  return results;
}

/* Pushes a table with what is kept of one of Lua's libraries. */
static void push_library(lua_State *lua, lua_CFunction open, const Kept *kept) {
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
  lua_createtable(lua, 0, 16);
  for (; kept->name; kept++) {
    lua_getfield(lua, -2, kept->name);
    if (kept->cost) {
      lua_pushlightuserdata(lua, (void *)kept);
      lua_pushcclosure(lua, call_charged, 2);
    }
    lua_setfield(lua, -2, kept->name);
  }
  lua_remove(lua, -2);
}

void cw_script_furnish(lua_State *lua, void *unused) {
  push_library(lua, luaopen_base, base_functions);
  luaL_setfuncs(lua, cw_ordered_globals, 0);
  lua_pushvalue(lua, -1);
  lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
  lua_setglobal(lua, "_G");
  lua_register(lua, "tostring", to_string);

  push_library(lua, luaopen_table, table_functions);
  luaL_setfuncs(lua, cw_ordered_table_functions, 0);
  lua_setglobal(lua, "table");

  push_library(lua, luaopen_math, math_members);
  luaL_setfuncs(lua, cw_math_functions, 0);
  lua_setglobal(lua, "math");

  /* Every string has the library as its methods, and would lead to the whole of it. */
  push_library(lua, luaopen_string, string_functions);
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_pop(lua, 2);
  lua_setglobal(lua, "string");
}
