#include "sim/weapons/volley.h"

#define MOST_DAMAGE 1e6
/* In instructions: the ray that a pellet which goes on will need. */
#define ONWARD_COST 50

static CwVolley *volley_in(lua_State *lua, bool is_drawn) {
  CwVolley *volley = cw_sandbox_data(lua);
  if (volley->is_drawn != is_drawn)
    luaL_error(lua, "on_hit can't draw or fire: it can only send its pellet on");
  return volley;
}

static const struct {
  const char *name;
  double low, high;
} keys[] = {{"yaw", -360, 360},
            {"pitch", -360, 360},
            {"damage", 0, MOST_DAMAGE},
            {"delay", 0, CW_LONGEST_DELAY}};

/* Of the entry on top of the stack; `count` if it is not among the first so many. */
static size_t find_key(lua_State *lua, size_t count) {
  const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
  size_t key = 0;
  while (key < count && (*name != *keys[key].name || !g_str_equal(name, keys[key].name)))
    key++;
  return key;
}

/* From the table that a method is given. Its order varies, so faults are told only afterwards. */
static CwPellet take_pellet(lua_State *lua, double damage, bool may_wait) {
  if (!lua_istable(lua, 2))
    luaL_error(lua, "call it with a colon and a table, as in shot:pellet{yaw = 1}");
  size_t count = G_N_ELEMENTS(keys) - !may_wait;
  double numbers[] = {0, 0, damage, 0};
  for (lua_pushnil(lua); lua_next(lua, 2); lua_pop(lua, 1)) {
    size_t key = find_key(lua, count);
    if (key == count)
      luaL_error(lua, "the keys here are yaw, pitch%s",
                 may_wait ? ", damage and delay" : " and damage");
    numbers[key] = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
  }
  for (size_t key = 0; key < count; key++)
    if (!(numbers[key] >= keys[key].low && numbers[key] <= keys[key].high))
      luaL_error(lua, "'%s' must be a number from %d to %d", keys[key].name, (int)keys[key].low,
                 (int)keys[key].high);
  return (CwPellet){numbers[2], numbers[0], numbers[1], numbers[3]};
}

static int draw(lua_State *lua) {
  CwVolley *volley = volley_in(lua, false);
  lua_pushinteger(lua, volley->weapon->table[++volley->index]);
  volley->uses_table = true;
  return 1;
}

static int add_pellet(lua_State *lua) {
  CwVolley *volley = volley_in(lua, false);
  if (volley->count == CW_MAX_PELLETS)
    luaL_error(lua, "a shot may have at most %d pellets", CW_MAX_PELLETS);
  CwPellet pellet = take_pellet(lua, volley->weapon->damage, true);
  volley->pellets[volley->count++] = pellet;
  return 0;
}

static int send_on(lua_State *lua, int kind) {
  CwOnward *onward = volley_in(lua, true)->onward;
  if (onward->kind != CW_ONWARD_NONE)
    luaL_error(lua, "a pellet can go on only once from each hit");
  cw_sandbox_charge(lua, ONWARD_COST);
  *onward = (CwOnward){kind, take_pellet(lua, onward->pellet.damage, false)};
  return 0;
}

static int pierce(lua_State *lua) {
  return send_on(lua, CW_ONWARD_PIERCE);
}

static int bounce(lua_State *lua) {
  return send_on(lua, CW_ONWARD_BOUNCE);
}

static void set_number(lua_State *lua, const char *key, double number) {
  lua_pushnumber(lua, number);
  lua_setfield(lua, -2, key);
}

static void set_integer(lua_State *lua, const char *key, int number) {
  lua_pushinteger(lua, number);
  lua_setfield(lua, -2, key);
}

static void set_flag(lua_State *lua, const char *key, bool flag) {
  lua_pushboolean(lua, flag);
  lua_setfield(lua, -2, key);
}

static void push_shot(lua_State *lua, const CwWeapon *weapon) {
  static const luaL_Reg methods[] = {{"draw", draw}, {"pellet", add_pellet}, {NULL}};
  lua_createtable(lua, 0, 8);
  luaL_setfuncs(lua, methods, 0);
  set_integer(lua, CW_KEY_PELLETS, weapon->pellets);
  set_number(lua, CW_KEY_DAMAGE, weapon->damage);
  set_integer(lua, CW_KEY_DAMAGE_STEPS, weapon->damage_steps);
  set_number(lua, CW_KEY_SPREAD_YAW, weapon->spread_yaw);
  set_number(lua, CW_KEY_SPREAD_PITCH, weapon->spread_pitch);
}

CwOnward cw_volley_onward(CwVolley *volley, const CwPelletHit *hit) {
  static const luaL_Reg methods[] = {{"pierce", pierce}, {"bounce", bounce}, {NULL}};
  CwOnward onward = {CW_ONWARD_NONE, {hit->damage}};
  lua_State *lua = volley->lua;
  if (!volley->weapon->has_on_hit || hit->count >= CW_MOST_HITS)
    return onward;
  volley->onward = &onward;
  lua_getglobal(lua, "on_hit");
  lua_createtable(lua, 0, 10);
  luaL_setfuncs(lua, methods, 0);
  set_integer(lua, "count", hit->count);
  set_flag(lua, "body", hit->is_body);
  set_flag(lua, "liquid", hit->is_liquid);
  set_flag(lua, "alt", volley->is_alt);
  set_number(lua, "damage", hit->damage);
  set_number(lua, "distance", hit->distance);
  set_number(lua, "angle", hit->angle);
  lua_pushstring(lua, hit->material ? hit->material : "");
  lua_setfield(lua, -2, "material");
  lua_call(lua, 1, 0);
  volley->onward = NULL;
  return onward;
}

/* `lua` is NULL where there is nothing to call. */
static void fire(lua_State *lua, void *data) {
  CwVolley *volley = data;
  const CwWeapon *weapon = volley->weapon;
  if (volley->is_alt || weapon->has_on_fire) {
    lua_getglobal(lua, volley->is_alt ? "on_alt_fire" : "on_fire");
    push_shot(lua, weapon);
    lua_call(lua, 1, 0);
  } else {
    cw_weapon_draw(weapon, &volley->index, volley->pellets);
    volley->count = weapon->pellets;
    volley->uses_table = weapon->spread != CW_SPREAD_FIXED || weapon->damage_steps > 1;
  }
  volley->is_drawn = true;
  volley->lua = lua;
  if (volley->cast)
    volley->cast(volley);
}

bool cw_volley_fire(CwVolley *volley, GError **error) {
  const CwWeapon *weapon = volley->weapon;
  uint8_t index = volley->index;
  if (volley->is_alt && !weapon->has_on_alt_fire)
    return cw_fail(
        error, CW_ERROR_INVALID,
        _("the weapon \"%s\" has no second trigger: that takes a script with on_alt_fire"),
        weapon->name);
  if (!volley->is_alt && !weapon->has_on_fire && !(weapon->has_on_hit && volley->cast)) {
    fire(NULL, volley);
    return true;
  }
  if (cw_script_call(weapon->script, fire, volley, NULL, error))
    return true;
  if (!volley->is_drawn) {
    volley->index = index;
    volley->count = 0;
  }
  return false;
}
