#include "document/revisions.h"

#include "base/file.h"
#include "base/json_comments.h"
#include "formats/level_file.h"
#include "formats/library.h"
#include "import/import.h"

#include <glib/gstdio.h>

/* Git gives /dev/null for the file that a comparison lacks, and an empty base where both sides
 * added one. Any other that is empty was cut short, and must not pass for a deletion of all. */
static bool is_absent(const char *file, size_t index, size_t count) {
  GStatBuf status;
  return count < CW_MOST_REVISIONS
             ? g_str_equal(file, "/dev/null")
             : index == 0 && g_stat(file, &status) == 0 && status.st_size == 0;
}

/* Git's copies have no extension. A library is JSON, perhaps after a comment, in any encoding. */
static bool is_library(GBytes *bytes) {
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  for (size_t i = 0; i < size; i++)
    if (g_ascii_isgraph(data[i]))
      return data[i] == '{' || data[i] == '/';
  return false;
}

static bool parse(CwRevisions *revisions, size_t index, GBytes *bytes, const char *file,
                  const char *path, CwAssets *assets, GError **error) {
  revisions->is_library = is_library(bytes);
  if (revisions->is_library)
    revisions->texts[index] = cw_text_decode(bytes, file, NULL, error);
  if (revisions->texts[index])
    revisions->levels[index] = cw_library_parse_level(revisions->texts[index], file, path, error);
  else if (!revisions->is_library)
    revisions->levels[index] = cw_level_parse_as(bytes, file, path, assets, error);
  return revisions->levels[index] != NULL;
}

bool cw_revisions_read(CwRevisions *revisions, const char *const *files, size_t count,
                       const char *path, GError **error) {
  g_autoptr(CwAssets) assets = cw_assets_new(&cw_import_loader);
  const CwLevel *any = NULL;
  for (size_t i = 0; i < count; i++) {
    if (is_absent(files[i], i, count))
      continue;
    g_autoptr(GBytes) bytes = cw_file_read(files[i], error);
    if (bytes && g_bytes_get_size(bytes) == 0)
      return cw_fail(error, CW_ERROR_INVALID, _("%s: the file is empty"), files[i]);
    if (bytes && any && is_library(bytes) != revisions->is_library)
      return cw_fail(error, CW_ERROR_INVALID,
                     _("%s: a level and a library are not versions of one file"), files[i]);
    if (!bytes || !parse(revisions, i, bytes, files[i], path, assets, error))
      return false;
    any = revisions->levels[i];
  }
  if (!any)
    return cw_fail(error, CW_ERROR_INVALID, _("%s: the file is empty"), files[count - 1]);
  for (size_t i = 0; i < count; i++)
    if (!revisions->levels[i])
      revisions->levels[i] = cw_level_new(any->terrain.grid, any->builtin, any->assets);
  return true;
}

void cw_revisions_clear(CwRevisions *revisions) {
  for (size_t i = 0; i < CW_MOST_REVISIONS; i++) {
    cw_level_free(revisions->levels[i]);
    g_free(revisions->texts[i]);
  }
}

GBytes *cw_revisions_format(const CwRevisions *revisions, const CwLevel *merged, const char *path) {
  g_autofree char *folder = cw_path_folder(path);
  if (!revisions->is_library)
    return cw_level_format(merged, folder);
  const char *texts[CW_MOST_REVISIONS];
  for (size_t i = 0; i < CW_MOST_REVISIONS; i++)
    texts[i] = revisions->texts[i] ? revisions->texts[i] : "";
  g_autofree char *bare = cw_library_format(merged->definitions, folder);
  char *text = cw_json_merge_comments(texts[0], texts[1], texts[2], bare);
  return g_bytes_new_take(text, strlen(text));
}
