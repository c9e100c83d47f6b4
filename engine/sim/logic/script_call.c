#include "sim/logic/script_call.h"

bool cw_script_state_add(CwScriptState *state, const char *name, bool is_flag, double number) {
  CwScriptVariable *place = state->variables + CW_MOST_VARIABLES - 1;
  if (!*name || strlen(name) >= sizeof place->name || !g_utf8_validate(name, -1, NULL) ||
      !(fabs(number) < CW_LARGE_INTEGER) || *place->name)
    return false;
  for (; place > state->variables && (!*place[-1].name || strcmp(place[-1].name, name) > 0);
       place--)
    *place = place[-1];
  *place = (CwScriptVariable){"", is_flag, number + 0.0};
  g_strlcpy(place->name, name, sizeof place->name);
  return true;
}

uint64_t cw_script_state_hash(const CwScriptState *state, uint64_t hash) {
  for (int i = 0; i < CW_MOST_VARIABLES && *state->variables[i].name; i++) {
    const CwScriptVariable *variable = &state->variables[i];
    hash = cw_hash_bits(hash, (uint64_t)g_str_hash(variable->name) << 1 | variable->is_flag);
    hash = cw_hash_double(hash, variable->number);
  }
  return hash;
}

static int emit(lua_State *lua) {
  CwScriptCall *call = cw_sandbox_data(lua);
  const char *name = luaL_checkstring(lua, 2);
  const CwPort *event = call->events;
  for (; event && event->name && !g_str_equal(event->name, name); event++)
    cw_sandbox_charge(lua, 1);
  if (!event || !event->name)
    return luaL_error(lua, "'%s' is not among the entity's events", name);
  if (call->emitted_count == CW_MOST_EMITTED)
    return luaL_error(lua, "a call may emit at most %d events", CW_MOST_EMITTED);
  call->emitted[call->emitted_count++] = event;
  return 0;
}

/* Files don't tell 2 from 2.0, so a whole number is always an integer. */
static void push_number(lua_State *lua, double number) {
  if (fabs(number) < CW_LARGE_INTEGER && number == floor(number))
    lua_pushinteger(lua, (lua_Integer)number);
  else
    lua_pushnumber(lua, number);
}

static void push_state(lua_State *lua, const CwScriptState *state) {
  lua_createtable(lua, 0, CW_MOST_VARIABLES);
  for (int i = 0; i < CW_MOST_VARIABLES && *state->variables[i].name; i++) {
    const CwScriptVariable *variable = &state->variables[i];
    if (variable->is_flag)
      lua_pushboolean(lua, variable->number != 0);
    else
      push_number(lua, variable->number);
    lua_setfield(lua, -2, variable->name);
  }
}

static void push_properties(lua_State *lua, const CwValue *properties) {
  lua_newtable(lua);
  cw_sandbox_charge(lua, (double)cw_value_count(properties));
  for (size_t i = 0; i < cw_value_count(properties); i++) {
    const CwValue *value = cw_value_item(properties, i);
    if (cw_value_kind(value) == CW_VALUE_BOOL)
      lua_pushboolean(lua, cw_value_bool(value));
    else if (cw_value_kind(value) == CW_VALUE_NUMBER)
      push_number(lua, cw_value_number(value));
    else if (cw_value_kind(value) == CW_VALUE_TEXT &&
             strlen(cw_value_text(value)) <= CW_SCRIPT_STRING)
      lua_pushstring(lua, cw_value_text(value));
    else
      continue;
    lua_setfield(lua, -2, cw_value_key(properties, i));
  }
}

/* Of the table on top of the stack. */
static bool take_state(lua_State *lua, CwScriptState *state) {
  if (!lua_istable(lua, -1))
    return false;
  for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
    bool is_flag = lua_isboolean(lua, -1);
    if (lua_type(lua, -2) != LUA_TSTRING || strlen(lua_tostring(lua, -2)) != lua_rawlen(lua, -2) ||
        (!is_flag && lua_type(lua, -1) != LUA_TNUMBER) ||
        !cw_script_state_add(state, lua_tostring(lua, -2), is_flag,
                             is_flag ? lua_toboolean(lua, -1) : lua_tonumber(lua, -1)))
      return false;
  }
  return true;
}

static void act(lua_State *lua, void *data) {
  CwScriptCall *call = data;
  lua_createtable(lua, 0, 3);
  push_state(lua, &call->state);
  lua_setfield(lua, 1, "state");
  push_properties(lua, cw_part_get(call->part, CW_KEY_PROPERTIES));
  lua_setfield(lua, 1, "properties");
  lua_pushcfunction(lua, emit);
  lua_setfield(lua, 1, "emit");
  if (lua_getglobal(lua, lua_pushfstring(lua, "on_%s", call->action)) != LUA_TFUNCTION)
    luaL_error(lua, "there is no function on_%s", call->action);
  lua_pushvalue(lua, -1);
  lua_pushvalue(lua, 1);
  lua_call(lua, 1, 0);

  CwScriptState after = {0};
  lua_Debug function;
  lua_getinfo(lua, ">S", &function);
  lua_getfield(lua, 1, "state");
  if (!take_state(lua, &after))
    cw_sandbox_fail_at(
        lua, function.linedefined,
        "self.state may hold up to 16 booleans and numbers below 1e15, under names of "
        "up to 30 bytes");
  call->state = after;
}

bool cw_script_act(const CwCatalog *catalog, CwScriptCall *call, GError **error) {
  const CwScript *script = cw_catalog_script(catalog, cw_part_text(call->part, CW_KEY_SCRIPT));
  if (!script)
    return cw_fail(error, CW_ERROR_INVALID, _("no file is named"));
  call->events = cw_part_ports(catalog, call->part)->events;
  bool succeeded = cw_script_call(script, act, call, &call->instructions, error);
  if (!succeeded)
    call->emitted_count = 0;
  return succeeded;
}
