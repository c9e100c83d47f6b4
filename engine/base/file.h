/* Whole-file reads and safe writes. Errors name the file. Any thread may call. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

#define CW_BYTE_ORDER_MARK "\xef\xbb\xbf"

GBytes *cw_file_read(const char *path, GError **error);

/* Reads UTF-8 or UTF-16, with or without a byte-order mark, as UTF-8. Refuses binary files. */
char *cw_file_read_text(const char *path, size_t *length, GError **error);
/* The same for bytes at hand; `name` stands for the file in errors. */
char *cw_text_decode(GBytes *bytes, const char *name, size_t *length, GError **error);

/* Writes a temporary file, flushes it and renames it over `path`, which a failure leaves whole.
 * Follows a symbolic link and keeps the file's permissions. */
bool cw_file_write(const char *path, const void *data, size_t size, GError **error);

/* Text that changes whenever the file does; empty if there is none. */
char *cw_file_stamp(const char *path);

/* `extension` includes its dot; case is ignored. */
bool cw_path_has_extension(const char *path, const char *extension);
/* The file's name without folder or extension. */
char *cw_path_stem(const char *path);
/* Where a file's relative paths start: its folder or, for a symbolic link, the real file's. */
char *cw_path_folder(const char *file);
/* The absolute form of a path that a file in `folder` refers to. Accepts backslashes. */
char *cw_path_resolve(const char *folder, const char *path);
/* The same for a path in `file`. What isn't beside the real file may be beside the link. */
char *cw_path_beside(const char *file, const char *path);
/* How a file in `folder` refers to `path`. */
char *cw_path_relative(const char *folder, const char *path);

G_END_DECLS
