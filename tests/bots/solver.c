/* What the solver makes of each kind of way and lock, and how it words it. */
#include "bots/solver.h"

#include "import/import.h"
#include "support/support.h"

/* A walled corridor along X, 4 m wide, with the start at x = 2 and the goal at x = 38. */
#define CORRIDOR                                                                                   \
  "{'op': 'fill', 'rect': [-1,-1,41,5], 'bottom': -12, 'top': 12}\n{'op': 'carve', 'rect': "       \
  "[0,0,40,4], 'bottom': 0}\n"
#define PLACE(type, x, fields)                                                                     \
  "{'op': 'place', 'type': '" type "', 'at': [" #x ",0,2], " fields "}\n"
#define DOOR(x, fields) PLACE("door", x, "'yaw': 90, 'size': [4,6,0.2], 'open': false, " fields)
#define KEY(x, name) PLACE("pickup", x, "'gives': 'key', 'key': '" name "'")
#define WIRE(from, on, to, action, more)                                                           \
  "{'op': 'wire', 'from': '" from "', 'on': '" on "', 'to': '" to "', 'do': '" action "'" more "}" \
  "\n"
#define RAISE(x0, x1, top) "{'op': 'fill', 'rect': [" #x0 ",0," #x1 ",4], 'top': " #top "}\n"
#define PIT(x0, x1, bottom)                                                                        \
  "{'op': 'carve', 'rect': [" #x0 ",0," #x1 ",4], 'bottom': " #bottom "}\n"
#define UP(type, more) PLACE(type, 19, "'name': 'Up', 'to': [21,4,2]" more)
#define SWORD "{'op': 'set', 'ids': [1], 'loadout': 'sword'}\n"

typedef struct {
  const char *name, *edits;
  const char *says; /* the steps, or else why there are none */
  const char *soft_lock;
} Case;

static const Case cases[] = {
    {"key", KEY(6, "red") KEY(8, "blue") DOOR(20, "'key': 'red'"),
     "Take the red key/Open the red door/Reach Exit/"},
    {"key-behind-its-door", KEY(26, "red") DOOR(20, "'key': 'red'"),
     "The red key is behind the red door."},
    {"keys-behind-each-other",
     KEY(15, "red") KEY(26, "blue") DOOR(10, "'key': 'blue'") DOOR(20, "'key': 'red'"),
     "The blue key is behind the blue door."},
    {"no-key", DOOR(20, "'key': 'red'"), "No pickup gives the key to the red door."},
    {"no-wire", DOOR(20, "'name': 'Gate'"), "Nothing opens Gate."},
    {"locked", DOOR(20, "'name': 'Gate', 'opens': 'use', 'locked': true"), "Gate stays locked."},
    {"disabled-goal", "{'op': 'set', 'ids': [2], 'enabled': false}", "Nothing enables Exit."},
    {"drop",
     KEY(6, "red") DOOR(30, "'key': 'red'")
         PIT(12, 20, -2) "{'op': 'ramp', 'from': [18,-2,2], 'to': [26,0,2], 'width': 4}",
     "Take the red key/Open the red door/Reach Exit/", "After the drop at 13, -2, "},
    {"low-ledge", RAISE(10, 20, 1), "Reach Exit/"},
    {"high-ledge", RAISE(10, 20, 1.5), "No way leads to Exit."},
    {"hurdle", RAISE(10, 11, 1), "Reach Exit/"},
    {"narrow-gap", PIT(10, 13, -20), "Reach Exit/"},
    {"wide-gap", PIT(10, 16, -20), "No way leads to Exit."},
    {"link-is-for-npcs", PIT(10, 16, -20) PLACE("link", 9, "'to': [17,0,2]"),
     "No way leads to Exit."},
    {"blocker-is-for-npcs", PLACE("blocker", 9, "'size': [2,3,6]"), "Reach Exit/"},
    {"deadly-fall",
     "{'op': 'define', 'kind': 'player', 'name': 'default', 'safe_fall': 1, 'fall_damage': "
     "100}\n" RAISE(0, 8, 4) "{'op': 'set', 'ids': [1], 'at': [2,4,2]}",
     "No way leads to Exit."},
    {"ladder", RAISE(20, 24, 4) UP("ladder", ""), "Reach Exit/"},
    {"lift", RAISE(20, 24, 4) UP("lift", ""), "Reach Exit/"},
    {"dead-lift", RAISE(20, 24, 4) UP("lift", ", 'automatic': false"),
     "Nothing sends Up when it is needed."},
    {"wired-lift",
     RAISE(20, 24, 4) UP("lift", ", 'automatic': false") PLACE("switch", 16, "'name': 'Call'")
         WIRE("Call", "on", "Up", "go", "") WIRE("Call", "off", "Up", "go", ""),
     "Turn Call on/Go by Up/Reach Exit/"},
    {"teleporter",
     RAISE(20, 24, 12) KEY(6, "red") DOOR(34, "'key': 'red'")
         PLACE("teleporter", 12, "'name': 'Pad', 'to': [28,0,2]"),
     "Take the red key/Go by Pad/Open the red door/Reach Exit/",
     "After passing through Pad there is no way back for the red key."},
    {"shot-switch",
     PIT(10, 18, -20) PLACE("switch", 20, "'name': 'Lever'") WIRE("Lever", "on", "Exit", "win", ""),
     "Shoot Lever/"},
    {"switch-out-of-reach",
     SWORD PIT(10, 18, -20) PLACE("switch", 22, "'name': 'Lever'")
         WIRE("Lever", "on", "Exit", "win", ""),
     "No way leads to Exit."},
    {"guards-behind-their-gate",
     DOOR(20, "'name': 'Gate'") PLACE("spawner", 30, "'name': 'Guards'")
         WIRE("Guards", "all_dead", "Gate", "open", ""),
     "Guards is behind Gate."},
    {"counter",
     DOOR(20, "'name': 'Gate'") PLACE("counter", 1, "'name': 'Sum'")
         PLACE("switch", 6, "'name': 'A'") PLACE("switch", 9, "'name': 'B'")
             WIRE("A", "on", "Sum", "add", ", 'once': true")
                 WIRE("B", "on", "Sum", "add", ", 'once': true")
                     WIRE("Sum", "reached", "Gate", "open", ""),
     "Turn A on/Turn B on/Reach Exit/"},
    {"short-counter",
     DOOR(20, "'name': 'Gate'") PLACE("counter", 1, "'name': 'Sum'")
         PLACE("switch", 6, "'name': 'A'") WIRE("A", "on", "Sum", "add", ", 'once': true")
             WIRE("Sum", "reached", "Gate", "open", ""),
     "Sum never reaches its count."},
    {"timed-door",
     DOOR(20, "'name': 'Gate'") PLACE("switch", 6, "'name': 'A'")
         WIRE("A", "on", "Gate", "open", ", 'once': true")
             WIRE("A", "on", "Gate", "close", ", 'delay': 5"),
     "Turn A on/Reach Exit/", "After waiting for Gate the level can't be won"},
    {"barricade",
     PLACE("prop", 20, "'name': 'Wall', 'model': 'crate', 'scale': [1,4,5], 'health': 10"),
     "Break Wall/Reach Exit/"},
    {"bridge",
     PIT(10, 18, -20) "{'op': 'place', 'type': 'prop', 'name': 'Bridge', 'model': 'crate', 'at': "
                      "[14,-0.27,2], 'scale': [10,0.3,3], 'shown': false}\n" PLACE(
                          "switch", 6, "'name': 'A'") WIRE("A", "on", "Bridge", "show", ""),
     "Turn A on/Reach Exit/"},
    {"key-on-a-pedestal",
     "{'op': 'fill', 'rect': [6,1,8,3], 'top': 1}\n{'op': 'place', 'type': 'pickup', 'gives': "
     "'key', 'at': [7,1,2]}\n" DOOR(20, "'key': 'red'"),
     "Take the red key/Open the red door/Reach Exit/"},
    {"trap-to-walk-round",
     DOOR(20, "'name': 'Gate'") "{'op': 'set', 'ids': [3], 'open': true}\n" PLACE(
         "trigger", 10, "'name': 'Plate', 'size': [1,2,1]")
         WIRE("Plate", "enter", "Gate", "close", ""),
     "Reach Exit/", "After passing through Plate the level can't be won: nothing opens Gate."},
};

static CwSolution *solve(const char *edits) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_apply(level, CORRIDOR PLACE("player_start", 2, "'yaw': -90")
                           PLACE("goal", 38, "'name': 'Exit'"));
  cw_test_apply(level, edits);
  return cw_solve(level, &(CwSolveOptions){.draws = true}, NULL);
}

static void test_case(const void *data) {
  const Case *expected = data;
  g_autoptr(CwSolution) solution = solve(expected->edits);
  g_autoptr(GString) steps = g_string_new(NULL);
  for (guint i = 0; i < solution->steps->len; i++)
    g_string_append_printf(steps, "%s/", g_array_index(solution->steps, CwFinding, i).message);
  g_assert_cmpstr(solution->winnability == CW_WINNABLE ? steps->str : solution->verdict.message, ==,
                  expected->says);
  const char *first = solution->soft_locks->len > 0
                          ? g_array_index(solution->soft_locks, CwFinding, 0).message
                          : "none";
  g_autofree char *start =
      g_strndup(first, strlen(expected->soft_lock ? expected->soft_lock : "none"));
  g_assert_cmpstr(start, ==, expected->soft_lock ? expected->soft_lock : "none");
}

/* Sixteen switches that each lock the gate have more states than it looks at. */
static void test_gives_up(void) {
  g_autoptr(GString) edits = g_string_new(DOOR(20, "'name': 'Gate'"));
  for (int i = 0; i < 16; i++)
    g_string_append_printf(edits,
                           "{'op': 'place', 'type': 'switch', 'at': [%d,0,1], 'logic_wires': "
                           "[{'on': 'on', 'to': 'Gate', 'do': 'lock'}]}\n",
                           i + 2);
  g_autoptr(CwSolution) solution = solve(edits->str);
  g_assert_cmpint(solution->winnability, ==, CW_UNDECIDED);
  g_assert_nonnull(strstr(solution->verdict.message, "could not decide"));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_set_nonfatal_assertions();
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/solver/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/solver/gives-up", test_gives_up);
  return g_test_run();
}
