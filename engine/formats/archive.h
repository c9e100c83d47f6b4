/* ZIP archives in memory. One thread uses each. */
#pragma once

#include "base/jobs.h"

G_BEGIN_DECLS

typedef struct CwArchive CwArchive;

/* A tree that owns its names and their GBytes. */
GTree *cw_archive_entries_new(void);
/* All may be zero. */
typedef struct {
  int threads; /* 0 is one for each processor */
  CwProgress *progress;
  GHashTable *packed; /* see packed_files.h */
} CwArchiveOptions;

/* The same entries give the same bytes. */
GBytes *cw_archive_format(GTree *entries, CwArchiveOptions options, GError **error);

/* Refuses names that could leave a folder, names that repeat, and more than CW_MAX_FILE_BYTES
 * unpacked. `name` stands for the file in errors. */
CwArchive *cw_archive_open(GBytes *bytes, const char *name, GError **error);
void cw_archive_free(CwArchive *archive);

size_t cw_archive_count(const CwArchive *archive);
const char *cw_archive_name(const CwArchive *archive, size_t index);
GBytes *cw_archive_read(CwArchive *archive, const char *entry, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwArchive, cw_archive_free)

G_END_DECLS
