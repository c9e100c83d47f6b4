/* Thousands of edits, undos, gestures, bakes, plays and saves, in a seeded order. Each state that
 * undo returns to must be the one that it left, and each save must open as it was. */
#include "document/random_edits.h"
#include "import/import.h"
#include "tools/toolbox.h"

typedef struct {
  GRand *random;
  CwDocument *document;
  CwWorkbench *workbench;
  GPtrArray *states; /* the CwLevel of each step */
  size_t edits, ticks;
} Run;

static const CwLevel *level_of(const Run *run) {
  return cw_document_level(run->document);
}

static void note_state(Run *run) {
  size_t position = cw_document_position(run->document);
  g_ptr_array_set_size(run->states, (int)cw_document_step_count(run->document));
  cw_level_free(run->states->pdata[position]);
  run->states->pdata[position] = cw_level_copy(level_of(run));
}

static void edit(Run *run) {
  g_autoptr(CwLevel) before = cw_level_copy(level_of(run));
  g_autoptr(CwValue) operation = cw_test_random_operation(run->random, before);
  if (cw_document_apply(run->document, NULL, operation, NULL))
    run->edits++;
  else
    g_assert_true(cw_level_same(before, level_of(run)));
  note_state(run);
}

static void travel(Run *run) {
  int position = (int)cw_document_position(run->document) + g_rand_int_range(run->random, -6, 4);
  size_t step = (size_t)CLAMP(position, 0, (int)run->states->len - 1);
  cw_document_go_to(run->document, step);
  cw_test_assert_same_file(level_of(run), run->states->pdata[step]);
}

static void point(Run *run) {
  cw_workbench_move(run->workbench, g_rand_int_range(run->random, 250, 550),
                    g_rand_int_range(run->random, 200, 400),
                    (unsigned)g_rand_int_range(run->random, 0, 12) % 8 % 5 % 4);
  g_ptr_array_unref(cw_workbench_drawings(run->workbench));
}

static void use_tool(Run *run) {
  int count = 0;
  while (cw_tools[count])
    count++;
  cw_workbench_set_tool(run->workbench, cw_tools[g_rand_int_range(run->random, 0, count)]);
  for (int clicks = 0; clicks < 2; clicks++) {
    point(run);
    cw_workbench_press(run->workbench, 1);
    for (int moves = g_rand_int_range(run->random, 0, 3); moves > 0; moves--)
      point(run);
    if (g_rand_int_range(run->random, 0, 5) == 0)
      cw_workbench_cancel(run->workbench);
    cw_workbench_release(run->workbench);
    note_state(run);
  }
}

static void bake(Run *run) {
  CwNavigator *navigator = run->workbench->session->navigator;
  cw_navigator_set_live(navigator, true);
  cw_navigator_wait(navigator);
  g_assert_false(cw_navigator_is_stale(navigator) && !navigator->picture->error);
  cw_navigator_set_live(navigator, g_rand_int_range(run->random, 0, 8) == 0);
}

/* It is left paused as often as stopped, so that edits go on under it. */
static void play(Run *run) {
  CwPlaytest *playtest = run->workbench->session->playtest;
  g_autoptr(CwLevel) before = cw_level_copy(level_of(run));
  if (playtest->mode == CW_PLAY_STOPPED)
    cw_playtest_play(playtest);
  for (int i = 0; playtest->run && i < 10; i++, run->ticks++)
    cw_playtest_step(playtest);
  if (g_rand_boolean(run->random))
    cw_playtest_stop(playtest);
  g_assert_true(cw_level_same(before, level_of(run)));
}

static void save(Run *run) {
  g_autofree char *path = cw_test_path("random.cwlevel");
  g_assert_true(cw_level_save(level_of(run), path, NULL));
  g_autoptr(CwLevel) again = cw_level_load(path, &cw_import_loader, NULL);
  cw_test_assert_same_file(again, level_of(run));
}

static void test_random_actions(const void *data) {
  static const struct {
    void (*act)(Run *run);
    int chances; /* in 100 */
  } actions[] = {{edit, 58}, {travel, 24}, {use_tool, 12}, {bake, 2}, {play, 2}, {save, 2}};
  const CwGrid *grid = data;
  g_autoptr(GRand) random =
      g_rand_new_with_seed(g_test_slow() ? g_test_rand_int() : 40 + (int)grid->kind);
  CwLevel *level = cw_level_create(*grid, &cw_import_loader);
  cw_test_add_slab(level, -9, -9, 9, 9, -2, 0, "grass");
  cw_test_place(level, "{'type':'player_start'}");
  g_autoptr(CwDocument) document = cw_document_new(level, NULL);
  g_autoptr(CwSession) session = cw_session_open(document);
  CwWorkbench *workbench = session->workbench;
  g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)cw_level_free);
  Run run = {random, document, workbench, states};
  note_state(&run);
  for (int step = 0; step < 900; step++) {
    size_t action = 0;
    for (int draw = g_rand_int_range(random, 0, 100); (draw -= actions[action].chances) >= 0;)
      action++;
    actions[action].act(&run);
    g_main_context_iteration(NULL, false);
  }
  g_assert_cmpuint(run.edits, >, 250);
  g_assert_cmpuint(run.ticks, >, 0);
  /* The level is closed in mid-bake and in mid-play. */
  cw_navigator_bake(workbench->session->navigator);
  cw_playtest_play(workbench->session->playtest);
  void *alive = document;
  g_object_add_weak_pointer(alive, &alive);
  g_clear_object(&session);
  g_clear_object(&document);
  while (alive)
    g_main_context_iteration(NULL, true);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_setenv("ALSOFT_DRIVERS", "null", true);
  cw_test_add_grids("/random-actions", test_random_actions);
  return g_test_run();
}
