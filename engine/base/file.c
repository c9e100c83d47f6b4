#include "base/file.h"

#include "base/size_limits.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

static bool fail_to_read(const char *path, GError **error) {
  return cw_fail(error, CW_ERROR_IO, _("%s: can't be read: %s"), path, g_strerror(errno));
}

static bool check_readable(const char *path, GError **error) {
  GStatBuf status;
  if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0)
    return fail_to_read(path, error);
  if (S_ISDIR(status.st_mode))
    return cw_fail(error, CW_ERROR_IO, _("%s: is a folder, not a file"), path);
  if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode))
    return cw_fail(error, CW_ERROR_IO, _("%s: is a device, not a file"), path);
  if ((uint64_t)status.st_size > CW_MAX_FILE_BYTES)
    return cw_fail(error, CW_ERROR_LIMIT, _("%s: is larger than the limit of 4 GiB"), path);
  return true;
}

GBytes *cw_file_read(const char *path, GError **error) {
  if (!check_readable(path, error))
    return NULL;
  char *contents = NULL;
  size_t size = 0;
  g_autoptr(GError) cause = NULL;
  if (!g_file_get_contents(path, &contents, &size, &cause))
    return cw_fail_null(error, CW_ERROR_IO, _("%s: can't be read: %s"), path, cause->message);
  return g_bytes_new_take(contents, size);
}

/* UTF-16 begins with its mark, or with a character of which one half is zero. */
static const char *unicode_form(const uint8_t *data, size_t size) {
  if (size >= 2 && (data[0] == 0xff || data[1] == 0))
    return "UTF-16LE";
  return size >= 2 && (data[0] == 0xfe || data[0] == 0) ? "UTF-16BE" : "UTF-8";
}

char *cw_text_decode(GBytes *bytes, const char *name, size_t *length, GError **error) {
  size_t size = 0, read = 0, written = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  g_autofree char *text =
      g_convert(size ? data : "", (gssize)size, "UTF-8", unicode_form((const uint8_t *)data, size),
                &read, &written, NULL);
  if (read < size || !text || strlen(text) < written) {
    int line = 1;
    for (size_t i = 0; i < read && read < size; i++)
      line += data[i] == '\n';
    return cw_fail_null(error, CW_ERROR_INVALID,
                        memchr(data, 0, size) ? _("%s:%d: this is not a text file")
                                              : _("%s:%d: the text is neither UTF-8 nor UTF-16"),
                        name, line);
  }
  size_t mark = g_str_has_prefix(text, CW_BYTE_ORDER_MARK) ? strlen(CW_BYTE_ORDER_MARK) : 0;
  memmove(text, text + mark, written - mark + 1);
  if (length)
    *length = written - mark;
  return g_steal_pointer(&text);
}

char *cw_file_read_text(const char *path, size_t *length, GError **error) {
  g_autoptr(GBytes) bytes = cw_file_read(path, error);
  return bytes ? cw_text_decode(bytes, path, length, error) : NULL;
}

static bool write_all(int file, const char *data, size_t size) {
  while (size > 0) {
    ssize_t written = write(file, data, size);
    if (written < 0 && errno == EINTR)
      continue;
    if (written < 0)
      return false;
    data += written;
    size -= (size_t)written;
  }
  return fsync(file) == 0;
}

/* Makes the rename survive a power cut. Not every file system can, and the data is safe anyway. */
static void flush_folder(const char *folder) {
  int handle = g_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  if (handle >= 0) {
    fsync(handle);
    close(handle);
  }
}

/* Returns 0, or the errno of the step that failed. */
static int replace(const char *path, const void *data, size_t size) {
  GStatBuf old;
  bool existed = g_stat(path, &old) == 0;
  if (existed && !S_ISREG(old.st_mode))
    return S_ISDIR(old.st_mode) ? EISDIR : EPERM;
  if (existed && g_access(path, W_OK) != 0)
    return errno;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *temporary = g_build_filename(folder, ".causeway-XXXXXX", NULL);
  int file = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
  if (file < 0)
    return errno;
  if (existed)
    fchmod(file, old.st_mode & 0777);
  int failure = write_all(file, data, size) ? 0 : errno;
  if (close(file) != 0 && failure == 0)
    failure = errno;
  if (failure == 0 && g_rename(temporary, path) != 0)
    failure = errno;
  if (failure == 0)
    flush_folder(folder);
  else
    g_unlink(temporary);
  return failure;
}

bool cw_file_write(const char *path, const void *data, size_t size, GError **error) {
  /* Ctrl+C waits for the rename, so that it leaves no temporary file behind. */
  sigset_t interrupts;
  sigset_t before;
  sigemptyset(&interrupts);
  sigaddset(&interrupts, SIGINT);
  sigaddset(&interrupts, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &interrupts, &before);
  char *target = realpath(path, NULL);
  int failure = replace(target ? target : path, data, size);
  free(target);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (failure != 0)
    return cw_fail(error, CW_ERROR_IO, _("%s: can't be written: %s"), path, g_strerror(failure));
  return true;
}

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

/* Absolute, and free of symbolic links if it exists. */
static char *real_path(const char *path) {
  char *resolved = realpath(path, NULL);
  char *real = g_canonicalize_filename(resolved ? resolved : path, NULL);
  free(resolved);
  return real;
}

/* Takes both, and gives `right` unless only `accepted` exists. */
static char *choose_path(char *right, char *accepted) {
  bool is_right = g_str_equal(right, accepted) || g_file_test(right, G_FILE_TEST_EXISTS) ||
                  !g_file_test(accepted, G_FILE_TEST_EXISTS);
  g_free(is_right ? accepted : right);
  return is_right ? right : accepted;
}

char *cw_path_folder(const char *file) {
  g_autofree char *real = g_file_test(file, G_FILE_TEST_IS_SYMLINK) ? real_path(file) : NULL;
  return g_path_get_dirname(real ? real : file);
}

char *cw_path_resolve(const char *folder, const char *path) {
  g_autofree char *start = g_canonicalize_filename(folder, NULL);
  g_autofree char *forward = g_strdelimit(g_strdup(path), "\\", '/');
  char *as_spelt = g_canonicalize_filename(forward, start);
  if (!strstr(forward, "../"))
    return as_spelt;
  /* Above a linked folder is what is above the real one. */
  g_autofree char *real = real_path(folder);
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
  g_autofree char *real = real_path(folder), *from_real = relative_as_spelt(real, path);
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
