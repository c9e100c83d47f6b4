/* The functions of `math` whose last bits differ among C libraries, made of plain arithmetic.
 * Angles are in radians, as everywhere in Lua. */
#include "base/trigonometry.h"
#include "script/globals.h"

#include <math.h>

/* Past this, the exponential is zero or infinite. */
#define LARGEST_EXPONENT 800

static int give(lua_State *lua, double number) {
  cw_sandbox_charge(lua, 5);
  lua_pushnumber(lua, number);
  return 1;
}

static double degrees_given(lua_State *lua) {
  return cw_degrees(luaL_checknumber(lua, 1));
}

static int sine(lua_State *lua) {
  return give(lua, cw_sine(degrees_given(lua)));
}

static int cosine(lua_State *lua) {
  return give(lua, cw_cosine(degrees_given(lua)));
}

static int tangent(lua_State *lua) {
  return give(lua, cw_sine(degrees_given(lua)) / cw_cosine(degrees_given(lua)));
}

static int arctangent(lua_State *lua) {
  return give(lua, cw_radians(cw_arctangent(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1))));
}

static int arcsine(lua_State *lua) {
  double x = luaL_checknumber(lua, 1);
  return give(lua, cw_radians(cw_arctangent(x, sqrt((1 - x) * (1 + x)))));
}

static int arccosine(lua_State *lua) {
  double x = luaL_checknumber(lua, 1);
  return give(lua, cw_radians(cw_arctangent(sqrt((1 - x) * (1 + x)), x)));
}

/* Taylor's series, for what is left after the whole powers of two. */
static int exponential(lua_State *lua) {
  double x = luaL_checknumber(lua, 1);
  if (isnan(x))
    return give(lua, x);
  x = CLAMP(x, -LARGEST_EXPONENT, LARGEST_EXPONENT);
  double twos = floor(x / G_LN2 + 0.5), rest = x - twos * G_LN2, sum = 1;
  for (int n = 16; n > 0; n--)
    sum = 1 + sum * rest / n;
  return give(lua, ldexp(sum, (int)twos));
}

/* Twice the inverse hyperbolic tangent of (m - 1) / (m + 1), for a mantissa m near 1. */
static double natural_logarithm(double x) {
  if (!(x > 0) || isinf(x))
    return x == 0 ? -INFINITY : x > 0 ? x : NAN;
  int twos = 0;
  double mantissa = frexp(x, &twos), sum = 0;
  if (mantissa < G_SQRT2 / 2) {
    mantissa *= 2;
    twos--;
  }
  double ratio = (mantissa - 1) / (mantissa + 1);
  for (int n = 23; n > 0; n -= 2)
    sum = 1.0 / n + sum * ratio * ratio;
  return twos * G_LN2 + 2 * ratio * sum;
}

static int logarithm(lua_State *lua) {
  double base = lua_isnoneornil(lua, 2) ? 1 : natural_logarithm(luaL_checknumber(lua, 2));
  return give(lua, natural_logarithm(luaL_checknumber(lua, 1)) / base);
}

static int refuse_chance(lua_State *lua) {
  return luaL_error(lua, "math.random is not available; a weapon has shot:draw()");
}

const luaL_Reg cw_math_functions[] = {{"sin", sine},
                                      {"cos", cosine},
                                      {"tan", tangent},
                                      {"asin", arcsine},
                                      {"acos", arccosine},
                                      {"atan", arctangent},
                                      {"exp", exponential},
                                      {"log", logarithm},
                                      {"random", refuse_chance},
                                      {NULL}};
