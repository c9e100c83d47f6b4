#include "app/panels/comparison_card.h"

#include "app/widgets/swatch.h"
#include "merge/diff_draw.h"

enum {
  MOST_ROWS = 50
};

/* In metres: how much is shown round a change. */
#define SURROUNDINGS 6.0

typedef struct {
  CwPanel panel;
  GtkWidget *card;
  GtkLabel *title;
  GtkBox *key;
  GtkListBox *list;
  GArray *places; /* the CwDifference of each row, without its message */
} Self;

static void add_row(const Self *self, CwDifference difference, bool follows) {
  g_autofree char *message = g_utf8_make_valid(difference.message, -1);
  GtkWidget *label = cw_note(message);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, "activatable",
                                difference.has_place, NULL);
  if (follows)
    gtk_widget_remove_css_class(label, "dim-label");
  cw_describe(row, message, difference.has_place ? _("Go there") : NULL);
  gtk_list_box_append(self->list, row);
  difference.message = NULL;
  g_array_append_val(self->places, difference);
}

static void add_rows(const Self *self, const GArray *differences, bool follow) {
  for (guint i = 0; i < MIN(differences->len, MOST_ROWS); i++)
    add_row(self, g_array_index(differences, CwDifference, i), follow);
  if (differences->len <= MOST_ROWS)
    return;
  g_autofree char *more = g_strdup_printf(_("And %u more."), differences->len - MOST_ROWS);
  add_row(self, (CwDifference){.message = more}, false);
}

static void refresh(Self *self) {
  const CwComparison *comparison = self->panel.workbench->session->comparison;
  gtk_widget_set_visible(self->card, comparison->title != NULL);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  g_array_set_size(self->places, 0);
  if (!comparison->title)
    return;
  g_autofree char *title = g_strdup_printf(_("Since %s"), comparison->title);
  gtk_label_set_text(self->title, title);
  if (comparison->diff && comparison->diff->differences->len == 0)
    add_row(self, (CwDifference){.message = _("Nothing has changed.")}, true);
  else if (!comparison->consequences)
    add_row(self, (CwDifference){.message = _("Working out what follows…")}, false);
  else
    add_rows(self, comparison->consequences, true);
  if (comparison->diff)
    add_rows(self, comparison->diff->differences, false);
}

static void visit(Self *self, GtkListBoxRow *row) {
  CwWorkbench *workbench = self->panel.workbench;
  CwVec3 at = g_array_index(self->places, CwDifference, gtk_list_box_row_get_index(row)).at;
  CwCamera camera = workbench->camera;
  cw_camera_frame(&camera, cw_box_grow((CwBox){at, at}, SURROUNDINGS));
  cw_workbench_set_camera(workbench, camera);
}

static void attach(Self *self) {
  self->places = g_array_new(false, false, sizeof(CwDifference));
  for (CwChangeKind kind = 0; kind < CW_CHANGE_KINDS; kind++)
    gtk_box_append(self->key, cw_swatch_row_new(cw_pen(cw_change_tints[kind], 0, 0).color,
                                                cw_change_label(kind)));
  CW_PANEL_SYNC(self, self->panel.workbench->session->comparison, "changed", refresh);
}

static void clear(Self *self) {
  g_array_unref(self->places);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(card), CW_CHILD(title),   CW_CHILD(key),
                                             CW_CHILD(list), CW_HANDLER(visit), {NULL}};

const CwPanelInfo cw_comparison_card = {"CwComparisonCard", "comparison-card.ui",
                                        sizeof(Self),       bindings,
                                        G_CALLBACK(attach), G_CALLBACK(clear)};
