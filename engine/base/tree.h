/* A sorted map from integers to pointers whose copies share what they have in common. Copying takes
 * constant time, and comparing two copies takes time in proportion to their differences: snapshots,
 * undo and "what changed?" all rest on this.
 *
 * One thread uses each copy; different copies may be on different threads. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

typedef struct CwTreeNode CwTreeNode;

/* Starts zeroed but for `free_value`. */
typedef struct {
  CwTreeNode *root;
  size_t count;
  GDestroyNotify free_value;
} CwTree;

typedef void (*CwTreeVisit)(uint64_t key, const void *value, void *data);
/* `before` or `after` is NULL where that side lacks the key. */
typedef void (*CwTreeChange)(uint64_t key, const void *before, const void *after, void *data);

CwTree cw_tree_copy(const CwTree *tree);
void cw_tree_clear(CwTree *tree);

const void *cw_tree_get(const CwTree *tree, uint64_t key);
/* The value, if no copy shares it, so that it may be changed in place; otherwise NULL. */
void *cw_tree_get_unshared(CwTree *tree, uint64_t key);
/* Takes `value` over; NULL removes the key. */
void cw_tree_set(CwTree *tree, uint64_t key, void *value);
/* 0 when empty. */
uint64_t cw_tree_last_key(const CwTree *tree);

/* Visits the keys from `low` to `high` inclusive, in order. The tree must not change meanwhile. */
void cw_tree_each(const CwTree *tree, uint64_t low, uint64_t high, CwTreeVisit visit, void *data);
void cw_tree_compare(const CwTree *before, const CwTree *after, CwTreeChange change, void *data);

G_END_DECLS
