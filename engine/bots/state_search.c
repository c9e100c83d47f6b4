#include "bots/state_search.h"

#include "sim/logic/outcome.h"

/* Of closures, which is where the time goes. */
#define MOST_RUNS (25 * (size_t)CW_MOST_STATES)

static bool may_go_on(CwStateSearch *search) {
  search->is_complete = search->is_complete && search->nodes->len < CW_MOST_STATES &&
                        search->closure->runs < MOST_RUNS &&
                        cw_progress_check(search->progress, NULL);
  return search->is_complete;
}

/* Of the closure's situation. The player is put in the first sector that they can wander to. */
static int find_node(CwStateSearch *search, int parent, CwDeed deed) {
  CwClosure *closure = search->closure;
  CwSituation *now = closure->now;
  cw_closure_run(closure, now, search->all_banned, NULL);
  for (now->sector = 0; !cw_closure_includes(closure, now->sector);)
    now->sector++;
  if (now->outcome != CW_OUTCOME_NONE) {
    now->sector = 0;
    memset(now->cells, 0, closure->puzzle->size - sizeof *now);
  }
  g_autoptr(GBytes) key = g_bytes_new(now, closure->puzzle->size);
  int known = GPOINTER_TO_INT(g_hash_table_lookup(search->known, key));
  if (known)
    return known - 1;
  CwStateNode node = {(CwSituation *)g_bytes_get_data(key, NULL), parent, deed, .next = -1};
  g_array_append_val(search->nodes, node);
  g_hash_table_insert(search->known, g_bytes_ref(key), GUINT_TO_POINTER(search->nodes->len));
  return (int)search->nodes->len - 1;
}

/* Whether the sectors round a move's end lead back to its start, whatever the doors do. */
static bool is_reversible(const CwFloorPlan *plan, const CwMove *move) {
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
  g_autofree bool *seen = g_new0(bool, plan->sectors->len);
  g_array_append_val(queue, move->to);
  for (guint i = 0; i < queue->len && !seen[move->from]; i++)
    CW_EACH_IN_RUN (CwMove, back, plan->moves,
                    cw_plan_sector(plan, g_array_index(queue, int, i))->moves) {
      CwRun parts = cw_plan_sector(plan, back->to)->parts;
      if (seen[back->to] || back->kind == CW_MOVE_WIRED_LIFT ||
          back->parts.first < back->parts.end ||
          (parts.first < parts.end && back->to != move->from))
        continue;
      seen[back->to] = true;
      g_array_append_val(queue, back->to);
    }
  return seen[move->from];
}

/* A drop that the closure has a way back from may have none for one who hurries. */
static GArray *list_deeds(const CwClosure *closure, bool hurried) {
  const CwPuzzle *puzzle = closure->puzzle;
  GArray *deeds = g_array_new(FALSE, FALSE, sizeof(CwDeed));
  for (int i = (int)puzzle->benign_count; i < (int)puzzle->steps->len; i++) {
    const CwStep *step = cw_puzzle_step(puzzle, i);
    const CwMove *move =
        step->kind == CW_STEP_MOVE ? cw_plan_move(puzzle->plan, step->index) : NULL;
    if (move &&
        (!cw_closure_includes(closure, move->from) ||
         (cw_closure_includes(closure, move->to) && cw_puzzle_is_free(puzzle, closure->now, move) &&
          (!hurried || move->kind == CW_MOVE_WALK || is_reversible(puzzle->plan, move)))))
      continue;
    if (!hurried || step->kind != CW_STEP_REACH)
      cw_closure_list(closure, i, deeds);
  }
  return deeds;
}

static void expand(CwStateSearch *search, int index) {
  CwClosure *closure = search->closure;
  const CwSituation *situation = cw_state_node(search, index)->situation;
  CwRun successors = {search->edges->len, search->edges->len};
  bool wins = situation->outcome == CW_OUTCOME_WON;
  if (situation->outcome == CW_OUTCOME_NONE) {
    cw_closure_run(closure, situation, NULL, NULL);
    wins = closure->now->outcome == CW_OUTCOME_WON;
    g_autofree CwSituation *closed = g_memdup2(closure->now, closure->puzzle->size);
    g_autoptr(GArray) deeds = list_deeds(closure, false);
    for (guint i = 0; i < deeds->len; i++) {
      CwStateEdge edge = {.deed = g_array_index(deeds, CwDeed, i)};
      memcpy(closure->now, closed, closure->puzzle->size);
      cw_closure_do(closure, edge.deed);
      edge.node = find_node(search, index, edge.deed);
      successors.end = g_array_append_val(search->edges, edge)->len;
    }
  }
  CwStateNode *node = cw_state_node(search, index);
  node->successors = successors;
  node->is_expanded = true;
  node->wins = wins;
}

/* Each round looks one step further back from a win, so `next` begins a shortest way there. */
static void judge(CwStateSearch *search) {
  g_autofree bool *won = g_new(bool, search->nodes->len);
  for (int i = 0; i < (int)search->nodes->len; i++)
    cw_state_node(search, i)->may_win =
        !cw_state_node(search, i)->is_expanded || cw_state_node(search, i)->wins;
  for (bool grew = true; grew;) {
    grew = false;
    for (int i = 0; i < (int)search->nodes->len; i++)
      won[i] = cw_state_node(search, i)->wins;
    for (int i = (int)search->nodes->len; i-- > 0;) {
      CwStateNode *node = cw_state_node(search, i);
      for (uint32_t j = node->successors.first; j < node->successors.end && !node->wins; j++) {
        int successor = g_array_index(search->edges, CwStateEdge, j).node;
        if (!won[successor] && (node->may_win || !cw_state_node(search, successor)->may_win))
          continue;
        grew = node->may_win = true;
        node->wins = won[successor];
        node->next = (int)j;
      }
    }
  }
}

typedef struct {
  CwStateSearch *search;
  int node;
  CwDeed deed;
  bool *banned, *is_kept;
} Hurry;

/* Bans one step after another, wherever the deed can do without it. Returns the steps that are
 * left, and leaves the closure just before the deed. */
static GArray *find_minimal(const Hurry *hurry) {
  CwClosure *closure = hurry->search->closure;
  const CwSituation *from = cw_state_node(hurry->search, hurry->node)->situation;
  g_autofree bool *banned = g_memdup2(hurry->banned, closure->puzzle->benign_count + 1),
                  *is_needed = g_new0(bool, closure->puzzle->benign_count + 1);
  g_autoptr(GArray) taken = g_array_copy(closure->deeds);
  GArray *needed = g_array_new(FALSE, FALSE, sizeof(int));
  while (taken->len > 0) {
    int step = g_array_index(taken, CwDeed, taken->len - 1).step;
    g_array_set_size(taken, taken->len - 1);
    if (is_needed[step])
      continue;
    banned[step] = true;
    if (cw_closure_run(closure, from, banned, &hurry->deed)) {
      g_array_append_vals(g_array_set_size(taken, 0), closure->deeds->data, closure->deeds->len);
    } else {
      banned[step] = false;
      is_needed[step] = true;
      g_array_append_val(needed, step);
    }
  }
  cw_closure_run(closure, from, banned, &hurry->deed);
  return needed;
}

/* Every other minimal set lacks some step of the one that is found, as in Lawler's method. */
static void add_hurried(const Hurry *hurry) {
  CwStateSearch *search = hurry->search;
  if (!may_go_on(search) ||
      !cw_closure_run(search->closure, cw_state_node(search, hurry->node)->situation, hurry->banned,
                      &hurry->deed))
    return;
  g_autoptr(GArray) needed = find_minimal(hurry);
  cw_closure_do(search->closure, hurry->deed);
  find_node(search, hurry->node, hurry->deed);
  g_autofree bool *is_kept = g_memdup2(hurry->is_kept, search->closure->puzzle->benign_count + 1);
  for (guint i = 0; i < needed->len; i++) {
    int step = g_array_index(needed, int, i);
    if (is_kept[step])
      continue;
    hurry->banned[step] = true;
    add_hurried(&(Hurry){search, hurry->node, hurry->deed, hurry->banned, is_kept});
    hurry->banned[step] = false;
    is_kept[step] = true;
  }
}

static void hurry_on(CwStateSearch *search, int index) {
  CwStateNode *node = cw_state_node(search, index);
  if (!node->wins || node->was_hurried || node->situation->outcome != CW_OUTCOME_NONE)
    return;
  node->was_hurried = true;
  cw_closure_run(search->closure, node->situation, NULL, NULL);
  if (search->closure->deeds->len == 0)
    return;
  g_autoptr(GArray) deeds = list_deeds(search->closure, true);
  g_autofree bool *banned = g_new0(bool, search->closure->puzzle->benign_count + 1),
                  *is_kept = g_new0(bool, search->closure->puzzle->benign_count + 1);
  for (guint i = 0; i < deeds->len; i++)
    add_hurried(&(Hurry){search, index, g_array_index(deeds, CwDeed, i), banned, is_kept});
}

CwStateSearch *cw_state_search(CwClosure *closure, const CwProgress *progress) {
  CwPuzzle *puzzle = closure->puzzle;
  CwStateSearch *search = g_new(CwStateSearch, 1);
  *search = (CwStateSearch){
      closure,
      g_array_new(FALSE, FALSE, sizeof(CwStateNode)),
      g_array_new(FALSE, FALSE, sizeof(CwStateEdge)),
      true,
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
      memset(g_new(bool, puzzle->benign_count + 1), true, puzzle->benign_count + 1),
      progress};
  g_autofree CwSituation *start = cw_puzzle_start(puzzle);
  memcpy(closure->now, start, puzzle->size);
  find_node(search, -1, (CwDeed){-1, -1, -1});
  for (int next = 0; next < (int)search->nodes->len && search->is_complete;) {
    while (next < (int)search->nodes->len && may_go_on(search))
      expand(search, next++);
    judge(search);
    for (int i = 0; i < next && may_go_on(search); i++)
      hurry_on(search, i);
  }
  judge(search);
  return search;
}

void cw_state_search_free(CwStateSearch *search) {
  g_array_unref(search->nodes);
  g_array_unref(search->edges);
  g_hash_table_unref(search->known);
  g_free(search->all_banned);
  g_free(search);
}
