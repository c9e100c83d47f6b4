#include "bots/solver.h"

#include "bots/diagnosis.h"
#include "bots/moves.h"
#include "bots/route.h"
#include "bots/walkthrough.h"
#include "nav/bake/zones.h"
#include "sim/logic/outcome.h"

#define MOST_SOFT_LOCKS 20

static void clear_finding(void *finding) {
  g_free(((CwFinding *)finding)->message);
}

static GArray *findings_new(void) {
  GArray *findings = g_array_new(FALSE, FALSE, sizeof(CwFinding));
  g_array_set_clear_func(findings, clear_finding);
  return findings;
}

static void clear_solution(void *data) {
  CwSolution *solution = data;
  clear_finding(&solution->verdict);
  g_array_unref(solution->steps);
  g_array_unref(solution->soft_locks);
  g_array_unref(solution->reached);
  g_clear_pointer(&solution->drawing, cw_debug_draw_unref);
  g_clear_pointer(&solution->bake, cw_bake_unref);
}

CwSolution *cw_solution_ref(const CwSolution *solution) {
  return g_atomic_rc_box_acquire((void *)solution);
}

void cw_solution_unref(CwSolution *solution) {
  if (solution)
    g_atomic_rc_box_release_full(solution, clear_solution);
}

/* The default agent gets the player's body, and loses what keeps only NPCs out. */
static CwLevel *level_for_player(const CwArena *arena) {
  CwLevel *level = cw_level_copy(arena->source);
  const CwBodyRules *rules = &arena->rules;
  const CwValue *usual = cw_catalog_find(level->catalog, "agent", CW_DEFAULT_AGENT);
  g_autoptr(CwValue) agent = cw_value_copy(usual);
  cw_value_set_number(agent, CW_KEY_RADIUS, rules->radius);
  cw_value_set_number(agent, CW_KEY_HEIGHT, rules->height);
  cw_value_set_number(agent, CW_KEY_CLIMB, rules->climb);
  cw_value_set_number(agent, CW_KEY_SLOPE, rules->slope);
  cw_value_set_text(agent, CW_KEY_AVOIDS, "");
  cw_value_set_bool(agent, CW_KEY_PRUNE, false);
  if (!cw_value_equal(agent, usual))
    cw_level_define(level, "agent", CW_DEFAULT_AGENT, agent);
  CW_EACH_PART (ref, arena->parts) {
    const CwValue *area =
        ref->part->type->zone == CW_ZONE_VOLUME
            ? cw_catalog_find(level->catalog, "area", cw_part_text(ref->part, CW_KEY_AREA))
            : NULL;
    CwPart inert = *ref->part;
    inert.type = &cw_point_type;
    if (ref->part->type->zone == CW_ZONE_BLOCKER || ref->part->type->zone == CW_ZONE_BOUNDS ||
        (area && !cw_value_get_bool(area, CW_KEY_WALKABLE)))
      cw_level_set_part(level, ref->entity->id, (size_t)(ref->part - ref->entity->parts), &inert);
  }
  return level;
}

CwBake *cw_bake_for_player(const CwArena *arena, const CwSolveOptions *options, GError **error) {
  g_autoptr(CwLevel) level = level_for_player(arena);
  CwBakeOptions baking = {.threads = options->threads, options->progress};
  for (guint i = 0; options->bakes && i < options->bakes->len; i++) {
    const CwBake *bake = options->bakes->pdata[i];
    const CwAgent *agent = &bake->agent;
    if (g_str_equal(agent->name, CW_DEFAULT_AGENT) && agent->radius == arena->rules.radius &&
        agent->height == arena->rules.height &&
        (!baking.previous || cw_level_same(bake->level, level)))
      baking.previous = bake;
  }
  return cw_bake_new(level, NULL, &baking, error);
}

static void conclude(CwSolution *solution, CwWinnability winnability, char *message) {
  solution->winnability = winnability;
  solution->verdict.message = message;
}

/* One for each step, or for each place that moves lead into. */
static void list_soft_locks(CwStateSearch *search, CwSolution *solution) {
  const CwPuzzle *puzzle = search->closure->puzzle;
  g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
  for (int i = 1; i < (int)search->nodes->len && solution->soft_locks->len < MOST_SOFT_LOCKS; i++) {
    const CwStateNode *node = cw_state_node(search, i);
    const CwStep *step = cw_puzzle_step(puzzle, node->deed.step);
    if (node->may_win || !cw_state_node(search, node->parent)->wins ||
        node->situation->outcome != CW_OUTCOME_NONE || step->kind == CW_STEP_GAME ||
        !g_hash_table_add(told,
                          GINT_TO_POINTER(step->kind == CW_STEP_MOVE ? -1 - node->situation->sector
                                                                     : node->deed.step)))
      continue;
    CwFinding finding = cw_diagnose_soft_lock(search, i);
    g_array_append_val(solution->soft_locks, finding);
  }
}

static void list_reached(const CwFloorPlan *plan, const bool *reached, GArray *ids) {
  CW_EACH_PART (ref, plan->arena->parts) {
    const CwEntityType *type = ref->part->type;
    if (type != &cw_goal_type && type != &cw_spawner_type && type != &cw_player_start_type)
      continue;
    int sector = cw_plan_locate(plan, cw_part_at(*ref), 2, plan->arena->rules.height).sector;
    if (sector >= 0 && reached[sector])
      g_array_append_val(ids, ref->entity->id);
  }
}

static char *describe_win(const CwSolution *solution, const CwPuzzle *puzzle) {
  guint count = solution->steps->len;
  g_autofree char *text =
      g_strdup_printf(dngettext(GETTEXT_PACKAGE, "The level can be won, in %u step.",
                                "The level can be won, in %u steps.", count),
                      count);
  const char *caveat =
      !solution->is_complete ? _("The solver could not decide whether it has more soft locks: "
                                 "there are too many states.")
      : puzzle->has_shortened
          ? _("Soft locks that come of switching a door shut again were not looked for.")
          : NULL;
  return g_strjoin(" ", text, caveat, NULL);
}

/* The search lets a script emit any of its events, once it has been called. A win that needs one
 * may not be there, and nor may a win that one can spoil. */
static void doubt_scripts(CwSolution *solution, const CwPuzzle *puzzle, const GArray *deeds) {
  const CwStep *doubted = NULL;
  bool decides = false;
  for (guint i = 0; !decides && i < deeds->len + puzzle->steps->len; i++) {
    const CwStep *step = cw_puzzle_step(
        puzzle, i < deeds->len ? g_array_index(deeds, CwDeed, i).step : (int)(i - deeds->len));
    if (!cw_step_is_scripted(puzzle, step))
      continue;
    doubted = step;
    decides = i < deeds->len || !step->is_benign;
  }
  if (!doubted)
    return;
  CwPartRef ref = cw_wiring_part(puzzle->wiring, doubted->part);
  g_autofree char *name = cw_part_name(ref), *before = solution->verdict.message;
  solution->is_complete = false;
  solution->verdict = (CwFinding){ref.entity->id, cw_part_at(ref)};
  if (decides)
    conclude(solution, CW_UNDECIDED,
             g_strdup_printf(_("The solver can't see through the script of %s. Whether the level "
                               "can be won depends on what that emits."),
                             name));
  else
    solution->verdict.message = g_strdup_printf(
        _("%s The solver can't see through the script of %s, so there may be more soft locks."),
        before, name);
}

static void search_plan(CwFloorPlan *plan, const CwSolveOptions *options, CwSolution *solution) {
  const CwArena *arena = plan->arena;
  cw_plan_find_moves(plan, options->progress);
  g_autoptr(CwPuzzle) puzzle = cw_puzzle_new(plan);
  g_autoptr(CwClosure) closure = cw_closure_new(puzzle);
  g_autoptr(CwStateSearch) search = cw_state_search(closure, options->progress);
  if (!cw_progress_check(options->progress, NULL))
    return;
  g_autofree bool *reached = cw_sectors_reached(search, 0);
  g_autoptr(GArray) deeds = cw_state_node(search, 0)->wins ? cw_walkthrough(search) : NULL;
  solution->states = search->nodes->len;
  solution->is_complete = search->is_complete;
  list_reached(plan, reached, solution->reached);
  if (deeds) {
    cw_walkthrough_describe(puzzle, deeds, solution->steps);
    list_soft_locks(search, solution);
    conclude(solution, CW_WINNABLE, describe_win(solution, puzzle));
    doubt_scripts(solution, puzzle, deeds);
  } else if (arena->goals->len + arena->spawners->len == 0) {
    conclude(solution, CW_NOTHING_TO_WIN,
             g_strdup(_("There is nothing to win: the level has no goal and no spawner.")));
  } else if (cw_state_node(search, 0)->may_win) {
    conclude(
        solution, CW_UNDECIDED,
        g_strdup_printf(
            _("The solver could not decide whether the level can be won: it stops at %d states."),
            CW_MOST_STATES));
  } else {
    solution->winnability = CW_UNWINNABLE;
    solution->verdict = cw_diagnose_level(search);
  }
  if (options->draws)
    solution->drawing = cw_draw_route(search, deeds, reached);
}

CwSolution *cw_solve(const CwLevel *level, const CwSolveOptions *options, GError **error) {
  g_autoptr(CwSolution) solution = g_atomic_rc_box_new(CwSolution);
  *solution = (CwSolution){.steps = findings_new(),
                           findings_new(),
                           true,
                           .reached = g_array_new(FALSE, FALSE, sizeof(CwId))};
  CwSetup setup = cw_setup_default();
  setup.still = setup.fixed_props = true;
  g_autoptr(GError) refusal = NULL;
  g_autoptr(CwArena) arena = cw_arena_new(level, &setup, &refusal);
  if (!arena) {
    conclude(solution, CW_UNPLAYABLE,
             g_strdup_printf(_("The level can't be played: %s."), refusal->message));
    return g_steal_pointer(&solution);
  }
  solution->is_logic = arena->wiring->is_logic;
  solution->verdict.at = arena->start;
  solution->bake = cw_bake_for_player(arena, options, error);
  g_autoptr(CwNavmesh) navmesh = solution->bake ? cw_navmesh_new(solution->bake, error) : NULL;
  if (!navmesh)
    return NULL;
  g_autoptr(CwFloorPlan) plan = cw_floor_plan_new(arena, navmesh);
  if (plan->start < 0)
    conclude(solution, CW_UNPLAYABLE, g_strdup(_("The player start has no ground to walk on.")));
  else
    search_plan(plan, options, solution);
  return cw_progress_check(options->progress, error) ? g_steal_pointer(&solution) : NULL;
}
