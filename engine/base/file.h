/* Whole-file reads and safe writes. Errors name the file. Any thread may call. */
#pragma once

#include "base/path.h"

G_BEGIN_DECLS

#define CW_BYTE_ORDER_MARK "\xef\xbb\xbf"

GBytes *cw_file_read(const char *path, GError **error);
/* The same, but only the parts that are looked at are read. Let go of it soon. */
GBytes *cw_file_map(const char *path, GError **error);

/* Reads UTF-8 or UTF-16, with or without a byte-order mark, as UTF-8. Refuses binary files. */
char *cw_file_read_text(const char *path, size_t *length, GError **error);
/* The same for bytes at hand; `name` stands for the file in errors. */
char *cw_text_decode(GBytes *bytes, const char *name, size_t *length, GError **error);

/* Writes a temporary file, flushes it and renames it over `path`, which a failure leaves whole.
 * Follows a symbolic link and keeps the file's permissions. Within a CwTransaction, that happens
 * when it is committed. */
bool cw_file_write(const char *path, const void *data, size_t size, GError **error);

/* Whether the file is there, with just these contents. */
bool cw_file_holds(const char *path, GBytes *bytes);

G_END_DECLS
