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

/* Without a mark, UTF-16 gives itself away by the zero half of its first character. */
static const char *wide_encoding(const uint8_t *data, size_t size) {
  if (size < 2 || size % 2 != 0)
    return NULL;
  if ((data[0] == 0xff && data[1] == 0xfe) || (data[0] != 0 && data[1] == 0))
    return "UTF-16LE";
  if ((data[0] == 0xfe && data[1] == 0xff) || (data[0] == 0 && data[1] != 0))
    return "UTF-16BE";
  return NULL;
}

static int line_at(const char *text, const char *place) {
  int line = 1;
  for (; text < place; text++)
    line += *text == '\n';
  return line;
}

char *cw_text_decode(GBytes *bytes, const char *name, size_t *length, GError **error) {
  size_t size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  const char *encoding = wide_encoding((const uint8_t *)data, size);
  g_autofree char *converted = NULL;
  if (encoding) {
    converted = g_convert(data, (gssize)size, "UTF-8", encoding, NULL, &size, NULL);
    if (!converted)
      return cw_fail_null(error, CW_ERROR_INVALID, _("%s:1: this is not a text file"), name);
    data = converted;
  }
  if (size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0) {
    data += 3;
    size -= 3;
  }
  const char *bad = NULL;
  if (size > 0 && !g_utf8_validate_len(data, size, &bad))
    return cw_fail_null(error, CW_ERROR_INVALID,
                        memchr(data, 0, size) ? _("%s:%d: this is not a text file")
                                              : _("%s:%d: the text is neither UTF-8 nor UTF-16"),
                        name, line_at(data, bad));
  if (length)
    *length = size;
  return g_strndup(size > 0 ? data : "", size);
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

char *cw_path_resolve(const char *folder, const char *path) {
  g_autofree char *start = g_canonicalize_filename(folder, NULL);
  g_autofree char *forward = g_strdelimit(g_strdup(path), "\\", '/');
  return g_canonicalize_filename(forward, start);
}

static GStrv components(const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  return g_strsplit(absolute + 1, "/", -1);
}

char *cw_path_relative(const char *folder, const char *path) {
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

char *cw_file_stamp(const char *path) {
  GStatBuf status;
  if (g_stat(path, &status) != 0)
    return g_strdup("");
  return g_strdup_printf("%jd.%09ld %jd %ju", (intmax_t)status.st_mtim.tv_sec,
                         status.st_mtim.tv_nsec, (intmax_t)status.st_size,
                         (uintmax_t)status.st_ino);
}
