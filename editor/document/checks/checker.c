#include "document/checks/checker.h"

#include "base/text.h"
#include "document/checks/checks.h"

struct CwChecker {
  GHashTable *of_agents, *of_npcs; /* an interned name -> CwNavmesh */
  CwSolution *solution;
};

const char *cw_severity_name(CwSeverity severity) {
  return severity == CW_SEVERITY_ERROR ? "error" : "warning";
}

CwChecker *cw_checker_new(void) {
  CwChecker *checker = g_new0(CwChecker, 1);
  checker->of_agents = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cw_navmesh_free);
  checker->of_npcs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cw_navmesh_free);
  return checker;
}

void cw_checker_free(CwChecker *checker) {
  g_hash_table_unref(checker->of_agents);
  g_hash_table_unref(checker->of_npcs);
  cw_solution_unref(checker->solution);
  g_free(checker);
}

static bool is_due(const CwCheck *check, const CwInspection *inspection) {
  if (check->is_advice && inspection->without_advice)
    return false;
  if (check->after_baking || inspection->bakes)
    return check->after_baking && inspection->bakes;
  return inspection->size ? check->for_each_size
                          : check->for_each_agent == (inspection->navmesh != NULL);
}

static void run_checks(CwInspection *inspection) {
  for (size_t i = 0; cw_checks[i] && cw_progress_check(inspection->progress, NULL); i++)
    if (is_due(cw_checks[i], inspection))
      cw_checks[i]->run(inspection);
}

void cw_problem_warn(const CwProblem *problem, GPtrArray *warnings) {
  cw_warn(warnings, _("the level fails a check: %s"), problem->message);
}

void cw_level_warn_of_limits(const CwLevel *level, GPtrArray *warnings) {
  g_autoptr(GPtrArray) problems = cw_problems_new();
  cw_limits_check.run(&(CwInspection){level, .problems = problems});
  for (guint i = 0; i < problems->len; i++)
    cw_problem_warn(problems->pdata[i], warnings);
}

static CwNavmesh *update_navmesh(GHashTable *navmeshes, const char *key, const CwLevel *level,
                                 const char *agent, const CwCheckOptions *options, GError **error) {
  CwNavmesh *navmesh = g_hash_table_lookup(navmeshes, key);
  const CwBake *previous = navmesh ? cw_navmesh_source(navmesh) : NULL;
  if (options->bake && options->bake->agent.name == agent)
    previous = options->bake;
  g_autoptr(CwBake) bake = cw_bake_new(
      level, agent, &(CwBakeOptions){previous, options->threads, options->progress}, error);
  if (!bake)
    return NULL;
  if (navmesh)
    return cw_navmesh_sync(navmesh, bake, error) ? navmesh : NULL;
  navmesh = cw_navmesh_new(bake, error);
  if (navmesh)
    g_hash_table_insert(navmeshes, (void *)key, navmesh);
  return navmesh;
}

static void check_agent(CwChecker *checker, const char *agent, const CwCheckOptions *options,
                        CwInspection inspection) {
  g_autoptr(GError) error = NULL;
  inspection.navmesh =
      update_navmesh(checker->of_agents, agent, inspection.level, agent, options, &error);
  if (!inspection.navmesh) {
    cw_report(&inspection, CW_SEVERITY_ERROR, "bake_failed", "%s", error->message);
    return;
  }
  g_autoptr(GArray) warnings = cw_bake_warnings(cw_navmesh_source(inspection.navmesh));
  for (guint i = 0; i < warnings->len; i++) {
    const CwBakeWarning *warning = &g_array_index(warnings, CwBakeWarning, i);
    cw_problem_place(
        cw_report(&inspection, CW_SEVERITY_WARNING, "bake_warning", "%s", warning->message),
        warning->at, NULL);
  }
  run_checks(&inspection);
}

static void check_size(CwChecker *checker, const CwAgentSize *size, CwCheckOptions options,
                       CwInspection inspection) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwLevel) sized = cw_agent_size_level(inspection.level, *size);
  options.bake = NULL;
  inspection.size = size;
  inspection.navmesh =
      update_navmesh(checker->of_npcs, size->npc, sized, size->agent, &options, &error);
  if (inspection.navmesh)
    run_checks(&inspection);
  else
    cw_report(&inspection, CW_SEVERITY_ERROR, "bake_failed", "%s: %s", size->npc, error->message);
}

static gboolean is_gone(void *agent, void *navmesh, void *agents) {
  return !g_ptr_array_find(agents, agent, NULL);
}

static gboolean is_unused(void *npc, void *navmesh, void *data) {
  const GArray *sizes = data;
  for (guint i = 0; i < sizes->len; i++)
    if (g_array_index(sizes, CwAgentSize, i).npc == npc)
      return false;
  return true;
}

static int errors_first(const void *a, const void *b) {
  return (int)(*(CwProblem *const *)a)->severity - (int)(*(CwProblem *const *)b)->severity;
}

/* Another check reports a bake that fails. */
static void solve(CwChecker *checker, const CwLevel *level, const CwCheckOptions *options) {
  g_autoptr(CwSolution) before = g_steal_pointer(&checker->solution);
  g_autoptr(GPtrArray) bakes = cw_checker_bakes(checker);
  if (before && before->bake)
    g_ptr_array_insert(bakes, 0, cw_bake_ref(before->bake));
  if (!options->without_baking &&
      cw_level_index(level, &cw_goal_type)->count + cw_level_index(level, &cw_spawner_type)->count >
          0)
    checker->solution = cw_solve(
        level, &(CwSolveOptions){bakes, options->threads, options->progress, options->draws_route},
        NULL);
}

const CwSolution *cw_checker_solution(const CwChecker *checker) {
  return checker->solution;
}

GPtrArray *cw_checker_run(CwChecker *checker, const CwLevel *level, const CwCheckOptions *options,
                          GError **error) {
  g_autoptr(GPtrArray) problems = cw_problems_new();
  g_autoptr(GPtrArray) agents = cw_agent_names(level);
  g_autoptr(GArray) sizes = cw_resized_agents(level);
  CwInspection inspection = {level, NULL, options->progress, problems,
                             .without_advice = options->without_advice};
  run_checks(&inspection);
  g_hash_table_foreach_remove(checker->of_agents, is_gone, agents);
  g_hash_table_foreach_remove(checker->of_npcs, is_unused, sizes);
  for (guint i = 0; !options->without_baking && i < agents->len; i++)
    check_agent(checker, agents->pdata[i], options, inspection);
  for (guint i = 0; !options->without_baking && i < sizes->len; i++)
    check_size(checker, &g_array_index(sizes, CwAgentSize, i), *options, inspection);
  g_autoptr(GPtrArray) bakes = cw_checker_bakes(checker);
  solve(checker, level, options);
  inspection.bakes = bakes;
  inspection.solution = checker->solution;
  CwSolveOptions bots = {bakes, options->threads, options->progress};
  inspection.bots = options->with_bots ? &bots : NULL;
  if (!options->without_baking)
    run_checks(&inspection);
  g_ptr_array_sort(problems, errors_first);
  return cw_progress_check(options->progress, error) ? g_steal_pointer(&problems) : NULL;
}

static void add_bake(void *name, void *navmesh, void *bakes) {
  if (cw_navmesh_source(navmesh))
    g_ptr_array_add(bakes, cw_bake_ref(cw_navmesh_source(navmesh)));
}

GPtrArray *cw_checker_bakes(const CwChecker *checker) {
  GPtrArray *bakes = g_ptr_array_new_with_free_func((GDestroyNotify)cw_bake_unref);
  g_hash_table_foreach(checker->of_agents, add_bake, bakes);
  g_hash_table_foreach(checker->of_npcs, add_bake, bakes);
  return bakes;
}
