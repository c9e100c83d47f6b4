/* The value tree: the one form that XML, JSON, operations and widgets translate to and from.
 *
 * Values are counted references. One is changed only while it is being built; once shared it is
 * immutable, and any thread may read it. Readers accept NULL and the wrong kind, and then give
 * zero, false, "" or NULL. Maps are sorted by key. */
#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

typedef struct CwValue CwValue;

typedef enum {
  CW_VALUE_NULL,
  CW_VALUE_BOOL,
  CW_VALUE_NUMBER,
  CW_VALUE_TEXT,
  CW_VALUE_LIST,
  CW_VALUE_MAP,
} CwValueKind;

CwValue *cw_value_new_null(void);
CwValue *cw_value_new_bool(bool flag);
CwValue *cw_value_new_number(double number);
CwValue *cw_value_new_text(const char *text);
CwValue *cw_value_new_numbers(const double *numbers, size_t count);
/* A list of three numbers. */
CwValue *cw_value_new_point(CwVec3 point);
CwValue *cw_value_new_list(void);
CwValue *cw_value_new_map(void);

/* From here up, a double prints with an exponent, and soon rounds. */
#define CW_LARGE_INTEGER 1e15
/* NULL unless all of `text` is one finite number. A large integer, such as a 64-bit id, keeps its
 * digits for cw_value_print_number(), which appends them. */
CwValue *cw_value_parse_number(const char *text);
void cw_value_print_number(GString *text, const CwValue *value);

CwValue *cw_value_ref(const CwValue *value);
void cw_value_unref(CwValue *value);
/* A list or map that may be changed and shares the original's items. NULL gives an empty map. */
CwValue *cw_value_copy(const CwValue *value);
/* Copy on write: these give a list or map that may be changed, and copy one only if it is shared.
 * The second takes an item of one that may be changed; the third too, and makes a missing map. */
CwValue *cw_value_unshare(CwValue **slot);
CwValue *cw_value_unshare_item(CwValue *value, size_t index);
CwValue *cw_value_unshare_key(CwValue *map, const char *key);
bool cw_value_equal(const CwValue *a, const CwValue *b);
/* Mixes all that is in the value into a hash. */
uint64_t cw_value_hash(const CwValue *value, uint64_t hash);

CwValueKind cw_value_kind(const CwValue *value);
bool cw_value_bool(const CwValue *value);
double cw_value_number(const CwValue *value);
const char *cw_value_text(const CwValue *value);
CwVec3 cw_value_point(const CwValue *value);

/* The items of a list or map. */
size_t cw_value_count(const CwValue *value);
const CwValue *cw_value_item(const CwValue *value, size_t index);
const char *cw_value_key(const CwValue *map, size_t index);

const CwValue *cw_value_get(const CwValue *map, const char *key);
bool cw_value_get_bool(const CwValue *map, const char *key);
double cw_value_get_number(const CwValue *map, const char *key);
const char *cw_value_get_text(const CwValue *map, const char *key);
CwVec3 cw_value_get_point(const CwValue *map, const char *key);

/* These take over the reference to `item`. Setting NULL removes the key. */
void cw_value_append(CwValue *list, CwValue *item);
void cw_value_set(CwValue *map, const char *key, CwValue *item);
/* Appends to the list under a key, which it makes if need be, and returns. */
const CwValue *cw_value_append_to(CwValue *map, const char *key, CwValue *item);

void cw_value_set_bool(CwValue *map, const char *key, bool flag);
void cw_value_set_number(CwValue *map, const char *key, double number);
void cw_value_set_text(CwValue *map, const char *key, const char *text);
void cw_value_set_point(CwValue *map, const char *key, CwVec3 point);

/* A new map: `under` with the entries of `over` laid on top. A null there removes its key. */
CwValue *cw_value_merge(const CwValue *under, const CwValue *over);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwValue, cw_value_unref)

G_END_DECLS
