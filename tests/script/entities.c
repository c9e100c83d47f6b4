/* Script entities in the wiring, in play and before the solver. */
#include "sim/fixture.h"

#include "bots/solver.h"
#include "sim/logic/signals.h"

#define PLACE(type, name, z, fields)                                                               \
  "{'op': 'place', 'type': '" type "', 'name': '" name "', 'at': [0,0," #z "]" fields "}\n"
#define WIRE(from, on, to, action)                                                                 \
  "{'op': 'wire', 'from': '" from "', 'on': '" on "', 'to': '" to "', 'do': '" action "'}\n"
#define GATE PLACE("door", "Gate", -10, ", 'size': [48,6,0.2], 'open': false")
#define LOCK                                                                                       \
  PLACE("script", "Lock", 2,                                                                       \
        ", 'script': 'builtin:combination', 'actions': 'first, second, third', 'events': "         \
        "'solved, failed'")

static CwLevel *yard_with(const char *edits) {
  CwLevel *level = usual_yard_new();
  cw_test_apply(level, edits);
  return level;
}

static int part_named(const CwSim *sim, const char *name) {
  g_autoptr(GArray) found = cw_wiring_resolve(sim->arena->wiring, 0, name);
  return g_array_index(found, int, 0);
}

/* One tick. Returns how many events the part emitted. */
static int act(CwSim *sim, const char *name, const char *action) {
  int part = part_named(sim, name), emitted = 0;
  const CwEntityType *type =
      cw_part_ports(sim->arena->source->catalog, cw_arena_part(sim->arena, part).part);
  cw_sim_begin_tick(sim);
  cw_sim_act(sim, part, cw_port_named(type->actions, action));
  cw_sim_end_tick(sim);
  CW_EACH_RECORD (CwEvent, event, sim->events)
    emitted += event->kind == CW_EVENT_SIGNAL && event->subject == part;
  return emitted;
}

static bool is_open(const CwSim *sim) {
  return cw_device_is(*cw_sim_device(sim, part_named(sim, "Gate")), CW_DEVICE_ON);
}

static void test_state(void) {
  g_autoptr(CwLevel) level = yard_with(GATE LOCK WIRE("Lock", "solved", "Gate", "open"));
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  g_autoptr(CwSim) wrong = cw_sim_copy(sim);
  act(sim, "Lock", "first");
  act(sim, "Lock", "second");
  act(wrong, "Lock", "third");
  act(wrong, "Lock", "first");
  g_assert_cmphex(cw_sim_hash(sim), !=, cw_sim_hash(wrong));
  g_autoptr(GBytes) saved = cw_sim_save(sim);
  g_autoptr(CwValue) carried = cw_sim_carry_over(sim);
  g_autoptr(CwSim) restored = cw_sim_restore(sim->arena, saved, NULL);
  g_autoptr(CwSim) resumed = cw_sim_resume(sim->arena, carried);
  CwSim *all[] = {sim, restored, resumed, wrong};
  for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
    g_assert_false(is_open(all[i]));
    act(all[i], "Lock", "third");
    g_assert_cmpint(is_open(all[i]), ==, all[i] != wrong);
  }
  g_assert_cmphex(cw_sim_hash(sim), ==, cw_sim_hash(restored));
}

static CwSim *play_own(const char *text, const char *more) {
  g_autofree char *path = cw_test_write("own.lua", text);
  g_autofree char *edits =
      g_strdup_printf(PLACE("script", "Own", 2, ", 'script': '%s', 'properties': {'times': 3}")
                          PLACE("script", "Relay", 3, "") "%s",
                      path, more);
  g_autoptr(CwLevel) level = yard_with(edits);
  return sim_new(level, cw_setup_default());
}

static void test_errors(void) {
  static const char *const cases[][2] = {
      {"function on_run(self) self:emit('done')\nself:emit('dune') end",
       "own.lua:2: 'dune' is not among"},
      {"\nfunction on_run(self)\nself.state.list = {} end", "own.lua:2: self.state may hold"},
      {"function on_run(self) for i = 1, 17 do self.state['n' .. i] = i end end",
       "own.lua:1: self.state"},
      {"function on_run(self)\nwhile true do self:emit('done') end end",
       "own.lua:2: a call may emit"},
      {"function on_walk() end", "own.lua: there is no function on_run"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwSim) sim = play_own(cases[i][0], "");
    g_assert_cmpint(act(sim, "Own", "run"), ==, 0);
    const CwEvent *error = &g_array_index(sim->events, CwEvent, 1);
    g_assert_cmpint(error->kind, ==, CW_EVENT_SCRIPT_ERROR);
    g_assert_nonnull(strstr(error->text, cases[i][1]));
    act(sim, "Own", "run");
    g_assert_cmpint(count_events(sim->events, CW_EVENT_SCRIPT_ERROR), ==, 0);
    g_assert_cmpint(act(sim, "Relay", "run"), ==, 1);
  }
}

/* Each call takes over 20,000 instructions and sets off three more. */
static void test_budget_of_a_tick(void) {
  g_autoptr(CwSim) sim = play_own("function on_run(self) for _ = 1, 20000 do end\n"
                                  "for _ = 1, self.properties.times do self:emit('done') end end",
                                  WIRE("Own", "done", "Own", "run"));
  act(sim, "Own", "run");
  for (int tick = 0; tick < 5; tick++) {
    cw_sim_step(sim, &(CwInput){0});
    g_assert_cmpint(count_events(sim->events, CW_EVENT_ACTION), ==, 200000 / 20000);
    g_assert_cmpint(count_events(sim->events, CW_EVENT_SIGNAL), ==, 3 * 200000 / 20000);
  }
}

#define BASE GATE LOCK PLACE("goal", "Exit", -15, "") PLACE("switch", "Lever", -3, "")
#define CALLED WIRE("Lever", "on", "Lock", "first")
#define OPENED WIRE("Lever", "on", "Gate", "open")

static void test_solver(void) {
  static const struct {
    const char *edits;
    CwWinnability winnability;
    const char *says;
  } cases[] = {
      {BASE CALLED WIRE("Lock", "solved", "Gate", "open"), CW_UNDECIDED,
       "can't see through the script of Lock"},
      {BASE WIRE("Lock", "solved", "Gate", "open"), CW_UNWINNABLE, "Nothing calls Lock"},
      {BASE CALLED OPENED WIRE("Lock", "failed", "Exit", "lose"), CW_UNDECIDED, "script of Lock"},
      {BASE CALLED OPENED, CW_WINNABLE, "The level can be won"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwLevel) level = yard_with(cases[i].edits);
    g_autoptr(CwSolution) solution = cw_solve(level, &(CwSolveOptions){.threads = 1}, NULL);
    g_test_message("%s", solution->verdict.message);
    g_assert_cmpint(solution->winnability, ==, cases[i].winnability);
    g_assert_nonnull(strstr(solution->verdict.message, cases[i].says));
    g_assert_cmpint(solution->is_complete, ==, cases[i].winnability != CW_UNDECIDED);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/script-entities/state", test_state);
  g_test_add_func("/script-entities/errors", test_errors);
  g_test_add_func("/script-entities/budget-of-a-tick", test_budget_of_a_tick);
  g_test_add_func("/script-entities/solver", test_solver);
  return g_test_run();
}
