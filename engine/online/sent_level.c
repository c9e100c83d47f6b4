#include "online/sent_level.h"

#include "base/clock.h"
#include "formats/package.h"
#include "online/udp.h"

#define POLL_SECONDS 0.02

CwArena *cw_sent_level_open(GBytes *package, const char *name, const CwAssetLoader *loader,
                            CwSetup setup, GError **error) {
  if (g_bytes_get_size(package) > CW_MAX_SENT_PACKAGE) {
    (void)cw_fail(error, CW_ERROR_LIMIT,
                  _("the level's package passes the limit of %d MiB that is sent"),
                  CW_MAX_SENT_PACKAGE >> 20);
    g_prefix_error(error, "%s: ", name);
    return NULL;
  }
  g_autoptr(CwPackage) opened = cw_package_parse(package, name, loader, error);
  if (!opened)
    return NULL;
  setup.navmeshes = opened->navmeshes;
  CwArena *arena = cw_arena_new(opened->level, &setup, error);
  if (!arena)
    g_prefix_error(error, "%s: ", name);
  return arena;
}

static bool wait_for(CwGuest *guest, CwGuestStage stage, const CwJoinRequest *request,
                     GError **error) {
  CwProgress *progress = request->setup.progress;
  int64_t last = g_get_monotonic_time();
  for (int percent = 0; guest->stage < stage;) {
    if (!cw_progress_check(progress, error))
      return false;
    guest->transport->wait(guest->transport, POLL_SECONDS);
    cw_guest_listen(guest, cw_seconds_since(&last));
    for (; guest->package && guest->package->len * 100.0 > (double)guest->package_size * percent;
         percent++)
      cw_progress_step(progress);
  }
  return !guest->error ||
         cw_fail(error, guest->error->code, "%s: %s", request->address, guest->error->message);
}

CwGuest *cw_join(const CwJoinRequest *request, GError **error) {
  CwTransport *transport = cw_udp_connect(request->address, error);
  g_autoptr(CwGuest) guest =
      transport ? cw_guest_new(transport, request->password, request->timeout) : NULL;
  cw_progress_add_work(request->setup.progress, 100);
  if (!guest || !wait_for(guest, CW_GUEST_FETCHED, request, error))
    return NULL;
  CwSetup setup = cw_setup_default();
  setup.start = guest->start;
  setup.seed = request->setup.seed;
  setup.threads = request->setup.threads;
  setup.progress = request->setup.progress;
  g_autoptr(GBytes) package = g_byte_array_free_to_bytes(g_steal_pointer(&guest->package));
  g_autoptr(CwArena) arena =
      cw_sent_level_open(package, request->address, request->loader, setup, error);
  if (!arena)
    return NULL;
  cw_guest_enter(guest, arena);
  return wait_for(guest, CW_GUEST_PLAYING, request, error) ? g_steal_pointer(&guest) : NULL;
}
