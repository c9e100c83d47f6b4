#include "app/panels/problems.h"

#include "app/widgets/preferences.h"
#include "app/widgets/script_editor.h"
#include "nav/draw/markers.h"

enum {
  MOST_ROWS = 100,
  FLIGHT_MILLISECONDS = 350
};

/* In metres: how much is shown round a problem. */
#define SURROUNDINGS 6.0
#define PIN_RADIUS 0.6
#define PIN_HEIGHT 2.5
#define WARNING_COLOR 0xffc83dffU

typedef struct {
  CwPanel panel;
  GtkWidget *arrow, *icon, *summary, *scroller;
  GtkListBox *list;
  char *listed; /* what the rows say, so that an unchanged list keeps its focus and its place */
  AdwAnimation *flight;
  CwCamera from, to;
  GPtrArray *all; /* borrows the checker's problems and those of the last run and the bots */
} Self;

static void clear(Self *self) {
  g_free(self->listed);
  g_ptr_array_unref(self->all);
  g_clear_object(&self->flight);
}

static const GPtrArray *problems_of(const Self *self) {
  const CwNavigationReview *review = self->panel.workbench->session->navigator->review;
  g_ptr_array_set_size(self->all, 0);
  if (review)
    g_ptr_array_extend(self->all, review->problems, NULL, NULL);
  g_ptr_array_extend(self->all, self->panel.workbench->session->swarm_view->problems, NULL, NULL);
  g_ptr_array_extend(self->all, self->panel.workbench->session->trials->now->problems, NULL, NULL);
  cw_script_log_list(&self->panel.workbench->session->script_log, cw_panel_level(&self->panel),
                     self->all);
  return self->all;
}

/* NULL for the row that stands for those left out. */
static const CwProblem *problem_of(const Self *self, GtkWidget *within_row) {
  GtkWidget *row = gtk_widget_get_ancestor(within_row, GTK_TYPE_LIST_BOX_ROW);
  guint index = (guint)gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
  return index < MIN(problems_of(self)->len, MOST_ROWS) ? problems_of(self)->pdata[index] : NULL;
}

static void fly(double fraction, void *data) {
  const Self *self = data;
  CwCamera camera = self->panel.workbench->camera;
  camera.target = cw_mix(self->from.target, self->to.target, fraction);
  camera.distance = self->from.distance * pow(self->to.distance / self->from.distance, fraction);
  cw_workbench_set_camera(self->panel.workbench, camera);
}

static void visit(Self *self, GtkWidget *row) {
  const CwProblem *problem = problem_of(self, row);
  if (!problem)
    return;
  CwDocument *document = self->panel.workbench->document;
  bool has_entity = cw_level_entity(cw_document_level(document), problem->entity) != NULL;
  if (problem->has_place) {
    self->from = self->to = self->panel.workbench->camera;
    cw_camera_frame(&self->to, cw_box_grow(cw_box_add(cw_box_empty(), problem->at), SURROUNDINGS));
    adw_animation_play(self->flight);
  } else if (!has_entity && !problem->script) {
    bool of_agent =
        g_str_equal(problem->kind, "settings") || g_str_has_prefix(problem->kind, "bake_");
    gtk_widget_activate_action(row, "win.show-panel", "s", of_agent ? "navigation" : "level");
  }
  if (has_entity) {
    g_autoptr(CwSelection) selection = cw_selection_new();
    g_array_append_val(selection->ids, problem->entity);
    cw_document_select(document, selection, CW_SELECT_REPLACE);
  }
  if (problem->script)
    cw_show_script(GTK_WIDGET(self), problem->script);
}

static void apply(Self *self, GtkWidget *button, const char *label, const CwValue *fix) {
  if (!fix)
    return;
  gtk_widget_activate_action(button, "win.focus-viewport", NULL);
  /* The row stays until the next review, and a second click must not place a second start. */
  gtk_widget_set_sensitive(gtk_widget_get_parent(button), false);
  g_autoptr(CwValue) operation = cw_value_ref(fix);
  cw_workbench_apply(self->panel.workbench, label, operation);
  g_clear_pointer(&self->listed, g_free);
}

static void fix(GtkWidget *button, Self *self) {
  const CwProblem *problem = problem_of(self, button);
  if (problem)
    apply(self, button, problem->fix_label, problem->fix);
}

static void fix_otherwise(GtkWidget *button, Self *self) {
  const CwProblem *problem = problem_of(self, button);
  if (problem)
    apply(self, button, problem->other_fix_label, problem->other_fix);
}

static void replay(GtkWidget *button, const Self *self) {
  const CwProblem *problem = problem_of(self, button);
  if (problem && problem->recording)
    cw_playtest_replay(self->panel.workbench->session->playtest, problem->recording);
}

/* GTK loads an icon again, on a thread, even when it is given the same one. */
static bool change_icon(GtkWidget *image, const char *name) {
  bool differs = g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(image)), name) != 0;
  if (differs)
    gtk_image_set_from_icon_name(GTK_IMAGE(image), name);
  return differs;
}

static void show_severity(GtkWidget *icon, CwSeverity severity) {
  if (change_icon(icon, severity == CW_SEVERITY_ERROR ? "dialog-error-symbolic"
                                                      : "dialog-warning-symbolic"))
    gtk_widget_set_css_classes(icon, (const char *[]){cw_severity_name(severity), NULL});
}

static void add_button(Self *self, GtkBox *box, GtkWidget *button, GCallback clicked) {
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  g_signal_connect(button, "clicked", clicked, self);
  gtk_box_append(box, button);
}

static GtkWidget *row_new(Self *self, const CwProblem *problem) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  GtkWidget *icon = gtk_image_new();
  g_autofree char *message = g_utf8_make_valid(problem->message, -1);
  GtkWidget *label = cw_note(message);
  gtk_widget_remove_css_class(label, "dim-label");
  gtk_widget_set_hexpand(label, true);
  show_severity(icon, problem->severity);
  gtk_box_append(box, icon);
  gtk_box_append(box, label);
  cw_describe(row, message,
              problem->script      ? _("Open the script")
              : problem->has_place ? _("Go there")
                                   : _("Show its settings"));
  const char *help = _("Mend it, as one step that can be undone");
  if (problem->fix)
    add_button(self, box, cw_text_button(problem->fix_label, help), G_CALLBACK(fix));
  else if (problem->recording)
    add_button(self, box, cw_text_button(_("Show Me"), _("Replay the run that does it")),
               G_CALLBACK(replay));
  if (problem->other_fix)
    add_button(self, box, cw_text_button(problem->other_fix_label, help),
               G_CALLBACK(fix_otherwise));
  return row;
}

/* Pins show through whatever hides the place. */
static void pin_problems(Self *self, const GPtrArray *problems, bool open) {
  static const CwVec3 up = {0, 1, 0};
  g_autoptr(CwDebugDraw) drawing = cw_debug_draw_new();
  for (guint i = 0; open && i < MIN(problems->len, MOST_ROWS); i++) {
    const CwProblem *problem = problems->pdata[i];
    CwPen pen = cw_pen(problem->severity == CW_SEVERITY_ERROR ? CW_COLOR_BROKEN : WARNING_COLOR, 3,
                       CW_DEPTH_ON_TOP);
    if (!problem->has_place)
      continue;
    cw_draw_circle(drawing, pen, problem->at, up, PIN_RADIUS);
    cw_draw_arrow(drawing, pen, cw_add(problem->at, cw_scale(up, PIN_HEIGHT)), problem->at,
                  PIN_RADIUS);
  }
  cw_workbench_show(self->panel.workbench, "problems", cw_debug_draw_ref(drawing));
}

static void list_problems(Self *self, const GPtrArray *problems) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%u", problems->len);
  for (guint i = 0; i < MIN(problems->len, MOST_ROWS); i++) {
    const CwProblem *problem = problems->pdata[i];
    g_string_append_printf(text, "\n%s %s", problem->message,
                           problem->fix ? problem->fix_label : "");
  }
  g_autofree char *before = self->listed;
  self->listed = g_string_free(text, false);
  if (g_strcmp0(before, self->listed) == 0)
    return;
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  for (guint i = 0; i < MIN(problems->len, MOST_ROWS); i++)
    gtk_list_box_append(self->list, row_new(self, problems->pdata[i]));
  if (problems->len > MOST_ROWS) {
    g_autofree char *more = g_strdup_printf(_("And %u more; causeway-cli check lists them all."),
                                            problems->len - MOST_ROWS);
    gtk_list_box_append(self->list, cw_note(more));
  }
}

static void summarise(const Self *self, const GPtrArray *problems) {
  guint errors = 0;
  for (guint i = 0; i < problems->len; i++)
    errors += ((const CwProblem *)problems->pdata[i])->severity == CW_SEVERITY_ERROR;
  guint warnings = problems->len - errors;
  CwNavigator *navigator = self->panel.workbench->session->navigator;
  g_autoptr(GString) text = g_string_new(NULL);
  if (errors > 0)
    g_string_append_printf(text, dngettext(GETTEXT_PACKAGE, "%u error", "%u errors", errors),
                           errors);
  if (errors > 0 && warnings > 0)
    g_string_append(text, " · ");
  if (warnings > 0)
    g_string_append_printf(text, dngettext(GETTEXT_PACKAGE, "%u warning", "%u warnings", warnings),
                           warnings);
  if (problems->len == 0)
    g_string_append(text, navigator->review ? _("None") : _("Checking…"));
  if (!cw_navigator_follows_edits(navigator) && cw_navigator_is_stale(navigator))
    g_string_append_printf(text, " · %s", _("bake to check the navmesh too"));
  gtk_label_set_text(GTK_LABEL(self->summary), text->str);
  gtk_widget_set_visible(self->icon, problems->len > 0);
  show_severity(self->icon, errors > 0 ? CW_SEVERITY_ERROR : CW_SEVERITY_WARNING);
}

static void refresh(Self *self) {
  const GPtrArray *problems = problems_of(self);
  bool open = cw_preference_on("show_problems");
  summarise(self, problems);
  change_icon(self->arrow, open ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_widget_set_visible(self->scroller, open);
  pin_problems(self, problems, open);
  if (open)
    list_problems(self, problems);
}

static void attach(Self *self) {
  const CwSession *session = self->panel.workbench->session;
  self->all = g_ptr_array_new();
  self->flight = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, FLIGHT_MILLISECONDS,
                                         adw_callback_animation_target_new(fly, self, NULL));
  CW_PANEL_SYNC(self, session->navigator, "reviewed", refresh);
  CW_PANEL_SYNC(self, session->navigator, "changed", refresh);
  CW_PANEL_SYNC(self, session->swarm_view, "changed", refresh);
  CW_PANEL_SYNC(self, session->trials, "changed", refresh);
  CW_PANEL_SYNC(self, session->playtest, "changed", refresh);
  CW_PANEL_SYNC(self, cw_preferences(), "changed", refresh);
}

static const CwTemplateBinding bindings[] = {
    CW_CHILD(arrow),   CW_CHILD(icon), CW_CHILD(summary), CW_CHILD(scroller), CW_CHILD(list),
    CW_HANDLER(visit), {NULL}};

const CwPanelInfo cw_problems = {"CwProblemsPanel", "problems.ui",      sizeof(Self),
                                 bindings,          G_CALLBACK(attach), G_CALLBACK(clear)};
