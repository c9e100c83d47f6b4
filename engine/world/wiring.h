/* A level's wires, with their names resolved to parts. Immutable; any thread may read one.
 *
 * A name in a prefab means the members of the same instance that have it, if any do. Otherwise it
 * means all that have it. An instance stands for its members, at either end of a wire. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

#define CW_FROM_TARGETS (-1)

typedef struct {
  int from, to; /* indices of parts */
  const CwPort *event, *action;
  double delay;
  bool once;
  int item; /* in the entity's own `logic_wires`; CW_FROM_TARGETS, or lower if it is a prefab's */
} CwWire;

typedef enum {
  CW_WIRE_NO_EVENT,
  CW_WIRE_NO_TARGET,
  CW_WIRE_NO_ACTION,
  CW_WIRE_TOO_MANY,
} CwWireFault;

/* A wire that does nothing. */
typedef struct {
  CwWireFault fault;
  int from, item;
  const char *name; /* interned: what is missing */
} CwLooseWire;

/* Read the members down to `is_logic` freely. */
typedef struct {
  CwLevel *level;  /* a copy, from which the rest is borrowed */
  GArray *parts;   /* CwPartRef: every part that is no scenery, by key */
  GArray *wires;   /* CwWire, in the order of `from` */
  GArray *loose;   /* CwLooseWire */
  GPtrArray *keys; /* the names of keys that pickups give or doors ask for, interned */
  bool is_logic;   /* it has logic that no level of version 1 could */

  guint *first_wires;
  GHashTable *named;
} CwWiring;

CwWiring *cw_wiring_new(const CwLevel *level);
void cw_wiring_free(CwWiring *wiring);

static inline CwPartRef cw_wiring_part(const CwWiring *wiring, int index) {
  return g_array_index(wiring->parts, CwPartRef, index);
}
static inline const CwWire *cw_wiring_wire(const CwWiring *wiring, guint index) {
  return &g_array_index(wiring->wires, CwWire, index);
}
/* The index of the part with a cw_part_key(), or -1. */
int cw_wiring_find(const CwWiring *wiring, uint64_t key);
/* The indices, as int, of the parts that a name means to the part at `from`. */
GArray *cw_wiring_resolve(const CwWiring *wiring, int from, const char *name);
/* The place among `keys` of what a part gives or asks for, or -1. */
int cw_wiring_key_of(const CwWiring *wiring, const CwPart *part);

/* Goes over the indices of the wires that lead from a part. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CW_EACH_WIRE(index, wiring, part)                                                          \
  for (guint index = (wiring)->first_wires[part]; index < (wiring)->first_wires[(part) + 1];       \
       index++)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool cw_wiring_leads_from(const CwWiring *wiring, int part) {
  return wiring->first_wires[part] < wiring->first_wires[part + 1];
}

/* The type that has a part's events and actions, which for a declared one or a script is not
 * `part->type`. */
const CwEntityType *cw_part_ports(const CwCatalog *catalog, const CwPart *part);
/* Whether a type is in the `parts` of a wiring, and whether a wire can touch it. */
bool cw_type_acts(const CwEntityType *type);
bool cw_type_is_wired(const CwEntityType *type);
/* The action that a trigger's `targets` sets off in a part; NULL if they can't name it. */
const CwPort *cw_usual_action(const CwPart *part);

/* wire_text.c: its name, or else words such as "the red key" or "switch 12". */
char *cw_part_name(CwPartRef ref);
/* Such as "When Lever is switched on, open Gate after 2 s." */
char *cw_wire_describe(const CwWiring *wiring, const CwWire *wire);
/* Says why it does nothing, in a sentence. */
char *cw_loose_wire_describe(const CwWiring *wiring, const CwLooseWire *wire);
/* Gives the first letter a capital, and frees `text`. */
char *cw_capitalize(char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwWiring, cw_wiring_free)

G_END_DECLS
