/* Versions of one level or library, as version control hands them out. Any thread may call. */
#pragma once

#include "world/level.h"

#define CW_MOST_REVISIONS 3

typedef struct {
  bool is_library;                    /* each level is then empty, but for its definitions */
  CwLevel *levels[CW_MOST_REVISIONS]; /* empty for a version that git says is absent */
  char *texts[CW_MOST_REVISIONS];     /* of a library, for its comments */
} CwRevisions;

/* Relative paths in all of the files start beside `path`. */
bool cw_revisions_read(CwRevisions *revisions, const char *const *files, size_t count,
                       const char *path, GError **error);
void cw_revisions_clear(CwRevisions *revisions);

/* What a merge of three gave, as a file that lies beside `path`. */
GBytes *cw_revisions_format(const CwRevisions *revisions, const CwLevel *merged, const char *path);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwRevisions, cw_revisions_clear)
