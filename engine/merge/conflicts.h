/* What a merge could not decide. The level has our version of each, and a conflict holds theirs,
 * among the definitions of the level or of one of its libraries. Any thread may call. */
#pragma once

#include "world/level.h"

/* What a conflict's `of` is, unless it is a kind of definition. */
#define CW_OF_ENTITY "entity"
#define CW_OF_CELLS "cells"
#define CW_OF_SETTINGS "settings"

/* It borrows from the level. */
typedef struct {
  const char *name;
  const CwValue *values; /* see cw_conflict_schema */
  const char *library;   /* its path, or NULL if the level holds it */
  const CwValue *holder; /* the definitions of that library, or the level's */
} CwConflict;

/* An array of CwConflict. */
GArray *cw_level_conflicts(const CwLevel *level);
/* A map to fill in. `subject` may be NULL. */
CwValue *cw_conflict_new(const char *of, const char *subject);

bool cw_conflict_is_of(const CwConflict *conflict, const char *of);
/* 0 unless it is of an entity. */
CwId cw_conflict_entity(const CwConflict *conflict);
char *cw_conflict_describe(const CwLevel *level, const CwConflict *conflict);
/* False if it has none. */
bool cw_conflict_place(const CwLevel *level, const CwConflict *conflict, CwVec3 *at);

/* The fields of an entity, a definition or the settings; NULL for a side that has removed it. */
const CwValue *cw_conflict_mine(const CwLevel *level, const CwConflict *conflict);
CwValue *cw_conflict_theirs(const CwLevel *level, const CwConflict *conflict);
/* Appends each CwCell to `cells`, and stores their columns in an empty terrain. */
bool cw_conflict_read_cells(const CwConflict *conflict, GArray *cells, CwTerrain *theirs,
                            GError **error);
/* Adds a cell to a conflict that is being made. */
void cw_conflict_add_cell(CwValue *conflict, const CwTerrain *their_ground, CwCell cell);
