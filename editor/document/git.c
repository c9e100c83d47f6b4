#include "document/git.h"

#include "base/file.h"
#include "base/transaction.h"
#include "formats/level_file.h"
#include "formats/project.h"
#include "gen/building.h"
#include "gen/generator.h"
#include "import/import.h"

#include <gio/gio.h>

/* Returns what it printed. */
static GBytes *run_git(const char *folder, const char *verb, const char *first, const char *second,
                       GError **error) {
  g_autoptr(GSubprocess) git =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error,
                       "git", "-C", folder, verb, first, second, NULL);
  g_autoptr(GBytes) output = NULL, complaint = NULL;
  if (!git || !g_subprocess_communicate(git, NULL, NULL, &output, &complaint, error))
    return NULL;
  if (g_subprocess_get_successful(git))
    return g_steal_pointer(&output);
  g_autofree char *said = cw_text_decode(complaint, "git", NULL, NULL);
  return cw_fail_null(error, CW_ERROR_IO, _("%s: git says: %s"), folder,
                      said ? g_strstrip(said) : "");
}

CwLevel *cw_git_committed_level(const char *path, GError **error) {
  g_autofree char *real = cw_path_real(path), *folder = g_path_get_dirname(real),
                  *name = g_path_get_basename(real), *object = g_strconcat("HEAD:./", name, NULL);
  g_autoptr(GBytes) bytes = run_git(folder, "cat-file", "blob", object, error);
  g_autoptr(CwAssets) assets = cw_assets_new(&cw_import_loader);
  CwLevel *level = bytes ? cw_level_parse_as(bytes, object, path, assets, error) : NULL;
  if (level) {
    cw_level_join_project(level, path, NULL);
    cw_world_sync(level, NULL);
    cw_level_build(level);
  }
  return level;
}

static bool add_attributes(const char *path, GError **error) {
  static const char *const wanted[] = {"*.cwlevel merge=causeway diff=causeway",
                                       "*.cwlib merge=causeway diff=causeway"};
  g_autofree char *old =
      g_file_test(path, G_FILE_TEST_EXISTS) ? cw_file_read_text(path, NULL, error) : g_strdup("");
  if (!old)
    return false;
  g_auto(GStrv) lines = g_strsplit_set(old, "\r\n", -1);
  g_autoptr(GString) text = g_string_new(old);
  for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
    if (!g_strv_contains((const char *const *)lines, wanted[i]))
      g_string_append_printf(text, "%s%s\n",
                             text->len == 0 || g_str_has_suffix(text->str, "\n") ? "" : "\n",
                             wanted[i]);
  cw_transaction_update(path, NULL);
  return g_str_equal(old, text->str) || cw_file_write(path, text->str, text->len, error);
}

char *cw_git_set_up(const char *folder, const char *program, GError **error) {
  g_autoptr(GBytes) printed = run_git(folder, "rev-parse", "--show-toplevel", NULL, error);
  if (!printed)
    return NULL;
  g_autofree char *top = g_strndup(g_bytes_get_data(printed, NULL), g_bytes_get_size(printed));
  g_autofree char *attributes = g_build_filename(g_strchomp(top), ".gitattributes", NULL);
  g_autofree char *quoted = g_shell_quote(program);
  g_autoptr(GString) merge = g_string_new(quoted);
  g_string_replace(merge, "%", "%%", 0);
  g_string_append(merge, " merge %O %A %B -o %A --path=%P");
  /* Git passes seven arguments, or only the path of a file that is not merged yet. */
  g_autofree char *diff =
      g_strdup_printf("f() { [ $# -lt 7 ] || %s diff \"$2\" \"$5\" --path=\"$1\"; }; f", quoted);
  const char *const settings[][2] = {{"merge.causeway.name", "Causeway levels and libraries"},
                                     {"merge.causeway.driver", merge->str},
                                     {"diff.causeway.command", diff}};
  for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
    g_autoptr(GBytes) done = run_git(folder, "config", settings[i][0], settings[i][1], error);
    if (!done)
      return NULL;
  }
  return add_attributes(attributes, error) ? g_steal_pointer(&attributes) : NULL;
}
