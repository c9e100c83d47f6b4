#include "app/panels/status_line.h"

#include "workbench/job.h"

enum {
  PROGRESS_MILLISECONDS = 100
};

typedef struct {
  CwPanel panel;
  GtkWidget *place, *hint, *job, *job_label, *progress, *cancel;
  unsigned timer;
} Self;

static void clear(Self *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
}

static void cancel_jobs(Self *self) {
  cw_jobs_cancel(self->panel.workbench);
}

static char *describe_pointer(CwWorkbench *workbench) {
  const CwHit *hit = &workbench->pointer.hit;
  if (workbench->pointer.over == CW_OVER_NOTHING)
    return g_strdup("");
  const CwEntity *entity = cw_level_entity(cw_document_origin(workbench->document), hit->entity);
  const char *what = entity          ? cw_entity_title(entity)
                     : hit->material ? g_quark_to_string(hit->material)
                                     : _("plane");
  return g_strdup_printf(_("Cell %d, %d · %.2f m · %s"), hit->face.cell.x, hit->face.cell.z,
                         cw_snap_number(hit->point.y, 0) + 0.0, what);
}

static const char *hint_of(CwWorkbench *workbench) {
  if (workbench->session->playtest->mode == CW_PLAY_RUNNING)
    return _("Space jumps · F uses · R reloads · 1 to 9 change weapons · V changes the view · F7 "
             "pauses");
  return workbench->held ? _("Esc or the right button cancels") : _(workbench->tool->hint);
}

static gboolean tick(void *line) {
  ((Self *)line)->timer = 0;
  cw_refresh_soon(line);
  return G_SOURCE_REMOVE;
}

static void refresh(Self *self) {
  CwWorkbench *workbench = self->panel.workbench;
  g_autofree char *place = describe_pointer(workbench);
  gtk_label_set_text(GTK_LABEL(self->place), place);
  gtk_label_set_text(GTK_LABEL(self->hint), hint_of(workbench));
  const CwJob *job = workbench->jobs ? workbench->jobs->data : NULL;
  gtk_widget_set_visible(self->job, job != NULL);
  if (!job)
    return;
  double fraction = cw_progress_fraction(&job->progress);
  gtk_label_set_text(GTK_LABEL(self->job_label), job->label);
  gtk_widget_set_visible(self->cancel, job->kind->can_cancel);
  if (fraction > 0)
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), fraction);
  else
    gtk_progress_bar_pulse(GTK_PROGRESS_BAR(self->progress));
  if (!self->timer)
    self->timer = g_timeout_add(PROGRESS_MILLISECONDS, tick, self);
}

static void attach(Self *self) {
  CW_PANEL_SYNC(self, self->panel.workbench, "redraw", refresh);
  CW_PANEL_SYNC(self, self->panel.workbench, "jobs-changed", refresh);
}

static const CwTemplateBinding bindings[] = {
    CW_CHILD(place),    CW_CHILD(hint),   CW_CHILD(job),           CW_CHILD(job_label),
    CW_CHILD(progress), CW_CHILD(cancel), CW_HANDLER(cancel_jobs), {NULL}};

const CwPanelInfo cw_status_line = {"CwStatusLine", "status-line.ui",   sizeof(Self),
                                    bindings,       G_CALLBACK(attach), G_CALLBACK(clear)};
