#include "bots/closure.h"

enum {
  OUTWARD,
  INWARD,
  BOTH_MARKS = 1 << OUTWARD | 1 << INWARD
};

CwClosure *cw_closure_new(CwPuzzle *puzzle) {
  const CwFloorPlan *plan = puzzle->plan;
  CwClosure *closure = g_new(CwClosure, 1);
  *closure = (CwClosure){
      puzzle,
      g_malloc0(puzzle->size),
      g_array_new(FALSE, FALSE, sizeof(CwDeed)),
      .marks = g_new0(uint8_t, plan->sectors->len),
      .frontiers = {g_array_new(FALSE, FALSE, sizeof(int)), g_array_new(FALSE, FALSE, sizeof(int))},
      .pending = g_array_new(FALSE, FALSE, sizeof(int)),
      .first_entries = g_new0(guint, plan->sectors->len + 2),
      .entries = g_new0(int, plan->moves->len + 1)};
  guint *counts = closure->first_entries + 1;
  for (int i = 0; i < (int)plan->moves->len; i++)
    counts[cw_plan_move(plan, i)->to + 1]++;
  for (guint i = 0; i < plan->sectors->len; i++)
    counts[i + 1] += counts[i];
  for (int i = 0; i < (int)plan->moves->len; i++)
    closure->entries[counts[cw_plan_move(plan, i)->to]++] = i;
  return closure;
}

void cw_closure_free(CwClosure *closure) {
  g_free(closure->now);
  g_array_unref(closure->deeds);
  g_free(closure->marks);
  g_array_unref(closure->frontiers[OUTWARD]);
  g_array_unref(closure->frontiers[INWARD]);
  g_array_unref(closure->pending);
  g_free(closure->first_entries);
  g_free(closure->entries);
  g_free(closure);
}

bool cw_closure_includes(const CwClosure *closure, int sector) {
  return closure->marks[sector] == BOTH_MARKS;
}

static void mark(CwClosure *closure, int way, int sector) {
  CwRun moves = cw_plan_sector(closure->puzzle->plan, sector)->moves;
  const guint *entries = &closure->first_entries[sector];
  closure->marks[sector] |= 1 << way;
  for (int i = (int)moves.first; way == OUTWARD && i < (int)moves.end; i++)
    g_array_append_val(closure->frontiers[way], i);
  if (way == INWARD)
    g_array_append_vals(closure->frontiers[way], closure->entries + entries[0],
                        entries[1] - entries[0]);
}

/* One can't walk into a trigger without setting it off. */
static bool is_open(const CwClosure *closure, const CwMove *move) {
  const CwPuzzle *puzzle = closure->puzzle;
  CW_EACH_IN_RUN (int, part, puzzle->plan->parts, cw_plan_sector(puzzle->plan, move->to)->parts) {
    int step = puzzle->parts[*part].entering;
    if (step >= 0 && closure->banned && closure->banned[step] &&
        cw_puzzle_is(puzzle, closure->now, *part, CW_DEVICE_ENABLED))
      return false;
  }
  return cw_puzzle_is_free(puzzle, closure->now, move);
}

/* Benign steps close nothing, so only the moves that were barred need another look. */
static void spread(CwClosure *closure, int way) {
  GArray *frontier = closure->frontiers[way];
  guint kept = 0;
  for (guint i = 0; i < frontier->len; i++) {
    int index = g_array_index(frontier, int, i);
    const CwMove *move = cw_plan_move(closure->puzzle->plan, index);
    int beyond = way == OUTWARD ? move->to : move->from;
    if (closure->marks[beyond] & 1 << way)
      continue;
    if (is_open(closure, move))
      mark(closure, way, beyond);
    else
      g_array_index(frontier, int, kept++) = index;
  }
  g_array_set_size(frontier, kept);
}

static bool can_stand(const CwClosure *closure, uint32_t index) {
  const CwStand *stand = &g_array_index(closure->puzzle->plan->stands, CwStand, index);
  return cw_closure_includes(closure, stand->sector) &&
         cw_puzzle_is_clear(closure->puzzle, closure->now, stand->parts);
}

bool cw_closure_can_do(const CwClosure *closure, CwDeed deed) {
  return cw_closure_includes(closure, deed.sector) &&
         (deed.stand < 0 || can_stand(closure, (uint32_t)deed.stand)) &&
         cw_puzzle_allows(closure->puzzle, closure->now,
                          cw_puzzle_step(closure->puzzle, deed.step));
}

/* Its sector is -1 if there is nowhere. */
static CwDeed first_place(const CwClosure *closure, int index) {
  const CwFloorPlan *plan = closure->puzzle->plan;
  const CwStep *step = cw_puzzle_step(closure->puzzle, index);
  for (uint32_t i = plan->stands_of[step->part].first; i < plan->stands_of[step->part].end; i++)
    if (can_stand(closure, i))
      return (CwDeed){index, g_array_index(plan->stands, CwStand, i).sector, (int)i};
  return (CwDeed){index, step->kind >= CW_STEP_TIMER ? closure->now->sector : -1, -1};
}

/* True if anything changed. A step that changes nothing never will. */
static bool take_pending(CwClosure *closure, bool only_triggers) {
  GArray *pending = closure->pending;
  guint kept = 0, before = closure->deeds->len;
  for (guint i = 0; i < pending->len; i++) {
    int index = g_array_index(pending, int, i);
    const CwStep *step = cw_puzzle_step(closure->puzzle, index);
    CwDeed deed = first_place(closure, index);
    if (deed.sector >= 0 && (!only_triggers || step->kind == CW_STEP_ENTER) &&
        cw_puzzle_allows(closure->puzzle, closure->now, step)) {
      if (!cw_puzzle_take(closure->puzzle, closure->now, step))
        continue;
      g_array_append_val(closure->deeds, deed);
      if (step->kind == CW_STEP_OPEN ||
          cw_puzzle_is(closure->puzzle, closure->now, step->part, CW_DEVICE_DONE))
        continue;
    }
    g_array_index(pending, int, kept++) = index;
  }
  g_array_set_size(pending, kept);
  return closure->deeds->len > before;
}

bool cw_closure_run(CwClosure *closure, const CwSituation *from, const bool *banned,
                    const CwDeed *until) {
  const CwPuzzle *puzzle = closure->puzzle;
  memmove(closure->now, from, puzzle->size);
  memset(closure->marks, 0, puzzle->plan->sectors->len);
  closure->banned = banned;
  closure->runs++;
  g_array_set_size(closure->deeds, 0);
  g_array_set_size(closure->pending, 0);
  for (int i = 0; i < (int)puzzle->benign_count; i++)
    if (!banned || !banned[i])
      g_array_append_val(closure->pending, i);
  for (int way = OUTWARD; way <= INWARD; way++) {
    g_array_set_size(closure->frontiers[way], 0);
    mark(closure, way, closure->now->sector);
  }
  for (;;) {
    spread(closure, OUTWARD);
    spread(closure, INWARD);
    bool can = until && cw_closure_can_do(closure, *until);
    /* The way there may have led through triggers. */
    bool has_changed = take_pending(closure, can);
    if (can || !has_changed)
      return can;
  }
}

void cw_closure_list(const CwClosure *closure, int step, GArray *deeds) {
  const CwFloorPlan *plan = closure->puzzle->plan;
  const CwStep *taken = cw_puzzle_step(closure->puzzle, step);
  if (taken->kind == CW_STEP_MOVE) {
    CwDeed deed = {step, cw_plan_move(plan, taken->index)->from, -1};
    if (cw_closure_can_do(closure, deed))
      g_array_append_val(deeds, deed);
    return;
  }
  if (!cw_puzzle_allows(closure->puzzle, closure->now, taken))
    return;
  for (int i = 0; taken->kind >= CW_STEP_TIMER && i < (int)plan->sectors->len; i++)
    if (cw_closure_includes(closure, i))
      g_array_append_vals(deeds, &(CwDeed){step, i, -1}, 1);
  for (uint32_t i = plan->stands_of[taken->part].first;
       taken->kind < CW_STEP_TIMER && i < plan->stands_of[taken->part].end; i++)
    if (can_stand(closure, i))
      g_array_append_vals(
          deeds, &(CwDeed){step, g_array_index(plan->stands, CwStand, i).sector, (int)i}, 1);
}

void cw_closure_do(CwClosure *closure, CwDeed deed) {
  closure->now->sector = deed.sector;
  cw_puzzle_take(closure->puzzle, closure->now, cw_puzzle_step(closure->puzzle, deed.step));
}
