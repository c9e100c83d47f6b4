/* The queue of a search: a binary heap, cheapest first. */
#pragma once

#include "base/reserve.h"

G_BEGIN_DECLS

typedef struct {
  double estimate;
  uint32_t node;
} CwHeapEntry;

/* Starts zeroed. */
typedef struct {
  CwHeapEntry *entries;
  uint32_t count, capacity;
} CwHeap;

static inline void cw_heap_clear(CwHeap *heap) {
  g_free(heap->entries);
}

static inline void cw_heap_push(CwHeap *heap, CwHeapEntry entry) {
  uint32_t hole = heap->count++;
  CwHeapEntry *entries = heap->entries =
      cw_reserve(heap->entries, &heap->capacity, heap->count, sizeof entry);
  for (; hole > 0 && entries[(hole - 1) / 2].estimate > entry.estimate; hole = (hole - 1) / 2)
    entries[hole] = entries[(hole - 1) / 2];
  entries[hole] = entry;
}

static inline uint32_t cw_heap_pop(CwHeap *heap) {
  CwHeapEntry *entries = heap->entries;
  uint32_t count = --heap->count, hole = 0;
  uint32_t cheapest = entries[0].node;
  CwHeapEntry last = entries[count];
  for (uint32_t child = 1; child < count; hole = child, child = 2 * child + 1) {
    child += (child + 1 < count) & (entries[child + 1].estimate < entries[child].estimate);
    if (entries[child].estimate >= last.estimate)
      break;
    entries[hole] = entries[child];
  }
  entries[hole] = last;

  return cheapest;
}

G_END_DECLS
