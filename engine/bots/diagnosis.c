#include "bots/diagnosis.h"

#include "sim/logic/outcome.h"

#define MOST_CLAUSES 4

/* All that happens in any situation that follows a node. */
typedef struct {
  const CwPuzzle *puzzle;
  bool *is_reached;              /* by sector */
  uint16_t *was_set, *was_clear; /* a part's flags */
  bool *is_explained;
} Reach;

typedef struct {
  GPtrArray *clauses;
  int subject;     /* the part that the last clause is about */
  bool is_cut_off; /* that clause says that no way leads there */
} Reason;

static Reach reach_from(CwStateSearch *search, int first) {
  const CwPuzzle *puzzle = search->closure->puzzle;
  guint parts = puzzle->wiring->parts->len, sectors = puzzle->plan->sectors->len;
  Reach reach = {puzzle, g_new0(bool, sectors), g_new0(uint16_t, parts + 1),
                 g_new0(uint16_t, parts + 1), g_new0(bool, parts + 1)};
  g_autofree bool *seen = g_new0(bool, search->nodes->len);
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
  g_array_append_val(queue, first);
  for (guint next = 0; next < queue->len; next++) {
    const CwStateNode *node = cw_state_node(search, g_array_index(queue, int, next));
    if (node->situation->outcome != CW_OUTCOME_NONE)
      continue;
    cw_closure_run(search->closure, node->situation, NULL, NULL);
    for (int i = 0; i < (int)sectors; i++)
      reach.is_reached[i] |= cw_closure_includes(search->closure, i);
    for (guint i = 0; i < parts; i++) {
      unsigned flags =
          puzzle->parts[i].cell >= 0 ? search->closure->now->cells[puzzle->parts[i].cell].flags : 0;
      reach.was_set[i] |= flags;
      reach.was_clear[i] |= ~flags;
    }
    CW_EACH_IN_RUN (CwStateEdge, edge, search->edges, node->successors) {
      if (!seen[edge->node])
        g_array_append_val(queue, edge->node);
      seen[edge->node] = true;
    }
  }
  return reach;
}

static void clear_reach(Reach *reach) {
  g_free(reach->is_reached);
  g_free(reach->was_set);
  g_free(reach->was_clear);
  g_free(reach->is_explained);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reach, clear_reach)

bool *cw_sectors_reached(CwStateSearch *search, int node) {
  g_auto(Reach) reach = reach_from(search, node);
  return g_steal_pointer(&reach.is_reached);
}

static int barrier_among(const CwFloorPlan *plan, CwRun parts) {
  CW_EACH_IN_RUN (int, part, plan->parts, parts)
    if (cw_plan_part(plan, *part)->type->zone == CW_ZONE_DOOR)
      return *part;
  return -1;
}

enum {
  NO_WAY = -2,
  IN_REACH = -1
};

/* The first door, prop or lift on a shortest way from what is reached to a part. */
static int barrier_before(const Reach *reach, int part) {
  const CwFloorPlan *plan = reach->puzzle->plan;
  g_autofree int *first = g_new(int, plan->sectors->len);
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
  for (int i = 0; i < (int)plan->sectors->len; i++) {
    first[i] = reach->is_reached[i] ? IN_REACH : NO_WAY;
    if (reach->is_reached[i])
      g_array_append_val(queue, i);
  }
  for (guint next = 0; next < queue->len; next++) {
    int sector = g_array_index(queue, int, next);
    CW_EACH_IN_RUN (CwStand, stand, plan->stands, plan->stands_of[part]) {
      int screen = barrier_among(plan, stand->parts);
      if (stand->sector == sector)
        return first[sector] == IN_REACH && screen >= 0 &&
                       !(reach->was_clear[screen] & CW_DEVICE_BUSY)
                   ? screen
                   : first[sector];
    }
    CW_EACH_IN_RUN (CwMove, move, plan->moves, cw_plan_sector(plan, sector)->moves) {
      if (first[move->to] != NO_WAY)
        continue;
      int barrier = MAX(barrier_among(plan, move->parts),
                        barrier_among(plan, cw_plan_sector(plan, move->to)->parts));
      first[move->to] = first[sector] >= 0                 ? first[sector]
                        : move->kind == CW_MOVE_WIRED_LIFT ? move->carrier
                                                           : barrier;
      g_array_append_val(queue, move->to);
    }
  }
  return NO_WAY;
}

static void say(const Reach *reach, Reason *reason, const char *format, int subject, int other) {
  g_autofree char *name = cw_part_name(cw_wiring_part(reach->puzzle->wiring, subject)),
                  *other_name = other >= 0
                                    ? cw_part_name(cw_wiring_part(reach->puzzle->wiring, other))
                                    : NULL;
  g_ptr_array_add(reason->clauses, g_strdup_printf(format, name, other_name));
  reason->subject = subject;
}

static void explain_state(Reach *reach, Reason *reason, int part);

/* Why a part never does what it should. False if nothing is found wrong with it. */
static bool explain_source(Reach *reach, Reason *reason, int part) {
  const CwEntityType *type = cw_plan_part(reach->puzzle->plan, part)->type;
  bool has_place = type == &cw_pickup_type || type == &cw_switch_type || type == &cw_trigger_type ||
                   type == &cw_spawner_type || type == &cw_goal_type || type == &cw_live_prop_type;
  int barrier = has_place ? barrier_before(reach, part) : IN_REACH;
  guint before = reason->clauses->len;
  unsigned needed = type == &cw_spawner_type ? CW_DEVICE_ON : CW_DEVICE_ENABLED;
  if (barrier == NO_WAY) {
    say(reach, reason, _("no way leads to %s"), part, -1);
    reason->is_cut_off = true;
  } else if (barrier >= 0) {
    say(reach, reason, _("%s is behind %s"), part, barrier);
    explain_state(reach, reason, barrier);
  } else if (!has_place || !(reach->was_set[part] & needed)) {
    explain_state(reach, reason, part);
  }
  return reason->clauses->len > before;
}

static const char *complaint_of(const CwPart *part, bool has_source) {
  if (part->type == &cw_door_type)
    return has_source ? _("%s is never open when it is needed") : _("nothing opens %s");
  if (part->type == &cw_live_prop_type)
    return cw_part_is_floor(part) ? _("nothing shows %s") : _("nothing removes %s");
  if (part->type == &cw_counter_type)
    return _("%s never reaches its count");
  if (part->type == &cw_script_type)
    return _("nothing calls %s");
  if (part->type == &cw_lift_type)
    return _("nothing sends %s when it is needed");
  return part->type == &cw_spawner_type || part->type == &cw_timer_type ? _("nothing starts %s")
                                                                        : _("nothing enables %s");
}

/* Why a part stays as it is. It follows the keys and wires back, to each part once. */
static void explain_state(Reach *reach, Reason *reason, int part) {
  const CwPuzzle *puzzle = reach->puzzle;
  const CwPart *own = cw_plan_part(puzzle->plan, part);
  bool has_source = false, stays_locked = !(reach->was_clear[part] & CW_DEVICE_LOCKED);
  if (reach->is_explained[part] || reason->clauses->len >= MOST_CLAUSES)
    return;
  reach->is_explained[part] = true;
  for (int i = -1; own->type == &cw_door_type && puzzle->parts[part].key >= 0 && !stays_locked &&
                   cw_arena_next(puzzle->plan->arena, &cw_pickup_type, &i);) {
    has_source |= puzzle->parts[i].key == puzzle->parts[part].key;
    if (puzzle->parts[i].key == puzzle->parts[part].key && explain_source(reach, reason, i))
      return;
  }
  for (guint i = 0; i < puzzle->wiring->wires->len; i++) {
    const CwWire *wire = cw_wiring_wire(puzzle->wiring, i);
    CwSignal action = wire->action->signal;
    if (wire->to != part ||
        (stays_locked ? action != CW_SIGNAL_UNLOCK
                      : cw_action_is_negative(own, action) && action != CW_SIGNAL_TOGGLE &&
                            action != CW_SIGNAL_GO))
      continue;
    has_source = true;
    if (explain_source(reach, reason, wire->from))
      return;
  }
  const char *complaint =
      stays_locked ? _("%s stays locked")
      : !has_source && own->type == &cw_door_type && puzzle->parts[part].key >= 0
          ? _("no pickup gives the key to %s")
          : complaint_of(own, has_source);
  say(reach, reason, complaint, part, -1);
}

static Reason explain(CwStateSearch *search, int node) {
  g_auto(Reach) reach = reach_from(search, node);
  const CwArena *arena = reach.puzzle->plan->arena;
  const GArray *aims = arena->goals->len > 0 ? arena->goals : arena->spawners;
  Reason reason = {g_ptr_array_new_with_free_func(g_free), g_array_index(aims, int, 0)};
  for (guint i = 0; i < aims->len && reason.clauses->len == 0; i++)
    if (!(reach.was_set[g_array_index(aims, int, i)] & CW_DEVICE_DONE))
      explain_source(&reach, &reason, g_array_index(aims, int, i));
  /* That the goal lies behind a door goes without saying, where more is known. */
  if (reason.clauses->len > 1)
    g_ptr_array_remove_index(reason.clauses, 0);
  if (reason.clauses->len == 0)
    g_ptr_array_add(reason.clauses, g_strdup(_("no order of steps gets all that a win needs")));
  g_ptr_array_add(reason.clauses, NULL);
  return reason;
}

CwFinding cw_diagnose_level(CwStateSearch *search) {
  Reason reason = explain(search, 0);
  g_autoptr(GPtrArray) clauses = reason.clauses;
  g_autofree char *text = g_strjoinv(_(", and "), (char **)clauses->pdata);
  CwPartRef subject = cw_wiring_part(search->closure->puzzle->wiring, reason.subject);
  return (CwFinding){subject.entity->id, cw_part_at(subject),
                     cw_capitalize(g_strconcat(text, ".", NULL))};
}

/* The trigger that a move sets off, or else its carrier; or -1. */
static int cause_of(const CwPuzzle *puzzle, const CwMove *move) {
  const CwFloorPlan *plan = puzzle->plan;
  for (guint i = 0; move->kind == CW_MOVE_WALK && i < puzzle->traps->len; i++) {
    int trap = g_array_index(puzzle->traps, int, i);
    if (cw_plan_lists(plan, cw_plan_sector(plan, move->from)->parts, trap) !=
        cw_plan_lists(plan, cw_plan_sector(plan, move->to)->parts, trap))
      return trap;
  }
  return move->carrier;
}

/* Words such as "the drop at 1, 2, 3", to follow "After". */
static CwFinding describe_deed(const CwPuzzle *puzzle, CwDeed deed) {
  static const char *const formats[CW_STEP_GAME + 1] = {[CW_STEP_TAKE] = N_("taking %s"),
                                                        [CW_STEP_SWITCH_ON] = N_("turning %s on"),
                                                        [CW_STEP_SWITCH_OFF] = N_("turning %s off"),
                                                        [CW_STEP_OPEN] = N_("opening %s"),
                                                        [CW_STEP_CLOSE] = N_("closing %s"),
                                                        [CW_STEP_BREAK] = N_("breaking %s"),
                                                        [CW_STEP_FIGHT] = N_("defeating %s"),
                                                        [CW_STEP_MOVE] = N_("passing through %s")};
  const CwStep *step = cw_puzzle_step(puzzle, deed.step);
  const CwMove *move = step->kind == CW_STEP_MOVE ? cw_plan_move(puzzle->plan, step->index) : NULL;
  int part = move ? cause_of(puzzle, move) : step->part;
  if (move && part < 0) {
    CwVec3 at = {round(move->end.x) + 0.0, round(move->end.y) + 0.0, round(move->end.z) + 0.0};
    return (CwFinding){
        0, move->end,
        g_strdup_printf(move->kind == CW_MOVE_DROP   ? _("the drop at %.0f, %.0f, %.0f")
                        : move->kind == CW_MOVE_JUMP ? _("the jump at %.0f, %.0f, %.0f")
                                                     : _("passing %.0f, %.0f, %.0f"),
                        at.x, at.y, at.z)};
  }
  CwPartRef ref = cw_wiring_part(puzzle->wiring, part);
  g_autofree char *name = cw_part_name(ref);
  return (CwFinding){
      ref.entity->id, move ? move->end : cw_part_at(ref),
      g_strdup_printf(formats[step->kind] ? _(formats[step->kind]) : _("waiting for %s"), name)};
}

CwFinding cw_diagnose_soft_lock(CwStateSearch *search, int node) {
  const CwPuzzle *puzzle = search->closure->puzzle;
  CwFinding finding = describe_deed(puzzle, cw_state_node(search, node)->deed);
  Reason reason = explain(search, node);
  g_autoptr(GPtrArray) clauses = reason.clauses;
  g_autofree char *deed = finding.message, *text = g_strjoinv(_(", and "), (char **)clauses->pdata),
                  *name = cw_part_name(cw_wiring_part(puzzle->wiring, reason.subject));
  if (!reason.is_cut_off)
    finding.message = g_strdup_printf(_("After %s the level can't be won: %s."), deed, text);
  else if (cw_plan_part(puzzle->plan, reason.subject)->type == &cw_goal_type)
    finding.message = g_strdup_printf(_("After %s there is no way back to %s."), deed, name);
  else
    finding.message = g_strdup_printf(_("After %s there is no way back for %s."), deed, name);
  return finding;
}
