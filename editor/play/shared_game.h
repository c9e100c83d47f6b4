/* A game with others, as its host or as a guest, for a play-test to show. It keeps real time, and
 * never blocks. One thread at a time uses each. */
#pragma once

#include "net/guest.h"
#include "net/host.h"

/* Read the members freely. */
typedef struct {
  CwHost *host; /* one of these two is NULL */
  CwGuest *guest;
  CwLocalRun *run;
  CwLevel *level; /* the one that is played, as the editor had it */
  char *address;  /* HOST:PORT */
  const CwScoreboard *board;
  int number; /* the player's own on that */
  int64_t listened;
} CwSharedGame;

typedef struct {
  const char *address;
  int port;
  const char *password;
  const CwLevel *level;
  CwSetup setup;
} CwHostRequest;

/* These two block, while they pack or fetch the level. */
CwSharedGame *cw_shared_game_host(const CwHostRequest *request, GError **error);
CwSharedGame *cw_shared_game_join(const char *address, const char *password, CwProgress *progress,
                                  GError **error);
/* Leaves it, or ends it for everyone. */
void cw_shared_game_free(CwSharedGame *game);

/* Takes in what has arrived, and returns the seconds since the last call. */
double cw_shared_game_listen(CwSharedGame *game);
void cw_shared_game_tick(CwSharedGame *game, CwInput input, CwChannelSettings channel);
/* NULL while it goes on. Translated, with no capital or full stop. */
const char *cw_shared_game_why_over(const CwSharedGame *game);
/* Where it is, and how many play. */
char *cw_shared_game_describe(const CwSharedGame *game);
