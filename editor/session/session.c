#include "session/session.h"

#include "merge/conflicts.h"
#include "merge/diff_draw.h"
#include "play/truth_layer.h"
#include "present/outlines.h"
#include "session/world_overlay.h"

G_DEFINE_FINAL_TYPE(CwSession, cw_session, G_TYPE_OBJECT)

static void finalize(GObject *object) {
  CwSession *self = CW_SESSION(object);
  cw_comparison_end(self->comparison);
  g_object_unref(self->comparison);
  cw_level_free(self->outlined);
  g_free(self->truth.data);
  cw_shooter_clear(&self->shooter);
  cw_level_free(self->jump_arc.level);
  cw_surfaces_free(self->surfaces);
  cw_signal_log_clear(&self->log);
  cw_script_log_clear(&self->script_log);
  g_object_unref(self->effects);
  g_object_unref(self->trials);
  g_object_unref(self->swarm_view);
  g_object_unref(self->playtest);
  g_object_unref(self->navigator);
  g_object_unref(self->workbench);
  G_OBJECT_CLASS(cw_session_parent_class)->finalize(object);
}

static void cw_session_class_init(CwSessionClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
}

static void cw_session_init(CwSession *self) {
  self->truth = cw_truth_layer_new();
}

static void sync_conflicts(CwSession *self, const CwLevel *level) {
  g_autoptr(GArray) conflicts = cw_level_conflicts(level);
  if (conflicts->len > 0 || self->shows_conflicts)
    cw_workbench_show(self->workbench, "conflicts", cw_draw_conflicts(level));
  self->shows_conflicts = conflicts->len > 0;
}

static void sync_outlines(CwSession *self) {
  const CwLevel *level = cw_document_level(self->workbench->document);
  cw_workbench_outline_world(self->workbench);
  sync_conflicts(self, level);
  if (self->outlined && self->outlined->catalog == level->catalog &&
      cw_level_same_where(self->outlined, level, cw_type_is_outlined))
    return;
  cw_level_free(self->outlined);
  self->outlined = cw_level_copy(level);
  cw_workbench_show(self->workbench, "wiring", cw_draw_outlines(level));
}

CwSession *cw_session_new(CwDocument *document, const CwTool *tool) {
  CwSession *self = g_object_new(CW_TYPE_SESSION, NULL);
  self->workbench = cw_workbench_new(document, self, tool);
  self->navigator = cw_navigator_new(self->workbench);
  self->playtest = cw_playtest_new(self->navigator);
  self->swarm_view = cw_swarm_view_new(self->playtest);
  self->trials = cw_trials_new(self->playtest);
  self->effects = cw_effects_player_new(self->playtest);
  cw_signal_log_init(&self->log, self->playtest);
  cw_script_log_init(&self->script_log, self->playtest);
  self->surfaces = cw_surfaces_new(self->workbench);
  cw_jump_arc_init(&self->jump_arc, self->workbench);
  cw_shooter_init(&self->shooter, self->navigator);
  self->comparison = cw_comparison_new(self->workbench);
  cw_playtest_add_layer(self->playtest, self->truth);
  g_signal_connect_object(document, "changed", G_CALLBACK(sync_outlines), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "selection-changed", G_CALLBACK(sync_outlines), self,
                          G_CONNECT_SWAPPED);
  sync_outlines(self);
  return self;
}
