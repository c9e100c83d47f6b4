#include "bots/course.h"

#include "bots/diagnosis.h"
#include "bots/moves.h"
#include "bots/walkthrough.h"

#define WELL_INSIDE 0.5 /* metres */

static void clear_objective(void *data) {
  CwObjective *objective = data;
  g_free(objective->before);
  g_free(objective->leads_there);
}

static void clear_course(void *data) {
  CwCourse *course = data;
  g_array_unref(course->objectives);
  g_clear_pointer(&course->puzzle, cw_puzzle_free);
  g_clear_pointer(&course->plan, cw_floor_plan_free);
  g_clear_pointer(&course->arena, cw_arena_unref);
  g_clear_pointer(&course->still, cw_arena_unref);
  g_ptr_array_unref(course->bakes);
  g_free(course->verdict);
  g_free(course->move_pieces);
  g_free(course->first_moves);
  g_free(course->approaches);
  g_free(course->bypasses);
}

CwCourse *cw_course_ref(const CwCourse *course) {
  return g_atomic_rc_box_acquire((void *)course);
}

void cw_course_unref(CwCourse *course) {
  if (course)
    g_atomic_rc_box_release_full(course, clear_course);
}

/* A place on a border belongs to both sides. */
static CwFloorSpot well_inside(const CwFloorPlan *plan, CwVec3 point, int sector) {
  CwFloorSpot spot = cw_plan_locate_in(plan, point, sector);
  if (spot.sector < 0)
    return spot;
  CwVec2 inward = cw_vec2_between(cw_xz(spot.at), cw_plan_centre(plan, spot.piece));
  spot.at = cw_add(spot.at, cw_vec2_raise(cw_vec2_limit(inward, WELL_INSIDE), 0));
  return spot;
}

static CwFloorSpot any_spot_of(const CwFloorPlan *plan, int sector) {
  uint32_t piece =
      g_array_index(plan->members, uint32_t, cw_plan_sector(plan, sector)->members.first);
  CwSpot middle = cw_crowd_mesh_nearest_on(plan->mesh, cw_plan_piece(plan, piece)->polygon,
                                           cw_vec2_raise(cw_plan_centre(plan, piece), 0));
  return (CwFloorSpot){piece, sector, middle.at};
}

static bool *find_ways_to(const CwClosure *closure, const CwSituation *now, int sector) {
  const CwFloorPlan *plan = closure->puzzle->plan;
  bool *leads = g_new0(bool, plan->sectors->len);
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
  g_array_append_val(queue, sector);
  leads[sector] = true;
  for (guint i = 0; i < queue->len; i++) {
    const guint *entries = &closure->first_entries[g_array_index(queue, int, i)];
    for (guint j = entries[0]; j < entries[1]; j++) {
      const CwMove *move = cw_plan_move(plan, closure->entries[j]);
      if (leads[move->from] || !cw_puzzle_is_free(closure->puzzle, now, move))
        continue;
      leads[move->from] = true;
      g_array_append_val(queue, move->from);
    }
  }
  return leads;
}

static const char *signal_of(const CwPuzzle *puzzle, const CwStep *step) {
  static const CwSignal signals[] = {
      [CW_STEP_TAKE] = CW_SIGNAL_TAKEN,     [CW_STEP_SWITCH_ON] = CW_SIGNAL_ON,
      [CW_STEP_SWITCH_OFF] = CW_SIGNAL_OFF, [CW_STEP_ENTER] = CW_SIGNAL_ENTER,
      [CW_STEP_TIMER] = CW_SIGNAL_FIRED,    [CW_STEP_LIFT] = CW_SIGNAL_ARRIVED};
  bool is_flip = step->kind == CW_STEP_SWITCH_ON || step->kind == CW_STEP_SWITCH_OFF;
  if (is_flip ? !step->is_benign
              : step->kind != CW_STEP_TAKE && step->kind != CW_STEP_ENTER &&
                    step->kind != CW_STEP_TIMER && step->kind != CW_STEP_LIFT)
    return NULL;
  const CwPort *events = cw_plan_part(puzzle->plan, step->part)->type->events;
  return g_intern_string(cw_port_of(events, signals[step->kind])->name);
}

static CwFloorSpot way_out_of(const CwFloorPlan *plan, int sector, int trigger) {
  CW_EACH_IN_RUN (CwMove, move, plan->moves, cw_plan_sector(plan, sector)->moves)
    if (move->kind == CW_MOVE_WALK &&
        !cw_plan_lists(plan, cw_plan_sector(plan, move->to)->parts, trigger))
      return well_inside(plan, move->end, move->to);
  return (CwFloorSpot){.sector = -1};
}

static void find_places(const CwFloorPlan *plan, CwDeed deed, CwObjective *objective) {
  const CwStep *step = &objective->step;
  objective->place.sector = objective->beyond.sector = -1;
  if (step->kind == CW_STEP_MOVE) {
    const CwMove *move = cw_plan_move(plan, step->index);
    objective->place = well_inside(plan, move->start, move->from);
    objective->beyond = well_inside(plan, move->end, move->to);
  } else if (deed.stand >= 0) {
    const CwStand *stand = &g_array_index(plan->stands, CwStand, deed.stand);
    objective->shoots = stand->shoots;
    objective->place = step->kind == CW_STEP_ENTER
                           ? well_inside(plan, stand->at, stand->sector)
                           : cw_plan_locate_in(plan, stand->at, stand->sector);
    if (step->kind == CW_STEP_ENTER)
      objective->beyond = way_out_of(plan, stand->sector, step->part);
  } else if (!step->is_benign) {
    objective->place = any_spot_of(plan, deed.sector);
  }
}

static void add_objective(CwCourse *course, const CwClosure *closure, const CwSituation *now,
                          CwStep step, CwDeed deed) {
  CwObjective objective = {step, .signal = signal_of(course->puzzle, &step),
                           .before = g_memdup2(now, course->puzzle->size),
                           find_ways_to(closure, now, deed.sector)};
  find_places(course->plan, deed, &objective);
  for (guint i = 0; i < course->objectives->len; i++) {
    const CwStep *earlier = &cw_course_objective(course, i)->step;
    objective.repeats +=
        earlier->kind == step.kind && earlier->part == step.part && earlier->index == step.index;
  }
  g_array_append_val(course->objectives, objective);
}

/* Each lift that leads somewhere and back, once. */
static void add_lift_rides(CwCourse *course, CwClosure *closure, const CwSituation *now,
                           bool *ridden) {
  const CwFloorPlan *plan = course->plan;
  g_autofree bool *all_banned = g_new(bool, course->puzzle->benign_count + 1);
  for (guint i = 0; i < course->puzzle->benign_count; i++)
    all_banned[i] = cw_puzzle_step(course->puzzle, (int)i)->kind != CW_STEP_ENTER;
  cw_closure_run(closure, now, all_banned, NULL);
  for (int i = 0; i < (int)plan->moves->len; i++) {
    const CwMove *move = cw_plan_move(plan, i);
    if (move->kind != CW_MOVE_CARRIED || ridden[move->carrier] ||
        cw_plan_part(plan, move->carrier)->type != &cw_lift_type ||
        !cw_closure_includes(closure, move->from) || !cw_closure_includes(closure, move->to) ||
        course->approaches[move->to].leaps < course->approaches[move->from].leaps)
      continue;
    ridden[move->carrier] = true;
    add_objective(course, closure, now, (CwStep){CW_STEP_MOVE, move->carrier, i},
                  (CwDeed){.sector = move->from, .stand = -1});
  }
}

static void add_objectives(CwCourse *course, CwClosure *closure, const GArray *deeds) {
  CwPuzzle *puzzle = course->puzzle;
  g_autofree CwSituation *now = cw_puzzle_start(puzzle);
  g_autofree bool *ridden = g_new0(bool, course->still->parts->len + 1);
  for (guint i = 0; i < deeds->len; i++) {
    CwDeed deed = g_array_index(deeds, CwDeed, i);
    const CwStep *step = cw_puzzle_step(puzzle, deed.step);
    if (course->approaches && !step->is_benign)
      add_lift_rides(course, closure, now, ridden);
    add_objective(course, closure, now, *step, deed);
    if (!step->is_benign)
      now->sector = deed.sector;
    cw_puzzle_take(puzzle, now, step);
  }
  if (course->approaches)
    add_lift_rides(course, closure, now, ridden);
  add_objective(course, closure, now, (CwStep){CW_STEP_GAME, -1, -1, true},
                (CwDeed){.sector = now->sector, .stand = -1});
}

static bool only_sends(const CwPuzzle *puzzle, const CwStep *step, int lift) {
  if (step->kind != CW_STEP_SWITCH_ON && step->kind != CW_STEP_SWITCH_OFF)
    return false;
  CW_EACH_WIRE (i, puzzle->wiring, step->part)
    if (puzzle->wires[i].matters && cw_wiring_wire(puzzle->wiring, i)->to != lift)
      return false;
  return true;
}

/* The solver has no clock, so it may send a lift off from afar and come to it later. */
static void send_lifts_late(const CwPuzzle *puzzle, GArray *deeds) {
  const CwFloorPlan *plan = puzzle->plan;
  CwDeed *all = (void *)deeds->data;
  for (guint ride = 0; ride < deeds->len; ride++) {
    const CwStep *step = cw_puzzle_step(puzzle, all[ride].step);
    if (step->kind != CW_STEP_MOVE || cw_plan_move(plan, step->index)->kind != CW_MOVE_WIRED_LIFT)
      continue;
    guint flip = ride;
    while (flip > 0 && !only_sends(puzzle, cw_puzzle_step(puzzle, all[flip - 1].step), step->part))
      flip--;
    CwRun stands =
        flip > 0 ? plan->stands_of[cw_puzzle_step(puzzle, all[flip - 1].step)->part] : (CwRun){0};
    while (stands.first < stands.end &&
           g_array_index(plan->stands, CwStand, stands.first).sector != all[ride].sector)
      stands.first++;
    if (stands.first == stands.end)
      continue;
    CwDeed late = {all[flip - 1].step, all[ride].sector, (int)stands.first};
    memmove(all + flip - 1, all + flip, (ride - flip) * sizeof *all);
    all[ride - 1] = late;
  }
}

static void solve(CwCourse *course, CwProgress *progress) {
  const CwArena *arena = course->still;
  g_clear_pointer(&course->puzzle, cw_puzzle_free);
  g_clear_pointer(&course->verdict, g_free);
  g_array_set_size(course->objectives, 0);
  course->puzzle = cw_puzzle_new(course->plan);
  g_autoptr(CwClosure) closure = cw_closure_new(course->puzzle);
  g_autoptr(CwStateSearch) search = cw_state_search(closure, progress);
  if (!cw_progress_check(progress, NULL))
    return;
  const CwStateNode *start = cw_state_node(search, 0);
  course->winnability = start->wins                                     ? CW_WINNABLE
                        : arena->goals->len + arena->spawners->len == 0 ? CW_NOTHING_TO_WIN
                        : start->may_win                                ? CW_UNDECIDED
                                                                        : CW_UNWINNABLE;
  if (course->winnability == CW_UNWINNABLE)
    course->verdict = cw_diagnose_level(search).message;
  if (!start->wins)
    cw_closure_run(closure, start->situation, NULL, NULL);
  g_autoptr(GArray) deeds = !start->wins         ? g_array_copy(closure->deeds)
                            : course->approaches ? cw_walkthrough_in_full(search)
                                                 : cw_walkthrough(search);
  send_lifts_late(course->puzzle, deeds);
  add_objectives(course, closure, deeds);
}

/* Where the level can be won only by a way round a gate, that way is taken to be meant. */
static void solve_as_meant(CwCourse *course, CwProgress *progress) {
  CwFloorPlan *plan = course->plan;
  g_autoptr(GArray) whole = g_array_copy(plan->moves);
  bool has_bypass = false;
  course->approaches = cw_plan_approaches(plan);
  course->bypasses = g_new0(bool, whole->len + 1);
  for (guint i = 0; i < whole->len; i++) {
    CwMove *move = &g_array_index(plan->moves, CwMove, i);
    has_bypass |= course->bypasses[i] = cw_move_is_bypass(plan, course->approaches, move);
    move->to = course->bypasses[i] ? move->from : move->to;
  }
  solve(course, progress);
  if (!has_bypass)
    return;
  memcpy(plan->moves->data, whole->data, whole->len * sizeof(CwMove));
  if (course->winnability == CW_UNWINNABLE) {
    g_clear_pointer(&course->bypasses, g_free);
    solve(course, progress);
  }
}

static void index_moves(CwCourse *course) {
  const CwFloorPlan *plan = course->plan;
  course->move_pieces = g_new(CwMovePieces, plan->moves->len + 1);
  course->first_moves = memset(g_new(int, plan->pieces->len), -1, plan->pieces->len * sizeof(int));
  for (int i = 0; i < (int)plan->moves->len; i++) {
    const CwMove *move = cw_plan_move(plan, i);
    CwMovePieces *pieces = &course->move_pieces[i];
    *pieces = (CwMovePieces){cw_plan_locate_in(plan, move->start, move->from).piece,
                             cw_plan_locate_in(plan, move->end, move->to).piece, -1};
    if (move->kind == CW_MOVE_WALK || !cw_course_takes(course, i))
      continue;
    pieces->next = course->first_moves[pieces->from];
    course->first_moves[pieces->from] = i;
  }
}

static double find_longest_wait(const CwArena *arena) {
  double longest = 0;
  for (guint i = 0; i < arena->wiring->wires->len; i++)
    longest = MAX(longest, cw_wiring_wire(arena->wiring, i)->delay);
  CW_EACH_PART (ref, arena->parts) {
    const CwPart *part = ref->part;
    if (part->type == &cw_timer_type)
      longest = MAX(longest, cw_part_number(part, CW_KEY_SECONDS));
    if (part->type == &cw_spawner_type && cw_part_number(part, CW_KEY_WAVES) > 1)
      longest = MAX(longest, cw_part_number(part, CW_KEY_DELAY));
    if (part->type == &cw_lift_type)
      longest = MAX(
          longest,
          3 * cw_distance(part->transform.origin, cw_value_point(cw_part_get(part, CW_KEY_TO))) /
              cw_part_number(part, CW_KEY_SPEED));
  }
  return longest;
}

static bool make_arenas(CwCourse *course, const CwLevel *level, const CwCourseOptions *options,
                        GError **error) {
  CwSetup setup = cw_setup_default();
  setup.start = options->start;
  setup.still = setup.fixed_props = true;
  course->still = cw_arena_new(level, &setup, error);
  if (!course->still)
    return false;
  setup.still = setup.fixed_props = false;
  setup.invulnerable = setup.ghost =
      options->explores && cw_level_index(level, &cw_spawner_type)->count > 0;
  setup.threads = options->solving.threads;
  setup.progress = options->solving.progress;
  setup.bakes = options->solving.bakes;

  course->arena = cw_arena_new(level, &setup, error);
  if (!course->arena)
    return false;
  course->arena->setup.threads = 1; /* the runs share the processors */
  const GArray *meshes = course->arena->roster->meshes;
  for (guint i = 0; i < meshes->len; i++)
    if (g_array_index(meshes, CwAgentMesh, i).bake)
      g_ptr_array_add(course->bakes, cw_bake_ref(g_array_index(meshes, CwAgentMesh, i).bake));
  return true;
}

static bool make_plan(CwCourse *course, CwSolveOptions solving, GError **error) {
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  if (solving.bakes)
    g_ptr_array_extend(known, (GPtrArray *)solving.bakes, NULL, NULL);
  g_ptr_array_extend(known, course->bakes, NULL, NULL);
  solving.bakes = known;
  CwBake *bake = cw_bake_for_player(course->still, &solving, error);
  if (!bake)
    return false;
  g_ptr_array_add(course->bakes, bake);
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_new(bake, error);
  if (!navmesh)
    return false;
  course->plan = cw_floor_plan_new(course->still, navmesh);
  if (course->plan->start < 0)
    return cw_fail(error, CW_ERROR_INVALID, _("the player start has no ground to walk on"));
  cw_plan_find_moves(course->plan, solving.progress);
  return true;
}

CwCourse *cw_course_new(const CwLevel *level, const CwCourseOptions *options, GError **error) {
  g_autoptr(CwCourse) course = g_atomic_rc_box_new0(CwCourse);
  course->bakes = g_ptr_array_new_with_free_func((GDestroyNotify)cw_bake_unref);
  course->objectives = g_array_new(FALSE, FALSE, sizeof(CwObjective));
  g_array_set_clear_func(course->objectives, clear_objective);
  if (!make_arenas(course, level, options, error) || !make_plan(course, options->solving, error))
    return NULL;
  (options->explores ? solve_as_meant : solve)(course, options->solving.progress);
  if (!cw_progress_check(options->solving.progress, error))
    return NULL;
  index_moves(course);
  course->longest_wait = find_longest_wait(course->arena);
  return g_steal_pointer(&course);
}

bool cw_course_check(const CwCourse *course, GError **error) {
  if (course->winnability == CW_NOTHING_TO_WIN)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("there is nothing to win: the level has no goal and no spawner"));
  if (course->winnability == CW_UNDECIDED)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("bots follow the solver, which could not decide how the level is won"));
  for (guint i = 0; course->winnability == CW_WINNABLE && i < course->objectives->len; i++) {
    const CwStep *step = &cw_course_objective(course, i)->step;
    if (step->kind != CW_STEP_GAME || step->part < 0)
      continue;
    g_autofree char *name = cw_part_name(cw_arena_part(course->arena, step->part));
    return cw_fail(error, CW_ERROR_INVALID,
                   cw_step_is_scripted(course->puzzle, step)
                       ? _("bots follow the solver, which can't see through the script of %s")
                       : _("a win needs your game to set off %s, which no bot can"),
                   name);
  }
  return true;
}
