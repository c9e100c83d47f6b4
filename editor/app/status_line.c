/* What the pointer is over, what the buttons do now, and the progress of jobs. */
#include "app/panels.h"
#include "app/widgets.h"
#include "workbench/job.h"

enum {
  PROGRESS_MILLISECONDS = 100
};

typedef struct {
  CwWorkbench *workbench;
  GtkWidget *place, *hint, *job, *job_label, *progress, *cancel;
  unsigned timer;
} Status;

static void clear_status(void *status) {
  g_clear_handle_id(&((Status *)status)->timer, g_source_remove);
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
    return _("Space jumps · R reloads · 1 to 9 change weapons · V changes the view · F7 pauses");
  return workbench->held ? _("Esc or the right button cancels") : _(workbench->tool->hint);
}

static gboolean tick(void *line) {
  ((Status *)cw_state(line))->timer = 0;
  cw_refresh_soon(line);
  return G_SOURCE_REMOVE;
}

static void refresh(GtkWidget *line) {
  Status *status = cw_state(line);
  CwWorkbench *workbench = status->workbench;
  g_autofree char *place = describe_pointer(workbench);
  gtk_label_set_text(GTK_LABEL(status->place), place);
  gtk_label_set_text(GTK_LABEL(status->hint), hint_of(workbench));
  const CwJob *job = workbench->jobs ? workbench->jobs->data : NULL;
  gtk_widget_set_visible(status->job, job != NULL);
  if (!job)
    return;
  double fraction = cw_progress_fraction(&job->progress);
  gtk_label_set_text(GTK_LABEL(status->job_label), job->label);
  gtk_widget_set_visible(status->cancel, job->kind->can_cancel);
  if (fraction > 0)
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(status->progress), fraction);
  else
    gtk_progress_bar_pulse(GTK_PROGRESS_BAR(status->progress));
  if (!status->timer)
    status->timer = g_timeout_add(PROGRESS_MILLISECONDS, tick, line);
}

GtkWidget *cw_status_line_new(CwWorkbench *workbench) {
  GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 12, "css-classes",
                                 (const char *[]){"status-line", "compact", NULL}, NULL);
  Status *status = cw_state_new(line, sizeof(Status), clear_status);
  *status = (Status){
      workbench,
      cw_label("", "numeric"),
      cw_label("", "dim-label"),
      gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8),
      gtk_label_new(""),
      g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL),
      cw_icon_button("process-stop-symbolic", _("Cancel")),
  };
  g_object_set(status->place, "width-request", 280, "max-width-chars", 1, NULL);
  g_object_set(status->hint, "hexpand", true, "max-width-chars", 1, NULL);
  g_signal_connect_object(status->cancel, "clicked", G_CALLBACK(cw_jobs_cancel), workbench,
                          G_CONNECT_SWAPPED);
  gtk_box_append(GTK_BOX(status->job), status->job_label);
  gtk_box_append(GTK_BOX(status->job), status->progress);
  gtk_box_append(GTK_BOX(status->job), status->cancel);
  gtk_box_append(GTK_BOX(line), status->place);
  gtk_box_append(GTK_BOX(line), status->hint);
  gtk_box_append(GTK_BOX(line), status->job);
  cw_sync(line, workbench, "redraw", refresh);
  cw_sync(line, workbench, "jobs-changed", refresh);
  return line;
}
