/* The queue of a search: a GArray of CwHeapEntry, cheapest first. For engine/nav alone. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

typedef struct {
  double estimate;
  uint32_t node;
} CwHeapEntry;

static inline void cw_heap_push(GArray *heap, CwHeapEntry entry) {
  guint hole = heap->len;
  g_array_append_val(heap, entry);
  CwHeapEntry *entries = &g_array_index(heap, CwHeapEntry, 0);
  for (; hole > 0 && entries[(hole - 1) / 2].estimate > entry.estimate; hole = (hole - 1) / 2)
    entries[hole] = entries[(hole - 1) / 2];
  entries[hole] = entry;
}

static inline uint32_t cw_heap_pop(GArray *heap) {
  CwHeapEntry *entries = &g_array_index(heap, CwHeapEntry, 0);
  guint count = heap->len - 1, hole = 0;
  uint32_t cheapest = entries[0].node;
  CwHeapEntry last = entries[count];
  for (guint child = 1; child < count; hole = child, child = 2 * child + 1) {
    child += child + 1 < count && entries[child + 1].estimate < entries[child].estimate;
    if (entries[child].estimate >= last.estimate)
      break;
    entries[hole] = entries[child];
  }
  entries[hole] = last;
  g_array_set_size(heap, count);
  return cheapest;
}

G_END_DECLS
