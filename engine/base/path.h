/* The names of files, and what tells one file from another. Any thread may call. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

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
/* The absolute path with every symbolic link followed. The file needn't exist. */
char *cw_path_real(const char *path);
/* Text that is the same for every name of a file, hard links included. The file needn't exist. */
char *cw_file_identity(const char *path);

/* The files in a folder and in those under it that pass the test, which may be NULL; sorted, and
 * without hidden ones. A folder that links lead to twice is listed once. */
typedef bool (*CwFolderTest)(const char *folder, const void *data);
GPtrArray *cw_folder_list(const char *folder, CwFolderTest enters, const void *data);

G_END_DECLS
