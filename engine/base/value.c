#include "base/value.h"

#include "base/noise.h"
#include "base/text.h"

#include <stdatomic.h>

typedef struct {
  char *key; /* NULL in a list */
  CwValue *item;
} Entry;

struct CwValue {
  atomic_int references;
  CwValueKind kind;
  union {
    bool flag;
    struct {
      double number;
      char *digits; /* of an integer that `number` would print otherwise; or NULL */
    };
    char *text;
    struct {
      Entry *entries;
      uint32_t count, capacity;
    };
  };
};

static CwValue *value_new(CwValueKind kind) {
  CwValue *value = g_new0(CwValue, 1);
  value->references = 1;
  value->kind = kind;
  return value;
}

CwValue *cw_value_new_null(void) {
  return value_new(CW_VALUE_NULL);
}

CwValue *cw_value_new_bool(bool flag) {
  CwValue *value = value_new(CW_VALUE_BOOL);
  value->flag = flag;
  return value;
}

CwValue *cw_value_new_number(double number) {
  CwValue *value = value_new(CW_VALUE_NUMBER);
  value->number = number;
  return value;
}

CwValue *cw_value_parse_number(const char *text) {
  double number = 0;
  if (!cw_parse_number(text, &number))
    return NULL;
  CwValue *value = cw_value_new_number(number);
  if (fabs(number) < CW_LARGE_INTEGER)
    return value;
  text += strspn(text, " \t\r\n+-0");
  size_t length = strspn(text, "0123456789");
  g_autofree char *digits = g_strdup_printf("%s%.*s", number < 0 ? "-" : "", (int)length, text);
  g_autoptr(GString) printed = g_string_new(NULL);
  cw_append_number(printed, number);
  if ((!text[length] || g_ascii_isspace(text[length])) && !g_str_equal(digits, printed->str))
    value->digits = g_steal_pointer(&digits);
  return value;
}

static const char *digits_of(const CwValue *value) {
  return cw_value_kind(value) == CW_VALUE_NUMBER ? value->digits : NULL;
}

void cw_value_print_number(GString *text, const CwValue *value) {
  if (digits_of(value))
    g_string_append(text, digits_of(value));
  else
    cw_append_number(text, cw_value_number(value));
}

CwValue *cw_value_new_text(const char *text) {
  CwValue *value = value_new(CW_VALUE_TEXT);
  value->text = g_strdup(text ? text : "");
  return value;
}

CwValue *cw_value_new_numbers(const double *numbers, size_t count) {
  CwValue *list = cw_value_new_list();
  for (size_t i = 0; i < count; i++)
    cw_value_append(list, cw_value_new_number(numbers[i]));
  return list;
}

CwValue *cw_value_new_point(CwVec3 point) {
  return cw_value_new_numbers((double[]){point.x, point.y, point.z}, 3);
}

CwValue *cw_value_new_list(void) {
  return value_new(CW_VALUE_LIST);
}

CwValue *cw_value_new_map(void) {
  return value_new(CW_VALUE_MAP);
}

CwValue *cw_value_ref(const CwValue *value) {
  CwValue *shared = (CwValue *)value;
  if (shared)
    shared->references++;
  return shared;
}

void cw_value_unref(CwValue *value) {
  if (!value || --value->references > 0)
    return;
  if (value->kind == CW_VALUE_TEXT)
    g_free(value->text);
  if (value->kind == CW_VALUE_NUMBER)
    g_free(value->digits);
  if (value->kind == CW_VALUE_LIST || value->kind == CW_VALUE_MAP) {
    for (uint32_t i = 0; i < value->count; i++) {
      g_free(value->entries[i].key);
      cw_value_unref(value->entries[i].item);
    }
    g_free(value->entries);
  }
  g_free(value);
}

static void insert(CwValue *value, uint32_t index, const char *key, CwValue *item) {
  if (value->count == value->capacity) {
    value->capacity = MAX(4, value->capacity * 2);
    value->entries = g_renew(Entry, value->entries, value->capacity);
  }
  memmove(value->entries + index + 1, value->entries + index,
          (value->count - index) * sizeof(Entry));
  value->entries[index] = (Entry){g_strdup(key), item};
  value->count++;
}

CwValue *cw_value_copy(const CwValue *value) {
  CwValue *copy = value_new(cw_value_kind(value) == CW_VALUE_LIST ? CW_VALUE_LIST : CW_VALUE_MAP);
  for (uint32_t i = 0; i < cw_value_count(value); i++)
    insert(copy, i, value->entries[i].key, cw_value_ref(value->entries[i].item));
  return copy;
}

bool cw_value_equal(const CwValue *a, const CwValue *b) {
  if (a == b || !a || !b)
    return a == b;
  if (a->kind != b->kind || cw_value_count(a) != cw_value_count(b))
    return false;
  for (size_t i = 0; i < cw_value_count(a); i++)
    if (g_strcmp0(a->entries[i].key, b->entries[i].key) != 0 ||
        !cw_value_equal(a->entries[i].item, b->entries[i].item))
      return false;
  return cw_value_bool(a) == cw_value_bool(b) && cw_value_number(a) == cw_value_number(b) &&
         g_strcmp0(digits_of(a), digits_of(b)) == 0 &&
         g_str_equal(cw_value_text(a), cw_value_text(b));
}

CwValueKind cw_value_kind(const CwValue *value) {
  return value ? value->kind : CW_VALUE_NULL;
}

bool cw_value_bool(const CwValue *value) {
  return cw_value_kind(value) == CW_VALUE_BOOL && value->flag;
}

double cw_value_number(const CwValue *value) {
  return cw_value_kind(value) == CW_VALUE_NUMBER ? value->number : 0;
}

const char *cw_value_text(const CwValue *value) {
  return cw_value_kind(value) == CW_VALUE_TEXT ? value->text : "";
}

CwVec3 cw_value_point(const CwValue *value) {
  return cw_vec3(cw_value_number(cw_value_item(value, 0)), cw_value_number(cw_value_item(value, 1)),
                 cw_value_number(cw_value_item(value, 2)));
}

size_t cw_value_count(const CwValue *value) {
  CwValueKind kind = cw_value_kind(value);
  return kind == CW_VALUE_LIST || kind == CW_VALUE_MAP ? value->count : 0;
}

const CwValue *cw_value_item(const CwValue *value, size_t index) {
  return index < cw_value_count(value) ? value->entries[index].item : NULL;
}

const char *cw_value_key(const CwValue *map, size_t index) {
  return index < cw_value_count(map) ? map->entries[index].key : NULL;
}

/* Gives where the key is, or where it belongs. */
static bool locate(const CwValue *map, const char *key, uint32_t *index) {
  uint32_t high = map->count;
  for (*index = 0; *index < high;) {
    uint32_t middle = (*index + high) / 2;
    int order = strcmp(key, map->entries[middle].key);
    if (order == 0) {
      *index = middle;
      return true;
    }
    if (order < 0)
      high = middle;
    else
      *index = middle + 1;
  }
  return false;
}

CwValue *cw_value_unshare(CwValue **slot) {
  if (!*slot || (*slot)->references > 1) {
    g_autoptr(CwValue) shared = *slot;
    *slot = cw_value_copy(shared);
  }
  return *slot;
}

CwValue *cw_value_unshare_item(CwValue *value, size_t index) {
  return cw_value_unshare(&value->entries[index].item);
}

CwValue *cw_value_unshare_key(CwValue *map, const char *key) {
  uint32_t index = 0;
  if (!locate(map, key, &index))
    insert(map, index, key, cw_value_new_map());
  return cw_value_unshare_item(map, index);
}

const CwValue *cw_value_get(const CwValue *map, const char *key) {
  uint32_t index = 0;
  if (!key || cw_value_kind(map) != CW_VALUE_MAP || !locate(map, key, &index))
    return NULL;
  return map->entries[index].item;
}

bool cw_value_get_bool(const CwValue *map, const char *key) {
  return cw_value_bool(cw_value_get(map, key));
}

double cw_value_get_number(const CwValue *map, const char *key) {
  return cw_value_number(cw_value_get(map, key));
}

const char *cw_value_get_text(const CwValue *map, const char *key) {
  return cw_value_text(cw_value_get(map, key));
}

CwVec3 cw_value_get_point(const CwValue *map, const char *key) {
  return cw_value_point(cw_value_get(map, key));
}

void cw_value_append(CwValue *list, CwValue *item) {
  g_assert(list->kind == CW_VALUE_LIST);
  insert(list, list->count, NULL, item);
}

void cw_value_set(CwValue *map, const char *key, CwValue *item) {
  g_assert(map->kind == CW_VALUE_MAP);
  uint32_t index = 0;
  if (!locate(map, key, &index)) {
    if (item)
      insert(map, index, key, item);
    return;
  }
  Entry *entry = &map->entries[index];
  cw_value_unref(entry->item);
  entry->item = item;
  if (!item) {
    g_free(entry->key);
    memmove(entry, entry + 1, (--map->count - index) * sizeof(Entry));
  }
}

const CwValue *cw_value_append_to(CwValue *map, const char *key, CwValue *item) {
  CwValue *list = (CwValue *)cw_value_get(map, key);
  if (cw_value_kind(list) != CW_VALUE_LIST) {
    list = cw_value_new_list();
    cw_value_set(map, key, list);
  }
  cw_value_append(list, item);
  return list;
}

void cw_value_set_bool(CwValue *map, const char *key, bool flag) {
  cw_value_set(map, key, cw_value_new_bool(flag));
}

void cw_value_set_number(CwValue *map, const char *key, double number) {
  cw_value_set(map, key, cw_value_new_number(number));
}

void cw_value_set_text(CwValue *map, const char *key, const char *text) {
  cw_value_set(map, key, cw_value_new_text(text));
}

void cw_value_set_point(CwValue *map, const char *key, CwVec3 point) {
  cw_value_set(map, key, cw_value_new_point(point));
}

CwValue *cw_value_merge(const CwValue *under, const CwValue *over) {
  CwValue *merged = cw_value_copy(cw_value_kind(under) == CW_VALUE_MAP ? under : NULL);
  for (size_t i = 0; cw_value_kind(over) == CW_VALUE_MAP && i < over->count; i++) {
    const Entry *entry = &over->entries[i];
    cw_value_set(merged, entry->key,
                 entry->item->kind == CW_VALUE_NULL ? NULL : cw_value_ref(entry->item));
  }
  return merged;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
  for (; *text; text++)
    hash = (hash ^ (uint8_t)*text) * 0x100000001b3U;
  return cw_hash_mix(hash, 0);
}

uint64_t cw_value_hash(const CwValue *value, uint64_t hash) {
  CwValueKind kind = cw_value_kind(value);
  hash = cw_hash_number(hash + kind,
                        kind == CW_VALUE_BOOL ? cw_value_bool(value) : cw_value_number(value));
  if (kind == CW_VALUE_TEXT)
    return hash_text(hash, cw_value_text(value));
  for (size_t i = 0; i < cw_value_count(value); i++)
    hash = cw_value_hash(cw_value_item(value, i),
                         kind == CW_VALUE_MAP ? hash_text(hash, cw_value_key(value, i)) : hash);
  return hash;
}
