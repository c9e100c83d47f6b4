/* pairs, next and table.sort with an order that is the same in every run. Lua's own follow hashes
 * that are seeded by addresses and the clock, and choose pivots likewise. */
#include "script/globals.h"

#include <stdlib.h>

#define KEY_COST 20

/* In the order of a traversal. */
typedef enum {
  KEY_INTEGER,
  KEY_FLOAT,
  KEY_STRING,
  KEY_BOOLEAN,
} KeyKind;

typedef struct {
  KeyKind kind;
  unsigned length;
  union {
    lua_Integer integer;
    lua_Number number;
    const char *text; /* nothing is ever collected */
  };
} Key;

static Key key_at(lua_State *lua, int index) {
  if (lua_isinteger(lua, index))
    return (Key){KEY_INTEGER, .integer = lua_tointeger(lua, index)};
  if (lua_type(lua, index) == LUA_TNUMBER)
    return (Key){KEY_FLOAT, .number = lua_tonumber(lua, index)};
  if (lua_type(lua, index) == LUA_TSTRING)
    return (Key){KEY_STRING, (unsigned)lua_rawlen(lua, index), .text = lua_tostring(lua, index)};
  if (!lua_isboolean(lua, index))
    luaL_error(lua, "keys that are tables or functions have no order");
  return (Key){KEY_BOOLEAN, .integer = lua_toboolean(lua, index)};
}

static void push_key(lua_State *lua, Key key) {
  if (key.kind == KEY_INTEGER)
    lua_pushinteger(lua, key.integer);
  else if (key.kind == KEY_FLOAT)
    lua_pushnumber(lua, key.number);
  else if (key.kind == KEY_STRING)
    lua_pushlstring(lua, key.text, key.length);
  else
    lua_pushboolean(lua, (int)key.integer);
}

static int compare_keys(const void *one, const void *other) {
  const Key *a = one, *b = other;
  if (a->kind != b->kind)
    return (int)a->kind - (int)b->kind;
  if (a->kind == KEY_FLOAT)
    return (a->number > b->number) - (a->number < b->number);
  if (a->kind != KEY_STRING)
    return (a->integer > b->integer) - (a->integer < b->integer);
  int order = memcmp(a->text, b->text, MIN(a->length, b->length));
  return order ? order : (int)a->length - (int)b->length;
}

/* Of the first argument. Places that have been emptied are passed over too, hence the least cost.
 */
static size_t count_keys(lua_State *lua, int cost_of_each) {
  size_t count = 0;
  luaL_checktype(lua, 1, LUA_TTABLE);
  for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1))
    count++;
  cw_sandbox_charge(lua, KEY_COST + (double)count * cost_of_each);
  return count;
}

static int next_in_order(lua_State *lua) {
  count_keys(lua, 2);
  bool is_first = lua_isnoneornil(lua, 2), found = false;
  Key last = is_first ? (Key){0} : key_at(lua, 2), least = {0};
  for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
    Key key = key_at(lua, -2);
    if ((is_first || compare_keys(&key, &last) > 0) && (!found || compare_keys(&key, &least) < 0)) {
      least = key;
      found = true;
    }
  }
  if (!found) {
    lua_pushnil(lua);
    return 1;
  }
  push_key(lua, least);
  lua_pushvalue(lua, -1);
  lua_rawget(lua, 1);
  return 2;
}

typedef struct {
  size_t next, count;
  Key keys[];
} Traversal;

static int traverse(lua_State *lua) {
  Traversal *traversal = lua_touserdata(lua, lua_upvalueindex(2));
  for (; traversal->next < traversal->count; lua_pop(lua, 2)) {
    push_key(lua, traversal->keys[traversal->next++]);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
      return 2;
  }
  return 0;
}

static int pairs_in_order(lua_State *lua) {
  size_t count = count_keys(lua, KEY_COST);
  lua_settop(lua, 1);
  Traversal *traversal = lua_newuserdatauv(lua, sizeof(Traversal) + count * sizeof(Key), 0);
  traversal->next = traversal->count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1))
    traversal->keys[traversal->count++] = key_at(lua, -2);
  qsort(traversal->keys, count, sizeof(Key), compare_keys);
  lua_pushcclosure(lua, traverse, 2);
  return 1;
}

/* Whether the item on top of the stack belongs before the one at an index. */
static bool goes_before(lua_State *lua, lua_Integer index) {
  int item = lua_gettop(lua);
  bool has_function = !lua_isnil(lua, 2);
  cw_sandbox_charge(lua, 4);
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, item);
  lua_rawgeti(lua, 1, index);
  if (has_function)
    lua_call(lua, 2, 1);
  bool is_less = has_function ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
  lua_settop(lua, item);
  return is_less;
}

/* Binary insertion, which is stable. */
static int sort_in_order(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  lua_Integer count = (lua_Integer)lua_rawlen(lua, 1);
  for (lua_Integer i = 2; i <= count; i++) {
    lua_Integer low = 1;
    lua_rawgeti(lua, 1, i);
    for (lua_Integer high = i; low < high;) {
      lua_Integer middle = (low + high) / 2;
      if (goes_before(lua, middle))
        high = middle;
      else
        low = middle + 1;
    }
    cw_sandbox_charge(lua, (double)(i - low) / 2);
    for (lua_Integer j = i; j > low; j--) {
      lua_rawgeti(lua, 1, j - 1);
      lua_rawseti(lua, 1, j);
    }
    lua_rawseti(lua, 1, low);
  }
  return 0;
}

const luaL_Reg cw_ordered_globals[] = {{"next", next_in_order}, {"pairs", pairs_in_order}, {NULL}};
const luaL_Reg cw_ordered_table_functions[] = {{"sort", sort_in_order}, {NULL}};
