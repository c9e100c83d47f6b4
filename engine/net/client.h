/* What the player sees. It runs the player's own movement and weapon at once, shows the others a
 * little in the past, and replays its inputs when the server disagrees. */
#pragma once

#include "net/protocol.h"
#include "sim/arena/live_level.h"

G_BEGIN_DECLS

typedef struct {
  CwCommand command;
  CwPlayer after;
  uint32_t digest; /* of the shot that was shown, until the server's verdict; otherwise 0 */
} CwClientTick;

typedef struct {
  CwArena *arena;
  CwPlayer player; /* as shown */
  GArray *actors;  /* CwActor, as shown; replaced, never changed */
  GArray *events;  /* CwEvent, since the tick began */
  size_t corrections, mispredicted_shots;

  /* The rest is private. */
  CwLiveLevel *live;
  CwHistory history;
  CwClientTick ticks[CW_COMMAND_WINDOW];
  uint32_t sent, done, judged; /* commands */
  uint32_t snapshot, reliable; /* the latest that it has */
  CwInterpolationWindow window;
  int buffer, calm; /* how far the window keeps behind, and for how long that has been enough */
  bool predicts, is_remote;
} CwClient;

/* `welcome` is the server's first report. */
CwClient *cw_client_new(const CwArena *arena, GBytes *welcome);
/* The same for a connection from cw_server_join_remote(). NULL if the welcome makes no sense. */
CwClient *cw_client_new_remote(const CwArena *arena, GBytes *welcome);
void cw_client_free(CwClient *client);

void cw_client_tick(CwClient *client, CwInput input, bool predict);
/* The message for the server. */
GBytes *cw_client_report(const CwClient *client);
void cw_client_receive(CwClient *client, GBytes *message);
/* The player's muzzle, turned as the inputs so far will turn it: even without prediction, the view
 * doesn't wait for the server. */
CwMuzzle cw_client_aim(const CwClient *client);
/* What the client shows, until it next ticks, receives or is asked this. */
CwScene cw_client_scene(const CwClient *client);
/* Moves the actors on, once the tick's messages are in. */
void cw_client_look(CwClient *client);

G_END_DECLS
