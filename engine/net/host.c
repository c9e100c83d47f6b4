#include "net/host.h"

#include "sim/logic/outcome.h"

#include <sys/random.h>

#define PIECE_BYTES (32 << 10)
#define MOST_BACKLOG (128 << 10) /* bytes of the package on their way to one guest */
#define MOST_EVENTS_A_CALL 2048
#define MOST_TOLD_SCORES 1000 /* of those who have left, to a newcomer */
#define SCORE_TICKS 30
/* A longer gap between two calls is the host's own stall, and not a guest's silence. */
#define LONGEST_GAP 0.25

/* A token bucket limits what a guest sends. It holds enough for all that queues up in a stall. */
#define BYTES_A_SECOND (512 << 10)
#define BUCKET_SECONDS 8
#define LEAST_COST 2048 /* bytes, so that many small messages count too */

typedef enum {
  STAGE_FREE,
  STAGE_CHALLENGED,
  STAGE_LOADING,
  STAGE_PLAYING,
  STAGE_LEAVING, /* its last commands are being carried out */
} Stage;

typedef struct {
  Stage stage;
  uint8_t challenge[CW_CHALLENGE_BYTES];
  double silence, tokens;
  size_t sent; /* of the package */
  CwConnection *connection;
  guint score; /* its index */
} Peer;

struct CwHost {
  CwTransport *transport;
  CwServer *server;
  GBytes *package;
  CwHostOptions options; /* owns the password */
  CwScoreboard board;
  GArray *peers; /* Peer, by the transport's number */
};

static int number_of(const CwHost *host, const Peer *peer) {
  return (int)(peer - &g_array_index(host->peers, Peer, 0));
}

/* Takes the message over. */
static void send_to(CwHost *host, const Peer *peer, GByteArray *message, bool reliable) {
  host->transport->send(host->transport, number_of(host, peer), message, reliable);
  g_byte_array_unref(message);
}

static size_t backlog_of(const CwHost *host, const Peer *peer) {
  return host->transport->backlog(host->transport, number_of(host, peer));
}

static CwScore *score_at(const CwHost *host, guint index) {
  return &g_array_index(host->board.scores, CwScore, index);
}

static void update_score(const CwHost *host, CwScore *score) {
  const CwPlayer *player = cw_sim_player(cw_server_sim(host->server), score->id);
  score->at = cw_round_to_millimetres(player->body.at);
  score->health = player->health;
}

static guint add_score(CwHost *host, CwActorId id) {
  CwScore score = {(int)host->board.scores->len + 1, id, .is_present = true};
  update_score(host, &score);
  g_array_append_val(host->board.scores, score);
  return host->board.scores->len - 1;
}

/* Those who are present, and of the others those with an index from `first` to before `end`. */
static GByteArray *scores_new(const CwHost *host, guint first, guint end) {
  GByteArray *message = cw_message_new(CW_MESSAGE_SCORES, NULL);
  cw_wire_put_changes(message, cw_scoreboard_layout, &(CwScoreboard){0}, &host->board);
  for (guint i = 0; i < host->board.scores->len; i++)
    if (score_at(host, i)->is_present || (i >= first && i < end))
      cw_wire_put_changes(message, cw_score_layout, &(CwScore){0}, score_at(host, i));
  return message;
}

static void send_scores(CwHost *host, guint first, guint end) {
  CW_EACH_RECORD (Peer, peer, host->peers)
    if (peer->connection)
      send_to(host, peer, scores_new(host, first, end), true);
}

/* Takes the sentence over. */
static void tell(const CwHost *host, char *sentence) {
  if (host->options.tell)
    host->options.tell(sentence);
  g_free(sentence);
}

static void dismiss(CwHost *host, Peer *peer, CwParting parting) {
  if (peer->connection) {
    score_at(host, peer->score)->is_present = false;
    send_scores(host, peer->score, peer->score + 1);
    g_clear_pointer(&peer->connection, cw_server_leave);
    tell(host,
         g_strdup_printf(_("Player %u is gone: %s"), peer->score + 1, cw_parting_text(parting)));
  } else {
    tell(host, g_strdup_printf(_("Someone didn't get in: %s"), cw_parting_text(parting)));
  }
  GByteArray *goodbye = cw_message_new(CW_MESSAGE_GOODBYE, NULL);
  cw_wire_put(goodbye, parting);
  send_to(host, peer, goodbye, true);
  host->transport->close(host->transport, number_of(host, peer));
  *peer = (Peer){STAGE_FREE};
}

CwHost *cw_host_new(CwTransport *transport, CwServer *server, GBytes *package,
                    CwHostOptions options) {
  CwHost *host = g_new(CwHost, 1);
  *host = (CwHost){transport,
                   server,
                   g_bytes_ref(package),
                   options,
                   {g_array_new(FALSE, FALSE, sizeof(CwScore))},
                   g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Peer)), CW_MOST_PEERS)};
  host->options.password = g_strdup(options.password);
  if (options.plays)
    add_score(host, CW_FIRST_PLAYER);
  return host;
}

void cw_host_free(CwHost *host) {
  if (!host)
    return;
  host->options.tell = NULL;
  CW_EACH_RECORD (Peer, peer, host->peers)
    if (peer->stage != STAGE_FREE)
      dismiss(host, peer, CW_PARTING_ENDED);
  host->transport->free(host->transport);
  g_bytes_unref(host->package);
  g_free((char *)host->options.password);
  g_array_unref(host->board.scores);
  g_array_unref(host->peers);
  g_free(host);
}

const CwScoreboard *cw_host_scoreboard(const CwHost *host) {
  return &host->board;
}

static void challenge(CwHost *host, Peer *peer) {
  *peer = (Peer){STAGE_CHALLENGED, .tokens = BYTES_A_SECOND * BUCKET_SECONDS};
  /* A challenge that could be foreseen would let an overheard answer be used again. */
  if (getentropy(peer->challenge, sizeof peer->challenge) == 0)
    send_to(host, peer, cw_greeting_new(CW_MESSAGE_CHALLENGE, peer->challenge), true);
  else
    dismiss(host, peer, CW_PARTING_ENDED);
}

/* It takes as long whichever byte is wrong. */
static bool is_right(const CwHost *host, const Peer *peer, const uint8_t *answer) {
  uint8_t expected[CW_CHALLENGE_BYTES], difference = 0;
  cw_answer_challenge(host->options.password, peer->challenge, expected);
  for (int i = 0; i < CW_CHALLENGE_BYTES; i++)
    difference |= expected[i] ^ answer[i];
  return difference == 0 || !host->options.password || !*host->options.password;
}

static void take_answer(CwHost *host, Peer *peer, CwWireReader *reader) {
  uint8_t answer[CW_CHALLENGE_BYTES] = {0};
  g_autofree char *version = cw_wire_take_greeting(reader, answer);
  int guests = 0;
  CW_EACH_RECORD (Peer, other, host->peers)
    guests += other->stage > STAGE_CHALLENGED;
  if (reader->failed) {
    dismiss(host, peer, CW_PARTING_NONSENSE);
  } else if (!g_str_equal(version, CW_NETWORK_VERSION)) {
    dismiss(host, peer, CW_PARTING_VERSION);
  } else if (!is_right(host, peer, answer)) {
    dismiss(host, peer, CW_PARTING_PASSWORD);
  } else if (guests == CW_MOST_GUESTS) {
    dismiss(host, peer, CW_PARTING_FULL);
  } else {
    GByteArray *offer = cw_message_new(CW_MESSAGE_OFFER, NULL);
    cw_wire_put(offer, g_bytes_get_size(host->package));
    cw_wire_put(offer, cw_server_sim(host->server)->arena->setup.start);
    send_to(host, peer, offer, true);
    peer->stage = STAGE_LOADING;
    peer->silence = 0;
  }
}

/* A piece at a time, so that a slow guest costs little memory and holds up no one. */
static void send_pieces(CwHost *host, Peer *peer) {
  size_t size = g_bytes_get_size(host->package);
  while (peer->sent < size && backlog_of(host, peer) < MOST_BACKLOG) {
    g_autoptr(GBytes) piece =
        g_bytes_new_from_bytes(host->package, peer->sent, MIN(PIECE_BYTES, size - peer->sent));
    send_to(host, peer, cw_message_new(CW_MESSAGE_PIECE, piece), true);
    peer->sent += g_bytes_get_size(piece);
    peer->silence = 0;
  }
}

static void welcome(CwHost *host, Peer *peer) {
  peer->connection = cw_server_join_remote(host->server);
  peer->score = add_score(host, cw_server_player(peer->connection)->id);
  peer->stage = STAGE_PLAYING;
  peer->silence = 0;
  guint count = host->board.scores->len;
  g_autoptr(GBytes) report = cw_server_report(peer->connection);
  GByteArray *message = cw_message_new(CW_MESSAGE_WELCOME, NULL);
  cw_wire_put(message, count);
  g_byte_array_append(message, g_bytes_get_data(report, NULL), (guint)g_bytes_get_size(report));
  send_to(host, peer, scores_new(host, count - MIN(count, MOST_TOLD_SCORES), count), true);
  send_to(host, peer, message, true);
  send_scores(host, 0, 0);
  tell(host, g_strdup_printf(_("Player %u has joined"), count));
}

static void take_commands(Peer *peer, CwWireReader *reader, bool are_last) {
  if (peer->stage == STAGE_LEAVING)
    return;
  g_autoptr(GBytes) commands = cw_wire_take_rest(reader);
  cw_server_receive(peer->connection, commands);
  peer->stage = are_last ? STAGE_LEAVING : STAGE_PLAYING;
  peer->silence = 0;
}

static void take_message(CwHost *host, Peer *peer, GBytes *message) {
  CwWireReader reader = cw_wire_reader(message);
  uint64_t kind = cw_wire_take(&reader);
  peer->tokens -= (double)MAX(g_bytes_get_size(message), LEAST_COST);
  if (peer->tokens < 0 || g_bytes_get_size(message) > CW_MAX_GUEST_MESSAGE)
    dismiss(host, peer, CW_PARTING_FLOOD);
  else if (kind == CW_MESSAGE_ANSWER && peer->stage == STAGE_CHALLENGED)
    take_answer(host, peer, &reader);
  else if (kind == CW_MESSAGE_READY && peer->stage == STAGE_LOADING &&
           peer->sent == g_bytes_get_size(host->package))
    welcome(host, peer);
  else if ((kind == CW_MESSAGE_COMMANDS || kind == CW_MESSAGE_LEAVE) && peer->connection)
    take_commands(peer, &reader, kind == CW_MESSAGE_LEAVE);
  else
    dismiss(host, peer, kind == CW_MESSAGE_LEAVE ? CW_PARTING_LEFT : CW_PARTING_NONSENSE);
}

static void pass_time(Peer *peer, double seconds) {
  peer->silence += MIN(seconds, LONGEST_GAP);
  peer->tokens =
      MIN(peer->tokens + BYTES_A_SECOND * seconds, BYTES_A_SECOND * MAX(BUCKET_SECONDS, seconds));
  if (peer->connection)
    cw_server_pass_time(peer->connection, seconds);
}

static void attend(CwHost *host, Peer *peer) {
  double patience = host->options.timeout;
  if (peer->stage == STAGE_LOADING) {
    send_pieces(host, peer);
    patience = MAX(patience, CW_LOADING_TIMEOUT);
  }
  if (peer->stage == STAGE_LEAVING && !cw_server_has_commands(peer->connection))
    dismiss(host, peer, CW_PARTING_LEFT);
  else if (peer->silence > patience)
    dismiss(host, peer, CW_PARTING_SILENT);
  else if (peer->connection && (cw_server_is_backed_up(peer->connection) ||
                                backlog_of(host, peer) > CW_MAX_HOST_MESSAGE))
    dismiss(host, peer, CW_PARTING_BEHIND);
}

void cw_host_listen(CwHost *host, double seconds) {
  CW_EACH_RECORD (Peer, peer, host->peers)
    pass_time(peer, seconds);
  CwPeerEvent event;
  for (int i = 0; i < MOST_EVENTS_A_CALL && host->transport->next(host->transport, &event); i++) {
    g_autoptr(GBytes) message = event.message;
    Peer *peer = &g_array_index(host->peers, Peer, event.peer);
    if (peer->stage == STAGE_FREE && event.kind == CW_PEER_CONNECTED)
      challenge(host, peer);
    else if (peer->stage != STAGE_FREE && event.kind == CW_PEER_SENT)
      take_message(host, peer, message);
    else if (peer->stage != STAGE_FREE)
      dismiss(host, peer, CW_PARTING_LEFT);
  }
  CW_EACH_RECORD (Peer, peer, host->peers)
    if (peer->stage != STAGE_FREE)
      attend(host, peer);
  host->transport->flush(host->transport);
}

static void keep_score(CwHost *host, CwScore *score) {
  CW_EACH_RECORD (CwEvent, event, cw_server_sim(host->server)->events)
    score->shots += event->kind == CW_EVENT_SHOT && event->actor == score->id;
  update_score(host, score);
}

void cw_host_report(CwHost *host) {
  const CwSim *sim = cw_server_sim(host->server);
  host->board.outcome = cw_sim_tally(sim)->outcome;
  host->board.ticks = cw_sim_tally(sim)->ticks;
  if (host->options.plays)
    keep_score(host, score_at(host, 0));
  CW_EACH_RECORD (Peer, peer, host->peers) {
    if (!peer->connection)
      continue;
    keep_score(host, score_at(host, peer->score));
    g_autoptr(GBytes) report =
        cw_server_has_report(peer->connection) ? cw_server_report(peer->connection) : NULL;
    if (report)
      send_to(host, peer, cw_message_new(CW_MESSAGE_REPORT, report), false);
  }
  if (sim->tick % SCORE_TICKS == 0)
    send_scores(host, 0, 0);
  host->transport->flush(host->transport);
}
