#include "bots/puzzle.h"

#include "bots/stands.h"
#include "world/teams.h"

/* Each switch that closes what it opened doubles the states. With more, they are only opened. */
#define MOST_UNDOING_SWITCHES 6

static const CwPart *part_of(const CwPuzzle *puzzle, int part) {
  return cw_plan_part(puzzle->plan, part);
}

bool cw_action_is_negative(const CwPart *target, CwSignal action) {
  if (action == CW_SIGNAL_SHOW || action == CW_SIGNAL_HIDE)
    return (action == CW_SIGNAL_HIDE) == cw_part_is_floor(target);
  return action == CW_SIGNAL_CLOSE || action == CW_SIGNAL_TOGGLE || action == CW_SIGNAL_LOCK ||
         action == CW_SIGNAL_DISABLE || action == CW_SIGNAL_STOP || action == CW_SIGNAL_RESET ||
         action == CW_SIGNAL_GO || action == CW_SIGNAL_LOSE;
}

static bool note(CwPuzzle *puzzle, int part, int *cells) {
  if (puzzle->parts[part].cell >= 0)
    return false;
  puzzle->parts[part].cell = (*cells)++;
  return true;
}

static void note_barriers(CwPuzzle *puzzle, CwRun parts, int *cells) {
  CW_EACH_IN_RUN (int, part, puzzle->plan->parts, parts)
    if (part_of(puzzle, *part)->type->zone == CW_ZONE_DOOR)
      note(puzzle, *part, cells);
}

/* Works back from the goals and barriers, along the wires. Returns the number of cells. */
static int find_what_matters(CwPuzzle *puzzle) {
  const CwFloorPlan *plan = puzzle->plan;
  const GArray *aims = plan->arena->goals->len > 0 ? plan->arena->goals : plan->arena->spawners;
  int cells = 0;
  for (guint i = 0; i < aims->len; i++)
    note(puzzle, g_array_index(aims, int, i), &cells);
  note_barriers(puzzle, (CwRun){0, plan->parts->len}, &cells);
  for (guint i = 0; i < plan->obstacles->len; i++)
    if (part_of(puzzle, g_array_index(plan->obstacles, int, i))->type != &cw_trigger_type)
      note(puzzle, g_array_index(plan->obstacles, int, i), &cells);
  for (int i = 0; i < (int)puzzle->wiring->parts->len; i++)
    if (puzzle->parts[i].key >= 0 || part_of(puzzle, i)->type == &cw_lift_type)
      note(puzzle, i, &cells);
  for (bool grew = true; grew;) {
    grew = false;
    for (guint i = 0; i < puzzle->wiring->wires->len; i++) {
      const CwWire *wire = cw_wiring_wire(puzzle->wiring, i);
      /* All that is known of a script is that it does nothing before its first action. */
      CwSignal action =
          part_of(puzzle, wire->to)->type == &cw_script_type ? CW_SIGNAL_ON : wire->action->signal;
      puzzle->wires[i] = (CwWireRole){puzzle->parts[wire->to].cell >= 0 && action != CW_SIGNAL_NONE,
                                      .action = action, .cell = -1};
      grew |= puzzle->wires[i].matters && note(puzzle, wire->from, &cells);
    }
  }
  return cells;
}

static bool tells(const CwPuzzle *puzzle, int part, CwSignal event) {
  CW_EACH_WIRE (i, puzzle->wiring, part)
    if (puzzle->wires[i].matters && cw_wiring_wire(puzzle->wiring, i)->event->signal == event)
      return true;
  return false;
}

static bool has_wire(const CwPuzzle *puzzle, int from, CwSignal event, int to, CwSignal action) {
  CW_EACH_WIRE (i, puzzle->wiring, from) {
    const CwWire *wire = cw_wiring_wire(puzzle->wiring, i);
    if (wire->event->signal == event && wire->to == to && wire->action->signal == action)
      return true;
  }
  return false;
}

static bool is_sole_master(const CwPuzzle *puzzle, int from, int to) {
  for (guint i = 0; i < puzzle->wiring->wires->len; i++)
    if (cw_wiring_wire(puzzle->wiring, i)->to == to &&
        cw_wiring_wire(puzzle->wiring, i)->from != from)
      return false;
  return true;
}

/* Whether it closes doors, but only those that it opens, and with nothing else to it. */
static bool only_undoes(const CwPuzzle *puzzle, int part) {
  bool closes = false;
  CW_EACH_WIRE (i, puzzle->wiring, part) {
    const CwWire *wire = cw_wiring_wire(puzzle->wiring, i);
    CwSignal action = wire->action->signal;
    if (!puzzle->wires[i].matters)
      continue;
    bool is_plain = !wire->once && wire->delay == 0 && !tells(puzzle, wire->to, CW_SIGNAL_CLOSED);
    bool toggles = action == CW_SIGNAL_TOGGLE && cw_part_starts_shut(part_of(puzzle, wire->to)) &&
                   !cw_part_bool(part_of(puzzle, wire->to), CW_KEY_OPEN) &&
                   is_sole_master(puzzle, part, wire->to) &&
                   has_wire(puzzle, part, CW_SIGNAL_ON, wire->to, action);
    bool pairs = wire->event->signal == CW_SIGNAL_ON
                     ? action == CW_SIGNAL_OPEN
                     : action == CW_SIGNAL_CLOSE &&
                           has_wire(puzzle, part, CW_SIGNAL_ON, wire->to, CW_SIGNAL_OPEN);
    if (!is_plain || (!toggles && !pairs))
      return false;
    closes |= action != CW_SIGNAL_OPEN;
  }
  return closes;
}

static void shorten_switches(CwPuzzle *puzzle) {
  g_autoptr(GArray) switches = g_array_new(FALSE, FALSE, sizeof(int));
  for (int i = -1; cw_arena_next(puzzle->plan->arena, &cw_switch_type, &i);)
    if (only_undoes(puzzle, i))
      g_array_append_val(switches, i);
  puzzle->has_shortened = switches->len > MOST_UNDOING_SWITCHES;
  for (guint i = 0; puzzle->has_shortened && i < switches->len; i++)
    CW_EACH_WIRE (wire, puzzle->wiring, g_array_index(switches, int, i)) {
      puzzle->wires[wire].matters &=
          cw_wiring_wire(puzzle->wiring, wire)->event->signal == CW_SIGNAL_ON;
      puzzle->wires[wire].action = CW_SIGNAL_OPEN;
    }
}

/* A wire is harmful if it matters when it fires. To enable a switch or a pickup forces nothing. */
static void find_harm(CwPuzzle *puzzle) {
  const CwWiring *wiring = puzzle->wiring;
  for (guint i = 0; i < wiring->wires->len; i++) {
    const CwWire *wire = cw_wiring_wire(wiring, i);
    if (!puzzle->wires[i].matters)
      continue;
    puzzle->parts[wire->to].is_contested |=
        cw_action_is_negative(part_of(puzzle, wire->to), puzzle->wires[i].action);
    puzzle->parts[wire->from].is_contested |= wire->event->signal == CW_SIGNAL_CLOSED;
  }
  for (bool grew = true; grew;) {
    grew = false;
    for (guint i = 0; i < wiring->wires->len; i++) {
      const CwWire *wire = cw_wiring_wire(wiring, i);
      const CwEntityType *type = part_of(puzzle, wire->to)->type;
      CwPartRole target = puzzle->parts[wire->to];
      if (!puzzle->wires[i].matters || puzzle->wires[i].is_harmful ||
          !(target.is_contested || puzzle->wires[i].action == CW_SIGNAL_WIN ||
            (target.is_harmful && type != &cw_switch_type && type != &cw_pickup_type)))
        continue;
      grew = puzzle->wires[i].is_harmful = puzzle->parts[wire->from].is_harmful = true;
    }
  }
}

static void add_step(CwPuzzle *puzzle, CwStepKind kind, int part, bool may_be_benign) {
  CwStep step = {kind, part, -1, may_be_benign && !puzzle->parts[part].is_harmful};
  g_array_append_val(puzzle->steps, step);
}

static void add_door_steps(CwPuzzle *puzzle, int index) {
  const char *opens = cw_part_text(part_of(puzzle, index), CW_KEY_OPENS);
  CwPartRole role = puzzle->parts[index];
  if (role.key >= 0 || !g_str_equal(opens, "wire"))
    add_step(puzzle, CW_STEP_OPEN, index, !role.is_contested);
  if (role.key < 0 && g_str_equal(opens, "use") && tells(puzzle, index, CW_SIGNAL_CLOSED))
    add_step(puzzle, CW_STEP_CLOSE, index, false);
}

static void add_steps_of(CwPuzzle *puzzle, int index) {
  const CwPart *part = part_of(puzzle, index);
  const CwEntityType *type = part->type;
  static const struct {
    const CwEntityType *type;
    CwStepKind kind;
    bool may_be_benign;
  } plain[] = {{&cw_pickup_type, CW_STEP_TAKE, true},
               {&cw_spawner_type, CW_STEP_FIGHT, true},
               {&cw_timer_type, CW_STEP_TIMER, true},
               {&cw_lift_type, CW_STEP_LIFT}};
  for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
    if (type == plain[i].type &&
        !(type == &cw_spawner_type && cw_spawner_is_ally(puzzle->wiring->level->catalog, part)))
      add_step(puzzle, plain[i].kind, index, plain[i].may_be_benign);
  for (int on = 1; type == &cw_switch_type && on >= 0; on--)
    if (puzzle->parts[index].is_harmful || tells(puzzle, index, on ? CW_SIGNAL_ON : CW_SIGNAL_OFF))
      add_step(puzzle, on ? CW_STEP_SWITCH_ON : CW_STEP_SWITCH_OFF, index, true);
  if (type == &cw_door_type)
    add_door_steps(puzzle, index);
  if (type == &cw_live_prop_type && cw_part_number(part, CW_KEY_HEALTH) > 0)
    add_step(puzzle, CW_STEP_BREAK, index, !cw_part_is_floor(part));
  if (type == &cw_trigger_type && puzzle->parts[index].is_harmful)
    g_array_append_val(puzzle->traps, index);
  else if (type == &cw_trigger_type)
    add_step(puzzle, CW_STEP_ENTER, index, true);
  const CwPort *events = cw_part_ports(puzzle->wiring->level->catalog, part)->events;
  for (int i = 0; (type == &cw_custom_type || type == &cw_script_type) && events && events[i].name;
       i++)
    g_array_append_vals(puzzle->steps,
                        &(CwStep){CW_STEP_GAME, index, i, !puzzle->parts[index].is_harmful}, 1);
}

static int benign_first(const void *a, const void *b) {
  return ((const CwStep *)b)->is_benign - ((const CwStep *)a)->is_benign;
}

static void list_steps(CwPuzzle *puzzle) {
  CwFloorPlan *plan = puzzle->plan;
  for (int i = 0; i < (int)puzzle->wiring->parts->len; i++)
    if (puzzle->parts[i].cell >= 0) {
      add_steps_of(puzzle, i);
      cw_plan_find_stands(plan, i);
    }
  for (guint i = 0; i < plan->arena->goals->len; i++)
    add_step(puzzle, CW_STEP_REACH, g_array_index(plan->arena->goals, int, i), false);
  for (guint i = 0; i < puzzle->wiring->wires->len; i++)
    if (puzzle->wires[i].is_harmful && cw_wiring_wire(puzzle->wiring, i)->delay > 0)
      g_array_append_vals(puzzle->steps,
                          &(CwStep){CW_STEP_DELAY, cw_wiring_wire(puzzle->wiring, i)->to, (int)i},
                          1);
  for (int i = 0; i < (int)plan->moves->len; i++)
    g_array_append_vals(puzzle->steps, &(CwStep){CW_STEP_MOVE, cw_plan_move(plan, i)->carrier, i},
                        1);
  g_array_sort(puzzle->steps, benign_first);
  for (int i = 0; i < (int)puzzle->steps->len; i++) {
    const CwStep *step = cw_puzzle_step(puzzle, i);
    puzzle->benign_count += step->is_benign;
    if (step->kind == CW_STEP_ENTER)
      puzzle->parts[step->part].entering = i;
  }
}

CwPuzzle *cw_puzzle_new(CwFloorPlan *plan) {
  const CwWiring *wiring = plan->arena->wiring;
  CwPuzzle *puzzle = g_new(CwPuzzle, 1);
  *puzzle = (CwPuzzle){plan,
                       wiring,
                       g_new0(CwPartRole, wiring->parts->len + 1),
                       g_new0(CwWireRole, wiring->wires->len + 1),
                       g_array_new(FALSE, FALSE, sizeof(CwStep)),
                       .traps = g_array_new(FALSE, FALSE, sizeof(int)),
                       .queue = g_array_new(FALSE, FALSE, sizeof(guint)),
                       .touched = g_array_new(FALSE, FALSE, sizeof(int))};
  for (int i = 0; i < (int)wiring->parts->len; i++)
    puzzle->parts[i] =
        (CwPartRole){-1, .key = cw_wiring_key_of(wiring, part_of(puzzle, i)), .entering = -1};
  int cells = find_what_matters(puzzle);
  shorten_switches(puzzle);
  find_harm(puzzle);
  for (guint i = 0; i < wiring->wires->len; i++) {
    const CwWire *wire = cw_wiring_wire(wiring, i);
    if (puzzle->wires[i].matters &&
        (wire->once || (wire->delay > 0 && puzzle->wires[i].is_harmful)))
      puzzle->wires[i].cell = cells++;
  }
  puzzle->first_key = cells;
  puzzle->size = sizeof(CwSituation) + (cells + wiring->keys->len) * sizeof(CwDevice);
  list_steps(puzzle);
  return puzzle;
}

void cw_puzzle_free(CwPuzzle *puzzle) {
  g_free(puzzle->parts);
  g_free(puzzle->wires);
  g_array_unref(puzzle->steps);
  g_array_unref(puzzle->traps);
  g_array_unref(puzzle->queue);
  g_array_unref(puzzle->touched);
  g_free(puzzle);
}
