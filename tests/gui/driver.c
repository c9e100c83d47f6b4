/* Windows, waiting and raw events. */
#include "gui/driver.h"

#include "app/application.h"
#include "app/dialogs/opening.h"
#include "app/shell/editor.h"
#include "app/widgets/preferences.h"
#include "gui/display.h"
#include "import/import.h"

static GtkApplication *application;

void cw_gui_init(int *argc, char ***argv) {
  cw_test_init(argc, argv);
  cw_display_start();
  application = GTK_APPLICATION(cw_application_new());
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", false, "gtk-cursor-blink",
               false, "gtk-recent-files-enabled", false, NULL);
  if (g_getenv("CW_TEST_PICTURES"))
    g_object_set(gtk_settings_get_default(), "gtk-font-name", "Cantarell 11", NULL);
  else
    cw_preference_set("quality", cw_value_new_text("low"));
  cw_preference_set("run_trials", cw_value_new_bool(false));
}

int cw_gui_run(void) {
  int status = g_test_run();
  cw_preferences_flush();
  return status;
}

static void run_briefly(void) {
  if (!g_main_context_iteration(NULL, false))
    g_usleep(500);
}

void cw_gui_wait_more(int64_t since, const char *condition) {
  if (g_get_monotonic_time() - since > (int64_t)30 * G_USEC_PER_SEC) {
    cw_gui_picture("failure");
    g_error("Waited in vain for %s", condition);
  }
  run_briefly();
}

/* GTK holds motion back until a frame begins, and lays widgets out during one. */
static void await_frame(GtkWidget *window) {
  if (!gtk_widget_get_mapped(window))
    return;
  g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
  int64_t frame = gdk_frame_clock_get_frame_counter(clock);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
  CW_GUI_WAIT(gdk_frame_clock_get_frame_counter(clock) > frame || !gtk_widget_get_mapped(window));
}

static void run_to_next_frame(void) {
  /* A window that animates is never idle. */
  for (int64_t end = g_get_monotonic_time() + G_USEC_PER_SEC / 20;
       g_main_context_iteration(NULL, false) && g_get_monotonic_time() < end;)
    continue;
  GListModel *windows = gtk_window_get_toplevels();
  for (unsigned i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
    await_frame(window);
  }
}

/* GTK holds events back from the start of a frame to its end, so one may have missed them. */
void cw_gui_settle(void) {
  gdk_display_sync(gdk_display_get_default());
  run_to_next_frame();
  run_to_next_frame();
}

static void run_program(const char *const *words) {
  int status = 0;
  g_assert_true(g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                             NULL, &status, NULL));
  g_assert_true(g_spawn_check_wait_status(status, NULL));
}

void cw_gui_xdotool(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *rest = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *command = g_strconcat("xdotool ", rest, NULL);
  g_auto(GStrv) words = g_strsplit(command, " ", 0);
  run_program((const char *const *)words);
  cw_gui_settle();
}

void cw_gui_keys(const char *keys) {
  g_auto(GStrv) each = g_strsplit(keys, " ", 0);
  for (char **key = each; *key; key++)
    cw_gui_xdotool("key --delay 0 %s", *key);
}

void cw_gui_type(const char *text) {
  run_program((const char *[]){"xdotool", "type", "--delay", "0", "--", text, NULL});
  cw_gui_settle();
}

void cw_gui_picture(const char *name) {
  if (!g_getenv("CW_TEST_PICTURES"))
    return;
  /* Long enough for meshing to end, and for the picture's quality to step up again. */
  for (int64_t end = g_get_monotonic_time() + 5 * G_USEC_PER_SEC / 2; g_get_monotonic_time() < end;)
    run_briefly();
  g_autofree char *path = g_strdup_printf("%s/%s.png", g_getenv("CW_TEST_PICTURES"), name);
  run_program((const char *[]){"import", "-window", "root", "-strip", path, NULL});
}

CwWindow *cw_gui_welcome(void) {
  CwWindow *window = cw_window_new(application);
  gtk_window_maximize(GTK_WINDOW(window));
  gtk_window_present(GTK_WINDOW(window));
  CW_GUI_WAIT(gtk_window_is_active(GTK_WINDOW(window)));
  cw_gui_settle();
  return window;
}

static CwWindow *once_shown(CwWindow *window) {
  CW_GUI_WAIT(window->editor && gtk_widget_get_width(cw_editor_viewport(window->editor)) > 0);
  cw_gui_settle();
  return window;
}

CwWindow *cw_gui_show(CwLevel *level) {
  g_autoptr(CwDocument) document = cw_document_new(level, NULL);
  return once_shown(cw_window_show_document(cw_gui_welcome(), document));
}

CwWindow *cw_gui_sample(const char *name) {
  g_autofree char *file = g_strdup_printf("samples/%s.cwlevel", name);
  g_autofree char *path = cw_test_source_path(file);
  CwWindow *window = cw_gui_welcome();
  cw_open_path(window, path);
  return once_shown(window);
}

CwLevel *cw_gui_lawn(const CwGrid *grid, double half) {
  CwLevel *level = cw_level_create(*grid, &cw_import_loader);
  cw_test_add_slab(level, -half, -half, half, half, -2, 0, "grass");
  return level;
}

const CwLevel *cw_gui_level(CwWindow *window) {
  return cw_document_level(window->document);
}

void cw_gui_close(CwWindow *window) {
  void *document = window->document;
  if (document)
    g_object_add_weak_pointer(document, &document);
  window->discarding = true;
  gtk_window_close(GTK_WINDOW(window));
  CW_GUI_WAIT(document == NULL);
  cw_gui_settle();
}
