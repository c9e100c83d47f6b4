#include "document/project_jobs.h"

#include "base/file.h"
#include "document/checks/checker.h"
#include "document/level_files.h"
#include "formats/archive.h"
#include "formats/library.h"
#include "formats/package.h"
#include "world/references.h"

CwValue *cw_project_find_uses(const CwProject *project, const char *except, const char *kind,
                              const char *name, GPtrArray *warnings) {
  g_autoptr(GPtrArray) levels = cw_project_levels(project);
  g_autoptr(CwValue) seen = cw_value_new_map();
  CwValue *all = cw_value_new_list();
  for (guint i = 0; i < levels->len; i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(CwLevel) level = g_strcmp0(levels->pdata[i], except) != 0
                                   ? cw_level_open(levels->pdata[i], NULL, &error)
                                   : NULL;
    if (error)
      cw_warn(warnings, _("a level is left out: %s"), error->message);
    g_autoptr(CwValue) uses = level ? cw_level_find_uses(level, kind, name) : NULL;
    for (size_t j = 0; j < cw_value_count(uses); j++) {
      g_autoptr(CwValue) use = cw_value_copy(cw_value_item(uses, j));
      const char *library = cw_level_library_of(level, cw_value_get_text(use, CW_KEY_KIND),
                                                cw_value_get_text(use, CW_KEY_NAME));
      /* Every level sees a library's definition, which is one use all the same. */
      g_autofree char *key = g_strconcat(library ? library : levels->pdata[i], "\n",
                                         cw_value_get_text(use, "message"), NULL);
      cw_value_set_text(use, "map", levels->pdata[i]);
      cw_value_set(use, CW_KEY_LIBRARY, library ? cw_value_new_text(library) : NULL);
      if (!cw_value_get(seen, key))
        cw_value_append(all, g_steal_pointer(&use));
      cw_value_set_bool(seen, key, true);
    }
  }
  return all;
}

CwValue *cw_find_uses_elsewhere(const char *folder, const char *except, const char *kind,
                                const char *name, GPtrArray *warnings) {
  g_autofree char *root = cw_project_folder_of(folder);
  g_autoptr(GError) error = NULL;
  g_autoptr(CwProject) project = root ? cw_project_open(root, &error) : NULL;
  if (error)
    cw_warn(warnings, "%s", error->message);
  return project ? cw_project_find_uses(project, except, kind, name, warnings)
                 : cw_value_new_list();
}

bool cw_project_check(const CwProject *project, CwProgress *progress, GPtrArray *sentences,
                      GError **error) {
  g_autoptr(GPtrArray) levels = cw_project_levels(project);
  for (guint i = 0; i < levels->len && cw_progress_check(progress, NULL); i++) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(CwLevel) level = cw_level_open(levels->pdata[i], NULL, &failure);
    g_autoptr(CwChecker) checker = cw_checker_new();
    g_autoptr(GPtrArray) problems =
        level ? cw_checker_run(checker, level, &(CwCheckOptions){.progress = progress}, NULL)
              : NULL;
    g_autofree char *name = cw_path_relative(project->folder, levels->pdata[i]);
    if (failure)
      cw_warn(sentences, "%s", failure->message);
    for (guint j = 0; problems && j < problems->len; j++)
      cw_warn(sentences, "%s: %s", name, ((const CwProblem *)problems->pdata[j])->message);
  }
  return cw_progress_check(progress, error);
}

/* Levels in subfolders keep apart by their names, since all lie beside the shared archive. */
static char *export_folder(const CwProject *project, const char *folder) {
  return folder ? g_canonicalize_filename(folder, NULL)
                : cw_path_resolve(project->folder,
                                  cw_value_get_text(project->values, CW_KEY_EXPORT_FOLDER));
}

char *cw_project_export_path(const CwProject *project, const char *folder, const char *level,
                             const char *format) {
  g_autofree char *into = export_folder(project, folder);
  g_autofree char *inside = cw_path_relative(project->folder, level), *stem = cw_path_stem(level);
  g_autoptr(GPtrArray) levels = cw_project_levels(project);
  int namesakes = 0;
  for (guint i = 0; i < levels->len; i++) {
    g_autofree char *other = cw_path_stem(levels->pdata[i]);
    namesakes += g_ascii_strcasecmp(stem, other) == 0;
  }
  g_autofree char *longer = cw_path_stem(g_strdelimit(inside, "/", '-'));
  return g_strconcat(into, "/", namesakes > 1 ? longer : stem, ".", format, NULL);
}

static bool export_level(const char *path, const char *output, CwExportOptions options,
                         GError **error) {
  GPtrArray *warnings = options.warnings;
  g_autoptr(GPtrArray) its_own = options.warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(CwLevel) level = cw_level_open(path, &(CwImportOptions){.warnings = its_own}, error);
  if (!level)
    return false;
  cw_level_warn_of_files(level, its_own);
  cw_level_warn_of_limits(level, its_own);
  g_autoptr(CwTransaction) part = cw_transaction_begin();
  bool is_written = cw_exporter_for(output, NULL, NULL)->write(level, output, &options, error) &&
                    cw_level_commit(level, path, part, error);
  if (!is_written)
    g_prefix_error(error, "%s: ", path);
  for (guint i = 0; i < its_own->len; i++)
    cw_warn(warnings, "%s: %s", path, (const char *)its_own->pdata[i]);
  return is_written;
}

static bool write_shared(const char *folder, const CwExportOptions *options, GError **error) {
  g_autofree char *path = g_build_filename(folder, CW_SHARED_ARCHIVE, NULL);
  g_autoptr(GBytes) bytes = cw_archive_format(
      options->shared, (CwArchiveOptions){options->threads, options->progress}, error);
  return bytes &&
         cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

CwValue *cw_project_export(const CwProject *project, const char *folder,
                           const CwExportOptions *options, GError **error) {
  g_autoptr(GPtrArray) levels = cw_project_levels(project);
  if (levels->len == 0)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: there is no level here"), project->folder);
  g_autofree char *into = export_folder(project, folder);
  bool shares = cw_value_get_bool(project->values, CW_KEY_SHARE_ASSETS) &&
                g_str_equal(cw_value_get_text(project->values, CW_KEY_EXPORT_FORMAT), "cwmap");
  CwExportOptions each = *options;
  g_autoptr(GTree) shared = each.shared = shares ? cw_archive_entries_new() : NULL;
  g_autoptr(CwValue) written = cw_value_new_list(), names = cw_value_new_map();
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  cw_transaction_make_folder(into);
  for (guint i = 0; i < levels->len; i++) {
    g_autofree char *output = cw_project_export_path(
        project, into, levels->pdata[i], cw_value_get_text(project->values, CW_KEY_EXPORT_FORMAT));
    if (cw_value_get(names, output))
      return cw_fail_null(error, CW_ERROR_INVALID,
                          _("%s: two levels would be exported under this name"), output);
    cw_value_set_bool(names, output, true);
    if (!export_level(levels->pdata[i], output, each, error))
      return NULL;
    CwValue *item = cw_value_new_map();
    cw_value_set_text(item, "map", levels->pdata[i]);
    cw_value_set_text(item, "file", output);
    cw_value_append(written, item);
  }
  return (!shared || write_shared(into, &each, error)) && cw_transaction_commit(transaction, error)
             ? g_steal_pointer(&written)
             : NULL;
}
