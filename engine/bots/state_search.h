/* The solver's search: breadth first, over the situations that follow each step that isn't benign.
 *
 * Whether one can be won is settled by taking all benign steps at once. A soft lock, though, comes
 * of having left some out. Since they never hurt, it is enough to try each other step after only a
 * minimal set of those that lead up to it. One thread uses each. */
#pragma once

#include "base/jobs.h"
#include "bots/closure.h"

typedef struct {
  CwSituation *situation;
  int parent; /* -1 for the start */
  CwDeed deed;
  CwRun successors;
  bool is_expanded, was_hurried;
  bool wins;
  bool may_win; /* also if the search stopped short of knowing */
  int next; /* of one that wins: the edge by which it does, or -1 if it needs only benign steps */
} CwStateNode;

typedef struct {
  int node;
  CwDeed deed;
} CwStateEdge;

/* Read the members down to `is_complete` freely. The first node is the start. */
typedef struct {
  CwClosure *closure;
  GArray *nodes, *edges;
  bool is_complete;

  GHashTable *known; /* GBytes -> a node's number plus one */
  bool *all_banned;
  const CwProgress *progress;
} CwStateSearch;

/* Past this many it gives up. */
#define CW_MOST_STATES 20000

CwStateSearch *cw_state_search(CwClosure *closure, const CwProgress *progress);
void cw_state_search_free(CwStateSearch *search);

static inline CwStateNode *cw_state_node(const CwStateSearch *search, int index) {
  return &g_array_index(search->nodes, CwStateNode, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwStateSearch, cw_state_search_free)
