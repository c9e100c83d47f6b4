#include "session/comparison.h"

#include "merge/diff_draw.h"

G_DEFINE_FINAL_TYPE(CwComparison, cw_comparison, G_TYPE_OBJECT)

/* The differences come first, since they are quick, and then what follows from them. */
typedef struct CwComparisonStep {
  CwComparison *comparison;
  CwLevel *other, *level;
  bool finds_consequences;
  CwProgress progress; /* is cancelled when the result is no longer wanted */
  CwDiff *diff;
  CwDebugDraw *drawing;
  GArray *consequences;
} Step;

static void forget_results(CwComparison *self) {
  g_clear_pointer(&self->diff, cw_diff_free);
  g_clear_pointer(&self->consequences, g_array_unref);
}

static void finalize(GObject *object) {
  CwComparison *self = CW_COMPARISON(object);
  forget_results(self);
  g_free(self->title);
  cw_level_free(self->other);
  for (int i = 0; i < 2; i++)
    g_clear_pointer(&self->checkers[i], cw_checker_free);
  G_OBJECT_CLASS(cw_comparison_parent_class)->finalize(object);
}

static void cw_comparison_class_init(CwComparisonClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_signal_new("changed", CW_TYPE_COMPARISON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void cw_comparison_init(CwComparison *self) {
}

static void work(void *data) {
  Step *step = data;
  step->diff = cw_diff_new(step->other, step->level, NULL);
  CwCheckOptions options = {.threads = 1, .progress = &step->progress, .without_advice = true};
  if (step->diff && step->finds_consequences)
    step->consequences =
        cw_diff_consequences(step->diff, step->comparison->checkers, &options, NULL);
  else if (step->diff)
    step->drawing = cw_draw_diff(step->diff);
}

static void on_done(void *data);

static void start(CwComparison *self, bool finds_consequences) {
  for (int i = 0; i < 2; i++)
    self->checkers[i] = self->checkers[i] ? self->checkers[i] : cw_checker_new();
  self->step = g_new(Step, 1);
  *self->step =
      (Step){g_object_ref(self), cw_level_copy(self->other),
             cw_level_copy(cw_document_level(self->workbench->document)), finds_consequences};
  cw_task_start_then(work, on_done, self->step);
}

static void on_done(void *data) {
  g_autofree Step *step = data;
  g_autoptr(CwComparison) self = step->comparison;
  g_autoptr(CwLevel) other = step->other, level = step->level;
  g_autoptr(CwDiff) diff = step->diff;
  g_autoptr(CwDebugDraw) drawing = step->drawing;
  g_autoptr(GArray) consequences = step->consequences;
  bool is_current = cw_progress_check(&step->progress, NULL);
  self->step = NULL;
  if (!self->other) {
    for (int i = 0; i < 2; i++)
      g_clear_pointer(&self->checkers[i], cw_checker_free);
    return;
  }
  /* Tints that are one edit behind are better than none during a stroke. */
  if (drawing && cw_level_same(other, self->other)) {
    forget_results(self);
    self->diff = g_steal_pointer(&diff);
    cw_workbench_show(self->workbench, "comparison", g_steal_pointer(&drawing));
  } else if (is_current) {
    self->consequences = g_steal_pointer(&consequences);
  }
  if (!is_current || !step->finds_consequences)
    start(self, is_current);
  g_signal_emit_by_name(self, "changed");
}

static void compare_again(CwComparison *self) {
  if (self->step)
    cw_progress_cancel(&self->step->progress);
  else if (self->other)
    start(self, false);
}

CwComparison *cw_comparison_new(CwWorkbench *workbench) {
  CwComparison *self = g_object_new(CW_TYPE_COMPARISON, NULL);
  self->workbench = workbench;
  g_signal_connect_object(workbench->document, "changed", G_CALLBACK(compare_again), self,
                          G_CONNECT_SWAPPED);
  return self;
}

/* Either may be NULL. */
static void set_other(CwComparison *self, const CwLevel *other, const char *title) {
  forget_results(self);
  cw_level_free(self->other);
  g_free(self->title);
  self->other = other ? cw_level_copy(other) : NULL;
  self->title = g_strdup(title);
  cw_workbench_set_overlay(self->workbench, "comparison", NULL);
  compare_again(self);
  g_signal_emit_by_name(self, "changed");
}

bool cw_comparison_begin(CwComparison *comparison, const CwLevel *other, const char *title,
                         GError **error) {
  if (!cw_require_same_grid(other, cw_document_level(comparison->workbench->document), error))
    return false;
  set_other(comparison, other, title);
  return true;
}

void cw_comparison_end(CwComparison *comparison) {
  if (comparison->other)
    set_other(comparison, NULL, NULL);
}
