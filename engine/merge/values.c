#include "merge/values.h"

#include "keys.h"

CwValue *cw_keys_of_both(const CwValue *a, const CwValue *b) {
  CwValue *keys = cw_value_copy(a);
  for (size_t i = 0; i < cw_value_count(b); i++)
    cw_value_set(keys, cw_value_key(b, i), cw_value_ref(cw_value_item(b, i)));
  return keys;
}

static bool holds(const CwValue *list, size_t first, size_t end, const CwValue *item) {
  for (size_t i = first; i < end; i++)
    if (cw_value_equal(cw_value_item(list, i), item))
      return true;
  return false;
}

CwValue *cw_merge_sets(const CwValue *base, const CwValue *ours, const CwValue *theirs) {
  CwValue *merged = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(ours); i++) {
    const CwValue *item = cw_value_item(ours, i);
    if (!holds(base, 0, cw_value_count(base), item) ||
        holds(theirs, 0, cw_value_count(theirs), item))
      cw_value_append(merged, cw_value_ref(item));
  }
  for (size_t i = 0; i < cw_value_count(theirs); i++) {
    const CwValue *item = cw_value_item(theirs, i);
    if (!holds(base, 0, cw_value_count(base), item) && !holds(ours, 0, cw_value_count(ours), item))
      cw_value_append(merged, cw_value_ref(item));
  }
  return merged;
}

/* One side's change to a list, as diff has it: the base's items from `start` to `end` give way to
 * the list's from `start` to `own_end`. */
typedef struct {
  const CwValue *list;
  size_t start, end, own_end;
} Hunk;

static Hunk hunk_of(const CwValue *base, const CwValue *list) {
  Hunk hunk = {list, 0, cw_value_count(base), cw_value_count(list)};
  while (hunk.start < MIN(hunk.end, hunk.own_end) &&
         cw_value_equal(cw_value_item(base, hunk.start), cw_value_item(list, hunk.start)))
    hunk.start++;
  while (hunk.start < MIN(hunk.end, hunk.own_end) &&
         cw_value_equal(cw_value_item(base, hunk.end - 1), cw_value_item(list, hunk.own_end - 1)))
    hunk.end--, hunk.own_end--;
  return hunk;
}

static void append_items(CwValue *list, const CwValue *from, size_t first, size_t end) {
  for (size_t i = first; i < end; i++)
    cw_value_append(list, cw_value_ref(cw_value_item(from, i)));
}

static CwValue *apply_hunks(const CwValue *base, Hunk first, Hunk second) {
  CwValue *merged = cw_value_new_list();
  append_items(merged, first.list, 0, first.own_end);
  append_items(merged, base, first.end, second.start);
  for (size_t i = second.start; i < second.own_end; i++)
    if (!holds(first.list, first.start, first.own_end, cw_value_item(second.list, i)))
      append_items(merged, second.list, i, i + 1);
  append_items(merged, base, second.end, cw_value_count(base));
  return merged;
}

static CwValue *merge_lists(const CwValue *base, const CwValue *ours, const CwValue *theirs,
                            bool *clashes) {
  Hunk our = hunk_of(base, ours), their = hunk_of(base, theirs);
  if (our.end <= their.start)
    return apply_hunks(base, our, their);
  if (their.end <= our.start)
    return apply_hunks(base, their, our);
  /* Items are the same by their place only if nobody can have moved them. */
  *clashes |= our.own_end != our.end || their.own_end != their.end || our.end - our.start > 1 ||
              their.end - their.start > 1;
  if (*clashes)
    return cw_value_ref(ours);
  CwValue *merged = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(base); i++) {
    CwValue *item = cw_merge_values(cw_value_item(base, i), cw_value_item(ours, i),
                                    cw_value_item(theirs, i), clashes);
    cw_value_append(merged, item);
  }
  return merged;
}

static CwValue *merge_maps(const CwValue *base, const CwValue *ours, const CwValue *theirs,
                           bool *clashes) {
  CwValue *merged = cw_value_new_map();
  g_autoptr(CwValue) keys = cw_keys_of_both(ours, theirs);
  for (size_t i = 0; i < cw_value_count(keys); i++) {
    const char *key = cw_value_key(keys, i);
    bool own = false;
    cw_value_set(merged, key,
                 cw_merge_values(cw_value_get(base, key), cw_value_get(ours, key),
                                 cw_value_get(theirs, key), &own));
    *clashes |= own;
  }
  return merged;
}

static bool is_map(const CwValue *value) {
  return !value || cw_value_kind(value) == CW_VALUE_MAP;
}

/* Any other list, such as a position or a ramp, is one value. */
static bool is_list_of_maps(const CwValue *value) {
  for (size_t i = 0; i < cw_value_count(value); i++)
    if (!is_map(cw_value_item(value, i)))
      return false;
  return !value || cw_value_kind(value) == CW_VALUE_LIST;
}

CwValue *cw_merge_values(const CwValue *base, const CwValue *ours, const CwValue *theirs,
                         bool *clashes) {
  if (cw_value_equal(ours, theirs) || cw_value_equal(base, theirs))
    return cw_value_ref(ours);
  if (cw_value_equal(base, ours))
    return cw_value_ref(theirs);
  g_autoptr(CwValue) merged = NULL;
  if (is_map(base) && is_map(ours) && is_map(theirs))
    merged = merge_maps(base, ours, theirs, clashes);
  else if (is_list_of_maps(base) && is_list_of_maps(ours) && is_list_of_maps(theirs))
    merged = merge_lists(base, ours, theirs, clashes);
  else
    *clashes = true;
  if (!merged)
    return cw_value_ref(ours);
  return cw_value_count(merged) > 0 || (ours && theirs) ? g_steal_pointer(&merged) : NULL;
}

/* A field's dabs are [level, x, z, amount], and merge by their place. */
static CwValue *dabs_by_place(const CwValue *dabs) {
  CwValue *places = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(dabs); i++) {
    const CwValue *dab = cw_value_item(dabs, i);
    g_autofree char *place = g_strdup_printf(
        "%.0f %.0f %.0f", cw_value_number(cw_value_item(dab, 0)),
        cw_value_number(cw_value_item(dab, 1)), cw_value_number(cw_value_item(dab, 2)));
    cw_value_set(places, place, cw_value_ref(dab));
  }
  return places;
}

static CwValue *merge_dabs(const CwValue *base, const CwValue *ours, const CwValue *theirs,
                           bool *clashes) {
  g_autoptr(CwValue) old = dabs_by_place(base), our = dabs_by_place(ours),
                     their = dabs_by_place(theirs);
  g_autoptr(CwValue) places = merge_maps(old, our, their, clashes);
  CwValue *dabs = cw_value_count(places) > 0 ? cw_value_new_list() : NULL;
  append_items(dabs, places, 0, cw_value_count(places));
  return dabs;
}

static bool has_dabs(const CwValue *value) {
  return cw_value_count(cw_value_item(value, 0)) == 4;
}

static CwValue *merge_field(const char *key, const CwValue *base, const CwValue *ours,
                            const CwValue *theirs, bool *clashes) {
  base = cw_value_get(base, key), ours = cw_value_get(ours, key),
  theirs = cw_value_get(theirs, key);
  CwValue *merged = cw_merge_values(base, ours, theirs, clashes);
  if (!*clashes || !g_str_equal(key, CW_KEY_PAINTED) || !has_dabs(ours) || !has_dabs(theirs))
    return merged;
  cw_value_unref(merged);
  *clashes = false;
  return merge_dabs(base, ours, theirs, clashes);
}

CwValue *cw_merge_fields(const CwValue *base, const CwValue *ours, const CwValue *theirs,
                         CwValue *rivals) {
  CwValue *merged = cw_value_copy(ours);
  g_autoptr(CwValue) keys = cw_keys_of_both(ours, theirs);
  for (size_t i = 0; i < cw_value_count(keys); i++) {
    const char *key = cw_value_key(keys, i);
    bool clashes = !base && !cw_value_equal(cw_value_get(ours, key), cw_value_get(theirs, key));
    if (base)
      cw_value_set(merged, key, merge_field(key, base, ours, theirs, &clashes));
    if (!clashes)
      continue;
    /* With the sides swapped, theirs wins each clash and keeps the rest of our changes. */
    CwValue *rival = base ? merge_field(key, base, theirs, ours, &(bool){false})
                          : cw_value_ref(cw_value_get(theirs, key));
    cw_value_set(rivals, key, rival ? rival : cw_value_new_null());
  }
  return merged;
}
