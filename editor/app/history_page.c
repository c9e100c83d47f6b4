/* The steps that can be undone and redone. Choosing one goes there. */
#include "app/panels.h"
#include "app/widgets.h"

typedef struct {
  CwDocument *document;
  GtkListBox *list;
  bool showing;
} History;

static void on_selected(GtkListBox *list, GtkListBoxRow *row, GtkWidget *page) {
  const History *history = cw_state(page);
  if (row && !history->showing && gtk_widget_get_mapped(page))
    cw_document_go_to(history->document, cw_document_step_count(history->document) - 1 -
                                             (size_t)gtk_list_box_row_get_index(row));
}

/* The newest step is at the top, where it is always in sight. */
static void refresh(GtkWidget *page) {
  History *history = cw_state(page);
  int count = (int)cw_document_step_count(history->document);
  history->showing = true;
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(history->list, count));)
    gtk_list_box_remove(history->list, GTK_WIDGET(row));
  for (int i = 0; i < count; i++) {
    size_t step = (size_t)(count - 1 - i);
    if (!gtk_list_box_get_row_at_index(history->list, i))
      gtk_list_box_append(history->list, cw_label("", NULL));
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(history->list, i);
    GtkWidget *label = gtk_list_box_row_get_child(row);
    gtk_label_set_text(GTK_LABEL(label), cw_document_step_label(history->document, step));
    (step > cw_document_position(history->document) ? gtk_widget_add_css_class
                                                    : gtk_widget_remove_css_class)(label, "undone");
    if (step == cw_document_position(history->document))
      gtk_list_box_select_row(history->list, row);
  }
  history->showing = false;
}

GtkWidget *cw_history_page_new(CwWorkbench *workbench) {
  GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "css-classes",
                                 (const char *[]){"navigation-sidebar", NULL}, NULL);
  GtkWidget *page = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                 GTK_POLICY_NEVER, NULL);
  *(History *)cw_state_new(page, sizeof(History), NULL) =
      (History){workbench->document, GTK_LIST_BOX(list)};
  cw_describe(list, _("History"), _("Choose a step to go back or forward to it"));
  g_signal_connect(list, "row-selected", G_CALLBACK(on_selected), page);
  cw_sync(page, workbench->document, "state-changed", refresh);
  return page;
}
