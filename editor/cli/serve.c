#include "base/file.h"
#include "cli/navigation.h"
#include "cli/together.h"
#include "formats/package.h"
#include "import/import.h"
#include "net/host.h"
#include "online/sent_level.h"
#include "online/udp.h"

#include <stdio.h>
#include <unistd.h>

static const CwField flags[] = {
    {"port", CW_FIELD_INTEGER, N_("Port"), N_("The UDP port; 0 is any that is free"), NULL, 0,
     UINT16_MAX, .required = true},
    {"listen", CW_FIELD_TEXT, N_("Listen on"),
     N_("This machine's address, or 0.0.0.0 for all; any but the default needs a password"),
     CW_LOOPBACK},
    CW_PASSWORD_FLAG,
    {"seconds", CW_FIELD_NUMBER, N_("Seconds"), N_("How long to serve, if not until Ctrl+C"), NULL,
     0, CW_LONGEST_RUN, "s"},
    CW_TIMEOUT_FLAG,
    {"start", CW_FIELD_INTEGER, N_("Start"), N_("The id of the player start, if not the first"),
     NULL, 1, CW_MAX_ID},
    {"invulnerable", CW_FIELD_BOOL, N_("Invulnerable"), N_("The player takes no damage")},
    CW_THREADS_FLAG,
    {NULL},
};

/* On a terminal it takes the place of the progress bar. */
static void tell(const char *sentence) {
  fprintf(stderr, "%s%s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", sentence);
}

/* A package is sent as it is, unless it shares its assets. */
static GBytes *package_of(CwCall *call, GError **error) {
  const char *path = call->operands->pdata[0];
  g_autoptr(GBytes) file = cw_path_has_extension(path, ".cwmap") ? cw_file_read(path, NULL) : NULL;
  g_autoptr(CwPackage) whole = file ? cw_package_parse(file, path, &cw_import_loader, NULL) : NULL;
  if (whole)
    return g_steal_pointer(&file);
  g_autoptr(CwLevel) level = cw_call_open_level(call, error);
  if (!level)
    return NULL;
  CwPackageOptions options = {(int)cw_value_get_number(call->flags, CW_KEY_THREADS),
                              call->progress};
  GBytes *package = cw_package_format(level, &options, error);
  if (!package)
    g_prefix_error(error, "%s: ", path);
  return package;
}

static CwSetup setup_of(const CwCall *call) {
  CwSetup setup = cw_setup_default();
  setup.start = (CwId)cw_value_get_number(call->flags, CW_KEY_START);
  setup.invulnerable = cw_value_get_bool(call->flags, CW_KEY_INVULNERABLE);
  setup.threads = (int)cw_value_get_number(call->flags, CW_KEY_THREADS);
  setup.progress = call->progress;
  return setup;
}

/* The level stands still while no one is in it. */
static void serve(CwCall *call, CwHost *host, CwServer *server, CwTransport *transport) {
  const CwValue *seconds = cw_value_get(call->flags, CW_KEY_SECONDS);
  CwPacer pacer = {0};
  for (double left = seconds ? cw_value_number(seconds) : INFINITY;
       left > 0 && !cw_call_take_interrupt(call);) {
    double passed = cw_pacer_wait(&pacer, transport);
    left -= passed;
    cw_host_listen(host, passed);
    if (!cw_pacer_take_tick(&pacer) || cw_scoreboard_count_present(cw_host_scoreboard(host)) == 0)
      continue;
    cw_server_tick(server, true);
    cw_host_report(host);
  }
}

static void report(CwCall *call, const CwHost *host, const CwServer *server) {
  uint32_t ticks = cw_server_sim(server)->tick;
  double tick_ms = cw_server_seconds(server) * 1000 / MAX(ticks, 1);
  cw_value_set_number(call->result, "ticks", ticks);
  cw_value_set_number(call->result, "tick_ms", tick_ms);
  g_string_append_printf(call->text, _("Ticks       %u, %.3f ms each\n"), ticks, tick_ms);
  cw_call_report_scores(call, cw_host_scoreboard(host));
}

static bool run(CwCall *call, GError **error) {
  const char *address = cw_value_get_text(call->flags, CW_KEY_LISTEN),
             *password = cw_call_password(call);
  CwTransport *transport =
      cw_udp_listen(address, (int)cw_value_get_number(call->flags, CW_KEY_PORT), *password, error);
  if (!transport) {
    call->status = g_error_matches(*error, CW_ERROR, CW_ERROR_INVALID) ? 2 : 1;
    return false;
  }
  g_autoptr(GBytes) package = package_of(call, error);
  g_autoptr(CwArena) arena = package ? cw_sent_level_open(package, call->operands->pdata[0],
                                                          &cw_import_loader, setup_of(call), error)
                                     : NULL;
  if (!arena || (cw_value_get_bool(call->flags, CW_KEY_STRICT) && call->warnings->len > 0)) {
    transport->free(transport);
    return arena != NULL;
  }
  CwServer *server = cw_server_new(arena);
  CwHost *host = cw_host_new(
      transport, server, package,
      (CwHostOptions){password, cw_value_get_number(call->flags, CW_KEY_TIMEOUT), .tell = tell});
  g_autofree char *news = g_strdup_printf(_("Listening on %s:%d"), address, cw_udp_port(transport));
  tell(news);
  cw_value_set_number(call->result, "port", cw_udp_port(transport));
  serve(call, host, server, transport);
  report(call, host, server);
  cw_host_free(host);
  cw_server_free(server);
  return true;
}

const CwVerb cw_serve_verb = {
    "serve", "MAP", N_("Runs a server that up to 8 players can join"), 1, 1, flags, NULL, run};
