/* A level's logic as the solver sees it: the steps that a player can take, and the situations that
 * they lead to. It leaves out whatever has no bearing on a win. One thread uses each.
 *
 * Most steps only ever open things, so that taking one at once is never wrong. They are called
 * benign, and need no search; see closure.h. */
#pragma once

#include "bots/floor_plan.h"
#include "world/device.h"

typedef enum {
  CW_STEP_TAKE,
  CW_STEP_SWITCH_ON, /* these two flip it as often as that takes */
  CW_STEP_SWITCH_OFF,
  CW_STEP_OPEN,
  CW_STEP_CLOSE,
  CW_STEP_BREAK,
  CW_STEP_FIGHT,
  CW_STEP_ENTER, /* a trigger that does no harm */
  CW_STEP_REACH,
  CW_STEP_MOVE, /* `index` is the move */
  /* These can happen wherever the player is. */
  CW_STEP_TIMER,
  CW_STEP_LIFT,  /* arrives with no one on it */
  CW_STEP_DELAY, /* `index` is the wire */
  CW_STEP_GAME,  /* `index` is the event, of a declared type or a script */
} CwStepKind;

typedef struct {
  CwStepKind kind;
  int part, index; /* either may be -1 */
  bool is_benign;
} CwStep;

typedef struct {
  int cell;          /* in a situation; -1 if it has no bearing */
  bool is_contested; /* some wire closes, locks, stops or resets it */
  bool is_harmful;   /* one of its wires is */
  int key;           /* that it gives or asks for, or -1 */
  int entering;      /* its CW_STEP_ENTER, or -1 */
} CwPartRole;

typedef struct {
  bool matters, is_harmful;
  CwSignal action;
  int cell; /* DONE once it is spent, and BUSY while its delay runs; or -1 */
} CwWireRole;

/* The cell of a door or a prop is BUSY while it bars the way, and that of a key is ON once it is
 * held. All situations of a puzzle have its `size`, and no padding. */
typedef struct {
  int32_t sector, outcome; /* a CwOutcome */
  CwDevice cells[];
} CwSituation;

typedef struct {
  CwFloorPlan *plan;
  const CwWiring *wiring;
  CwPartRole *parts;
  CwWireRole *wires;
  GArray *steps; /* CwStep, the benign ones first */
  guint benign_count;
  GArray *traps; /* int: the triggers that are harmful */
  int first_key;
  size_t size;
  bool has_shortened;      /* switches were not tried back in their first position */
  GArray *queue, *touched; /* scratch */
} CwPuzzle;

/* Finds the plan's stands too. */
CwPuzzle *cw_puzzle_new(CwFloorPlan *plan);
void cw_puzzle_free(CwPuzzle *puzzle);
/* Whether an action may take away something that the player needs. */
bool cw_action_is_negative(const CwPart *target, CwSignal action);

static inline const CwStep *cw_puzzle_step(const CwPuzzle *puzzle, int index) {
  return &g_array_index(puzzle->steps, CwStep, index);
}
static inline bool cw_puzzle_is(const CwPuzzle *puzzle, const CwSituation *now, int part,
                                unsigned flags) {
  return puzzle->parts[part].cell >= 0 && cw_device_is(now->cells[puzzle->parts[part].cell], flags);
}
static inline bool cw_step_is_scripted(const CwPuzzle *puzzle, const CwStep *step) {
  return step->kind == CW_STEP_GAME && step->part >= 0 &&
         cw_plan_part(puzzle->plan, step->part)->type == &cw_script_type;
}
/* Whether a part that a sector, a move or a stand lists is in the way. */
static inline bool cw_puzzle_bars(const CwPuzzle *puzzle, const CwSituation *now, int part) {
  return cw_puzzle_is(puzzle, now, part, CW_DEVICE_BUSY) &&
         cw_plan_part(puzzle->plan, part)->type->zone == CW_ZONE_DOOR;
}

/* The rest is in puzzle_rules.c. Free a situation with g_free(). */
CwSituation *cw_puzzle_start(CwPuzzle *puzzle);
bool cw_puzzle_is_clear(const CwPuzzle *puzzle, const CwSituation *now, CwRun parts);
/* Whether nothing bars a move, and whether it moreover sets nothing harmful off. */
bool cw_puzzle_can_move(const CwPuzzle *puzzle, const CwSituation *now, const CwMove *move);
bool cw_puzzle_is_free(const CwPuzzle *puzzle, const CwSituation *now, const CwMove *move);
/* Whether a step could be taken by one who is in the right place. */
bool cw_puzzle_allows(const CwPuzzle *puzzle, const CwSituation *now, const CwStep *step);
/* Takes it where the situation has the player. True if that did more than flip a switch. */
bool cw_puzzle_take(CwPuzzle *puzzle, CwSituation *now, const CwStep *step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPuzzle, cw_puzzle_free)
