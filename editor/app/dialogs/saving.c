#include "app/dialogs/saving.h"

#include "app/dialogs/recovery.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/preferences.h"
#include "base/file.h"
#include "document/level_files.h"
#include "formats/renames.h"
#include "workbench/job.h"

typedef struct {
  CwLevel *level;
  char *path, *source;
  char *stamp; /* that the file must still have, if it is the level's own; or NULL */
} Writing;

static void start(CwWindow *window, const CwJobKind *kind, const char *label, const char *path) {
  CwDocument *document = window->document;
  g_autofree char *target = cw_file_identity(path);
  g_autofree char *own =
      cw_document_path(document) ? cw_file_identity(cw_document_path(document)) : NULL;
  Writing writing = {cw_level_copy(cw_document_origin(document)), g_strdup(path),
                     g_strdup(cw_document_source(document)),
                     g_strcmp0(target, own) == 0 ? g_strdup(cw_document_stamp(document)) : NULL};
  cw_job_start(window->workbench, kind, label, g_memdup2(&writing, sizeof writing));
}

static void writing_free(void *data) {
  Writing *writing = data;
  cw_level_free(writing->level);
  g_free(writing->path);
  g_free(writing->source);
  g_free(writing->stamp);
  g_free(writing);
}

static bool write_level(void *data, CwProgress *progress, GError **error) {
  const Writing *writing = data;
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  if (writing->stamp)
    cw_transaction_update(writing->path, writing->stamp);
  return cw_level_save_in_project(writing->level, writing->path, error) &&
         cw_level_commit(writing->level, writing->source, transaction, error);
}

static void on_saved(CwWorkbench *workbench, void *data, const GError *error) {
  const Writing *writing = data;
  CwWindow *window = cw_window_of(workbench);
  if (!window)
    return;
  bool closing = window->close_when_saved;
  window->saving = window->close_when_saved = false;
  if (error) {
    g_autofree char *body = g_strdup_printf(
        _("%s\n\nYour work is still here. Try saving it somewhere else."), error->message);
    cw_show_error(GTK_WIDGET(window), _("The Level Wasn't Saved"), body);
    return;
  }
  cw_document_mark_saved(window->document, writing->level, writing->path);
  cw_recent_add(cw_document_path(window->document));
  g_signal_emit_by_name(window, "saved");
  if (closing)
    gtk_window_close(GTK_WINDOW(window));
}

static void save_to(GtkWidget *asker, const char *path, void *then_close) {
  static const CwJobKind saving = {write_level, on_saved, writing_free};
  CwWindow *window = CW_WINDOW(asker);
  if (window->saving) {
    cw_window_tell(window, _("The last save is still being written"));
    return;
  }
  window->saving = true;
  window->close_when_saved = then_close != NULL;
  start(window, &saving, _("Saving"), path);
}

char *cw_suggested_name(CwWindow *window, const char *extension) {
  const char *title = cw_document_title(window->document);
  g_autofree char *stem =
      cw_document_path(window->document) ? cw_path_stem(title) : g_strdup(title);
  return g_strconcat(stem, extension, NULL);
}

static void choose_where(CwWindow *window, bool then_close) {
  g_autoptr(GPtrArray) filters =
      cw_filters_add(NULL, _("Levels"), (const char *[]){".cwlevel", NULL});
  g_autofree char *name = cw_suggested_name(window, ".cwlevel");
  g_autofree char *folder = cw_window_folder(window);
  cw_choose_file(GTK_WIDGET(window), &(CwFileRequest){_("Save Level"), name, folder, filters},
                 save_to, then_close ? window : NULL);
}

static void save(CwWindow *window, bool then_close) {
  /* What is typed in a field counts, though Enter wasn't pressed. */
  gtk_widget_activate_action(GTK_WIDGET(window), "win.focus-viewport", NULL);
  if (!window->saving)
    cw_watch_files(window);
  if (window->asking_about_disk)
    return;
  if (cw_document_path(window->document))
    save_to(GTK_WIDGET(window), cw_document_path(window->document), then_close ? window : NULL);
  else
    choose_where(window, then_close);
}

void cw_save(CwWindow *window) {
  save(window, false);
}

void cw_save_as(CwWindow *window) {
  choose_where(window, false);
}

static void on_close_response(GtkWindow *dialog, const char *response, CwWindow *window) {
  if (g_str_equal(response, "save"))
    save(window, true);
  if (g_str_equal(response, "discard")) {
    window->discarding = true;
    gtk_window_close(GTK_WINDOW(window));
  }
}

bool cw_may_close(CwWindow *window) {
  gtk_widget_activate_action(GTK_WIDGET(window), "win.focus-viewport", NULL);
  window->close_when_saved = window->saving;
  if (window->saving)
    return false;
  if (window->discarding || !window->document || !cw_document_is_modified(window->document))
    return true;
  g_autofree char *body = g_strdup_printf(_("“%s” has changes that will be lost otherwise."),
                                          cw_document_title(window->document));
  GtkWindow *dialog = cw_question_new(GTK_WIDGET(window), _("Save Changes?"), body, NULL,
                                      (CwResponse[]){{"close", _("_Cancel")},
                                                     {"discard", _("_Discard"), CW_DESTRUCTIVE},
                                                     {"save", _("_Save"), CW_SUGGESTED, true},
                                                     {NULL}});
  g_signal_connect_object(dialog, "response", G_CALLBACK(on_close_response), window, 0);
  gtk_window_present(dialog);
  return false;
}
