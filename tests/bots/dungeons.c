#include "bots/dungeons.h"

#include "import/import.h"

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

Dungeon plan_dungeon(GRand *random) {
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

CwLevel *build_dungeon(const Dungeon *dungeon) {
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
