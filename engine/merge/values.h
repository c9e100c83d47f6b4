/* Three-way merging of values. NULL is a value that is absent. Any thread may call. */
#pragma once

#include "base/value.h"

/* Maps merge by key, and lists of maps by item. Where both changed one thing, the result has ours,
 * and `clashes` is set. */
CwValue *cw_merge_values(const CwValue *base, const CwValue *ours, const CwValue *theirs,
                         bool *clashes);

/* The same for the fields of one thing. `rivals` gets their version of each field that clashes, or
 * null for one that they unset. With no base, every field that differs clashes. */
CwValue *cw_merge_fields(const CwValue *base, const CwValue *ours, const CwValue *theirs,
                         CwValue *rivals);

/* Ours without the items that they removed, and then those that they added. */
CwValue *cw_merge_sets(const CwValue *base, const CwValue *ours, const CwValue *theirs);

/* A map with the keys of both. */
CwValue *cw_keys_of_both(const CwValue *a, const CwValue *b);
