/* What a host and a guest say round the client's and the server's messages; docs/together.md gives
 * their order. Each message begins with its kind. */
#pragma once

#include "base/layout.h"
#include "sim/arena/events.h"

G_BEGIN_DECLS

/* Client and server must simulate alike, so both must be of the same release. */
#define CW_NETWORK_VERSION CW_VERSION
#define CW_MOST_GUESTS 8
#define CW_USUAL_TIMEOUT 15    /* seconds of silence */
#define CW_LOADING_TIMEOUT 120 /* the same, while a guest opens the level */
#define CW_CHALLENGE_BYTES 32  /* and of the answer */

/* In bytes. */
#define CW_MAX_GUEST_MESSAGE (16 << 10)
#define CW_MAX_HOST_MESSAGE (4 << 20)
#define CW_MAX_SENT_PACKAGE (512 << 20)

typedef enum {
  CW_MESSAGE_CHALLENGE, /* the host's version, and random bytes */
  CW_MESSAGE_ANSWER,    /* the guest's version, and their HMAC under the password */
  CW_MESSAGE_OFFER,     /* the package's size, and the player start */
  CW_MESSAGE_PIECE,     /* of the package */
  CW_MESSAGE_READY,
  CW_MESSAGE_WELCOME, /* the guest's number, and the server's first report */
  CW_MESSAGE_COMMANDS,
  CW_MESSAGE_REPORT,
  CW_MESSAGE_SCORES,
  CW_MESSAGE_LEAVE,   /* with the last commands */
  CW_MESSAGE_GOODBYE, /* a CwParting */
} CwMessageKind;

/* Why a host and a guest part. */
typedef enum {
  CW_PARTING_LEFT,
  CW_PARTING_ENDED,
  CW_PARTING_FULL,
  CW_PARTING_PASSWORD,
  CW_PARTING_VERSION,
  CW_PARTING_SILENT,
  CW_PARTING_FLOOD,
  CW_PARTING_NONSENSE,
  CW_PARTING_BEHIND,
  CW_PARTINGS,
} CwParting;

/* Translated, with no capital or full stop. */
const char *cw_parting_text(CwParting parting);

/* `rest` may be NULL. */
GByteArray *cw_message_new(CwMessageKind kind, GBytes *rest);
/* All that a reader has yet to read, as a copy. */
GBytes *cw_wire_take_rest(CwWireReader *reader);

/* A challenge or an answer. */
GByteArray *cw_greeting_new(CwMessageKind kind, const uint8_t *bytes);
/* Returns the other's version, fit to print. `bytes` are set only if that is our own. */
char *cw_wire_take_greeting(CwWireReader *reader, uint8_t *bytes);
/* NULL is the empty password. */
void cw_answer_challenge(const char *password, const uint8_t *challenge, uint8_t *answer);

/* A player who has joined, as it is or as it left. */
typedef struct {
  int number; /* from 1, in the order of joining */
  CwActorId id;
  CwVec3 at;
  double health;
  int shots;
  bool is_present;
} CwScore;

extern const CwMember cw_score_layout[];

/* What everyone is told of the game. */
typedef struct {
  GArray *scores; /* CwScore, by number */
  int outcome;    /* a CwOutcome */
  int ticks;      /* up to that */
} CwScoreboard;

extern const CwMember cw_scoreboard_layout[]; /* without the scores */

/* NULL unless such a player is present. */
CwScore *cw_scoreboard_find(const CwScoreboard *board, CwActorId id);
int cw_scoreboard_count_present(const CwScoreboard *board);

G_END_DECLS
