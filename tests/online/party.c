#include "online/party.h"

#include "import/import.h"

#define MOST_WAITS 60000

Party *party_new(GBytes *package, CwSetup setup, const char *password) {
  g_autoptr(GError) error = NULL;
  Party *party = g_new(Party, 1);
  *party = (Party){g_bytes_ref(package), .guests = g_ptr_array_new(), .channel.predict = true};
  party->arena = cw_sent_level_open(party->package, "host", &cw_import_loader, setup, &error);
  g_assert_no_error(error);
  CwTransport *transport = cw_udp_listen(CW_LOOPBACK, 0, false, &error);
  g_assert_no_error(error);
  party->address = g_strdup_printf(CW_LOOPBACK ":%d", cw_udp_port(transport));
  party->server = cw_server_new(party->arena);
  party->host = cw_host_new(transport, party->server, party->package,
                            (CwHostOptions){password, PARTY_TIMEOUT});
  return party;
}

void party_free(Party *party) {
  cw_host_free(party->host);
  cw_server_free(party->server);
  cw_arena_unref(party->arena);
  cw_arena_unref(party->guests_arena);
  g_bytes_unref(party->package);
  g_free(party->address);
  g_ptr_array_unref(party->guests);
  g_free(party);
}

void party_await(Party *party, CwGuest *guest, CwGuestStage stage) {
  for (int waits = 0; guest->stage < stage; waits++) {
    g_assert_cmpint(waits, <, MOST_WAITS);
    if (party->host)
      cw_host_listen(party->host, 0);
    guest->transport->wait(guest->transport, 0.001);
    cw_guest_listen(guest, 0);
  }
}

CwGuest *party_knock(Party *party, const char *password) {
  CwGuest *guest = cw_guest_new(cw_udp_connect(party->address, NULL), password, PARTY_TIMEOUT);
  party_await(party, guest, CW_GUEST_FETCHED);
  return guest;
}

CwGuest *party_join(Party *party, const char *password) {
  CwGuest *guest = party_knock(party, password);
  g_assert_no_error(guest->error);
  g_autoptr(GBytes) package = g_bytes_new(guest->package->data, guest->package->len);
  g_assert_true(g_bytes_equal(package, party->package));
  if (!party->guests_arena)
    party->guests_arena =
        cw_sent_level_open(package, party->address, &cw_import_loader, cw_setup_default(), NULL);
  cw_guest_enter(guest, party->guests_arena);
  party_await(party, guest, CW_GUEST_PLAYING);
  g_assert_no_error(guest->error);
  g_ptr_array_add(party->guests, guest);
  return guest;
}

void party_tick(Party *party, const CwInput *inputs) {
  for (guint i = 0; i < party->guests->len; i++) {
    CwGuest *guest = party->guests->pdata[i];
    cw_guest_listen(guest, PARTY_TICK);
    if (guest->stage == CW_GUEST_PLAYING)
      cw_guest_tick(guest, inputs ? inputs[i] : (CwInput){0}, party->channel);
  }
  cw_host_listen(party->host, PARTY_TICK);
  cw_server_tick(party->server, true);
  cw_host_report(party->host);
}

void party_hold(Party *party, const CwInput *inputs, double seconds) {
  for (int tick = 0; tick < cw_arena_ticks(party->arena, seconds); tick++)
    party_tick(party, inputs);
}
