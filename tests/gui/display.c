#include "gui/display.h"

#include "support/support.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Also when the test aborts. */
static void end_with_parent(void *unused) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* Waits for the program's first line, by which it says that it is ready, and returns that. */
static char *start(const char *command) {
  g_auto(GStrv) words = NULL;
  g_autoptr(GError) error = NULL;
  int output = -1;
  g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
  g_spawn_async_with_pipes(NULL, words, NULL,
                           G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                               G_SPAWN_STDERR_TO_DEV_NULL,
                           end_with_parent, NULL, NULL, NULL, &output, NULL, &error);
  g_assert_no_error(error);
  GString *line = g_string_new(NULL);
  for (char letter = 0; read(output, &letter, 1) == 1 && letter != '\n';)
    g_string_append_c(line, letter);
  if (line->len == 0)
    g_error("`%s` didn't start", command);
  return g_string_free(line, false);
}

void cw_display_start(void) {
  static const char *const settings[][2] = {
      {"GDK_BACKEND", "x11"},
      {"GTK_A11Y", "test"},
      {"GSK_RENDERER", "cairo"},
      {"GSETTINGS_BACKEND", "memory"},
      {"GIO_USE_VFS", "local"},
      {"GIO_USE_VOLUME_MONITOR", "unix"},
      {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
    g_setenv(settings[i][0], settings[i][1], true);
  g_setenv("ALSOFT_DRIVERS", "null", false);
  /* Compiled shaders are kept from test to test, which saves each of them seconds. */
  g_autofree char *cache = cw_test_build_path("shader-cache");
  g_setenv("MESA_SHADER_CACHE_DIR", cache, true);
  g_autofree char *number = start("Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset");
  g_autofree char *display = g_strconcat(":", number, NULL);
  g_setenv("DISPLAY", display, true);
  g_autofree char *rules = cw_test_source_path("tests/gui/openbox.xml");
  g_autofree char *quoted = g_shell_quote(rules);
  g_autofree char *manager =
      g_strconcat("openbox --startup 'echo ready' --config-file ", quoted, NULL);
  g_free(start(manager));
}
