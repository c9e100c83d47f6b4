#include "document/checks/problem.h"

static void free_problem(void *data) {
  CwProblem *problem = data;
  g_free(problem->message);
  cw_value_unref(problem->fix);
  cw_value_unref(problem->other_fix);
  cw_recording_free(problem->recording);
  g_free(problem);
}

GPtrArray *cw_problems_new(void) {
  return g_ptr_array_new_with_free_func(free_problem);
}
