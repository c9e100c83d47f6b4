/* What is selected: entities and cells. Both arrays are sorted and hold nothing twice. */
#pragma once

#include "world/level.h"

typedef struct {
  GArray *ids;   /* CwId */
  GArray *cells; /* CwCell */
} CwSelection;

typedef enum {
  CW_SELECT_REPLACE,
  CW_SELECT_ADD,
  CW_SELECT_REMOVE,
} CwSelectMode;

CwSelection *cw_selection_new(void);
CwSelection *cw_selection_copy(const CwSelection *selection);
void cw_selection_free(CwSelection *selection);

bool cw_selection_is_empty(const CwSelection *selection);
bool cw_selection_equal(const CwSelection *a, const CwSelection *b);
bool cw_selection_has(const CwSelection *selection, CwId id);
bool cw_selection_has_cell(const CwSelection *selection, CwCell cell);

/* The arrays of `other` may be in any order. */
void cw_selection_combine(CwSelection *selection, const CwSelection *other, CwSelectMode mode);
/* Adds the other members of the groups that it has one of. */
void cw_selection_add_groups(CwSelection *selection, const CwLevel *level);
/* Drops the entities that the level no longer has. */
void cw_selection_prune(CwSelection *selection, const CwLevel *level);

/* Borrows the CwEntity from the level. */
GPtrArray *cw_selection_entities(const CwSelection *selection, const CwLevel *level);
CwBox cw_selection_bounds(const CwSelection *selection, const CwLevel *level);

/* An operation with the selection's `ids`. */
CwValue *cw_selection_operation(const CwSelection *selection, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSelection, cw_selection_free)
