/* What the steps of a merge share. The first steps make the three versions agree on ids and names,
 * so that the last has only to compare. */
#pragma once

#include "merge/conflicts.h"
#include "merge/diff.h"

typedef enum {
  CW_OURS,
  CW_THEIRS,
  CW_SIDES,
} CwMergeSide;

typedef struct {
  CwLevel *base, *sides[CW_SIDES]; /* copies; the base is empty unless it is known */
  bool knows_base;
  CwId last_old_id; /* the entities past it are new */
  GPtrArray *notes;
  CwValue *conflicts;
  CwValue *renamed;                /* a library of the side that gave each definition its name */
  GHashTable *mentioned[CW_SIDES]; /* each text that a side has put somewhere */
} CwMerger;

/* Adds one, which it takes over. */
static inline void cw_merger_add_conflict(CwMerger *merger, CwValue *conflict) {
  /* Named by what it says, so that those of different files and merges don't meet. */
  g_autofree char *name = g_strdup_printf("%s_%08x", cw_value_get_text(conflict, CW_KEY_OF),
                                          (unsigned)(cw_value_hash(conflict, 0) >> 32));
  cw_value_set(merger->conflicts, name, conflict);
}

/* In their order. */
void cw_merger_follow_definitions(CwMerger *merger, CwMergeSide side);
void cw_merger_separate_newcomers(CwMerger *merger);
void cw_merger_follow_entities(CwMerger *merger);
bool cw_merger_merge_cells(CwMerger *merger, CwTerrain *merged, GError **error);

static inline const char *cw_entity_name_in(const CwLevel *level, CwId id) {
  return cw_value_get_text(cw_entity_values(level, id), CW_KEY_NAME);
}

/* Sets the name alone: nothing follows it. */
static inline void cw_set_entity_name(CwLevel *level, CwId id, const char *name) {
  g_autoptr(CwValue) values = cw_value_copy(cw_entity_values(level, id));
  cw_value_set_text(values, CW_KEY_NAME, name);
  cw_level_set_entity(level, id, values);
}
