/* Copies of unsaved work, and finding those that a crash left behind.
 *
 * Each open level has ID.autosave.cwlevel and ID.autosave.json in one folder, and holds a lock on
 * ID.autosave.lock. The system drops the lock when the process dies, which tells a crash from
 * another running editor. Files with any other name are never touched. Main thread only. */
#pragma once

#include "document/document.h"

typedef struct CwAutosave CwAutosave;

/* The usual folder, under the user's state. */
char *cw_autosave_folder(void);

/* Writes the level on a worker, at most `seconds` after each change, while it is unsaved. */
CwAutosave *cw_autosave_new(CwDocument *document, const char *folder, double seconds);
void cw_autosave_set_delay(CwAutosave *autosave, double seconds);
/* Why the last copy couldn't be written, or NULL. */
const char *cw_autosave_failure(const CwAutosave *autosave);
/* Brings the copy up to date and waits for it. */
void cw_autosave_flush(CwAutosave *autosave);
/* Removes the copy too: the level was closed on purpose. */
void cw_autosave_free(CwAutosave *autosave);

/* Work that was left behind. Its lock is held until this is freed. */
typedef struct {
  char *title;
  char *path;       /* of the level's own file; NULL if it never had one */
  int64_t saved_at; /* in seconds since 1970 */
  char *stem;
  int lock;
} CwRecovery;

/* CwRecovery, newest first. */
GPtrArray *cw_recoveries_find(const char *folder);
/* The work as an unsaved document. The copy stays until it is discarded. */
CwDocument *cw_recovery_open(const CwRecovery *recovery, GError **error);
void cw_recovery_discard(const CwRecovery *recovery);
