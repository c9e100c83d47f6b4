#include "app/dialogs.h"

#include "base/file.h"

typedef struct {
  GWeakRef asker;
  CwAnswer answered;
  void *data;
  char *path;
} Asking;

static Asking *asking_new(GtkWidget *asker, CwAnswer answered, void *data) {
  Asking *asking = g_new0(Asking, 1);
  g_weak_ref_init(&asking->asker, asker);
  asking->answered = answered;
  asking->data = data;
  return asking;
}

static void asking_free(void *data) {
  Asking *asking = data;
  g_weak_ref_clear(&asking->asker);
  g_free(asking->path);
  g_free(asking);
}

static void answer(Asking *asking, const char *text) {
  g_autoptr(GtkWidget) asker = g_weak_ref_get(&asking->asker);
  if (asker && gtk_widget_get_root(asker))
    asking->answered(asker, text, asking->data);
}

AdwMessageDialog *cw_question_new(GtkWidget *asker, const char *heading, const char *body) {
  GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(asker)), heading, body);
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), true);
  return ADW_MESSAGE_DIALOG(dialog);
}

void cw_present_dialog(GtkWindow *dialog) {
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                       gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                        gtk_named_action_new("window.close")));
  gtk_widget_add_controller(GTK_WIDGET(dialog), keys);
  gtk_window_present(dialog);
}

static void present_notice(AdwMessageDialog *dialog) {
  adw_message_dialog_add_response(dialog, "close", _("_Close"));
  adw_message_dialog_set_default_response(dialog, "close");
  gtk_window_present(GTK_WINDOW(dialog));
}

void cw_show_error(GtkWidget *asker, const char *heading, const char *body) {
  g_autofree char *valid = g_utf8_make_valid(body, -1);
  present_notice(cw_question_new(asker, heading, valid));
}

void cw_show_warnings(GtkWidget *asker, const char *heading, const GPtrArray *warnings) {
  if (warnings->len == 0)
    return;
  g_autoptr(GString) body = g_string_new(NULL);
  for (size_t i = 0; i < warnings->len; i++)
    g_string_append_printf(body, "%s%s", i > 0 ? "\n\n" : "", (const char *)warnings->pdata[i]);
  g_autofree char *valid = g_utf8_make_valid(body->str, -1);
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", valid, "wrap", true, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "xalign", 0.0, "yalign", 0.0, "max-width-chars", 1, NULL);
  AdwMessageDialog *dialog = cw_question_new(asker, heading, NULL);
  adw_message_dialog_set_extra_child(
      dialog, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy",
                           GTK_POLICY_NEVER, "width-request", 380, "height-request",
                           (int)MIN(300, 20 * (body->len / 45 + (size_t)2 * warnings->len)), NULL));
  present_notice(dialog);
}

static void on_named(GtkEditable *entry) {
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
  if (name[0])
    answer(g_object_get_data(G_OBJECT(entry), "asking"), name);
}

void cw_ask_name(GtkWidget *asker, const char *heading, const char *suggestion, GtkWidget *extra,
                 CwAnswer answered, void *data) {
  AdwMessageDialog *dialog = cw_question_new(asker, heading, NULL);
  GtkWidget *entry =
      g_object_new(GTK_TYPE_ENTRY, "text", suggestion, "activates-default", true, NULL);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
  cw_describe(entry, _("Name"), NULL);
  g_object_set_data_full(G_OBJECT(entry), "asking", asking_new(asker, answered, data), asking_free);
  gtk_box_append(GTK_BOX(box), entry);
  if (extra)
    gtk_box_append(GTK_BOX(box), extra);
  adw_message_dialog_set_extra_child(dialog, box);
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "accept", _("_OK"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "accept");
  g_signal_connect_object(dialog, "response::accept", G_CALLBACK(on_named), entry,
                          G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(dialog));
  gtk_widget_grab_focus(entry);
}

static void on_replace(Asking *asking) {
  answer(asking, asking->path);
}

/* The chooser asked about the name as it was typed, not about this one. Takes `asking` over. */
static void confirm_replacing(Asking *asking) {
  g_autoptr(GtkWidget) asker = g_weak_ref_get(&asking->asker);
  if (!asker) {
    asking_free(asking);
    return;
  }
  g_autofree char *name = g_filename_display_basename(asking->path);
  g_autofree char *heading = g_strdup_printf(_("Replace “%s”?"), name);
  AdwMessageDialog *dialog =
      cw_question_new(asker, heading, _("A file of that name is there already."));
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "replace", _("_Replace"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full(G_OBJECT(dialog), "asking", asking, asking_free);
  g_signal_connect_swapped(dialog, "response::replace", G_CALLBACK(on_replace), asking);
  gtk_window_present(GTK_WINDOW(dialog));
}

/* The extension that a path to save to still needs, or "". */
static const char *missing_extension(GtkFileChooser *chooser, const char *path) {
  GtkFileFilter *chosen = gtk_file_chooser_get_filter(chooser);
  if (gtk_file_chooser_get_action(chooser) != GTK_FILE_CHOOSER_ACTION_SAVE || !chosen)
    return "";
  g_autoptr(GListModel) filters = gtk_file_chooser_get_filters(chooser);
  const char *wanted = "";
  for (unsigned i = 0; i < g_list_model_get_n_items(filters); i++) {
    g_autoptr(GtkFileFilter) filter = g_list_model_get_item(filters, i);
    const char *extension = g_object_get_data(G_OBJECT(filter), "extension");
    if (cw_path_has_extension(path, extension))
      return "";
    if (i == 0 ||
        g_strcmp0(gtk_file_filter_get_name(filter), gtk_file_filter_get_name(chosen)) == 0)
      wanted = extension;
  }
  return wanted;
}

static void on_file_response(GtkFileChooser *chooser, int response, Asking *asking) {
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
  const char *path = file ? g_file_peek_path(file) : NULL;
  const char *extension = path ? missing_extension(chooser, path) : "";
  asking->path = path ? g_strconcat(path, extension, NULL) : NULL;
  g_object_unref(chooser);
  if (extension[0] && g_file_test(asking->path, G_FILE_TEST_EXISTS)) {
    confirm_replacing(asking);
    return;
  }
  if (asking->path)
    answer(asking, asking->path);
  asking_free(asking);
}

void cw_choose_file(GtkWidget *asker, const CwFileRequest *request, CwAnswer answered, void *data) {
  GtkFileChooserNative *native = gtk_file_chooser_native_new(
      request->title, GTK_WINDOW(gtk_widget_get_root(asker)),
      request->name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);
  for (size_t i = 0; request->filters && i < request->filters->len; i++)
    gtk_file_chooser_add_filter(chooser, request->filters->pdata[i]);
  g_autoptr(GFile) folder = request->folder ? g_file_new_for_path(request->folder) : NULL;
  if (folder)
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
  if (request->name)
    gtk_file_chooser_set_current_name(chooser, request->name);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), true);
  g_signal_connect(native, "response", G_CALLBACK(on_file_response),
                   asking_new(asker, answered, data));
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}

GPtrArray *cw_filters_add(GPtrArray *filters, const char *label, const char *const *extensions) {
  GtkFileFilter *filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, label);
  g_object_set_data_full(G_OBJECT(filter), "extension", g_strdup(extensions[0]), g_free);
  for (; *extensions; extensions++)
    gtk_file_filter_add_suffix(filter, *extensions + 1);
  filters = filters ? filters : g_ptr_array_new_with_free_func(g_object_unref);
  g_ptr_array_add(filters, filter);
  return filters;
}
