#include "app/dialogs/recovery.h"

#include "app/widgets/dialogs.h"

static void recover(CwWindow *window, const CwRecovery *recovery) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwDocument) document = cw_recovery_open(recovery, &error);
  if (!document) {
    cw_show_error(GTK_WIDGET(window), _("The Work Can't Be Recovered"), error->message);
    return;
  }
  /* The old copy goes only once there is a new one. */
  CwAutosave *autosave = cw_window_show_document(window, document)->autosave;
  cw_autosave_flush(autosave);
  if (!cw_autosave_failure(autosave))
    cw_recovery_discard(recovery);
}

static void on_recovery_response(GtkWindow *dialog, const char *response, CwWindow *window) {
  g_autoptr(GPtrArray) recoveries = g_object_steal_data(G_OBJECT(dialog), "recoveries");
  for (size_t i = 0; recoveries && i < recoveries->len; i++) {
    if (g_str_equal(response, "recover"))
      recover(window, recoveries->pdata[i]);
    if (g_str_equal(response, "discard"))
      cw_recovery_discard(recoveries->pdata[i]);
  }
}

void cw_offer_recovery(CwWindow *window) {
  g_autofree char *folder = cw_autosave_folder();
  g_autoptr(GPtrArray) recoveries = cw_recoveries_find(folder);
  if (recoveries->len == 0)
    return;
  g_autoptr(GString) body = g_string_new(_("Causeway ended before this was saved:\n"));
  for (size_t i = 0; i < recoveries->len; i++) {
    const CwRecovery *recovery = recoveries->pdata[i];
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(recovery->saved_at);
    g_autofree char *when = time ? g_date_time_format(time, "%x %R") : NULL;
    g_string_append_printf(body, "\n%s, %s", recovery->title, when ? when : "");
  }
  GtkWindow *dialog =
      cw_question_new(GTK_WIDGET(window), _("Recover Unsaved Work?"), body->str, NULL,
                      (CwResponse[]){{"close", _("_Later")},
                                     {"discard", _("_Discard"), CW_DESTRUCTIVE},
                                     {"recover", _("_Recover"), CW_SUGGESTED, true},
                                     {NULL}});
  g_object_set_data_full(G_OBJECT(dialog), "recoveries", g_steal_pointer(&recoveries),
                         (GDestroyNotify)g_ptr_array_unref);
  g_signal_connect_object(dialog, "response", G_CALLBACK(on_recovery_response), window, 0);
  gtk_window_present(dialog);
}

static void on_disk_response(GtkWindow *dialog, const char *response, CwWindow *window) {
  g_autoptr(GError) error = NULL;
  window->asking_about_disk = false;
  if (!window->document ||
      (g_str_equal(response, "reload") && cw_document_reload(window->document, &error)))
    return;
  cw_document_ignore_disk(window->document);
  if (error)
    cw_show_error(GTK_WIDGET(window), _("The File Can't Be Opened"), error->message);
}

static void ask_about_disk(CwWindow *window) {
  g_autofree char *heading =
      g_strdup_printf(_("“%s” Has Changed on Disk"), cw_document_title(window->document));
  GtkWindow *dialog = cw_question_new(
      GTK_WIDGET(window), heading,
      _("Reloading can be undone. If you keep what is here, the next save replaces the file."),
      NULL,
      (CwResponse[]){
          {"close", _("_Don't Reload")}, {"reload", _("_Reload"), CW_SUGGESTED, true}, {NULL}});
  g_signal_connect_object(dialog, "response", G_CALLBACK(on_disk_response), window, 0);
  window->asking_about_disk = true;
  gtk_window_present(dialog);
}

static void tell_of_autosave(CwWindow *window) {
  const char *failure = cw_autosave_failure(window->autosave);
  if (g_strcmp0(failure, g_object_get_data(G_OBJECT(window), "autosave-failure")) == 0)
    return;
  g_object_set_data_full(G_OBJECT(window), "autosave-failure", g_strdup(failure), g_free);
  if (failure)
    cw_workbench_tell(window->workbench, _("Autosave isn't working. %s"), failure);
}

gboolean cw_watch_files(void *window) {
  CwWindow *self = window;
  if (self->saving || self->asking_about_disk || self->workbench->held)
    return G_SOURCE_CONTINUE;
  tell_of_autosave(self);
  cw_document_refresh_assets(self->document);
  if (!cw_document_changed_on_disk(self->document))
    return G_SOURCE_CONTINUE;
  if (g_file_test(cw_document_path(self->document), G_FILE_TEST_EXISTS)) {
    ask_about_disk(self);
  } else {
    cw_document_ignore_disk(self->document);
    cw_workbench_tell(self->workbench,
                      _("The level's file is gone from the disk; saving writes it again"));
  }
  return G_SOURCE_CONTINUE;
}
