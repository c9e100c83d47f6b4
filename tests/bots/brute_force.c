/* The solver against a search of every state, on random dungeons. The search knows only the plan
 * that a dungeon was built from, and has its own copy of the rules. */
#include "bots/dungeons.h"
#include "bots/solver.h"

#define DUNGEONS 150

/* A place is a room, or else one of the three parts of a passage, whose door is the middle one. */
typedef struct {
  uint16_t place, keys, open, locked, switched, spent, count;
} State;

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
    g_autoptr(CwLevel) level = build_dungeon(&dungeon);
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
