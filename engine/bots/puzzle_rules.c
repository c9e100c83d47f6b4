/* What steps do to a situation. It follows the simulation's systems, without their time. */
#include "bots/puzzle.h"

#include "sim/logic/outcome.h"

/* Of one step; a loop of wires ends there. */
#define MOST_SIGNALS 20000

typedef struct {
  CwPuzzle *puzzle;
  CwSituation *now;
  bool has_changed;
} Change;

static CwDevice *device_of(const Change *change, int part) {
  return &change->now->cells[change->puzzle->parts[part].cell];
}

static void set(Change *change, CwDevice *device, unsigned flags, bool on) {
  uint16_t before = device->flags;
  cw_device_set(device, flags, on);
  change->has_changed |= device->flags != before;
}

static void emit_port(Change *change, int part, const CwPort *event) {
  CwPuzzle *puzzle = change->puzzle;
  CW_EACH_WIRE (i, puzzle->wiring, part) {
    const CwWire *wire = cw_wiring_wire(puzzle->wiring, i);
    CwWireRole role = puzzle->wires[i];
    CwDevice none = {0}, *state = role.cell >= 0 ? &change->now->cells[role.cell] : &none;
    if (!role.matters || wire->event != event || cw_device_is(*state, CW_DEVICE_DONE))
      continue;
    set(change, state, CW_DEVICE_DONE, wire->once);
    if (role.is_harmful && wire->delay > 0)
      set(change, state, CW_DEVICE_BUSY, true);
    else
      g_array_append_val(puzzle->queue, i);
  }
}

static void emit(Change *change, int part, CwSignal event) {
  emit_port(change, part,
            cw_port_of(cw_plan_part(change->puzzle->plan, part)->type->events, event));
}

static void deliver(Change *change, guint index) {
  CwPuzzle *puzzle = change->puzzle;
  int part = cw_wiring_wire(puzzle->wiring, index)->to;
  CwDevice *device = device_of(change, part), before = *device;
  const CwPart *target = cw_plan_part(puzzle->plan, part);
  if (cw_device_act(device, target, puzzle->wires[index].action))
    emit(change, part, CW_SIGNAL_REACHED);
  if (target->type == &cw_timer_type)
    cw_device_set(device, CW_DEVICE_BUSY, false);
  change->has_changed |= device->flags != before.flags || device->count != before.count;
  g_array_append_val(puzzle->touched, part);
}

/* What a part does by itself once its state has changed. */
static void react(Change *change, int index) {
  const CwPart *part = cw_plan_part(change->puzzle->plan, index);
  CwDevice *device = device_of(change, index);
  bool busy = cw_device_is(*device, CW_DEVICE_BUSY);
  if (part->type->zone == CW_ZONE_DOOR && cw_device_shuts(*device, part) != busy) {
    cw_device_set(device, CW_DEVICE_BUSY, !busy);
    if (part->type == &cw_door_type)
      emit(change, index, busy ? CW_SIGNAL_OPENED : CW_SIGNAL_CLOSED);
  }
  if (part->type == &cw_spawner_type && !busy &&
      cw_device_is(*device, CW_DEVICE_ON | CW_DEVICE_ALERT)) {
    cw_device_set(device, CW_DEVICE_BUSY, true);
    emit(change, index, CW_SIGNAL_ALERTED);
  }
  if (device->flags & (CW_DEVICE_WON | CW_DEVICE_LOST) && change->now->outcome == CW_OUTCOME_NONE)
    change->now->outcome = cw_device_is(*device, CW_DEVICE_LOST) ? CW_OUTCOME_LOST : CW_OUTCOME_WON;
}

/* Whether it is enabled, and has a wire left to fire. */
static bool is_live(const CwPuzzle *puzzle, const CwSituation *now, int part) {
  CW_EACH_WIRE (i, puzzle->wiring, part)
    if (puzzle->wires[i].matters &&
        (puzzle->wires[i].cell < 0 ||
         !cw_device_is(now->cells[puzzle->wires[i].cell], CW_DEVICE_DONE)))
      return cw_puzzle_is(puzzle, now, part, CW_DEVICE_ENABLED);
  return false;
}

static void spring_traps(Change *change) {
  const CwPuzzle *puzzle = change->puzzle;
  for (guint i = 0; i < puzzle->traps->len; i++) {
    int part = g_array_index(puzzle->traps, int, i);
    bool inside =
        cw_plan_lists(puzzle->plan, cw_plan_sector(puzzle->plan, change->now->sector)->parts, part);
    if (is_live(puzzle, change->now, part) &&
        inside != cw_device_is(*device_of(change, part), CW_DEVICE_ON))
      emit(change, part, inside ? CW_SIGNAL_ENTER : CW_SIGNAL_LEAVE);
    cw_device_set(device_of(change, part), CW_DEVICE_ON,
                  inside && is_live(puzzle, change->now, part));
  }
}

static void settle(Change *change) {
  GArray *queue = change->puzzle->queue, *touched = change->puzzle->touched;
  guint next = 0;
  do {
    while (next < queue->len && next < MOST_SIGNALS)
      deliver(change, g_array_index(queue, guint, next++));
    for (guint i = 0; i < touched->len; i++)
      react(change, g_array_index(touched, int, i));
    g_array_set_size(touched, 0);
    spring_traps(change);
  } while (next < queue->len && next < MOST_SIGNALS);
  g_array_set_size(queue, 0);
}

static void pass(Change *change, int part) {
  const CwPart *passed = cw_plan_part(change->puzzle->plan, part);
  if (passed->type->zone == CW_ZONE_DOOR || !is_live(change->puzzle, change->now, part))
    return;
  for (const CwPort *event = passed->type->events; event->name; event++) {
    emit_port(change, part, event);
    settle(change);
  }
}

static void arrive(Change *change, int sector) {
  const CwFloorPlan *plan = change->puzzle->plan;
  change->now->sector = sector;
  settle(change);
  CW_EACH_IN_RUN (int, part, plan->parts, cw_plan_sector(plan, sector)->parts)
    if (change->puzzle->parts[*part].entering >= 0)
      pass(change, *part);
}

CwSituation *cw_puzzle_start(CwPuzzle *puzzle) {
  Change change = {puzzle, g_malloc0(puzzle->size)};
  for (int i = 0; i < (int)puzzle->wiring->parts->len; i++) {
    const CwPart *part = cw_plan_part(puzzle->plan, i);
    if (puzzle->parts[i].cell < 0)
      continue;
    *device_of(&change, i) = cw_device_initial(part);
    cw_device_set(device_of(&change, i), CW_DEVICE_BUSY,
                  part->type->zone == CW_ZONE_DOOR && cw_part_starts_shut(part));
    g_array_append_val(puzzle->touched, i);
  }
  arrive(&change, puzzle->plan->start);
  return change.now;
}

bool cw_puzzle_is_clear(const CwPuzzle *puzzle, const CwSituation *now, CwRun parts) {
  CW_EACH_IN_RUN (int, part, puzzle->plan->parts, parts)
    if (cw_puzzle_bars(puzzle, now, *part))
      return false;
  return true;
}

bool cw_puzzle_can_move(const CwPuzzle *puzzle, const CwSituation *now, const CwMove *move) {
  if (move->kind == CW_MOVE_WIRED_LIFT &&
      (!cw_puzzle_is(puzzle, now, move->carrier, CW_DEVICE_BUSY) ||
       cw_puzzle_is(puzzle, now, move->carrier, CW_DEVICE_ON) != move->leaves_home))
    return false;
  return cw_puzzle_is_clear(puzzle, now, cw_plan_sector(puzzle->plan, move->to)->parts) &&
         cw_puzzle_is_clear(puzzle, now, move->parts);
}

bool cw_puzzle_is_free(const CwPuzzle *puzzle, const CwSituation *now, const CwMove *move) {
  const CwFloorPlan *plan = puzzle->plan;
  if (move->kind == CW_MOVE_WIRED_LIFT || !cw_puzzle_can_move(puzzle, now, move))
    return false;
  CW_EACH_IN_RUN (int, part, plan->parts, move->parts)
    if (cw_plan_part(plan, *part)->type->zone != CW_ZONE_DOOR && is_live(puzzle, now, *part))
      return false;
  const CwRun ends[] = {cw_plan_sector(plan, move->from)->parts,
                        cw_plan_sector(plan, move->to)->parts};
  for (int end = 0; end < 2; end++)
    CW_EACH_IN_RUN (int, part, plan->parts, ends[end])
      if (puzzle->parts[*part].is_harmful && cw_plan_part(plan, *part)->type == &cw_trigger_type &&
          !cw_plan_lists(plan, ends[!end], *part) && is_live(puzzle, now, *part))
        return false;
  return true;
}

/* Of the delays that run, the shortest is taken to end first. */
static bool is_due(const CwPuzzle *puzzle, const CwSituation *now, int wire) {
  bool due = cw_device_is(now->cells[puzzle->wires[wire].cell], CW_DEVICE_BUSY);
  for (guint i = 0; due && i < puzzle->wiring->wires->len; i++)
    due = puzzle->wires[i].cell < 0 ||
          !cw_device_is(now->cells[puzzle->wires[i].cell], CW_DEVICE_BUSY) ||
          cw_wiring_wire(puzzle->wiring, i)->delay >=
              cw_wiring_wire(puzzle->wiring, (guint)wire)->delay;
  return due;
}

bool cw_puzzle_allows(const CwPuzzle *puzzle, const CwSituation *now, const CwStep *step) {
  static const struct {
    unsigned needs, rules_out;
  } flags[CW_STEP_GAME + 1] = {
      [CW_STEP_TAKE] = {CW_DEVICE_ENABLED, CW_DEVICE_DONE},
      [CW_STEP_SWITCH_ON] = {CW_DEVICE_ENABLED},
      [CW_STEP_SWITCH_OFF] = {CW_DEVICE_ENABLED},
      [CW_STEP_OPEN] = {0, CW_DEVICE_ON | CW_DEVICE_LOCKED},
      [CW_STEP_CLOSE] = {CW_DEVICE_ON, CW_DEVICE_LOCKED},
      [CW_STEP_BREAK] = {CW_DEVICE_ON, CW_DEVICE_DONE},
      [CW_STEP_FIGHT] = {CW_DEVICE_ON, CW_DEVICE_DONE},
      [CW_STEP_ENTER] = {CW_DEVICE_ENABLED},
      [CW_STEP_REACH] = {CW_DEVICE_ENABLED},
      [CW_STEP_TIMER] = {CW_DEVICE_ON},
      [CW_STEP_LIFT] = {CW_DEVICE_BUSY},
  };
  if (step->kind == CW_STEP_MOVE)
    return cw_puzzle_can_move(puzzle, now, cw_plan_move(puzzle->plan, step->index));
  if (step->kind == CW_STEP_DELAY)
    return is_due(puzzle, now, step->index);
  CwPartRole role = puzzle->parts[step->part];
  CwDevice device = now->cells[role.cell];
  if (cw_step_is_scripted(puzzle, step))
    return cw_device_is(device, CW_DEVICE_ON);
  if (step->kind == CW_STEP_OPEN && role.key >= 0 &&
      !cw_device_is(now->cells[puzzle->first_key + role.key], CW_DEVICE_ON))
    return false;
  /* A flip that may do harm is a step of its own. */
  if (!step->is_benign &&
      step->kind == (cw_device_is(device, CW_DEVICE_ON) ? CW_STEP_SWITCH_ON : CW_STEP_SWITCH_OFF))
    return false;
  return cw_device_is(device, flags[step->kind].needs) &&
         !(device.flags & flags[step->kind].rules_out);
}

static void take_pickup(Change *change, int index) {
  int key = change->puzzle->parts[index].key;
  if (key >= 0)
    set(change, &change->now->cells[change->puzzle->first_key + key], CW_DEVICE_ON, true);
  if (key >= 0 ||
      cw_part_number(cw_plan_part(change->puzzle->plan, index), CW_KEY_RESPAWN_TIME) == 0)
    set(change, device_of(change, index), CW_DEVICE_DONE, true);
  emit(change, index, CW_SIGNAL_TAKEN);
}

static void flip(Change *change, int part, bool to) {
  CwDevice *device = device_of(change, part);
  do {
    device->flags ^= CW_DEVICE_ON;
    emit(change, part, cw_device_is(*device, CW_DEVICE_ON) ? CW_SIGNAL_ON : CW_SIGNAL_OFF);
    settle(change);
  } while (cw_device_is(*device, CW_DEVICE_ON) != to);
}

static void fight(Change *change, int index) {
  const CwArena *arena = change->puzzle->plan->arena;
  set(change, device_of(change, index), CW_DEVICE_ALERT | CW_DEVICE_DONE, true);
  react(change, index);
  for (int wave = (int)cw_part_number(cw_arena_part(arena, index).part, CW_KEY_WAVES); wave > 0;
       wave--) {
    settle(change);
    emit(change, index, CW_SIGNAL_WAVE_DONE);
  }
  emit(change, index, CW_SIGNAL_ALL_DEAD);
  bool all_dead = arena->goals->len == 0;
  for (guint i = 0; all_dead && i < arena->spawners->len; i++)
    all_dead = cw_puzzle_is(change->puzzle, change->now, g_array_index(arena->spawners, int, i),
                            CW_DEVICE_DONE);
  if (all_dead && change->now->outcome == CW_OUTCOME_NONE)
    change->now->outcome = CW_OUTCOME_WON;
}

static void end_trip(Change *change, int lift) {
  set(change, device_of(change, lift), CW_DEVICE_BUSY, false);
  emit(change, lift, CW_SIGNAL_ARRIVED);
}

static void take_move(Change *change, const CwMove *move) {
  CW_EACH_IN_RUN (int, part, change->puzzle->plan->parts, move->parts)
    pass(change, *part);
  if (move->kind == CW_MOVE_WIRED_LIFT)
    end_trip(change, move->carrier);
  arrive(change, move->to);
}

bool cw_puzzle_take(CwPuzzle *puzzle, CwSituation *now, const CwStep *step) {
  Change change = {puzzle, now};
  int part = step->part;
  switch (step->kind) {
  case CW_STEP_TAKE:
    take_pickup(&change, part);
    break;
  case CW_STEP_SWITCH_ON:
  case CW_STEP_SWITCH_OFF:
    flip(&change, part, step->kind == CW_STEP_SWITCH_ON);
    break;
  case CW_STEP_OPEN:
  case CW_STEP_CLOSE:
    set(&change, device_of(&change, part), CW_DEVICE_ON, step->kind == CW_STEP_OPEN);
    react(&change, part);
    break;
  case CW_STEP_BREAK:
    set(&change, device_of(&change, part), CW_DEVICE_DONE, true);
    react(&change, part);
    emit(&change, part, CW_SIGNAL_BROKEN);
    break;
  case CW_STEP_FIGHT:
    fight(&change, part);
    break;
  case CW_STEP_ENTER:
    pass(&change, part);
    break;
  case CW_STEP_REACH:
    now->outcome = CW_OUTCOME_WON;
    break;
  case CW_STEP_MOVE:
    take_move(&change, cw_plan_move(puzzle->plan, step->index));
    break;
  case CW_STEP_TIMER:
    set(&change, device_of(&change, part), CW_DEVICE_ON,
        cw_part_bool(cw_plan_part(puzzle->plan, part), CW_KEY_REPEATS));
    emit(&change, part, CW_SIGNAL_FIRED);
    break;
  case CW_STEP_LIFT:
    end_trip(&change, part);
    break;
  case CW_STEP_DELAY:
    set(&change, &now->cells[puzzle->wires[step->index].cell], CW_DEVICE_BUSY, false);
    deliver(&change, (guint)step->index);
    break;
  case CW_STEP_GAME:
    emit_port(&change, part,
              &cw_part_ports(puzzle->wiring->level->catalog, cw_plan_part(puzzle->plan, part))
                   ->events[step->index]);
    break;
  }
  settle(&change);
  return change.has_changed;
}
