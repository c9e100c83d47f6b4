#include "app/widgets/question.h"

G_DECLARE_FINAL_TYPE(CwQuestion, cw_question, CW, QUESTION, AdwWindow)

struct _CwQuestion {
  AdwWindow parent;
  GtkLabel *body;
  AdwBin *extra;
  GtkBox *answers;
};

G_DEFINE_FINAL_TYPE(CwQuestion, cw_question, ADW_TYPE_WINDOW)

static unsigned response_signal;

/* A handler may read the controls, or close the window that this one belongs to. */
static void respond(GtkWidget *widget, const char *name) {
  g_autoptr(GtkWidget) kept = g_object_ref(widget);
  gtk_widget_set_visible(kept, false);
  g_signal_emit(kept, response_signal, g_quark_from_string(name), name);
  gtk_window_destroy(GTK_WINDOW(kept));
}

static void on_clicked(GtkWidget *button, void *name) {
  respond(GTK_WIDGET(gtk_widget_get_root(button)), name);
}

static gboolean close_request(GtkWindow *window) {
  respond(GTK_WIDGET(window), "close");
  return true;
}

static void cw_question_class_init(CwQuestionClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  GTK_WINDOW_CLASS(class)->close_request = close_request;
  response_signal =
      g_signal_new("response", cw_question_get_type(), G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0,
                   NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_DIALOG);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(widget_class, CW_RESOURCES "question.ui");
  gtk_widget_class_bind_template_child(widget_class, CwQuestion, body);
  gtk_widget_class_bind_template_child(widget_class, CwQuestion, extra);
  gtk_widget_class_bind_template_child(widget_class, CwQuestion, answers);
}

static void cw_question_init(CwQuestion *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void add_answer(CwQuestion *self, const CwResponse *response, bool may_focus) {
  GtkWidget *button = gtk_button_new_with_mnemonic(response->label);
  if (response->style)
    gtk_widget_add_css_class(button, response->style);
  g_signal_connect(button, "clicked", G_CALLBACK(on_clicked),
                   (char *)g_intern_string(response->name));
  gtk_box_append(self->answers, button);
  if (response->is_default)
    gtk_window_set_default_widget(GTK_WINDOW(self), button);
  if (response->is_default && may_focus)
    gtk_window_set_focus(GTK_WINDOW(self), button);
}

GtkWindow *cw_question_new(GtkWidget *asker, const char *heading, const char *body,
                           GtkWidget *extra, const CwResponse *responses) {
  CwQuestion *self = g_object_new(cw_question_get_type(), "transient-for",
                                  gtk_widget_get_root(asker), "title", heading, NULL);
  g_object_set(self->body, "label", body ? body : "", "visible", body != NULL, NULL);
  g_object_set(self->extra, "child", extra, "visible", extra != NULL, NULL);
  for (; responses->name; responses++)
    add_answer(self, responses, !extra);
  return GTK_WINDOW(self);
}
