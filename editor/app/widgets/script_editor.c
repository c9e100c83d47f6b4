#include "app/widgets/script_editor.h"

#include "app/widgets/widgets.h"
#include "app/widgets/window.h"
#include "base/file.h"

#include <gtksourceview/gtksource.h>

/* After the last key. */
#define SAVE_MILLISECONDS 300

typedef struct {
  CwWorkbench *workbench;
  const char *path; /* interned */
  char *saved;      /* the file's text, as last read or written */
  char *failure;    /* to save it */
  unsigned timer;
  bool is_loading;
  bool seeks_error; /* the next refresh puts the cursor on it */
  GtkWidget *widget, *title, *view, *status;
  GtkTextBuffer *buffer;
} Editor;

static void clear_editor(void *data) {
  Editor *editor = data;
  g_clear_handle_id(&editor->timer, g_source_remove);

  g_object_unref(editor->workbench->session);
  g_free(editor->saved);
  g_free(editor->failure);
}

static void save(Editor *editor) {
  if (!editor->timer)
    return;
  g_clear_handle_id(&editor->timer, g_source_remove);
  g_autofree char *text = NULL;
  g_autoptr(GError) error = NULL;
  g_object_get(editor->buffer, "text", &text, NULL);
  g_clear_pointer(&editor->failure, g_free);
  if (cw_file_write(editor->path, text, strlen(text), &error)) {
    g_free(editor->saved);
    editor->saved = g_steal_pointer(&text);
    cw_document_refresh_assets(editor->workbench->document);
  } else {
    editor->failure = g_strdup(error->message);
    cw_workbench_tell(editor->workbench, "%s", editor->failure);
  }
  cw_refresh_soon(editor->widget);
}

static gboolean on_pause(void *editor) {
  save(editor);
  return G_SOURCE_REMOVE;
}

static void on_typed(Editor *editor) {
  if (editor->is_loading)
    return;
  g_clear_handle_id(&editor->timer, g_source_remove);
  editor->timer = g_timeout_add(SAVE_MILLISECONDS, on_pause, editor);
}

static void load(Editor *editor, const char *text) {
  g_free(editor->saved);
  editor->saved = g_strdup(text);
  editor->is_loading = true;
  gtk_text_buffer_set_text(editor->buffer, text, -1);
  editor->is_loading = false;
  GtkTextIter start;
  gtk_text_buffer_get_start_iter(editor->buffer, &start);
  gtk_text_buffer_place_cursor(editor->buffer, &start);
}

/* What the checks or the play-test have against it, or NULL. */
static const char *error_of(const Editor *editor, const CwScript *script) {
  const CwSession *session = editor->workbench->session;
  if (editor->failure || cw_script_failure(script))
    return editor->failure ? editor->failure : cw_script_failure(script);
  g_autoptr(GPtrArray) problems = g_ptr_array_new();
  if (session->navigator->review)
    g_ptr_array_extend(problems, session->navigator->review->problems, NULL, NULL);
  cw_script_log_list(&session->script_log, cw_document_level(editor->workbench->document),
                     problems);
  for (guint i = 0; i < problems->len; i++)
    if (((const CwProblem *)problems->pdata[i])->script == editor->path)
      return ((const CwProblem *)problems->pdata[i])->message;
  return NULL;
}

static gboolean scroll_to_cursor(void *view) {
  if (gtk_widget_get_mapped(view))
    gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)),
                                 0, true, 0, 0.5);
  return G_SOURCE_REMOVE;
}

static void mark_line(const Editor *editor, int line) {
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(editor->buffer, &start, &end);
  gtk_text_buffer_remove_tag_by_name(editor->buffer, "error", &start, &end);
  if (line <= 0)
    return;
  gtk_text_buffer_get_iter_at_line(editor->buffer, &start, line - 1);
  gtk_text_buffer_get_iter_at_line(editor->buffer, &end, line);
  gtk_text_buffer_apply_tag_by_name(editor->buffer, "error", &start, &end);
  if (editor->seeks_error) {
    gtk_text_buffer_place_cursor(editor->buffer, &start);
    /* Text that is new has no heights until the view has laid it out, in its own idle time. */
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, scroll_to_cursor, g_object_ref(editor->view),
                    g_object_unref);
  } else if (!gtk_widget_has_focus(editor->view)) {
    gtk_text_view_scroll_to_iter(GTK_TEXT_VIEW(editor->view), &start, 0.1, false, 0, 0);
  }
}

static void show_status(const Editor *editor, const CwScript *script, bool is_editable) {
  const char *error = error_of(editor, script);
  int line = error ? cw_script_line_of(script, error) : 0;
  g_autofree char *place = g_strdup_printf("%s:%d: ", editor->path, line);
  const char *cause = error ? strstr(error, place) : NULL;
  g_autofree char *text = cause   ? g_strdup_printf(_("Line %d: %s"), line, cause + strlen(place))
                          : error ? g_strdup(error)
                                  : g_strdup(is_editable ? _("Changes are saved as you type.")
                                                         : _("This script can only be read."));
  gtk_label_set_text(GTK_LABEL(editor->status), text);
  gtk_widget_set_css_classes(editor->status, (const char *[]){error ? "error" : "dim-label", NULL});
  mark_line(editor, line);
}

static void refresh(GtkWidget *widget) {
  Editor *editor = cw_state(widget);
  const CwLevel *level = cw_document_level(editor->workbench->document);
  const CwScript *script = cw_catalog_script(level->catalog, editor->path);
  bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  gtk_source_buffer_set_style_scheme(
      GTK_SOURCE_BUFFER(editor->buffer),
      gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                 is_dark ? "Adwaita-dark" : "Adwaita"));
  if (!script)
    return;
  const char *text = cw_script_text(script);
  /* Typing would write over a file that could not be read. */
  bool is_editable = g_path_is_absolute(editor->path) && !cw_assets_are_sealed(level->assets) &&
                     (text || editor->saved ||
                      (cw_path_has_extension(editor->path, CW_SCRIPT_EXTENSION) &&
                       !g_file_test(editor->path, G_FILE_TEST_EXISTS)));
  if (text && !editor->timer && g_strcmp0(text, editor->saved) != 0)
    load(editor, text);
  gtk_text_view_set_editable(GTK_TEXT_VIEW(editor->view), is_editable);
  show_status(editor, script, is_editable);
  editor->seeks_error = false;
}

static GtkWidget *view_new(Editor *editor) {
  gtk_source_init();
  g_autoptr(GtkSourceBuffer) buffer = gtk_source_buffer_new(NULL);
  gtk_source_buffer_set_language(buffer, gtk_source_language_manager_get_language(
                                             gtk_source_language_manager_get_default(), "lua"));
  editor->buffer = GTK_TEXT_BUFFER(buffer);
  gtk_text_buffer_create_tag(editor->buffer, "error", "paragraph-background",
                             "rgba(224,27,36,0.22)", NULL);
  editor->view =
      g_object_new(GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "monospace", true, "show-line-numbers",
                   true, "auto-indent", true, "tab-width", 2, "insert-spaces-instead-of-tabs", true,
                   "smart-backspace", true, "wrap-mode", GTK_WRAP_WORD_CHAR, "top-margin", 4,
                   "left-margin", 4, "editable", false, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(editor->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Lua code"), -1);
  g_signal_connect_swapped(buffer, "changed", G_CALLBACK(on_typed), editor);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", editor->view, "vexpand", true, NULL);
}

GtkWidget *cw_script_editor_new(CwWorkbench *workbench) {
  GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  Editor *editor = cw_state_new(widget, sizeof(Editor), clear_editor);
  *editor = (Editor){workbench, g_intern_static_string(""), .widget = widget,
                     cw_label("", "heading"), .status = cw_note("")};

  g_object_ref(workbench->session);
  g_object_set(editor->title, "margin-start", 10, "margin-end", 10, "margin-top", 6,
               "margin-bottom", 6, NULL);
  g_object_set(editor->status, "margin-start", 10, "margin-end", 10, "margin-top", 6,
               "margin-bottom", 8, NULL);
  gtk_box_append(GTK_BOX(widget), editor->title);
  gtk_box_append(GTK_BOX(widget), view_new(editor));
  gtk_box_append(GTK_BOX(widget), editor->status);
  g_signal_connect_swapped(widget, "unmap", G_CALLBACK(save), editor);
  cw_sync(widget, workbench->document, "state-changed", refresh);
  cw_sync(widget, workbench->session->navigator, "reviewed", refresh);
  cw_sync(widget, workbench->session->playtest, "changed", refresh);
  cw_sync(widget, adw_style_manager_get_default(), "notify::dark", refresh);
  return widget;
}

void cw_script_editor_show(GtkWidget *editor, const char *path) {
  Editor *state = cw_state(editor);
  if (g_str_equal(state->path, path))
    return;
  save(state);
  load(state, "");
  g_clear_pointer(&state->saved, g_free);
  g_clear_pointer(&state->failure, g_free);
  state->path = g_intern_string(path);
  g_autofree char *name = g_path_get_basename(path);
  gtk_label_set_text(GTK_LABEL(state->title), name);
  gtk_widget_set_tooltip_text(state->title, path);
  cw_refresh_soon(editor);
}

static GtkWindow *find_window(const CwWindow *parent, const char *path) {
  g_autoptr(GList) all = gtk_window_list_toplevels();
  for (const GList *each = all; each; each = each->next)
    if ((void *)gtk_window_get_transient_for(each->data) == parent &&
        g_str_equal(gtk_widget_get_name(each->data), path))
      return each->data;
  return NULL;
}

static void seek_error(GtkWidget *editor) {
  ((Editor *)cw_state(editor))->seeks_error = true;
  cw_refresh_soon(editor);
}

void cw_show_script(GtkWidget *asker, const char *path) {
  CwWindow *parent = cw_window_of(cw_workbench_of(asker));
  GtkWindow *open = find_window(parent, path);
  if (open) {
    seek_error(gtk_widget_get_last_child(adw_window_get_content(ADW_WINDOW(open))));
    gtk_window_present(open);
    return;
  }
  GtkWidget *editor = cw_script_editor_new(parent->workbench);
  const Editor *state = cw_state(editor);
  cw_script_editor_show(editor, path);
  seek_error(editor);
  gtk_widget_set_visible(state->title, false);
  GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(content, adw_header_bar_new());
  gtk_box_append(content, editor);
  GtkWindow *window =
      g_object_new(ADW_TYPE_WINDOW, "title", gtk_label_get_text(GTK_LABEL(state->title)), "name",
                   path, "content", content, "transient-for", parent, "default-width", 640,
                   "default-height", 480, NULL);
  gtk_window_set_focus(window, state->view);
  /* It goes with the level that it shows. */
  g_signal_connect_object(parent->editor, "unmap", G_CALLBACK(gtk_window_destroy), window,
                          G_CONNECT_SWAPPED);
  cw_present_dialog(window);
}

/* Beside a level, which may be NULL. */
static char *free_name(const char *level, const char *stem) {
  for (int number = 1;; number++) {
    g_autofree char *name = number == 1
                                ? g_strconcat(stem, CW_SCRIPT_EXTENSION, NULL)
                                : g_strdup_printf("%s_%d" CW_SCRIPT_EXTENSION, stem, number);
    g_strdelimit(name, "/", '-');
    g_autofree char *path = level ? cw_path_beside(level, name) : NULL;
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&name);
  }
}

void cw_ask_script_file(GtkWidget *asker, const char *suggestion, CwAnswer answered) {
  const char *level = cw_document_path(cw_workbench_of(asker)->document);
  g_autofree char *name = free_name(level, suggestion);
  g_autoptr(GPtrArray) filters =
      cw_filters_add(NULL, _("Lua scripts"), (const char *[]){CW_SCRIPT_EXTENSION, NULL});
  if (level)
    cw_ask_name(asker, _("New Script Beside the Level"), name, NULL, answered, NULL);
  else
    cw_choose_file(asker, &(CwFileRequest){_("New Script"), name, .filters = filters}, answered,
                   NULL);
}

char *cw_copy_script(GtkWidget *asker, const char *original, const char *answer) {
  CwDocument *document = cw_workbench_of(asker)->document;
  g_autofree char *name = g_strconcat(
      answer, cw_path_has_extension(answer, CW_SCRIPT_EXTENSION) ? "" : CW_SCRIPT_EXTENSION, NULL);
  g_autofree char *path =
      g_path_is_absolute(name) ? g_strdup(name) : cw_path_beside(cw_document_path(document), name);
  const char *text =
      cw_script_text(cw_catalog_script(cw_document_level(document)->catalog, original));
  g_autoptr(GError) error = NULL;
  if (g_file_test(path, G_FILE_TEST_EXISTS) ||
      cw_file_write(path, text ? text : "", text ? strlen(text) : 0, &error))
    return g_steal_pointer(&path);
  cw_show_error(asker, _("The Script Can't Be Saved"), error->message);
  return NULL;
}
