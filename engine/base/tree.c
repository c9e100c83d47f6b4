/* A radix tree that branches on four bits of the key at a time, and only where keys differ. */
#include "base/tree.h"

#include <stdatomic.h>

enum {
  BITS = 4,
  FAN = 1 << BITS,
  LEAF = -1
};

struct CwTreeNode {
  atomic_int references;
  int shift;    /* of the bits that choose a child, or LEAF */
  uint64_t key; /* a branch has the bits that all its keys share, and zeros below */
  void *value;
  CwTreeNode *children[];
};

/* The key bits that vary under a node. */
static uint64_t free_bits(const CwTreeNode *node) {
  return node->shift == LEAF ? 0 : ((uint64_t)FAN << node->shift) - 1;
}

static bool covers(const CwTreeNode *node, uint64_t key) {
  return (key & ~free_bits(node)) == node->key;
}

static int child_index(const CwTreeNode *branch, uint64_t key) {
  return (int)(key >> branch->shift) & (FAN - 1);
}

static CwTreeNode *node_new(int shift, uint64_t key, void *value) {
  CwTreeNode *node = g_malloc0(sizeof(CwTreeNode) + (shift == LEAF ? 0 : FAN * sizeof(void *)));
  node->references = 1;
  node->shift = shift;
  node->key = key & ~free_bits(node);
  node->value = value;
  return node;
}

static CwTreeNode *node_ref(CwTreeNode *node) {
  if (node)
    node->references++;
  return node;
}

static void node_unref(const CwTree *tree, CwTreeNode *node) {
  if (!node || --node->references > 0)
    return;
  if (node->shift == LEAF && tree->free_value)
    tree->free_value(node->value);
  for (int i = 0; node->shift != LEAF && i < FAN; i++)
    node_unref(tree, node->children[i]);
  g_free(node);
}

CwTree cw_tree_copy(const CwTree *tree) {
  return (CwTree){node_ref(tree->root), tree->count, tree->free_value};
}

void cw_tree_clear(CwTree *tree) {
  node_unref(tree, g_steal_pointer(&tree->root));
  tree->count = 0;
}

const void *cw_tree_get(const CwTree *tree, uint64_t key) {
  const CwTreeNode *node = tree->root;
  while (node && node->shift != LEAF)
    node = node->children[child_index(node, key)];
  return node && node->key == key ? node->value : NULL;
}

void *cw_tree_get_unshared(CwTree *tree, uint64_t key) {
  for (CwTreeNode *node = tree->root; node && node->references == 1;
       node = node->children[child_index(node, key)])
    if (node->shift == LEAF)
      return node->key == key ? node->value : NULL;
  return NULL;
}

/* These take over the reference to the node that they are given, and return its replacement. */

static CwTreeNode *unshare(const CwTree *tree, CwTreeNode *branch) {
  if (branch->references == 1)
    return branch;
  CwTreeNode *copy = node_new(branch->shift, branch->key, NULL);
  for (int i = 0; i < FAN; i++)
    copy->children[i] = node_ref(branch->children[i]);
  node_unref(tree, branch);
  return copy;
}

static CwTreeNode *join(CwTreeNode *node, CwTreeNode *leaf) {
  int highest_difference = 63 - __builtin_clzll(node->key ^ leaf->key);
  CwTreeNode *branch = node_new(highest_difference / BITS * BITS, leaf->key, NULL);
  branch->children[child_index(branch, node->key)] = node;
  branch->children[child_index(branch, leaf->key)] = leaf;
  return branch;
}

static CwTreeNode *collapse_if_single(CwTreeNode *branch) {
  CwTreeNode *only = NULL;
  for (int i = 0; i < FAN; i++) {
    if (only && branch->children[i])
      return branch;
    if (branch->children[i])
      only = branch->children[i];
  }
  g_free(branch);
  return only;
}

static CwTreeNode *set(CwTree *tree, CwTreeNode *node, uint64_t key, void *value) {
  if (!node || !covers(node, key)) {
    if (!value)
      return node;
    tree->count++;
    CwTreeNode *leaf = node_new(LEAF, key, value);
    return node ? join(node, leaf) : leaf;
  }
  if (node->shift == LEAF) {
    node_unref(tree, node);
    tree->count--;
    return set(tree, NULL, key, value);
  }
  node = unshare(tree, node);
  CwTreeNode **child = &node->children[child_index(node, key)];
  *child = set(tree, *child, key, value);
  return *child ? node : collapse_if_single(node);
}

void cw_tree_set(CwTree *tree, uint64_t key, void *value) {
  if (value || cw_tree_get(tree, key))
    tree->root = set(tree, tree->root, key, value);
}

uint64_t cw_tree_last_key(const CwTree *tree) {
  const CwTreeNode *node = tree->root;
  while (node && node->shift != LEAF) {
    int last = FAN - 1;
    while (!node->children[last])
      last--;
    node = node->children[last];
  }
  return node ? node->key : 0;
}

static void each(const CwTreeNode *node, uint64_t low, uint64_t high, CwTreeVisit visit,
                 void *data) {
  if (!node || node->key > high || (node->key | free_bits(node)) < low)
    return;
  if (node->shift == LEAF)
    visit(node->key, node->value, data);
  for (int i = 0; node->shift != LEAF && i < FAN; i++)
    each(node->children[i], low, high, visit, data);
}

void cw_tree_each(const CwTree *tree, uint64_t low, uint64_t high, CwTreeVisit visit, void *data) {
  each(tree->root, low, high, visit, data);
}

/* What `node` holds of the keys under one child of `wider`, which covers it. */
static const CwTreeNode *fraction_of(const CwTreeNode *node, const CwTreeNode *wider, int index) {
  if (node && node->shift == wider->shift)
    return node->children[index];
  return node && child_index(wider, node->key) == index ? node : NULL;
}

static void compare(const CwTreeNode *before, const CwTreeNode *after, CwTreeChange change,
                    void *data) {
  if (before == after)
    return;
  const CwTreeNode *wider = !before || (after && after->shift > before->shift) ? after : before;
  if (before && after && !(covers(wider, before->key) && covers(wider, after->key))) {
    compare(before, NULL, change, data);
    compare(NULL, after, change, data);
  } else if (wider->shift == LEAF) {
    change(wider->key, before ? before->value : NULL, after ? after->value : NULL, data);
  } else {
    for (int i = 0; i < FAN; i++)
      compare(fraction_of(before, wider, i), fraction_of(after, wider, i), change, data);
  }
}

void cw_tree_compare(const CwTree *before, const CwTree *after, CwTreeChange change, void *data) {
  compare(before->root, after->root, change, data);
}
