#include "app/panels/history_page.h"

#include "app/widgets/widgets.h"

typedef struct {
  CwPanel panel;
  CwDocument *document;
  GtkListBox *list;
  bool showing;
} Self;

static void on_selected(Self *self, GtkListBoxRow *row) {
  if (row && !self->showing && gtk_widget_get_mapped(GTK_WIDGET(self)))
    cw_document_go_to(self->document, cw_document_step_count(self->document) - 1 -
                                          (size_t)gtk_list_box_row_get_index(row));
}

/* The newest step is at the top, where it is always in sight. */
static void refresh(Self *self) {
  int count = (int)cw_document_step_count(self->document);
  self->showing = true;
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, count));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  for (int i = 0; i < count; i++) {
    size_t step = (size_t)(count - 1 - i);
    if (!gtk_list_box_get_row_at_index(self->list, i))
      gtk_list_box_append(self->list, cw_label("", NULL));
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, i);
    GtkWidget *label = gtk_list_box_row_get_child(row);
    gtk_label_set_text(GTK_LABEL(label), cw_document_step_label(self->document, step));
    (step > cw_document_position(self->document) ? gtk_widget_add_css_class
                                                 : gtk_widget_remove_css_class)(label, "undone");
    if (step == cw_document_position(self->document))
      gtk_list_box_select_row(self->list, row);
  }
  self->showing = false;
}

static void attach(Self *self) {
  self->document = self->panel.workbench->document;
  cw_describe(GTK_WIDGET(self->list), _("History"), _("Choose a step to go back or forward to it"));
  CW_PANEL_SYNC(self, self->document, "state-changed", refresh);
}

static const CwTemplateBinding bindings[] = {CW_CHILD(list), CW_HANDLER(on_selected), {NULL}};

const CwPanelInfo cw_history_page = {"CwHistoryPage", "history-page.ui", sizeof(Self), bindings,
                                     G_CALLBACK(attach)};
