#include "world/range_index.h"

#include "world/platter.h"

/* A range is filed under the square that holds its low corner, at the first level whose squares are
 * wider than it. Those of level n are 2^n cells wide. */
enum {
  FIRST_LEVEL = 5,
  LAST_LEVEL = 32,
  FEW_RANGES = 32
};

typedef struct {
  CwCellRange range;
  guint next; /* 1 more than the number of the one before it in its chain, or 0 */
} Item;

struct CwRangeIndex {
  int poles;
  GArray *items;
  GHashTable *chains; /* the hash of a square -> 1 more than the number of its latest item */
  uint64_t levels;    /* a bit for each that is in use */
};

CwRangeIndex *cw_range_index_new(int poles) {
  CwRangeIndex *index = g_new(CwRangeIndex, 1);
  *index =
      (CwRangeIndex){poles, g_array_new(false, false, sizeof(Item)), g_hash_table_new(NULL, NULL)};
  return index;
}

void cw_range_index_free(CwRangeIndex *index) {
  g_array_unref(index->items);
  g_hash_table_unref(index->chains);
  g_free(index);
}

static int square_of(int coordinate, int level) {
  return (int)(((int64_t)coordinate - INT_MIN) >> level);
}

/* Squares whose hashes collide share a chain. */
static void *chain_of(CwCell square, int level) {
  return GUINT_TO_POINTER((guint)square.x * 73856093U ^ (guint)square.z * 19349663U ^
                          (guint)level * 83492791U);
}

void cw_range_index_add(CwRangeIndex *index, CwCellRange range) {
  int64_t width = MAX((int64_t)range.high.x - range.low.x, (int64_t)range.high.z - range.low.z);
  int level = FIRST_LEVEL;
  while (width >= (int64_t)1 << level)
    level++;
  void *chain =
      chain_of((CwCell){square_of(range.low.x, level), square_of(range.low.z, level)}, level);
  Item item = {range, GPOINTER_TO_UINT(g_hash_table_lookup(index->chains, chain))};
  g_array_append_val(index->items, item);
  g_hash_table_insert(index->chains, chain, GUINT_TO_POINTER(index->items->len));
  index->levels |= (uint64_t)1 << level;
}

static CwCellRange squares_round(CwCellRange range, int level) {
  return (CwCellRange){{square_of(range.low.x, level) - 1, square_of(range.low.z, level) - 1},
                       {square_of(range.high.x, level), square_of(range.high.z, level)}};
}

static bool is_quicker_to_scan(const CwRangeIndex *index, CwCellRange range) {
  if (index->poles > 0 || index->items->len <= FEW_RANGES)
    return true;
  CwCellRange squares = squares_round(range, __builtin_ctzll(index->levels));
  return (squares.high.x - squares.low.x + 1.0) * (squares.high.z - squares.low.z + 1.0) >
         index->items->len;
}

static int by_number(const void *a, const void *b) {
  return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

static void sort_unique(GArray *numbers) {
  g_array_sort(numbers, by_number);
  guint kept = 0;
  for (guint i = 0; i < numbers->len; i++)
    if (i == 0 || g_array_index(numbers, guint, i) != g_array_index(numbers, guint, kept - 1))
      g_array_index(numbers, guint, kept++) = g_array_index(numbers, guint, i);
  g_array_set_size(numbers, kept);
}

static void search_level(const CwRangeIndex *index, CwCellRange range, int level, GArray *found) {
  CW_EACH_CELL (square, squares_round(range, level)) {
    guint next = GPOINTER_TO_UINT(g_hash_table_lookup(index->chains, chain_of(square, level)));
    while (next > 0) {
      const Item *item = &g_array_index(index->items, Item, next - 1);
      if (cw_ranges_overlap(item->range, range))
        g_array_append_vals(found, &(guint){next - 1}, 1);
      next = item->next;
    }
  }
}

GArray *cw_range_index_find(const CwRangeIndex *index, CwCellRange range) {
  GArray *found = g_array_new(false, false, sizeof(guint));
  if (is_quicker_to_scan(index, range)) {
    for (guint i = 0; i < index->items->len; i++) {
      CwCellRange other = g_array_index(index->items, Item, i).range;
      if (index->poles > 0 ? cw_wrap_meets(index->poles, other, range, NULL)
                           : cw_ranges_overlap(other, range))
        g_array_append_val(found, i);
    }
    return found;
  }
  for (int level = FIRST_LEVEL; level <= LAST_LEVEL; level++)
    if (index->levels >> level & 1)
      search_level(index, range, level, found);
  sort_unique(found);
  return found;
}
