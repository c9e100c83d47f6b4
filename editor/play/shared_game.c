#include "play/shared_game.h"

#include "base/clock.h"
#include "formats/package.h"
#include "import/import.h"
#include "online/sent_level.h"
#include "online/udp.h"

CwSharedGame *cw_shared_game_host(const CwHostRequest *request, GError **error) {
  CwTransport *transport =
      cw_udp_listen(request->address, request->port, *request->password, error);
  if (!transport)
    return NULL;
  g_autofree char *address = g_strdup_printf("%s:%d", request->address, cw_udp_port(transport));
  g_autoptr(GBytes) package = cw_package_format(
      request->level, &(CwPackageOptions){.progress = request->setup.progress}, error);
  CwArena *arena =
      package ? cw_sent_level_open(package, address, &cw_import_loader, request->setup, error)
              : NULL;
  if (!arena) {
    transport->free(transport);
    return NULL;
  }
  CwLocalRun *run = cw_local_run_in(arena);
  CwHost *host = cw_host_new(transport, run->server, package,
                             (CwHostOptions){request->password, CW_USUAL_TIMEOUT, .plays = true});
  CwSharedGame *game = g_new(CwSharedGame, 1);
  *game = (CwSharedGame){host,
                         NULL,
                         run,
                         cw_level_copy(request->level),
                         g_steal_pointer(&address),
                         cw_host_scoreboard(host),
                         1,
                         g_get_monotonic_time()};
  return game;
}

CwSharedGame *cw_shared_game_join(const char *address, const char *password, CwProgress *progress,
                                  GError **error) {
  CwJoinRequest request = {address, password, CW_USUAL_TIMEOUT, &cw_import_loader,
                           cw_setup_default()};
  request.setup.progress = progress;
  CwGuest *guest = cw_join(&request, error);
  if (!guest)
    return NULL;
  CwSharedGame *game = g_new(CwSharedGame, 1);
  *game = (CwSharedGame){NULL,
                         guest,
                         guest->run,
                         cw_level_copy(guest->run->arena->source),
                         g_strdup(address),
                         &guest->board,
                         guest->number,
                         g_get_monotonic_time()};
  return game;
}

void cw_shared_game_free(CwSharedGame *game) {
  if (!game)
    return;
  if (game->host) {
    cw_host_free(game->host);
    cw_local_run_free(game->run);
  }
  cw_guest_free(game->guest);
  cw_level_free(game->level);
  g_free(game->address);
  g_free(game);
}

double cw_shared_game_listen(CwSharedGame *game) {
  double seconds = cw_seconds_since(&game->listened);
  if (game->host)
    cw_host_listen(game->host, seconds);
  else
    cw_guest_listen(game->guest, seconds);
  return seconds;
}

void cw_shared_game_tick(CwSharedGame *game, CwInput input, CwChannelSettings channel) {
  if (game->guest) {
    cw_guest_tick(game->guest, input, channel);
    return;
  }
  cw_local_run_tick(game->run, input, channel);
  cw_host_report(game->host);
}

const char *cw_shared_game_why_over(const CwSharedGame *game) {
  if (!game->guest || game->guest->stage != CW_GUEST_GONE)
    return NULL;
  return game->guest->error ? game->guest->error->message : cw_parting_text(CW_PARTING_ENDED);
}

char *cw_shared_game_describe(const CwSharedGame *game) {
  int count = cw_scoreboard_count_present(game->board);
  return g_strdup_printf(game->host ? dngettext(GETTEXT_PACKAGE, "Hosting at %s · %d player",
                                                "Hosting at %s · %d players", count)
                                    : dngettext(GETTEXT_PACKAGE, "Joined %s · %d player",
                                                "Joined %s · %d players", count),
                         game->address, count);
}
