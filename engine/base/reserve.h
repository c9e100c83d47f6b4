/* For arrays in inner loops, where a GArray's call for each item costs too much. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* Gives `items`, moved if need be, with room for `count` of them. They may start as NULL. */
static inline void *cw_reserve(void *items, uint32_t *capacity, uint32_t count, size_t item_size) {
  if (G_LIKELY(count <= *capacity))
    return items;
  *capacity = MAX(2 * count, 64);
  return g_realloc_n(items, *capacity, item_size);
}

G_END_DECLS
