/* The job pool. */
#include "support/support.h"

static void count_visit(size_t index, void *visits) {
  g_atomic_int_inc(&((int *)visits)[index]);
}

static void test_each_index_once(void) {
  for (int threads = 0; threads < 5; threads++)
    for (size_t count = 0; count < 900; count = 3 * count + 1) {
      g_autofree int *visits = g_new0(int, count + 1);
      cw_parallel_for(count, threads, count_visit, visits);
      for (size_t i = 0; i <= count; i++)
        g_assert_cmpint(visits[i], ==, i < count);
    }
}

static void run_inner_loop(size_t index, void *visits) {
  cw_parallel_for(16, 4, count_visit, (int *)visits + 16 * index);
}

static void test_loops_nest(void) {
  int visits[16 * 16] = {0};
  cw_parallel_for(16, 4, run_inner_loop, visits);
  for (size_t i = 0; i < G_N_ELEMENTS(visits); i++)
    g_assert_cmpint(visits[i], ==, 1);
}

enum {
  MEETERS = 12
};

static void meet(void *arrived) {
  g_atomic_int_inc((int *)arrived);
  while (g_atomic_int_get((int *)arrived) < MEETERS)
    g_usleep(100);
}

/* None returns until all have begun, however few processors there are. */
static void test_tasks_never_queue(void) {
  CwTaskGroup group = {0};
  int arrived = 0;
  for (int i = 0; i < MEETERS; i++)
    cw_task_start(&group, meet, &arrived);
  cw_task_wait(&group);
  g_assert_cmpint(arrived, ==, MEETERS);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/jobs/each-index-once", test_each_index_once);
  g_test_add_func("/jobs/loops-nest", test_loops_nest);
  g_test_add_func("/jobs/tasks-never-queue", test_tasks_never_queue);
  return g_test_run();
}
