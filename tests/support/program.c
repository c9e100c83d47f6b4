#include "support/program.h"

#include "base/json.h"

#include <sys/wait.h>

CwValue *cw_test_cli(int expected_status, const char *arguments) {
  g_autofree char *program = cw_test_build_path("editor/cli/causeway-cli");
  g_autofree char *quoted = g_shell_quote(program);
  g_autofree char *line = g_strdup_printf("%s %s --json", quoted, arguments);
  g_autofree char *folder = cw_test_path(".");
  g_autofree char *output = NULL;
  g_autofree char *complaints = NULL;
  g_auto(GStrv) argv = NULL;
  int status = 0;
  g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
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
