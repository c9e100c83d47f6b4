/* Operations: the one way in which tools, panels and the command line change a level.
 *
 * An operation is a map such as {"op": "fill", ...}. One that fails may leave the level half
 * changed, so callers work on a copy. A new one is a file in ops/ and a line in meson.build. */
#pragma once

#include "edit/region.h"

typedef struct {
  CwLevel *level;
  const char *folder; /* where relative paths start; NULL is the current folder */
  GArray *placed;     /* gets the CwId of each new entity; may be NULL */

  /* A stroke grows by running again as a whole: it reads `origin`, the level as it was when the
   * stroke began, and writes only the cells in `within`. Otherwise both are NULL. */
  const CwLevel *origin;
  const CwBox *within;

  const CwProgress *progress; /* is told of very large work; may be NULL */
} CwEdit;

/* What must be up to date for an operation. In a run of them the rest waits for the end, so that
 * each costs only its own work. */
typedef enum {
  CW_READS_FIELDS, /* of definitions and entities, but for the heights of features */
  CW_READS_CELLS,  /* also the generated terrain */
  CW_READS_ALL,    /* also those heights, and the parts of entities */
} CwReads;

CwReads cw_reads_fields(const CwValue *operation);
CwReads cw_reads_cells(const CwValue *operation);

typedef struct {
  CwSchema schema;
  /* `values` are checked, with the defaults filled in, and what they refer to exists. */
  bool (*apply)(CwEdit *edit, const CwValue *values, GError **error);
  bool takes_region; /* it has cw_region_fields too */
  bool open_ended;   /* it has further fields, which it checks itself; nulls are kept */
  CwReads (*reads)(const CwValue *operation); /* NULL for CW_READS_ALL */
} CwOperation;

/* Ends with NULL. */
extern const CwOperation *const cw_operations[];

/* A map with only its "op" set. */
CwValue *cw_operation_new(const char *name);
/* NULL, with an error, for an unknown name. */
const CwOperation *cw_operation_find(const char *name, GError **error);

/* Applies one operation, or a list of them. */
bool cw_edit_apply(CwEdit *edit, const CwValue *operation, GError **error);
/* Applies one JSON object a line, and counts them. Errors begin "name:line: ". */
bool cw_edit_apply_lines(CwEdit *edit, const char *text, const char *name, size_t *applied,
                         GError **error);

/* The rest is for operations to use. */

/* Changes one column, which was loaded from the level as it was before the operation. */
typedef void (*CwCellEdit)(CwStack *stack, const CwRegion *region, const CwRegionCell *cell,
                           void *data);

bool cw_edit_cells(CwEdit *edit, const CwValue *values, bool with_rim, CwCellEdit change,
                   void *data, GError **error);

/* A span with no heights, of the `material` in `values`, with walls of their `side` or its own. */
CwSpan cw_edit_style(const CwEdit *edit, const CwValue *values);
/* The same, flat between their `bottom` and `top`. */
bool cw_edit_slab(const CwEdit *edit, const CwValue *values, CwSpan *slab, GError **error);

/* Adds an entity and notes its id. */
bool cw_edit_place(CwEdit *edit, const CwValue *values, GError **error);
/* The same for a copy, which is checked no more strictly than its original was. */
bool cw_edit_add(CwEdit *edit, const CwValue *values, GError **error);
/* Gives an entity new values, checked in that way too. */
bool cw_edit_replace(CwEdit *edit, CwId id, const CwValue *values, GError **error);
/* The CwEntity that `ids` in `values` lists, each held by a reference. */
GPtrArray *cw_edit_entities(const CwEdit *edit, const CwValue *values, GError **error);
/* A copy of `values` without the fields in the table: what an open-ended operation passes on. */
CwValue *cw_edit_rest(const CwValue *values, const CwField *fields);
/* The folder, never NULL. */
const char *cw_edit_folder(const CwEdit *edit);

#define CW_HEIGHT_RANGE -CW_MAX_HEIGHT, CW_MAX_HEIGHT, "m"
#define CW_IDS_FIELD                                                                               \
  { "ids", CW_FIELD_LIST, N_("Entities"), N_("Their ids"), .required = true }
#define CW_MATERIAL_FIELD(initial)                                                                 \
  {                                                                                                \
    "material", CW_FIELD_REFERENCE, N_("Material"), N_("What it is made of"), initial,             \
        .refers_to = "material"                                                                    \
  }
#define CW_SIDE_FIELD                                                                              \
  {                                                                                                \
    "side", CW_FIELD_REFERENCE, N_("Walls"),                                                       \
        N_("The walls' material, if not the one that goes with the top"), .refers_to = "material"  \
  }
