/* A source supplies the columns that a terrain doesn't store. It is immutable and a counted
 * reference, and any thread may use it. gen/generator.h makes one. */
#pragma once

#include "world/chunk_cache.h"
#include "world/range_index.h"

G_BEGIN_DECLS

typedef struct CwSource CwSource;
typedef struct CwTerrain CwTerrain;

/* Something that shapes only some cells. Its stamp is a hash of all that it does to them. */
typedef struct {
  CwCellRange cells;
  uint64_t stamp;
} CwInfluence;

/* Appends the CwCellRange of each CwInfluence whose stamp is not among the others. */
void cw_influences_missing(const GArray *influences, const GArray *others, GArray *ranges);

/* What a cell looks like from far above. */
typedef struct {
  float ground, water; /* heights; -INFINITY for none */
  GQuark top, side, liquid;
} CwSounding;

/* The first member of its maker's own structure, which is a GAtomicRcBox. */
struct CwSource {
  /* Sets the chunk's columns in an empty terrain. */
  void (*generate)(const CwSource *source, CwCell chunk, CwTerrain *into);
  /* Far quicker than generating. Slopes are measured over `stride` cells. */
  void (*sound)(const CwSource *source, const CwCell *cells, size_t count, int stride,
                CwSounding *soundings);
  GDestroyNotify clear;

  uint64_t stamp;      /* of what shapes every cell */
  GArray *influences;  /* CwInfluence */
  CwRangeIndex *index; /* of their cells */
  CwBox reach;         /* holds all that it makes */
  CwBox playable;      /* the region that is baked and exported */
  int poles;           /* see world/platter.h */

  uint64_t serial; /* no other source has it */
  CwChunkCache *cache;
};

/* Sets the members that every source has. It shares the cache of `previous`, which may be NULL. */
void cw_source_init(CwSource *source, const CwSource *previous);
/* These two accept NULL. */
CwSource *cw_source_ref(const CwSource *source);
void cw_source_unref(CwSource *source);

/* Differs whenever the columns in the range may. */
uint64_t cw_source_stamp(const CwSource *source, CwCellRange cells);
/* Appends each CwCellRange in which two sources may differ. Either may be NULL. */
void cw_source_differences(const CwSource *before, const CwSource *after, GArray *ranges);

G_END_DECLS
