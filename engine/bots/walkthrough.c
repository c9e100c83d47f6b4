#include "bots/walkthrough.h"

#include "sim/logic/outcome.h"

/* Takes the benign steps that aren't banned between the turning points. NULL if that doesn't win.
 */
static GArray *replay(CwStateSearch *search, const GArray *turns, const bool *banned) {
  CwClosure *closure = search->closure;
  g_autoptr(GArray) deeds = g_array_new(FALSE, FALSE, sizeof(CwDeed));
  g_autofree CwSituation *start = cw_puzzle_start(closure->puzzle);
  memcpy(closure->now, start, closure->puzzle->size);
  for (guint i = 0; i <= turns->len && closure->now->outcome == CW_OUTCOME_NONE; i++) {
    const CwDeed *turn = i < turns->len ? &g_array_index(turns, CwDeed, i) : NULL;
    bool is_goal = turn && cw_puzzle_step(closure->puzzle, turn->step)->kind == CW_STEP_REACH;
    cw_closure_run(closure, closure->now, banned, is_goal && banned ? turn : NULL);
    g_array_append_vals(deeds, closure->deeds->data, closure->deeds->len);
    if (!turn)
      break;
    if (!cw_closure_can_do(closure, *turn))
      return NULL;
    cw_closure_do(closure, *turn);
    g_array_append_vals(deeds, turn, 1);
  }
  return closure->now->outcome == CW_OUTCOME_WON ? g_steal_pointer(&deeds) : NULL;
}

static GArray *list_turns(const CwStateSearch *search) {
  GArray *turns = g_array_new(FALSE, FALSE, sizeof(CwDeed));
  for (const CwStateNode *node = cw_state_node(search, 0); node->next >= 0;) {
    const CwStateEdge *edge = &g_array_index(search->edges, CwStateEdge, node->next);
    g_array_append_val(turns, edge->deed);
    node = cw_state_node(search, edge->node);
  }
  return turns;
}

GArray *cw_walkthrough_in_full(CwStateSearch *search) {
  g_autoptr(GArray) turns = list_turns(search);
  GArray *deeds = replay(search, turns, NULL);
  return deeds ? deeds : cw_walkthrough(search);
}

GArray *cw_walkthrough(CwStateSearch *search) {
  guint benign = search->closure->puzzle->benign_count;
  g_autoptr(GArray) turns = list_turns(search);
  g_autofree bool *banned = g_new0(bool, benign + 1), *is_needed = g_new0(bool, benign + 1);
  GArray *deeds = replay(search, turns, banned);
  for (guint i = deeds ? deeds->len : 0; i-- > 0;) {
    int step = g_array_index(deeds, CwDeed, i).step;
    if (step >= (int)benign || is_needed[step])
      continue;
    banned[step] = true;
    GArray *shorter = replay(search, turns, banned);
    banned[step] = shorter != NULL;
    is_needed[step] = !shorter;
    if (shorter) {
      g_array_unref(deeds);
      deeds = shorter;
      i = deeds->len;
    }
  }
  return deeds ? deeds : g_steal_pointer(&turns);
}

/* The harmful trigger that a move enters, or -1. */
static int trap_entered(const CwPuzzle *puzzle, const CwMove *move) {
  const CwFloorPlan *plan = puzzle->plan;
  for (guint i = 0; i < puzzle->traps->len; i++) {
    int trap = g_array_index(puzzle->traps, int, i);
    if (!cw_plan_lists(plan, cw_plan_sector(plan, move->from)->parts, trap) &&
        cw_plan_lists(plan, cw_plan_sector(plan, move->to)->parts, trap))
      return trap;
  }
  return -1;
}

bool cw_step_describe(const CwPuzzle *puzzle, CwStep taken, bool from_afar, CwFinding *step) {
  static const char *const formats[] = {
      [CW_STEP_TAKE] = N_("Take %s"),           [CW_STEP_SWITCH_ON] = N_("Turn %s on"),
      [CW_STEP_SWITCH_OFF] = N_("Turn %s off"), [CW_STEP_OPEN] = N_("Open %s"),
      [CW_STEP_CLOSE] = N_("Close %s"),         [CW_STEP_BREAK] = N_("Break %s"),
      [CW_STEP_FIGHT] = N_("Defeat %s"),        [CW_STEP_ENTER] = N_("Enter %s"),
      [CW_STEP_REACH] = N_("Reach %s"),         [CW_STEP_MOVE] = N_("Go by %s"),
      [CW_STEP_TIMER] = N_("Wait for %s"),      [CW_STEP_LIFT] = N_("Wait for %s"),
      [CW_STEP_DELAY] = N_("Wait for %s"),      [CW_STEP_GAME] = N_("Have the game set off %s")};

  if (taken.kind == CW_STEP_MOVE && taken.part < 0)
    taken = (CwStep){CW_STEP_ENTER, trap_entered(puzzle, cw_plan_move(puzzle->plan, taken.index))};
  if (taken.part < 0)
    return false;
  CwPartRef ref = cw_wiring_part(puzzle->wiring, taken.part);
  g_autofree char *name = cw_part_name(ref);
  bool shoots = ref.part->type == &cw_switch_type && from_afar;
  *step = (CwFinding){ref.entity->id, cw_part_at(ref),
                      g_strdup_printf(shoots ? _("Shoot %s")
                                      : cw_step_is_scripted(puzzle, &taken)
                                          ? _("Satisfy the script of %s")
                                          : _(formats[taken.kind]),
                                      name)};
  return true;
}

bool cw_deed_describe(const CwPuzzle *puzzle, CwDeed deed, CwFinding *step) {
  return cw_step_describe(
      puzzle, *cw_puzzle_step(puzzle, deed.step),
      deed.stand >= 0 && g_array_index(puzzle->plan->stands, CwStand, deed.stand).shoots, step);
}

void cw_walkthrough_describe(const CwPuzzle *puzzle, const GArray *deeds, GArray *steps) {
  CwFinding step;
  for (guint i = 0; i < deeds->len; i++)
    if (cw_deed_describe(puzzle, g_array_index(deeds, CwDeed, i), &step))
      g_array_append_val(steps, step);
}
