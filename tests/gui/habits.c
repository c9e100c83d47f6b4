/* Keys, the palette, history, recovery and what every control owes its user. */
#include "gui/driver.h"

#include "app/dialogs/exporting.h"
#include "app/dialogs/opening.h"
#include "app/widgets/actions.h"
#include "app/widgets/preferences.h"
#include "import/import.h"
#include "schema/schemas.h"

#include <signal.h>

static CwWindow *lawn(void) {
  CwGrid grid = cw_grid(CW_GRID_HEX, 0.6);
  return cw_gui_show(cw_gui_lawn(&grid, 6));
}

static void test_no_key_is_taken_twice(void) {
  g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  CW_EACH_ACTION (action) {
    g_auto(GStrv) keys = g_strsplit(cw_action_keys(action), "|", 0);
    for (char **key = keys; *key; key++) {
      g_autoptr(GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string(*key);
      char *usual = gtk_shortcut_trigger_to_string(trigger);
      if (g_hash_table_contains(owners, usual))
        g_error("%s is the key of %s and of %s", usual, action->name,
                (const char *)g_hash_table_lookup(owners, usual));
      g_hash_table_insert(owners, usual, (char *)action->name);
    }
  }
  g_assert_cmpuint(g_hash_table_size(owners), >, 50);
}

static void test_looking_changes_nothing(void) {
  static const char *const tabs[] = {"Inspector", "World", "Navigation", "Library", "History"};
  CwWindow *window = cw_gui_sample("range");
  const CwLevel *opened = cw_gui_level(window);
  for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++) {
    cw_gui_press(window, tabs[i]);
    g_assert_true(cw_gui_level(window) == opened);
  }
  cw_gui_close(window);
}

static void test_keys(void) {
  CwWindow *window = lawn();
  cw_gui_press(window, "Navigation");
  cw_gui_keys("m");
  g_assert_true(window->workbench->tool == &cw_measure_tool);
  cw_gui_keys("v");
  cw_gui_press(window, "Outliner");
  cw_gui_press(window, "Search objects");
  cw_gui_type("big 2");
  g_assert_true(window->workbench->tool == &cw_select_tool);
  g_assert_cmpint(window->workbench->camera.view, ==, CW_VIEW_ISOMETRIC);
  cw_gui_command("top vi");
  g_assert_cmpint(window->workbench->camera.view, ==, CW_VIEW_TOP);

  cw_gui_keys("ctrl+question");
  cw_gui_press(cw_gui_dialog("Keyboard Shortcuts"), "Sculpt");
  cw_gui_dialog("Sculpt");
  cw_gui_keys("b");
  cw_gui_dialog("Keyboard Shortcuts");
  cw_gui_picture("shortcuts");
  cw_gui_keys("Escape");
  CW_GUI_WAIT(gtk_window_is_active(GTK_WINDOW(window)));
  cw_gui_click_at(window, cw_vec3(0, 0, 0));
  cw_gui_keys("b");
  g_assert_true(window->workbench->tool == &cw_sculpt_tool);
  cw_preference_set("keys", NULL);
  cw_gui_close(window);
}

static void test_history_and_camera(void) {
  CwWindow *window = lawn();
  g_autoptr(CwLevel) before = cw_level_copy(cw_gui_level(window));
  cw_gui_keys("m");
  cw_gui_drag(window, cw_vec3(0, 0, 0), cw_vec3(0, 0, 3.6));
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cw_gui_drawn(window, "across"), NULL), 3.6, 0.08);

  cw_gui_keys("x");
  cw_gui_point_at(window, cw_vec3(-3, 0, 0));
  cw_gui_xdotool("mousedown 1 mousemove_relative 60 0");
  cw_gui_keys("Escape");
  cw_gui_xdotool("mouseup 1");
  cw_test_assert_same_file(cw_gui_level(window), before);
  cw_gui_click_at(window, cw_vec3(0, 0, 0));
  cw_gui_keys("h");
  cw_gui_click_at(window, cw_vec3(3, 0, 3));
  cw_gui_press(window, "History");
  cw_gui_press(cw_gui_find(window, "History"), cw_document_step_label(window->document, 0));
  cw_test_assert_same_file(cw_gui_level(window), before);

  CwCamera marked = window->workbench->camera;
  cw_gui_point_at(window, cw_vec3(3, 0, 3));
  cw_gui_keys("ctrl+1 F3");
  g_assert_nonnull(cw_gui_find_text(window, "triangles"));
  cw_gui_xdotool("click 4 mousedown 2 mousemove_relative 40 20 mouseup 2");
  g_assert_cmpfloat(window->workbench->camera.distance, <, marked.distance);
  cw_gui_xdotool("keydown alt mousedown 1 mousemove_relative 40 0 mouseup 1 keyup alt");
  g_assert_cmpfloat(window->workbench->camera.yaw, !=, marked.yaw);
  cw_gui_keys("alt+1 F3");
  g_assert_cmpfloat(cw_distance(window->workbench->camera.target, marked.target), <, 0.01);
  g_assert_cmpfloat(window->workbench->camera.yaw, ==, marked.yaw);
  cw_gui_close(window);

  window = lawn();
  g_assert_true(GTK_IS_LIST_BOX(cw_gui_find(window, "History")));
  cw_gui_close(window);
}

static bool is_control(GtkWidget *widget) {
  return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_EDITABLE(widget) ||
         GTK_IS_DROP_DOWN(widget) || GTK_IS_MENU_BUTTON(widget) || GTK_IS_SWITCH(widget) ||
         GTK_IS_SCALE(widget) || GTK_IS_COLOR_BUTTON(widget) || ADW_IS_SPLIT_BUTTON(widget);
}

static bool takes_focus(GtkWidget *widget) {
  bool takes = gtk_widget_get_focusable(widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !takes;
       child = gtk_widget_get_next_sibling(child))
    takes = takes_focus(child);
  return takes;
}

static unsigned check_controls(GtkWidget *widget) {
  if (!gtk_widget_get_mapped(widget) || GTK_IS_WINDOW_CONTROLS(widget) ||
      g_str_equal(gtk_widget_get_css_name(widget), "tabs"))
    return 0;
  if (is_control(widget)) {
    const char *tooltip = gtk_widget_get_tooltip_text(widget);
    if (!tooltip || !takes_focus(widget) ||
        !gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL))
      g_error("A %s in a %s (%s) lacks a tooltip, a name or the focus", G_OBJECT_TYPE_NAME(widget),
              G_OBJECT_TYPE_NAME(gtk_widget_get_parent(widget)), tooltip ? tooltip : "");
    return 1;
  }
  unsigned count = 0;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    count += check_controls(child);
  if (GTK_IS_IMAGE(widget) && gtk_image_get_icon_name(GTK_IMAGE(widget)))
    g_assert_true(gtk_icon_theme_has_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                          gtk_image_get_icon_name(GTK_IMAGE(widget))));
  return count;
}

static void check_window(CwWindow *window) {
  int least = 0;
  cw_gui_settle();
  g_assert_cmpuint(check_controls(GTK_WIDGET(window)), >, 30);
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  g_assert_cmpint(least, <=, 1280);
}

static void check_pages(CwWindow *window, GtkWidget *widget) {
  for (int i = 0; GTK_IS_NOTEBOOK(widget) && i < gtk_notebook_get_n_pages(GTK_NOTEBOOK(widget));
       i++) {
    gtk_notebook_set_current_page(GTK_NOTEBOOK(widget), i);
    check_window(window);
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !GTK_IS_NOTEBOOK(widget);
       child = gtk_widget_get_next_sibling(child))
    check_pages(window, child);
}

static void test_every_control_is_described(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_gui_lawn(&grid, 2);
  cw_test_place(level, "{'type': 'light', 'properties': {'lit': true}}");
  CwWindow *window = cw_gui_show(level);
  cw_gui_keys("ctrl+a");
  check_pages(window, GTK_WIDGET(window));
  GtkIconTheme *icons = gtk_icon_theme_get_for_display(gdk_display_get_default());
  for (const CwTool *const *tool = cw_tools; *tool; tool++) {
    g_autofree char *icon = g_strconcat("cw-", (*tool)->schema.name, "-symbolic", NULL);
    g_assert_true((*tool)->group == CW_TOOLS_UNLISTED || gtk_icon_theme_has_icon(icons, icon));
    cw_workbench_set_tool(window->workbench, *tool);
    check_window(window);
  }
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    const CwValue *all = cw_catalog_list(cw_gui_level(window)->catalog, (*kind)->name);
    if (cw_value_count(all) > 0)
      cw_workbench_inspect(window->workbench, (*kind)->name, cw_value_key(all, 0));
    check_window(window);
  }
  cw_gui_close(window);
}

static void test_file_changed_on_disk(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  g_autofree char *path = cw_test_path("shared.cwlevel");
  g_autoptr(CwLevel) mine = cw_gui_lawn(&grid, 2);
  g_autoptr(CwLevel) theirs = cw_gui_lawn(&grid, 3);
  g_assert_true(cw_level_save(mine, path, NULL));
  CwWindow *window = cw_gui_welcome();
  cw_open_path(window, path);
  CW_GUI_WAIT(window->document);
  g_assert_true(cw_level_save(theirs, path, NULL));
  GtkWindow *question = cw_gui_dialog("“shared.cwlevel” Has Changed on Disk");
  g_assert_true(
      gtk_widget_is_ancestor(cw_gui_find(question, "Reload"), gtk_window_get_focus(question)));
  cw_gui_answer("“shared.cwlevel” Has Changed on Disk", "Reload");
  cw_test_assert_same_file(cw_gui_level(window), theirs);
  cw_gui_keys("ctrl+z");
  cw_test_assert_same_file(cw_gui_level(window), mine);
  cw_gui_close(window);
}

static size_t cells_in_autosave(void) {
  g_autofree char *folder = cw_autosave_folder();
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(CwLevel) level = g_str_has_suffix(name, ".autosave.cwlevel")
                                   ? cw_level_load(path, &cw_import_loader, NULL)
                                   : NULL;
    if (level)
      return level->terrain.cell_count;
  }
  return 0;
}

/* Here the editor is the program itself, so that it can be killed. */
static void test_killed_in_mid_edit(void) {
  g_autofree char *program = cw_test_build_path("editor/app/causeway");
  g_autofree char *path = cw_test_path("victim.cwlevel");
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  g_autoptr(CwLevel) level = cw_gui_lawn(&grid, 8);
  g_assert_true(cw_level_save(level, path, NULL));
  cw_preference_set("autosave", cw_value_new_number(0.1));
  cw_preference_set("layout", NULL);
  cw_preferences_flush();
  g_autoptr(GSubprocess) editor =
      g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, program, path, NULL);
  cw_gui_xdotool("search --sync --onlyvisible --name ^victim windowactivate --sync");
  /* Until it has drawn its first frame, a click may find nothing to erase. */
  for (int64_t since = g_get_monotonic_time(); cells_in_autosave() == 0;) {
    cw_gui_xdotool("key x mousemove 640 380 mousemove 641 380 click 1 sleep 0.3");
    cw_gui_wait_more(since, "an autosave");
  }
  g_assert_cmpuint(cells_in_autosave(), <, 256);
  size_t saved = cells_in_autosave();
  cw_gui_xdotool("mousedown 1 mousemove_relative 80 0");
  g_subprocess_send_signal(editor, SIGKILL);
  g_assert_true(g_subprocess_wait(editor, NULL, NULL));
  cw_gui_xdotool("mouseup 1");

  g_application_activate(g_application_get_default());
  CwWindow *window =
      CW_WINDOW(gtk_window_get_transient_for(cw_gui_dialog("Recover Unsaved Work?")));
  cw_gui_answer("Recover Unsaved Work?", "Recover");
  g_assert_cmpuint(cw_gui_level(window)->terrain.cell_count, <=, saved);
  g_assert_cmpuint(cw_gui_level(window)->terrain.cell_count, >, 200);
  g_assert_cmpstr(cw_document_path(window->document), ==, path);
  g_assert_true(cw_document_is_modified(window->document));
  cw_gui_close(window);
  g_assert_cmpuint(cells_in_autosave(), ==, 0);
}

static void test_forms_keep_every_digit(void) {
  CwWindow *window = cw_gui_welcome();
  cw_gui_keys("ctrl+n");
  cw_gui_dialog("New Level");
  cw_gui_keys("ctrl+a");
  cw_gui_type("1.1547");
  cw_gui_keys("Tab");
  cw_gui_picture("new-level-digits");
  cw_gui_answer("New Level", "Create");
  CW_GUI_WAIT(window->workbench);
  g_assert_cmpfloat(cw_gui_level(window)->terrain.grid.size, ==, 1.1547);

  g_autoptr(CwValue) place = cw_test_value("{'op':'place', 'type':'spawner', 'count':7}");
  g_assert_true(cw_document_apply(window->document, NULL, place, NULL));
  cw_document_select_placed(window->document);
  cw_gui_enter(window, "Radius", "3.1415926");
  cw_gui_enter(window, "Position X", "-12.345678");
  cw_gui_enter(window, "Count", "2.5");
  cw_gui_picture("inspector-digits");
  const CwEntity *spawner = cw_level_entity(cw_gui_level(window), 1);
  g_assert_cmpfloat(cw_value_get_number(spawner->values, "radius"), ==, 3.1415926);
  g_assert_cmpfloat(spawner->at.x, ==, -12.345678);
  g_assert_cmpfloat(cw_value_get_number(spawner->values, "count"), ==, 7);
  g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(cw_gui_find(window, "Position X"))), ==,
                  "-12.345678");
  cw_gui_close(window);
}

static void test_export_spares_the_model(void) {
  const char *mesh = "v 0 0 0\nv 0 0 9\nv 9 0 9\nf 1 2 3\n";
  g_autofree char *path = cw_test_write("house.obj", mesh);
  CwWindow *window = lawn();
  g_autoptr(CwValue) define = cw_test_value("{'op':'define', 'kind':'model', 'name':'house'}");
  cw_value_set_text(define, "mesh", path);
  g_assert_true(cw_document_apply(window->document, NULL, define, NULL));
  window->last_export = (CwExport){cw_exporter_for(path, NULL, NULL), g_strdup(path)};
  cw_export_again(window);
  g_assert_nonnull(cw_gui_find_text(cw_gui_dialog("The Level Wasn't Exported"), "the level uses"));
  cw_gui_answer("The Level Wasn't Exported", "Close");
  g_autofree char *kept = NULL;
  g_assert_true(g_file_get_contents(path, &kept, NULL, NULL));
  g_assert_cmpstr(kept, ==, mesh);
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/no-key-is-taken-twice", test_no_key_is_taken_twice);
  g_test_add_func("/looking-changes-nothing", test_looking_changes_nothing);
  g_test_add_func("/keys", test_keys);
  g_test_add_func("/history-and-camera", test_history_and_camera);
  g_test_add_func("/every-control-is-described", test_every_control_is_described);
  g_test_add_func("/file-changed-on-disk", test_file_changed_on_disk);
  g_test_add_func("/forms-keep-every-digit", test_forms_keep_every_digit);
  g_test_add_func("/export-spares-the-model", test_export_spares_the_model);
  g_test_add_func("/killed-in-mid-edit", test_killed_in_mid_edit);
  return cw_gui_run();
}
