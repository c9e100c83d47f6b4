/* Asks what a foreign file doesn't say: its units, its up axis, the size of its cells. */
#include "app/dialogs.h"
#include "app/files.h"
#include "app/form.h"

typedef struct {
  CwWindow *window;
  char *path;
  CwOptionsChosen chosen;
  CwValue *values; /* those that the user has set */
  GtkWidget *form;
} Question;

static void question_clear(void *data) {
  Question *question = data;
  g_free(question->path);
  cw_value_unref(question->values);
}

static void show_values(const Question *question) {
  g_autoptr(CwValue) complete = cw_fields_complete(cw_import_fields, question->values);
  g_autoptr(CwValue) automatic = cw_value_new_map();
  for (const CwField *field = cw_import_fields; field->name; field++)
    if (!cw_value_get(complete, field->name))
      cw_value_set_number(automatic, field->name, 1);
  cw_form_show(question->form, &(CwFormValues){complete, question->values, .automatic = automatic});
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  Question *question = data;
  cw_value_set(question->values, field->name, value ? cw_value_ref(value) : NULL);
  show_values(question);
}

static void on_accepted(GtkWidget *dialog) {
  const Question *question = cw_state(dialog);
  /* What is typed in a field counts, though Enter wasn't pressed. */
  gtk_window_set_focus(GTK_WINDOW(dialog), NULL);
  question->chosen(question->window, question->path, question->values);
}

static void let_enter_accept(GtkWidget *widget) {
  if (GTK_IS_TEXT(widget))
    gtk_text_set_activates_default(GTK_TEXT(widget), true);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    let_enter_accept(child);
}

void cw_ask_import_options(CwWindow *window, const char *path, CwOptionsChosen chosen) {
  const CwImporter *importer = cw_importer_for(path);
  if (!importer || !importer->options) {
    chosen(window, path, NULL);
    return;
  }
  g_autofree char *name = g_filename_display_basename(path);
  AdwMessageDialog *dialog = cw_question_new(GTK_WIDGET(window), _("Import Options"), name);
  Question *question = cw_state_new(GTK_WIDGET(dialog), sizeof(Question), question_clear);
  *question = (Question){window, g_strdup(path), chosen, cw_value_new_map(),
                         cw_form_new(CW_FORM_ROWS, on_edited, question)};
  for (const char *const *option = importer->options; *option; option++)
    cw_form_add_field(question->form, cw_fields_find(cw_import_fields, *option));
  show_values(question);
  let_enter_accept(question->form);
  adw_message_dialog_set_extra_child(dialog, question->form);
  adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "import", _("_Import"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "import", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "import");
  g_signal_connect(dialog, "response::import", G_CALLBACK(on_accepted), NULL);
  gtk_window_present(GTK_WINDOW(dialog));
}
