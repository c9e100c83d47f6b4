/* The solver against a search of every state, on random dungeons. The search knows only the plan
 * that a dungeon was built from, and has its own copy of the rules. */
#include "bots/solver.h"
#include "import/import.h"
#include "support/support.h"

#define DUNGEONS 150

enum {
  SIDE = 3,
  ROOMS = SIDE * SIDE,
  PASSAGES = 2 * SIDE * (SIDE - 1),
  KEYS = 3,
  MOST_WIRES = 16,
  COUNTER = PASSAGES, /* as a wire's target, and as its source */
  PITCH = 9,          /* metres: a room of 6 and a wall of 3 */
};

typedef enum {
  WALLED,
  CLEAR,
  KEYED,
  WIRED
} PassageKind;
typedef enum {
  EMPTY,
  KEY,
  SWITCH,
  TRIGGER
} Content;
typedef enum {
  OPEN,
  CLOSE,
  TOGGLE,
  LOCK,
  UNLOCK,
  ADD
} Action;

typedef struct {
  int rooms[2];
  PassageKind kind;
  int key;
  bool starts_open;
} Passage;

typedef struct {
  int from;             /* a room, or -1 for the counter */
  bool on_second_event; /* off, or leave */
  int to;
  Action action;
  bool once;
} Wire;

typedef struct {
  bool is_high[ROOMS];
  Content contents[ROOMS];
  int keys[ROOMS], goal, wire_count;
  Passage passages[PASSAGES];
  Wire wires[MOST_WIRES];
} Dungeon;

/* A place is a room, or else one of the three parts of a passage, whose door is the middle one. */
typedef struct {
  uint16_t place, keys, open, locked, switched, spent, count;
} State;

static void plan_passages(Dungeon *dungeon, GRand *random) {
  for (int i = 0; i < PASSAGES; i++) {
    int along = i / 2 % (SIDE - 1), across = i / 2 / (SIDE - 1);
    int first = i % 2 ? along * SIDE + across : across * SIDE + along,
        second = first + (i % 2 ? SIDE : 1);
    Passage passage = {{first, second},
                       (PassageKind)g_rand_int_range(random, WALLED, WIRED + 1),
                       g_rand_int_range(random, 0, KEYS)};
    if (passage.kind != WALLED &&
        (dungeon->is_high[first] != dungeon->is_high[second] || g_rand_double(random) < 0.15))
      passage.kind = CLEAR;
    passage.starts_open = passage.kind == WIRED && g_rand_double(random) < 0.3;
    dungeon->passages[i] = passage;
  }
}

static void plan_wire(Dungeon *dungeon, GRand *random, int from, double spite) {
  Wire wire = {from, from >= 0 && g_rand_double(random) < 0.25,
               g_rand_int_range(random, 0, PASSAGES), OPEN, g_rand_double(random) < 0.4};
  for (int tries = 0; tries < PASSAGES && dungeon->passages[wire.to].kind < KEYED; tries++)
    wire.to = (wire.to + 1) % PASSAGES;
  if (g_rand_double(random) < spite)
    wire.action = (Action)g_rand_int_range(random, CLOSE, UNLOCK + 1);
  if (from >= 0 && g_rand_double(random) < 0.2) {
    wire.to = COUNTER;
    wire.action = ADD;
  }
  if (dungeon->wire_count < MOST_WIRES &&
      (wire.to == COUNTER || dungeon->passages[wire.to].kind >= KEYED))
    dungeon->wires[dungeon->wire_count++] = wire;
}

static Dungeon plan_dungeon(GRand *random) {
  Dungeon dungeon = {.goal = g_rand_int_range(random, 2, ROOMS)};
  double spite = g_rand_boolean(random) ? 0.5 : 0.05,
         highness = g_rand_double_range(random, 0.5, 1.1);
  for (int i = 0; i < ROOMS; i++) {
    dungeon.is_high[i] = i == 0 || g_rand_double(random) < highness;
    dungeon.contents[i] =
        (Content)g_rand_int_range(random, g_rand_boolean(random), i == 0 ? TRIGGER : TRIGGER + 1);
    dungeon.keys[i] = g_rand_int_range(random, 0, KEYS);
  }
  plan_passages(&dungeon, random);
  plan_wire(&dungeon, random, -1, spite);
  for (int i = 0; i < ROOMS; i++)
    for (int count = dungeon.contents[i] >= SWITCH ? g_rand_int_range(random, 1, 3) : 0; count > 0;
         count--)
      plan_wire(&dungeon, random, i, spite);
  return dungeon;
}

static CwVec3 centre_of(const Dungeon *dungeon, int room) {
  int row = room / SIDE;
  return cw_vec3(room % SIDE * PITCH, dungeon->is_high[room] ? 2.5 : 0, row * PITCH);
}

static void write_wires(const Dungeon *dungeon, int from, GString *text) {
  static const char *const actions[] = {"open", "close", "toggle", "lock", "unlock", "add"},
                           *const events[][2] = {
                               [SWITCH] = {"on", "off"}, [TRIGGER] = {"enter", "leave"}};
  const char *comma = "";
  g_string_append(text, ", 'logic_wires': [");
  for (const Wire *wire = dungeon->wires; wire < dungeon->wires + dungeon->wire_count; wire++)
    if (wire->from == from) {
      g_string_append_printf(text, "%s{'on': '%s', 'to': 'n%d', 'do': '%s', 'once': %s}", comma,
                             from < 0 ? "reached"
                                      : events[dungeon->contents[from]][wire->on_second_event],
                             wire->to, actions[wire->action], wire->once ? "true" : "false");
      comma = ", ";
    }
  g_string_append(text, "]}\n");
}

static void write_hollow(GString *text, CwVec3 middle, double half_x, double half_z) {
  g_string_append_printf(text, "{'op': 'carve', 'rect': [%g,%g,%g,%g], 'bottom': %g}\n",
                         middle.x - half_x, middle.z - half_z, middle.x + half_x, middle.z + half_z,
                         middle.y);
}

static void write_room(const Dungeon *dungeon, int room, GString *text) {
  static const char *const things[] = {[KEY] = "'pickup', 'gives': 'key'",
                                       [SWITCH] = "'switch'",
                                       [TRIGGER] = "'trigger', 'size': [6,4,6]"};
  CwVec3 at = centre_of(dungeon, room);
  write_hollow(text, at, 3, 3);
  if (room == dungeon->goal || room == 0)
    g_string_append_printf(text, "{'op': 'place', 'type': %s, 'at': [%g,%g,%g]}\n",
                           room ? "'goal'" : "'player_start', 'loadout': 'sword'", at.x + 2, at.y,
                           at.z + 2);
  if (dungeon->contents[room] == EMPTY)
    return;
  g_string_append_printf(text, "{'op': 'place', 'type': %s, 'at': [%g,%g,%g]",
                         things[dungeon->contents[room]], at.x, at.y, at.z);
  if (dungeon->contents[room] == KEY)
    g_string_append_printf(text, ", 'key': 'k%d'}\n", dungeon->keys[room]);
  else
    write_wires(dungeon, room, text);
}

static void write_passage(const Dungeon *dungeon, int index, GString *text) {
  const Passage *passage = &dungeon->passages[index];
  CwVec3 ends[] = {centre_of(dungeon, passage->rooms[0]), centre_of(dungeon, passage->rooms[1])},
         middle = cw_mix(ends[0], ends[1], 0.5);
  for (int end = 0; end < 2 && passage->kind != WALLED; end++) {
    CwVec3 half = cw_mix(ends[end], middle, 0.5);
    half.y = ends[end].y;
    write_hollow(text, half, index % 2 ? 1 : PITCH / 4.0, index % 2 ? PITCH / 4.0 : 1);
  }
  if (passage->kind < KEYED)
    return;
  g_string_append_printf(text,
                         "{'op': 'place', 'type': 'door', 'name': 'n%d', 'at': [%g,%g,%g], 'yaw': "
                         "%d, 'size': [2,9,0.2], 'open': %s",
                         index, middle.x, middle.y, middle.z, index % 2 ? 0 : 90,
                         passage->starts_open ? "true" : "false");
  g_string_append_printf(text, passage->kind == KEYED ? ", 'key': 'k%d'}\n" : "}\n", passage->key);
}

static CwLevel *build(const Dungeon *dungeon) {
  g_autoptr(GString) text = g_string_new("{'op': 'fill', 'rect': [-4,-4,22,22], 'top': 9}\n");
  for (int i = 0; i < ROOMS; i++)
    write_room(dungeon, i, text);
  for (int i = 0; i < PASSAGES; i++)
    write_passage(dungeon, i, text);
  g_string_append_printf(text, "{'op': 'place', 'type': 'counter', 'at': [0,20,0], 'name': 'n%d'",
                         COUNTER);
  write_wires(dungeon, -1, text);
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 0.5), &cw_import_loader);
  cw_test_apply(level, text->str);
  return level;
}

/* The counter's own wires come after all of those that added to it. */
static State fire(const Dungeon *dungeon, State state, int from, bool second_event) {
  int count_before = state.count;
  for (int i = 0; i < dungeon->wire_count; i++) {
    const Wire *wire = &dungeon->wires[i];
    uint16_t bit = (uint16_t)(1 << wire->to);
    if (wire->from != from || wire->on_second_event != second_event || state.spent >> i & 1)
      continue;
    state.spent |= (uint16_t)(wire->once << i);
    state.open = wire->action == OPEN    ? state.open | bit
                 : wire->action == CLOSE ? state.open & ~bit
                                         : state.open;
    state.open ^= wire->action == TOGGLE ? bit : 0;
    state.locked = wire->action == LOCK     ? state.locked | bit
                   : wire->action == UNLOCK ? state.locked & ~bit
                                            : state.locked;
    state.count = MIN(2, state.count + (wire->action == ADD));
  }
  return count_before < 2 && state.count == 2 ? fire(dungeon, state, -1, false) : state;
}

static State moved(const Dungeon *dungeon, State state, int to) {
  int from = state.place;
  state.place = (uint16_t)to;
  if (from < ROOMS && dungeon->contents[from] == TRIGGER)
    return fire(dungeon, state, from, true);
  return to < ROOMS && dungeon->contents[to] == TRIGGER ? fire(dungeon, state, to, false) : state;
}

static void list_in_room(const Dungeon *dungeon, State state, GArray *next) {
  int room = state.place;
  State changed = state;
  if (dungeon->contents[room] == KEY)
    changed.keys |= (uint16_t)(1 << dungeon->keys[room]);
  if (dungeon->contents[room] == SWITCH) {
    changed.switched ^= (uint16_t)(1 << room);
    changed = fire(dungeon, changed, room, state.switched >> room & 1);
  }
  g_array_append_val(next, changed);
  for (int i = 0; i < 2 * PASSAGES; i++)
    if (dungeon->passages[i / 2].kind != WALLED && dungeon->passages[i / 2].rooms[i % 2] == room) {
      changed = moved(dungeon, state, ROOMS + i / 2 * 3 + i % 2 * 2);
      g_array_append_val(next, changed);
    }
}

static void list_in_passage(const Dungeon *dungeon, State state, GArray *next) {
  int index = (state.place - ROOMS) / 3, part = (state.place - ROOMS) % 3, side = part / 2;
  const Passage *passage = &dungeon->passages[index];
  State ways[3] = {state, state, state};
  bool is_locked = state.locked >> index & 1;
  if (part == 1) {
    ways[0].place--;
    ways[1].place++;
  } else {
    ways[0] = moved(dungeon, state, passage->rooms[side]);
    if (passage->kind == CLEAR &&
        dungeon->is_high[passage->rooms[side]] >= dungeon->is_high[passage->rooms[!side]])
      ways[1].place = (uint16_t)(state.place + 2 - 4 * side);
    else if (passage->kind != CLEAR && state.open >> index & 1 && !is_locked)
      ways[1].place = (uint16_t)(state.place + 1 - 2 * side);
    if (passage->kind == KEYED && state.keys >> passage->key & 1 && !is_locked)
      ways[2].open |= (uint16_t)(1 << index);
  }
  g_array_append_vals(next, ways, 3);
}

typedef struct {
  bool is_winnable, has_soft_lock;
} Answer;

static Answer search_all(const Dungeon *dungeon) {
  g_autoptr(GHashTable) numbers =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  g_autoptr(GArray) states = g_array_new(FALSE, TRUE, sizeof(State)),
                    next = g_array_new(FALSE, FALSE, sizeof(State)),
                    edges = g_array_new(FALSE, FALSE, sizeof(guint[2]));
  g_array_set_size(states, 1);
  for (int i = 0; i < PASSAGES; i++)
    g_array_index(states, State, 0).open |= (uint16_t)(dungeon->passages[i].starts_open << i);
  for (guint i = 0; i < states->len; i++) {
    State state = g_array_index(states, State, i);
    (state.place < ROOMS ? list_in_room : list_in_passage)(dungeon, state,
                                                           g_array_set_size(next, 0));
    for (guint j = 0; j < next->len; j++) {
      g_autoptr(GBytes) key = g_bytes_new(&g_array_index(next, State, j), sizeof(State));
      guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
      if (!number) {
        number = g_array_append_val(states, g_array_index(next, State, j))->len - 1;
        g_hash_table_insert(numbers, g_bytes_ref(key), GUINT_TO_POINTER(number));
      }
      g_array_append_vals(edges, (guint[]){i, number}, 1);
    }
  }
  g_autofree bool *wins = g_new0(bool, states->len + 1);
  for (guint i = 0; i < states->len; i++)
    wins[i] = g_array_index(states, State, i).place == dungeon->goal;
  for (bool grew = true; grew;) {
    grew = false;
    for (guint i = edges->len; i-- > 0;) {
      const guint *edge = (const guint *)(void *)edges->data + 2 * (size_t)i;
      grew |= wins[edge[1]] && !wins[edge[0]];
      wins[edge[0]] |= wins[edge[1]];
    }
  }
  return (Answer){wins[0], wins[0] && memchr(wins, false, states->len)};
}

static void test_random_dungeons(void) {
  int counts[3] = {0};
  for (guint32 seed = 1; seed <= DUNGEONS; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Dungeon dungeon = plan_dungeon(random);
    g_autoptr(CwLevel) level = build(&dungeon);
    g_autoptr(CwSolution) solution =
        cw_solve(level, &(CwSolveOptions){.threads = 1, .draws = seed % 10 == 0}, NULL);
    Answer expected = search_all(&dungeon);
    counts[expected.is_winnable + expected.has_soft_lock]++;
    if (solution->winnability != (expected.is_winnable ? CW_WINNABLE : CW_UNWINNABLE) ||
        (solution->soft_locks->len > 0) != expected.has_soft_lock)
      g_test_fail_printf("seed %u: winnable %d and soft lock %d, but it says: %s %u soft locks",
                         seed, expected.is_winnable, expected.has_soft_lock,
                         solution->verdict.message, solution->soft_locks->len);
  }
  g_test_message("%d unwinnable, %d sound, %d with soft locks", counts[0], counts[1], counts[2]);
  for (int i = 0; i < 3; i++)
    g_assert_cmpint(counts[i], >, DUNGEONS / 10);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/brute-force/random-dungeons", test_random_dungeons);
  return g_test_run();
}
