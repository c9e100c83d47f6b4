/* Replaces several files, all or none, with a rollback journal. Any thread may call.
 *
 * The new contents and copies of the old go into temporary files, which a journal in each folder
 * lists. Then the files are renamed into place, and the last rename is the commit. If the process
 * dies before that, whoever next reads or writes in one of the folders puts the old files back. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

typedef struct {
  char *name; /* for errors */
  char *path; /* the real one */
  GBytes *contents;
  const char *stamp; /* the cw_file_stamp() that the file must have; NULL for any */
} CwFileChange;

/* Waits for other commits in the same folders. Keeps each file's permissions. */
bool cw_journal_commit(const CwFileChange *changes, size_t count, GError **error);

/* Waits for a commit in the file's folder to end, or rolls back one that was cut off. */
bool cw_journal_recover(const char *path, GError **error);

G_END_DECLS
