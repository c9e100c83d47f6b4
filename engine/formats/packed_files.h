/* Remembers, by their contents, the checksums and the deflated forms of an archive's files, so that
 * writing it again costs only what changed. One thread uses each. */
#pragma once

#include "base/jobs.h"

G_BEGIN_DECLS

typedef struct {
  GBytes *bytes;
  GBytes *deflated; /* NULL before cw_packed_file_deflate() */
  uint32_t crc;     /* likewise */
  char *digest;     /* private, as is the next */
  bool is_used;
} CwPackedFile;

/* A GHashTable that owns its CwPackedFile. */
GHashTable *cw_packed_files_new(void);
CwPackedFile *cw_packed_files_get(GHashTable *files, GBytes *bytes);
/* Forgets those that nobody has asked for since the last sweep. */
void cw_packed_files_sweep(GHashTable *files);

/* Its SHA-256, in hexadecimal. */
const char *cw_packed_file_digest(CwPackedFile *file);
/* Different files may be deflated on different threads at once. */
void cw_packed_file_deflate(CwPackedFile *file);

G_END_DECLS
