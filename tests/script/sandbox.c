/* What a script can and can't do, whatever it is for. */
#include "script/script.h"

#include "base/jobs.h"
#include "support/support.h"

#include <math.h>

static void call_on_test(lua_State *lua, void *result) {
  lua_getglobal(lua, "on_test");
  lua_call(lua, 0, 1);
  g_strlcpy(result, luaL_tolstring(lua, -1, NULL), CW_SCRIPT_STRING + 1);
}

/* What on_test returns, or else the error. */
static char *outcome_of(const CwScript *script) {
  char result[CW_SCRIPT_STRING + 1];
  g_autoptr(GError) error = NULL;
  return g_strdup(cw_script_call(script, call_on_test, result, NULL, &error) ? result
                                                                             : error->message);
}

/* The body is on line 2. */
static char *run(const char *body) {
  g_autofree char *text = g_strdup_printf("function on_test()\n%s\nend\n", body);
  g_autoptr(CwScript) script = cw_script_new("a.lua", text);
  return outcome_of(script);
}

static void assert_gives(const char *body, const char *expected) {
  g_autofree char *outcome = run(body);
  g_assert_cmpstr(outcome, ==, expected);
}

static void assert_fails(const char *body, const char *says) {
  g_autofree char *outcome = run(body);
  if (!g_str_has_prefix(outcome, "a.lua:2: ") || !strstr(outcome, says))
    g_error("%s gave: %s", body, outcome);
}

static void test_all_that_it_has(void) {
#define LIST(table)                                                                                \
  "local n = {} for k in pairs(" table ") do n[#n+1] = k end return table.concat(n, ' ')"
  assert_gives(LIST("_G"),
               "_G assert error ipairs math next on_test pairs pcall select string table "
               "tonumber tostring type");
  assert_gives(LIST("string"), "byte char format len lower rep reverse sub upper");
  assert_gives(LIST("table"), "concat insert pack remove sort unpack");
  assert_gives("return ('').dump or ('').find or ('').gsub or math.randomseed", "nil");
  assert_fails("return math.random()", "shot:draw()");
  g_autoptr(CwScript) compiled = cw_script_new("a.lua", "\033Lua");
  g_assert_nonnull(strstr(cw_script_failure(compiled), "binary chunk"));
}

static void test_budgets(void) {
#define SPARSE "local t = {} for i = 40, 0, -1 do t[1 << i] = 1 end "
  static const char *const cases[][2] = {
      {"while true do end", "instructions"},
      {"while true do pcall(function() while true do end end) end", "instructions"},
      {"pcall(function() while true do end end) return 1", "instructions"},
      {"pcall(string.rep, 'xx', 200) return 1", "string"},
      {"return (''):rep(math.maxinteger)", "instructions"},
      {"return (''):rep('1e18', '')", "instructions"},
      {"local s = 'x' while true do s = s .. s end", "string"},
      {"local t = {} for i = 1, 1e9 do t[i] = i end", "a table"},
      {"local t while true do t = {t, 1, 2, 3, 4, 5, 6, 7, 8, a = {}, b = {}, c = {}} end",
       "memory"},
      {"local function f() return 1 + f() end f()", "depth of calls"},
      {"local function f(...) return f(1, ...) end f()", "depth of calls"},
      {"local function f() table.sort({1, 2}, f) end f()", ""},
      {"table.unpack({}, 1, 900000)", "instructions"},
      {"table.unpack({}, 1, 40000)", "depth of calls"},
      {"table.concat({}, '', 1, math.maxinteger)", "instructions"},
      {"local t, s = {}, ('x'):rep(250) for i = 1, 400 do t[i] = s end table.concat(t, s)",
       "passes"},
      {SPARSE "table.insert(t, 1, 0)", "instructions"},
      {SPARSE "table.remove(t, 1)", "instructions"},
      {SPARSE "table.sort(t, function() end)", "instructions"},
      {"local t = {} for i = 1, 1000 do t[i] = -i end table.sort(t)", "instructions"},
      {"local t = {} for i = 1, 1000 do t[i] = i end for _ in next, t do end", "instructions"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(cases[i][0], cases[i][1]);
  assert_gives(
      "local t = {} for i = 1, 1024 do t[i] = i end for i = 1, 512 do t[-i] = i end return #t",
      "1024");
  assert_gives("return select('#', table.unpack({}, 1, 550))", "550");
  g_autofree char *filler = g_strnfill(CW_SCRIPT_STRING + 1, 'x');
  g_autofree char *longest = g_strdup_printf("return #'%s'", filler + 1),
                  *too_long = g_strdup_printf("return #'%s'", filler);
  assert_gives(longest, G_STRINGIFY(CW_SCRIPT_STRING));
  assert_fails(too_long, "string");
  g_autoptr(CwScript) endless = cw_script_new("a.lua", "\n\nrepeat until false");
  g_assert_true(g_str_has_prefix(cw_script_failure(endless), "a.lua:3: it passes the budget"));
}

static void test_errors(void) {
  assert_fails("return 1 +* 2", "unexpected symbol");
  assert_fails("return io.open('x')", "global 'io'");
  assert_fails("error({})", "no string");
  assert_fails("error('a\\27[2J\\255', 0)", "a [2J\xef\xbf\xbd");
  assert_gives("return select(2, pcall(error, 'caught'))", "caught");
}

static void test_order(void) {
  assert_gives(
      "local s = '' for k in pairs{z = 1, [true] = 1, a = 1, [0.5] = 1, 7, [-3] = 1, ab = 1} "
      "do s = s .. tostring(k) .. ' ' end return s",
      "-3 1 0.5 a ab z true ");
  assert_gives("local t, s = {c = 1, a = 2, b = 3}, '' for k, v in next, t do s = s .. k .. v t[k] "
               "= nil end return s",
               "a2b3c1");
  assert_gives("local t, s = {c = 1, a = 2, b = 3}, '' for k in pairs(t) do s = s .. k t.b = nil "
               "end return s",
               "ac");
  assert_fails("pairs{[{}] = 1}", "no order");
  assert_gives("return tostring({}) .. tostring(type) .. tostring(1.5)", "tablefunction1.5");
  assert_fails("return ('%-5p'):format('x')", "'%p'");
  assert_fails("return ('%s'):format({})", "got table");
  assert_gives("return ('%%p %5.2f'):format(1)", "%p  1.00");
  /* Numbers with the same last digit keep their order. */
  assert_gives(
      "local t = {} for i = 1, 200 do t[i] = i end "
      "table.sort(t, function(a, b) return a % 10 < b % 10 end) "
      "for i = 21, 200 do assert(t[i] == (i - 1) // 20 + (i - 1) % 20 * 10) end return t[1]",
      "10");
}

static void test_mathematics(void) {
  static const struct {
    const char *name;
    double (*peer)(double), low, high;
  } functions[] = {{"sin", sin, -20, 20}, {"cos", cos, -20, 20},  {"tan", tan, -1.4, 1.4},
                   {"asin", asin, -1, 1}, {"acos", acos, -1, 1},  {"atan", atan, -50, 50},
                   {"exp", exp, -30, 30}, {"log", log, 1e-3, 900}};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (size_t i = 0; i < 25 * G_N_ELEMENTS(functions); i++) {
    size_t which = i % G_N_ELEMENTS(functions);
    double x = g_rand_double_range(random, functions[which].low, functions[which].high);
    g_autofree char *body =
        g_strdup_printf("return ('%%a'):format(math.%s(%a))", functions[which].name, x);
    g_autofree char *outcome = run(body);
    double expected = functions[which].peer(x);
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(outcome, NULL), expected,
                                   1e-13 * MAX(1, fabs(expected)));
  }
}

static void call_often(size_t index, void *scripts) {
  const GPtrArray *all = scripts;
  g_autofree char *outcome = outcome_of(all->pdata[index % all->len]),
                  *expected = g_strdup_printf("%zu", index % all->len + 3);
  g_assert_cmpstr(outcome, ==, expected);
}

/* With more scripts than sandboxes are kept, and from several threads. */
static void test_nothing_lasts(void) {
  g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func((GDestroyNotify)cw_script_free);
  for (int i = 0; i < 70; i++) {
    g_autofree char *text = g_strdup_printf(
        "local own = %d function on_test() own = own + 1 global = (global or 0) + 1 "
        "math.kept = (math.kept or 0) + 1 return own + global + math.kept end",
        i);
    g_ptr_array_add(scripts, cw_script_new("a.lua", text));
  }
  cw_parallel_for(500, 4, call_often, scripts);
  g_ptr_array_set_size(scripts, 2);
  cw_parallel_for(500, 4, call_often, scripts);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/sandbox/all-that-it-has", test_all_that_it_has);
  g_test_add_func("/sandbox/budgets", test_budgets);
  g_test_add_func("/sandbox/errors", test_errors);
  g_test_add_func("/sandbox/order", test_order);
  g_test_add_func("/sandbox/mathematics", test_mathematics);
  g_test_add_func("/sandbox/nothing-lasts", test_nothing_lasts);
  return g_test_run();
}
