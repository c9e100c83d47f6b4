#include "base/file.h"

#include "base/journal.h"
#include "base/size_limits.h"
#include "base/transaction.h"

#include <errno.h>
#include <glib/gstdio.h>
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

static bool prepare_to_read(const char *path, GError **error) {
  if (!cw_journal_recover(path, error))
    return false;
  cw_transaction_protect(path);
  return check_readable(path, error);
}

GBytes *cw_file_map(const char *path, GError **error) {
  if (!prepare_to_read(path, error))
    return NULL;
  g_autoptr(GError) cause = NULL;
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &cause);
  return file ? g_mapped_file_get_bytes(file)
              : cw_fail_null(error, CW_ERROR_IO, _("%s: can't be read: %s"), path, cause->message);
}

GBytes *cw_file_read(const char *path, GError **error) {
  if (!prepare_to_read(path, error))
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
  if (read < size || !text || !g_utf8_validate_len(text, written, NULL)) {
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

bool cw_file_write(const char *path, const void *data, size_t size, GError **error) {
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  cw_transaction_write(path, data, size);
  return cw_transaction_commit(transaction, error);
}

bool cw_file_holds(const char *path, GBytes *bytes) {
  g_autoptr(GMappedFile) file =
      g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, NULL) : NULL;
  g_autoptr(GBytes) held = file ? g_mapped_file_get_bytes(file) : NULL;
  return held && g_bytes_equal(held, bytes);
}
