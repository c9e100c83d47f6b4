#include "app/widgets/dialogs.h"

#include "app/widgets/widgets.h"
#include "base/file.h"

typedef struct {
  GWeakRef asker;
  CwAnswer answered;
  CwPathsAnswer answered_with_many;
  void *data;
  char *path;
  GPtrArray *filters; /* of a file that is to be saved */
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
  g_clear_pointer(&asking->filters, g_ptr_array_unref);
  g_free(asking);
}

static void answer(Asking *asking, const char *text) {
  g_autoptr(GtkWidget) asker = g_weak_ref_get(&asking->asker);
  if (asker && gtk_widget_get_root(asker))
    asking->answered(asker, text, asking->data);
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

static void present_notice(GtkWidget *asker, const char *heading, const char *body,
                           GtkWidget *extra) {
  gtk_window_present(
      cw_question_new(asker, heading, body, extra,
                      (CwResponse[]){{"close", _("_Close"), .is_default = true}, {NULL}}));
}

void cw_show_error(GtkWidget *asker, const char *heading, const char *body) {
  g_autofree char *valid = g_utf8_make_valid(body, -1);
  present_notice(asker, heading, valid, NULL);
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
  present_notice(asker, heading, NULL,
                 g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy",
                              GTK_POLICY_NEVER, "width-request", 380, "height-request",
                              (int)MIN(300, 20 * (body->len / 45 + (size_t)2 * warnings->len)),
                              NULL));
}

static void on_named(GtkEditable *entry) {
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
  if (name[0])
    answer(g_object_get_data(G_OBJECT(entry), "asking"), name);
}

void cw_ask_name(GtkWidget *asker, const char *heading, const char *suggestion, GtkWidget *extra,
                 CwAnswer answered, void *data) {
  GtkWidget *entry =
      g_object_new(GTK_TYPE_ENTRY, "text", suggestion, "activates-default", true, NULL);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
  cw_describe(entry, _("Name"), NULL);
  g_object_set_data_full(G_OBJECT(entry), "asking", asking_new(asker, answered, data), asking_free);
  gtk_box_append(GTK_BOX(box), entry);
  if (extra)
    gtk_box_append(GTK_BOX(box), extra);
  GtkWindow *dialog = cw_question_new(
      asker, heading, NULL, box,
      (CwResponse[]){{"cancel", _("_Cancel")}, {"accept", _("_OK"), CW_SUGGESTED, true}, {NULL}});
  g_signal_connect_object(dialog, "response::accept", G_CALLBACK(on_named), entry,
                          G_CONNECT_SWAPPED);
  gtk_window_present(dialog);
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
  GtkWindow *dialog = cw_question_new(
      asker, heading, _("A file of that name is there already."), NULL,
      (CwResponse[]){{"cancel", _("_Cancel")}, {"replace", _("_Replace"), CW_DESTRUCTIVE}, {NULL}});
  g_object_set_data_full(G_OBJECT(dialog), "asking", asking, asking_free);
  g_signal_connect_swapped(dialog, "response::replace", G_CALLBACK(on_replace), asking);
  gtk_window_present(dialog);
}

/* The extension that a path to save to still needs, or "". */
static const char *missing_extension(const GPtrArray *filters, const char *chosen,
                                     const char *path) {
  const char *wanted = "";
  for (unsigned i = 0; filters && chosen && i < filters->len; i++) {
    GtkFileFilter *filter = filters->pdata[i];
    const char *extension = g_object_get_data(G_OBJECT(filter), "extension");
    if (cw_path_has_extension(path, extension))
      return "";
    if (i == 0 || g_strcmp0(gtk_file_filter_get_name(filter), chosen) == 0)
      wanted = extension;
  }
  return wanted;
}

static void on_file_chosen(const char *const *paths, const char *filter, void *data) {
  Asking *asking = data;
  const char *path = paths[0];
  const char *extension = path ? missing_extension(asking->filters, filter, path) : "";
  asking->path = path ? g_strconcat(path, extension, NULL) : NULL;
  if (extension[0] && g_file_test(asking->path, G_FILE_TEST_EXISTS)) {
    confirm_replacing(asking);
    return;
  }
  if (asking->path)
    answer(asking, asking->path);
  asking_free(asking);
}

void cw_choose_file(GtkWidget *asker, const CwFileRequest *request, CwAnswer answered, void *data) {
  Asking *asking = asking_new(asker, answered, data);
  asking->filters = request->name && request->filters ? g_ptr_array_ref(request->filters) : NULL;
  cw_file_chooser_show(GTK_WINDOW(gtk_widget_get_root(asker)), request, on_file_chosen, asking);
}

static void on_files_chosen(const char *const *paths, const char *filter, void *data) {
  Asking *asking = data;
  g_autoptr(GtkWidget) asker = g_weak_ref_get(&asking->asker);
  if (paths[0] && asker && gtk_widget_get_root(asker))
    asking->answered_with_many(asker, paths);
  asking_free(asking);
}

void cw_choose_files(GtkWidget *asker, const CwFileRequest *request, CwPathsAnswer answered) {
  Asking *asking = asking_new(asker, NULL, NULL);
  asking->answered_with_many = answered;
  cw_file_chooser_show(GTK_WINDOW(gtk_widget_get_root(asker)), request, on_files_chosen, asking);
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
