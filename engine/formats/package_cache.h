/* What writing a package keeps for the next time: its bakes, its terrain's meshes, and its files as
 * they were encoded. A package has the same bytes with one as without. One thread uses each. */
#pragma once

#include "formats/packed_files.h"
#include "nav/query/cover.h"

G_BEGIN_DECLS

typedef struct {
  CwVec3 origin;
  GBytes *render, *collision;
} CwPackedChunk;

typedef struct {
  CwLevel *level;     /* that the chunks are of; NULL at first */
  CwTree chunks;      /* cw_cell_key() -> CwPackedChunk */
  GHashTable *images; /* a CwImage -> the GBytes of its PNG */
  GHashTable *files;  /* see packed_files.h */
  GPtrArray *bakes;   /* CwBake, which it owns: any that may be built on */
  GPtrArray *covers;  /* CwCover, by the number of its navmesh in the last package */
} CwPackageCache;

CwPackageCache *cw_package_cache_new(void);
void cw_package_cache_free(CwPackageCache *cache);

/* Forgets what no longer holds for a level. */
void cw_package_cache_sync(CwPackageCache *cache, const CwLevel *level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPackageCache, cw_package_cache_free)

G_END_DECLS
