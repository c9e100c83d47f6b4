#include "base/path.h"

#include <glib/gstdio.h>

bool cw_path_has_extension(const char *path, const char *extension) {
  size_t length = strlen(path);
  size_t tail = strlen(extension);
  return length >= tail && g_ascii_strcasecmp(path + length - tail, extension) == 0;
}

char *cw_path_stem(const char *path) {
  char *name = g_path_get_basename(path);
  char *dot = strrchr(name, '.');
  if (dot && dot != name)
    *dot = '\0';
  return name;
}

/* Takes both, and gives `right` unless only `accepted` exists. */
static char *choose_path(char *right, char *accepted) {
  bool is_right = g_str_equal(right, accepted) || g_file_test(right, G_FILE_TEST_EXISTS) ||
                  !g_file_test(accepted, G_FILE_TEST_EXISTS);
  g_free(is_right ? accepted : right);
  return is_right ? right : accepted;
}

char *cw_path_folder(const char *file) {
  g_autofree char *real = g_file_test(file, G_FILE_TEST_IS_SYMLINK) ? cw_path_real(file) : NULL;
  return g_path_get_dirname(real ? real : file);
}

char *cw_path_resolve(const char *folder, const char *path) {
  g_autofree char *start = g_canonicalize_filename(folder, NULL);
  g_autofree char *forward = g_strdelimit(g_strdup(path), "\\", '/');
  char *as_spelt = g_canonicalize_filename(forward, start);
  if (!strstr(forward, "../"))
    return as_spelt;
  /* Above a linked folder is what is above the real one. */
  g_autofree char *real = cw_path_real(folder);
  return choose_path(g_canonicalize_filename(forward, real), as_spelt);
}

char *cw_path_beside(const char *file, const char *path) {
  g_autofree char *real = cw_path_folder(file), *given = g_path_get_dirname(file);
  return choose_path(cw_path_resolve(real, path), cw_path_resolve(given, path));
}

static GStrv components(const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  return g_strsplit(absolute + 1, "/", -1);
}

static char *relative_as_spelt(const char *folder, const char *path) {
  g_auto(GStrv) from = components(folder);
  g_auto(GStrv) to = components(path);
  size_t shared = 0;
  while (from[shared] && to[shared] && g_str_equal(from[shared], to[shared]))
    shared++;
  GString *relative = g_string_new(NULL);
  for (size_t i = shared; from[i]; i++)
    g_string_append(relative, "../");
  g_autofree char *rest = g_strjoinv("/", to + shared);
  return g_string_free(g_string_append(relative, rest), false);
}

char *cw_path_relative(const char *folder, const char *path) {
  g_autofree char *as_spelt = relative_as_spelt(folder, path);
  if (!g_str_has_prefix(as_spelt, "../"))
    return g_steal_pointer(&as_spelt);
  /* The way from the real folder, unless `path` goes through the same link and so is nearer. */
  g_autofree char *real = cw_path_real(folder), *from_real = relative_as_spelt(real, path);
  return strlen(from_real) <= strlen(as_spelt) ? g_steal_pointer(&from_real)
                                               : g_steal_pointer(&as_spelt);
}

char *cw_file_stamp(const char *path) {
  GStatBuf status;
  if (g_stat(path, &status) != 0)
    return g_strdup("");
  return g_strdup_printf("%jd.%09ld %jd %ju", (intmax_t)status.st_mtim.tv_sec,
                         status.st_mtim.tv_nsec, (intmax_t)status.st_size,
                         (uintmax_t)status.st_ino);
}

char *cw_path_real(const char *path) {
  char *real = realpath(path, NULL);
  if (real) {
    char *copy = g_strdup(real);
    free(real);
    return copy;
  }
  g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
  g_autofree char *real_folder = g_str_equal(folder, path) ? NULL : cw_path_real(folder);
  return g_canonicalize_filename(name, real_folder);
}

char *cw_file_identity(const char *path) {
  GStatBuf status;
  if (g_stat(path, &status) != 0)
    return cw_path_real(path);
  return g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

typedef struct {
  CwFolderTest enters;
  const void *data;
  GHashTable *seen;
  GPtrArray *files;
} Listing;

static int by_text(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_folder(const Listing *listing, const char *folder) {
  g_autoptr(GDir) entries = g_hash_table_add(listing->seen, cw_file_identity(folder))
                                ? g_dir_open(folder, 0, NULL)
                                : NULL;
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; entries && (name = g_dir_read_name(entries));)
    if (name[0] != '.')
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, by_text);
  for (guint i = 0; i < paths->len; i++) {
    if (!g_file_test(paths->pdata[i], G_FILE_TEST_IS_DIR))
      g_ptr_array_add(listing->files, g_strdup(paths->pdata[i]));
    else if (!listing->enters || listing->enters(paths->pdata[i], listing->data))
      list_folder(listing, paths->pdata[i]);
  }
}

GPtrArray *cw_folder_list(const char *folder, CwFolderTest enters, const void *data) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Listing listing = {enters, data, seen, g_ptr_array_new_with_free_func(g_free)};
  list_folder(&listing, folder);
  return listing.files;
}
