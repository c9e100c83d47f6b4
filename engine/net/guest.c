#include "net/guest.h"

#define HOST 0
#define MOST_EVENTS_A_CALL 1024
#define MOST_REPORTS 8 /* that wait for a tick; after a stall the older ones are of no use */
#define MOST_SCORES 4096
/* A longer gap between two calls is the guest's own stall, and not the host's silence. */
#define LONGEST_GAP 0.25

CwGuest *cw_guest_new(CwTransport *transport, const char *password, double timeout) {
  CwGuest *guest = g_new(CwGuest, 1);
  *guest = (CwGuest){.package = g_byte_array_new(),
                     .board = {g_array_new(FALSE, FALSE, sizeof(CwScore))},
                     .transport = transport,
                     .password = g_strdup(password),
                     .timeout = timeout,
                     .reports = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
  return guest;
}

/* Takes the message over. */
static void send_to_host(CwGuest *guest, GByteArray *message, bool reliable) {
  guest->transport->send(guest->transport, HOST, message, reliable);
  g_byte_array_unref(message);
}

void cw_guest_leave(CwGuest *guest) {
  if (guest->stage >= CW_GUEST_LEAVING)
    return;
  g_autoptr(GBytes) commands = guest->run ? cw_client_report(guest->run->client) : NULL;
  send_to_host(guest, cw_message_new(CW_MESSAGE_LEAVE, commands), true);
  guest->transport->flush(guest->transport);
  guest->stage = CW_GUEST_LEAVING;
  guest->has_left = true;
}

void cw_guest_free(CwGuest *guest) {
  if (!guest)
    return;
  cw_guest_leave(guest);
  guest->transport->free(guest->transport);
  g_clear_pointer(&guest->package, g_byte_array_unref);
  cw_local_run_free(guest->run);
  g_array_unref(guest->board.scores);
  g_clear_error(&guest->error);
  g_free(guest->password);
  cw_arena_unref(guest->arena);
  g_ptr_array_unref(guest->reports);
  g_free(guest);
}

void cw_guest_enter(CwGuest *guest, const CwArena *arena) {
  if (guest->stage != CW_GUEST_FETCHED)
    return;
  guest->arena = cw_arena_ref(arena);
  g_clear_pointer(&guest->package, g_byte_array_unref);
  send_to_host(guest, cw_message_new(CW_MESSAGE_READY, NULL), true);
  guest->stage = CW_GUEST_ENTERING;
  guest->silence = 0;
}

static void hang_up(CwGuest *guest) {
  guest->stage = CW_GUEST_GONE;
  guest->transport->close(guest->transport, HOST);
}

#define FAIL(guest, code, ...) ((void)cw_fail(&(guest)->error, code, __VA_ARGS__), hang_up(guest))

static void take_challenge(CwGuest *guest, CwWireReader *reader) {
  uint8_t challenge[CW_CHALLENGE_BYTES] = {0}, answer[CW_CHALLENGE_BYTES];
  g_autofree char *version = cw_wire_take_greeting(reader, challenge);
  if (reader->failed)
    return;
  if (!g_str_equal(version, CW_NETWORK_VERSION)) {
    FAIL(guest, CW_ERROR_VERSION, _("the host runs Causeway %s, and this is %s"), version,
         CW_NETWORK_VERSION);
    return;
  }
  cw_answer_challenge(guest->password, challenge, answer);
  send_to_host(guest, cw_greeting_new(CW_MESSAGE_ANSWER, answer), true);
  guest->stage = CW_GUEST_ANSWERED;
}

static void take_offer(CwGuest *guest, CwWireReader *reader) {
  uint64_t size = cw_wire_take(reader), start = cw_wire_take(reader);
  reader->failed |= size == 0 || start > CW_MAX_ID;
  if (size > CW_MAX_SENT_PACKAGE) {
    FAIL(guest, CW_ERROR_LIMIT, _("the level's package passes the limit of %d MiB that is sent"),
         CW_MAX_SENT_PACKAGE >> 20);
    return;
  }
  guest->package_size = size;
  guest->start = (CwId)start;
  guest->stage = CW_GUEST_FETCHING;
}

static void take_piece(CwGuest *guest, CwWireReader *reader) {
  size_t size = (size_t)(reader->end - reader->next);
  reader->failed |= size == 0 || size > guest->package_size - guest->package->len;
  if (!reader->failed)
    g_byte_array_append(guest->package, reader->next, (guint)size);
  if (guest->package->len == guest->package_size)
    guest->stage = CW_GUEST_FETCHED;
}

static void take_welcome(CwGuest *guest, CwWireReader *reader) {
  guest->number = (int)(cw_wire_take(reader) & INT32_MAX);
  g_autoptr(GBytes) report = cw_wire_take_rest(reader);
  CwClient *client = cw_client_new_remote(guest->arena, report);
  reader->failed |= !client;
  if (!client)
    return;
  guest->run = cw_local_run_of(client);
  guest->stage = CW_GUEST_PLAYING;
}

static void take_scores(CwGuest *guest, CwWireReader *reader) {
  GArray *scores = guest->board.scores;
  guest->board = (CwScoreboard){scores};
  cw_wire_take_changes(reader, cw_scoreboard_layout, &guest->board);
  for (int count = 0; reader->next < reader->end && !reader->failed; count++) {
    CwScore score = {0};
    cw_wire_take_changes(reader, cw_score_layout, &score);
    reader->failed |= count == MOST_SCORES || score.number == 0;
    if (reader->failed)
      return;
    guint place = scores->len;
    while (place > 0 && g_array_index(scores, CwScore, place - 1).number >= score.number)
      place--;
    if (place < scores->len && g_array_index(scores, CwScore, place).number == score.number)
      g_array_index(scores, CwScore, place) = score;
    else
      g_array_insert_val(scores, place, score);
    if (scores->len > MOST_SCORES)
      g_array_remove_index(scores, 0);
  }
}

static void take_report(CwGuest *guest, CwWireReader *reader) {
  if (guest->reports->len == MOST_REPORTS)
    g_ptr_array_remove_index(guest->reports, 0);
  g_ptr_array_add(guest->reports, cw_wire_take_rest(reader));
}

static void take_goodbye(CwGuest *guest, CwWireReader *reader) {
  uint64_t parting = cw_wire_take(reader);
  reader->failed |= parting >= CW_PARTINGS;
  if (reader->failed)
    return;
  if (parting <= CW_PARTING_ENDED && guest->run)
    hang_up(guest);
  else
    FAIL(guest, CW_ERROR_IO, "%s", cw_parting_text((CwParting)parting));
}

static void take_message(CwGuest *guest, GBytes *message) {
  static const struct {
    void (*take)(CwGuest *guest, CwWireReader *reader);
    CwGuestStage first, last; /* in which it may come */
  } kinds[] = {[CW_MESSAGE_CHALLENGE] = {take_challenge, CW_GUEST_CONNECTING, CW_GUEST_CONNECTING},
               [CW_MESSAGE_OFFER] = {take_offer, CW_GUEST_ANSWERED, CW_GUEST_ANSWERED},
               [CW_MESSAGE_PIECE] = {take_piece, CW_GUEST_FETCHING, CW_GUEST_FETCHING},
               [CW_MESSAGE_WELCOME] = {take_welcome, CW_GUEST_ENTERING, CW_GUEST_ENTERING},
               [CW_MESSAGE_REPORT] = {take_report, CW_GUEST_ENTERING, CW_GUEST_LEAVING},
               [CW_MESSAGE_SCORES] = {take_scores, CW_GUEST_ENTERING, CW_GUEST_LEAVING},
               [CW_MESSAGE_GOODBYE] = {take_goodbye, CW_GUEST_CONNECTING, CW_GUEST_LEAVING}};
  CwWireReader reader = cw_wire_reader(message);
  uint64_t kind = cw_wire_take(&reader);
  reader.failed |= kind >= G_N_ELEMENTS(kinds) || !kinds[kind].take ||
                   guest->stage < kinds[kind].first || guest->stage > kinds[kind].last;
  if (!reader.failed)
    kinds[kind].take(guest, &reader);
  if (reader.failed && !guest->error)
    FAIL(guest, CW_ERROR_INVALID, "%s", cw_parting_text(CW_PARTING_NONSENSE));
  guest->silence = 0;
}

void cw_guest_listen(CwGuest *guest, double seconds) {
  guest->silence += guest->stage == CW_GUEST_FETCHED ? 0 : MIN(seconds, LONGEST_GAP);
  CwPeerEvent event;
  for (int i = 0; i < MOST_EVENTS_A_CALL && guest->stage != CW_GUEST_GONE &&
                  guest->transport->next(guest->transport, &event);
       i++) {
    g_autoptr(GBytes) message = event.message;
    if (event.kind == CW_PEER_SENT)
      take_message(guest, message);
    else if (event.kind == CW_PEER_GONE)
      FAIL(guest, CW_ERROR_IO, _("the connection to the host was lost"));
  }
  if (guest->stage == CW_GUEST_GONE || guest->silence <= guest->timeout)
    return;
  FAIL(guest, CW_ERROR_IO,
       guest->stage == CW_GUEST_CONNECTING ? _("no host answered within %g s")
                                           : _("nothing was heard from the host for %g s"),
       guest->timeout);
}

void cw_guest_tick(CwGuest *guest, CwInput input, CwChannelSettings channel) {
  CwLocalRun *run = guest->run;
  double now = cw_local_run_begin_tick(run, input, channel);
  for (GBytes *message; (message = cw_channel_receive(run->up, now)); g_bytes_unref(message))
    send_to_host(guest, cw_message_new(CW_MESSAGE_COMMANDS, message), false);
  guest->transport->flush(guest->transport);
  while (guest->reports->len > 0)
    cw_channel_send(run->down, channel, now, g_ptr_array_steal_index(guest->reports, 0));
  cw_local_run_end_tick(run, now);
}
