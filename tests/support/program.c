#include "support/program.h"

#include "base/json.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static void die_with_parent(void *unused) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static GStrv command_of(const char *arguments) {
  g_autofree char *program = cw_test_build_path("editor/cli/causeway-cli");
  g_autofree char *quoted = g_shell_quote(program);
  g_autofree char *line = g_strdup_printf("%s %s --json", quoted, arguments);
  GStrv argv = NULL;
  g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
  return argv;
}

GSubprocess *cw_test_cli_start(const char *arguments) {
  g_autofree char *folder = cw_test_path(".");
  g_auto(GStrv) argv = command_of(arguments);
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_subprocess_launcher_set_cwd(launcher, folder);
  g_subprocess_launcher_set_child_setup(launcher, die_with_parent, NULL, NULL);
  GSubprocess *started = g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, NULL);
  g_assert_nonnull(started);
  return started;
}

char *cw_test_cli_read_line(GSubprocess *program) {
  GString *line = g_string_new(NULL);
  for (char next;
       g_input_stream_read(g_subprocess_get_stderr_pipe(program), &next, 1, NULL, NULL) == 1 &&
       next != '\n';)
    g_string_append_c(line, next);
  return g_string_free(line, FALSE);
}

char *cw_test_cli_address(GSubprocess *server) {
  g_autofree char *line = cw_test_cli_read_line(server);
  if (!g_str_has_prefix(line, "Listening on "))
    g_error("the server said: %s", line);
  return g_strdup(strrchr(line, ' ') + 1);
}

CwValue *cw_test_cli_finish(GSubprocess *program, int expected_status) {
  g_autoptr(GSubprocess) owned = program;
  g_autofree char *output = NULL, *complaints = NULL;
  g_assert_true(g_subprocess_communicate_utf8(owned, NULL, NULL, &output, &complaints, NULL));
  if (!g_subprocess_get_if_exited(owned) || g_subprocess_get_exit_status(owned) != expected_status)
    g_error("it ended with %d: %s", g_subprocess_get_status(owned), complaints);
  return cw_json_parse(output, "output", 1, NULL);
}

CwValue *cw_test_cli(int expected_status, const char *arguments) {
  g_autofree char *folder = cw_test_path(".");
  g_autofree char *output = NULL;
  g_autofree char *complaints = NULL;
  g_auto(GStrv) argv = command_of(arguments);
  int status = 0;
  g_assert_true(g_spawn_sync(folder, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &complaints,
                             &status, NULL));
  if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status)
    g_error("`%s` ended with %d: %s", arguments, status, complaints);
  g_assert_true(expected_status == 0 || complaints[0]);
  return cw_json_parse(output, "output", 1, NULL);
}

void cw_test_write_json(const char *name, const char *text) {
  g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
  g_free(cw_test_write(name, quoted));
}

void cw_test_cli_fails(int expected_status, const char *arguments, const char *says) {
  g_autoptr(CwValue) result = cw_test_cli(expected_status, arguments);
  if (!strstr(cw_value_get_text(result, "error"), says))
    g_error("`%s` said: %s", arguments, cw_value_get_text(result, "error"));
}
