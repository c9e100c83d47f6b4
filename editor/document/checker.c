#include "document/checker.h"

#include "document/checks/checks.h"

struct CwChecker {
  GHashTable *navmeshes; /* by the agent's interned name */
};

const char *cw_severity_name(CwSeverity severity) {
  return severity == CW_SEVERITY_ERROR ? "error" : "warning";
}

CwChecker *cw_checker_new(void) {
  CwChecker *checker = g_new(CwChecker, 1);
  checker->navmeshes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cw_navmesh_free);
  return checker;
}

void cw_checker_free(CwChecker *checker) {
  g_hash_table_unref(checker->navmeshes);
  g_free(checker);
}

static void free_problem(void *data) {
  CwProblem *problem = data;
  g_free(problem->message);
  cw_value_unref(problem->fix);
  g_free(problem);
}

static void run_checks(bool for_agent, CwInspection *inspection) {
  for (size_t i = 0; cw_checks[i] && cw_progress_check(inspection->progress, NULL); i++)
    if (cw_checks[i]->for_each_agent == for_agent)
      cw_checks[i]->run(inspection);
}

static CwNavmesh *update_navmesh(CwChecker *checker, const CwLevel *level, const char *agent,
                                 const CwCheckOptions *options, GError **error) {
  CwNavmesh *navmesh = g_hash_table_lookup(checker->navmeshes, agent);
  const CwBake *previous = navmesh ? cw_navmesh_source(navmesh) : NULL;
  if (options->bake && options->bake->agent.name == agent)
    previous = options->bake;
  g_autoptr(CwBake) bake = cw_bake_new(
      level, agent, &(CwBakeOptions){previous, options->threads, options->progress}, error);
  if (!bake)
    return NULL;
  if (navmesh)
    return cw_navmesh_follow(navmesh, bake, error) ? navmesh : NULL;
  navmesh = cw_navmesh_new(bake, error);
  if (navmesh)
    g_hash_table_insert(checker->navmeshes, (void *)agent, navmesh);
  return navmesh;
}

static void check_agent(CwChecker *checker, const char *agent, const CwCheckOptions *options,
                        CwInspection *inspection) {
  g_autoptr(GError) error = NULL;
  inspection->navmesh = update_navmesh(checker, inspection->level, agent, options, &error);
  if (!inspection->navmesh) {
    cw_report(inspection, CW_SEVERITY_ERROR, "bake_failed", "%s", error->message);
    return;
  }
  g_autoptr(GArray) warnings = cw_bake_warnings(cw_navmesh_source(inspection->navmesh));
  for (guint i = 0; i < warnings->len; i++) {
    const CwBakeWarning *warning = &g_array_index(warnings, CwBakeWarning, i);
    cw_problem_place(
        cw_report(inspection, CW_SEVERITY_WARNING, "bake_warning", "%s", warning->message),
        warning->at, NULL);
  }
  run_checks(true, inspection);
}

static gboolean is_gone(void *agent, void *navmesh, void *agents) {
  return !g_ptr_array_find(agents, agent, NULL);
}

static int errors_first(const void *a, const void *b) {
  return (int)(*(CwProblem *const *)a)->severity - (int)(*(CwProblem *const *)b)->severity;
}

GPtrArray *cw_checker_run(CwChecker *checker, const CwLevel *level, const CwCheckOptions *options,
                          GError **error) {
  g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(free_problem);
  g_autoptr(GPtrArray) agents = cw_agent_names(level);
  CwInspection inspection = {level, NULL, options->progress, problems};
  run_checks(false, &inspection);
  g_hash_table_foreach_remove(checker->navmeshes, is_gone, agents);
  for (guint i = 0; !options->without_baking && i < agents->len; i++)
    check_agent(checker, agents->pdata[i], options, &inspection);
  g_ptr_array_sort(problems, errors_first);
  return cw_progress_check(options->progress, error) ? g_steal_pointer(&problems) : NULL;
}
