#include "net/handshake.h"

#include "sim/logic/outcome.h"

#define LONGEST_VERSION 32

#define SCORE(...) CW_MEMBER(CwScore, __VA_ARGS__)
const CwMember cw_score_layout[] = {SCORE(number, INT, 1, INT32_MAX),
                                    SCORE(id, INT, -INT32_MAX, CW_FIRST_PLAYER),
                                    SCORE(at.x, MILLIMETRES),
                                    SCORE(at.y, MILLIMETRES),
                                    SCORE(at.z, MILLIMETRES),
                                    SCORE(health, DOUBLE),
                                    SCORE(shots, INT, 0, INT32_MAX),
                                    SCORE(is_present, BOOL),
                                    {NULL}};

const CwMember cw_scoreboard_layout[] = {CW_MEMBER(CwScoreboard, outcome, INT, 0, CW_OUTCOME_LOST),
                                         CW_MEMBER(CwScoreboard, ticks, INT, 0, INT32_MAX),
                                         {NULL}};

const char *cw_parting_text(CwParting parting) {
  static const char *const texts[CW_PARTINGS] = {
      N_("the player left"),
      N_("the host ended the game"),
      N_("the game is full"),
      N_("the password is wrong or missing"),
      N_("the two are different versions of Causeway"),
      N_("nothing was heard from the player for too long"),
      N_("the player sent too much"),
      N_("a message made no sense"),
      N_("the player fell too far behind")};
  return _(texts[parting]);
}

GByteArray *cw_message_new(CwMessageKind kind, GBytes *rest) {
  GByteArray *message = g_byte_array_new();
  cw_wire_put(message, kind);
  return rest ? g_byte_array_append(message, g_bytes_get_data(rest, NULL),
                                    (guint)g_bytes_get_size(rest))
              : message;
}

GBytes *cw_wire_take_rest(CwWireReader *reader) {
  GBytes *rest = g_bytes_new(reader->next, (size_t)(reader->end - reader->next));
  reader->next = reader->end;
  return rest;
}

GByteArray *cw_greeting_new(CwMessageKind kind, const uint8_t *bytes) {
  GByteArray *message = cw_message_new(kind, NULL);
  g_byte_array_append(message, (const uint8_t *)CW_NETWORK_VERSION, sizeof CW_NETWORK_VERSION);
  return g_byte_array_append(message, bytes, CW_CHALLENGE_BYTES);
}

char *cw_wire_take_greeting(CwWireReader *reader, uint8_t *bytes) {
  GString *version = g_string_new(NULL);
  for (char next; version->len < LONGEST_VERSION && (next = (char)cw_wire_take_bytes(reader, 1));)
    g_string_append_c(version, g_ascii_isprint(next) ? next : '?');
  for (int i = 0; i < CW_CHALLENGE_BYTES && g_str_equal(version->str, CW_NETWORK_VERSION); i++)
    bytes[i] = (uint8_t)cw_wire_take_bytes(reader, 1);
  return g_string_free(version, FALSE);
}

void cw_answer_challenge(const char *password, const uint8_t *challenge, uint8_t *answer) {
  password = password ? password : "";
  GHmac *hmac = g_hmac_new(G_CHECKSUM_SHA256, (const guchar *)password, strlen(password));
  g_hmac_update(hmac, challenge, CW_CHALLENGE_BYTES);
  g_hmac_get_digest(hmac, answer, &(gsize){CW_CHALLENGE_BYTES});
  g_hmac_unref(hmac);
}

CwScore *cw_scoreboard_find(const CwScoreboard *board, CwActorId id) {
  CW_EACH_RECORD (CwScore, score, board->scores)
    if (score->is_present && score->id == id)
      return score;
  return NULL;
}

int cw_scoreboard_count_present(const CwScoreboard *board) {
  int count = 0;
  CW_EACH_RECORD (CwScore, score, board->scores)
    count += score->is_present;
  return count;
}
