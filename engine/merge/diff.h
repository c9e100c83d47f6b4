/* What differs between two versions of a level, which need share nothing. Cells are the ground that
 * is stored, without what is built or generated. Any thread may call. */
#pragma once

#include "world/level.h"

typedef enum {
  CW_ADDED,
  CW_REMOVED,
  CW_CHANGED,
  CW_CHANGE_KINDS,
} CwChangeKind;

/* What a file says of a cell. */
typedef struct {
  bool is_stored;
  CwColumn column;
} CwStoredCell;

CwStoredCell cw_stored_cell(const CwTerrain *terrain, CwCell cell);
bool cw_stored_cell_equal(CwStoredCell a, CwStoredCell b);
bool cw_terrain_put(CwTerrain *terrain, CwCell cell, CwStoredCell stored, GError **error);
/* Over the cell's centre, at the top of its ground. */
CwVec3 cw_cell_summit(const CwTerrain *terrain, CwCell cell);
bool cw_require_same_grid(const CwLevel *a, const CwLevel *b, GError **error);

/* The CwCell that differ, chunk by chunk. */
GArray *cw_differing_cells(const CwTerrain *a, const CwTerrain *b);
/* The CwId of the entities whose fields differ, or that one of the two lacks; in order. */
GArray *cw_differing_entities(const CwLevel *a, const CwLevel *b);
/* NULL if there is no such entity. */
const CwValue *cw_entity_values(const CwLevel *level, CwId id);

typedef struct {
  CwChangeKind kind;
  CwId entity; /* or 0 */
  bool has_place;
  CwVec3 at;
  char *message;
} CwDifference;

typedef struct {
  CwLevel *before, *after;
  GArray *cells;                     /* CwCell */
  GArray *entities[CW_CHANGE_KINDS]; /* CwId */
  GArray *differences;               /* CwDifference: all of it, in words */
} CwDiff;

/* Fails if the grids differ. */
CwDiff *cw_diff_new(const CwLevel *before, const CwLevel *after, GError **error);
void cw_diff_free(CwDiff *diff);
CwChangeKind cw_diff_cell_kind(const CwDiff *diff, CwCell cell);
/* An array that owns the messages of its CwDifference. */
GArray *cw_differences_new(void);

/* Such as `Door "Gate"` or `Prop 12 (crate)`. */
char *cw_entity_heading(const CwCatalog *catalog, CwId id, const CwValue *values);
/* A field's value, cut short if it is long. */
char *cw_value_excerpt(const CwValue *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwDiff, cw_diff_free)
