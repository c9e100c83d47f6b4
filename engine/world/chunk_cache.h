/* Generated chunks, kept within a budget: those unused for longest go, and can be made again.
 *
 * Any thread may call. Each pins the chunks that it used last, so that it reads them with no lock
 * and nobody frees one under it. */
#pragma once

#include "base/tree.h"
#include "world/chunk.h"

G_BEGIN_DECLS

#define CW_PINNED_CHUNKS 32
#define CW_CHUNK_CACHE_BYTES ((size_t)64 << 20)

typedef struct CwChunkCache CwChunkCache;

/* Names a chunk of one state of one terrain, more cheaply than its stamp does. */
typedef struct {
  uint64_t source, revision;
  CwCell chunk;
} CwPin;

typedef struct {
  size_t bytes, chunks;
  size_t made; /* ever */
} CwCacheUse;

CwChunkCache *cw_chunk_cache_new(void);
CwChunkCache *cw_chunk_cache_ref(CwChunkCache *cache);
void cw_chunk_cache_unref(CwChunkCache *cache);
void cw_chunk_cache_set_budget(CwChunkCache *cache, size_t bytes);
CwCacheUse cw_chunk_cache_use(CwChunkCache *cache);

/* A chunk that is known to be empty is found as NULL. */
bool cw_chunk_find_pinned(const CwPin *pin, const CwChunk **chunk);
/* These two pin the chunk. The second takes over a tree that holds it alone. */
bool cw_chunk_cache_find(CwChunkCache *cache, uint64_t stamp, const CwPin *pin,
                         const CwChunk **chunk);
const CwChunk *cw_chunk_cache_add(CwChunkCache *cache, uint64_t stamp, const CwPin *pin,
                                  CwTree holder, size_t bytes);

G_END_DECLS
