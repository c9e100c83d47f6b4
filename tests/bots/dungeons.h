/* Random dungeons of rooms, doors, keys, switches, triggers and drops. */
#pragma once

#include "support/support.h"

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

Dungeon plan_dungeon(GRand *random);
CwLevel *build_dungeon(const Dungeon *dungeon);
