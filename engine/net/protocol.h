/* What client and server agree on; docs/playing.md describes the messages.
 *
 * Commands and reliable events are numbered and repeated until they are acknowledged, so each takes
 * effect once and in order. State is sent as its difference from a snapshot that the client is
 * known to have, so whatever changed is sent until it is acknowledged, and then no more. */
#pragma once

#include "sim/player/player.h"

G_BEGIN_DECLS

/* The most commands that a client keeps, and the snapshots that either side does. */
#define CW_COMMAND_WINDOW 256
#define CW_SNAPSHOT_WINDOW 128
/* A remote client, one across a real network, gets a snapshot after so many ticks. */
#define CW_REMOTE_STRIDE 3

/* What the client showed: the actors at `tick`, between the two snapshots that it had round it. */
typedef struct {
  uint32_t from, tick, to;
} CwInterpolationWindow;

typedef struct {
  CwInput input;
  CwInterpolationWindow window;
  bool predicted; /* the client has shown its effects, and needn't be told of them */
} CwCommand;

void cw_wire_put_command(GByteArray *message, const CwCommand *before, const CwCommand *command);
void cw_wire_take_command(CwWireReader *reader, CwCommand *command);

/* An event that only the server can know of, or its verdict on a shot that the client predicted. */
typedef struct {
  uint32_t command; /* for a verdict; otherwise 0 */
  uint32_t digest;
  CwEvent event;
} CwReliableEvent;

/* Sums up where the pellets of the shot among these events went; 0 if there is none. */
uint32_t cw_shot_digest(const CwEvent *events, size_t count);

/* Numbered from 1, by the ticks that the server had run plus one. */
typedef struct {
  uint32_t number;
  CwPlayer player;
  GArray *actors; /* CwActor, the other players last, at whole millimetres; shared if unchanged */
} CwSnapshot;

/* Starts zeroed. */
typedef struct {
  CwSnapshot snapshots[CW_SNAPSHOT_WINDOW];
} CwHistory;

void cw_history_clear(CwHistory *history);
/* Takes its actors over. */
void cw_history_add(CwHistory *history, const CwSnapshot *snapshot);
/* NULL if it is lost or too old. */
const CwSnapshot *cw_history_find(const CwHistory *history, uint32_t number);
/* A reference to the actors as they were seen, or NULL. */
GArray *cw_history_view(const CwHistory *history, CwInterpolationWindow window);

/* Part of the way from one to the other, unless it has jumped there. */
CwActor cw_actor_between(const CwActor *from, const CwActor *to, double fraction);

/* `base` may be NULL. */
void cw_wire_put_snapshot(GByteArray *message, const CwSnapshot *base, const CwSnapshot *snapshot);
/* This fails the reader on anything that no run in the arena has. */
CwSnapshot cw_wire_take_snapshot(CwWireReader *reader, const CwArena *arena, const CwSnapshot *base,
                                 uint32_t number);

/* Each event in a message is sent as its difference from the last of its kind. Starts zeroed, but
 * for `is_remote`, which rounds the numbers to thousandths. */
typedef struct {
  bool is_remote;
  CwEvent last[CW_EVENT_KINDS];
} CwEventCoder;

void cw_wire_put_event(GByteArray *message, CwEventCoder *coder, const CwReliableEvent *item);
/* Fails the reader as cw_wire_take_snapshot() does. */
CwReliableEvent cw_wire_take_event(CwWireReader *reader, CwEventCoder *coder, const CwArena *arena,
                                   const CwSnapshot *snapshot);

/* Another player as a client is told of it. Its `state` holds what it takes to draw it. */
CwActor cw_other_player_actor(const CwPlayer *player, const CwArena *arena);
/* As much of the player as that tells. */
CwPlayer cw_other_player(const CwActor *actor, const CwArena *arena);

G_END_DECLS
