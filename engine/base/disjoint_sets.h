/* Union-find, as an array of each item's parent. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* Each item starts in a set of its own. Free it with g_free(). */
static inline uint32_t *cw_sets_new(size_t count) {
  uint32_t *parents = g_new0(uint32_t, count + 1);
  for (size_t i = 0; i < count; i++)
    parents[i] = (uint32_t)i;
  return parents;
}

/* The item that stands for the set. */
static inline uint32_t cw_sets_find(uint32_t *parents, uint32_t item) {
  while (parents[item] != item) {
    parents[item] = parents[parents[item]];
    item = parents[item];
  }
  return item;
}

/* What stood for the set of `into` then stands for both. */
static inline void cw_sets_join(uint32_t *parents, uint32_t item, uint32_t into) {
  uint32_t root = cw_sets_find(parents, into);
  parents[cw_sets_find(parents, item)] = root;
}

G_END_DECLS
