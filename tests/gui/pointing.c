/* Finding widgets and places in the level, and bringing the pointer to them. */
#include "gui/driver.h"

#include "app/shell/editor.h"

#include <gdk/x11/gdkx.h>

static void point_in(GtkWidget *widget, double x, double y) {
  GtkNative *native = gtk_widget_get_native(widget);
  double left = 0;
  double top = 0;
  gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y);
  gtk_native_get_surface_transform(native, &left, &top);
  GtkWidget *under = gtk_widget_pick(GTK_WIDGET(native), x, y, GTK_PICK_DEFAULT);
  if (!under || !(under == widget || gtk_widget_is_ancestor(under, widget) ||
                  gtk_widget_is_ancestor(widget, under))) {
    cw_gui_picture("failure");
    g_error("%s is covered at %g, %g by %s", G_OBJECT_TYPE_NAME(widget), x, y,
            under ? G_OBJECT_TYPE_NAME(under) : "nothing");
  }
  int scale = gtk_widget_get_scale_factor(widget);
  unsigned long surface = gdk_x11_surface_get_xid(gtk_native_get_surface(native));
  /* A popup that has just closed still gets one motion, so a hand's first move is made too. */
  static unsigned long last_surface;
  for (int off = surface != last_surface; off >= 0; off--)
    cw_gui_xdotool("mousemove --window %lu %ld %ld", surface, lround((x + left) * scale) + off,
                   lround((y + top) * scale));
  last_surface = surface;
}

static void click(void) {
  cw_gui_xdotool("mousedown 1 mouseup 1");
}

void cw_gui_point_at(CwWindow *window, CwVec3 point) {
  double x = 0;
  double y = 0;
  g_assert_true(cw_camera_project(&window->workbench->camera, point, &x, &y));
  point_in(cw_editor_viewport(window->editor), x, y);
}

void cw_gui_click_at(CwWindow *window, CwVec3 point) {
  cw_gui_point_at(window, point);
  click();
}

void cw_gui_drag(CwWindow *window, CwVec3 from, CwVec3 to) {
  cw_gui_point_at(window, from);
  cw_gui_xdotool("mousedown 1");
  cw_gui_point_at(window, to);
  cw_gui_xdotool("mouseup 1");
}

void cw_gui_look_at(CwWindow *window, CwVec3 point, double metres) {
  CwCamera camera = window->workbench->camera;
  CwVec3 half = {metres, 0, metres};
  cw_camera_frame(&camera, (CwBox){cw_subtract(point, half), cw_add(point, half)});
  cw_workbench_set_camera(window->workbench, camera);
  cw_gui_settle();
}

const char *cw_gui_drawn(CwWindow *window, const char *part) {
  g_autoptr(GPtrArray) drawings = cw_workbench_drawings(window->workbench);
  for (size_t i = 0; i < drawings->len; i++) {
    const GArray *labels = ((const CwDebugDraw *)drawings->pdata[i])->labels;
    for (size_t j = 0; j < labels->len; j++)
      if (strstr(g_array_index(labels, CwDebugLabel, j).text, part))
        return g_array_index(labels, CwDebugLabel, j).text;
  }
  return NULL;
}

typedef bool (*Match)(GtkWidget *widget, const char *text);

static GtkWidget *search(GtkWidget *widget, Match matches, const char *text) {
  if (!gtk_widget_get_mapped(widget))
    return NULL;
  GtkWidget *found = matches(widget, text) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = search(child, matches, text);
  return found;
}

static bool is_named(GtkWidget *widget, const char *name) {
  GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
  if (GTK_IS_LABEL(widget) ||
      !gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
    return false;
  g_autofree char *other =
      gtk_test_accessible_check_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, name);
  return other == NULL;
}

static bool is_drop_down_named(GtkWidget *widget, const char *name) {
  return GTK_IS_DROP_DOWN(widget) && is_named(widget, name) && gtk_widget_get_width(widget) > 0;
}

/* The rail's groups share their words with tabs, and are found by their own names. */
static bool reads(GtkWidget *widget, const char *text) {
  GtkWidget *button = gtk_widget_get_ancestor(widget, GTK_TYPE_BUTTON);
  return GTK_IS_LABEL(widget) && !(button && gtk_widget_has_css_class(button, "group")) &&
         g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), text);
}

static bool mentions(GtkWidget *widget, const char *part) {
  return GTK_IS_LABEL(widget) && strstr(gtk_label_get_text(GTK_LABEL(widget)), part);
}

static bool scrolls(GtkWidget *widget, const char *unused) {
  return GTK_IS_SCROLLED_WINDOW(widget);
}

GtkWidget *cw_gui_find(void *root, const char *name) {
  GtkWidget *named = search(root, is_named, name);
  return named ? named : search(root, reads, name);
}

GtkWidget *cw_gui_find_text(void *root, const char *part) {
  return search(root, mentions, part);
}

static void scroll_to(GtkWidget *widget) {
  GtkWidget *scrolled = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;
  if (!scrolled || !gtk_widget_compute_bounds(widget, scrolled, &bounds))
    return;
  GtkAdjustment *vertical = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scrolled));
  double top = gtk_adjustment_get_value(vertical) + bounds.origin.y;
  gtk_adjustment_clamp_page(vertical, top, top + bounds.size.height);
  cw_gui_settle();
}

/* A spin button has its text at the left and its buttons at the right. */
void cw_gui_point(GtkWidget *widget) {
  scroll_to(widget);
  point_in(widget, GTK_IS_SPIN_BUTTON(widget) ? 8 : gtk_widget_get_width(widget) / 2.0,
           gtk_widget_get_height(widget) / 2.0);
}

static GtkWidget *await(void *root, const char *name) {
  GtkWidget *widget = NULL;
  for (int64_t since = g_get_monotonic_time();
       !(widget = cw_gui_find(root, name)) || gtk_widget_get_width(widget) == 0;)
    cw_gui_wait_more(since, name);
  return widget;
}

void cw_gui_press(void *root, const char *name) {
  cw_gui_point(await(root, name));
  click();
}

void cw_gui_enter(CwWindow *window, const char *name, const char *text) {
  cw_gui_press(window, name);
  cw_gui_keys("ctrl+a");
  cw_gui_type(text);
  cw_gui_keys("Return");
}

void cw_gui_choose(void *root, const char *name, const char *label) {
  GtkWidget *drop_down = NULL;
  CW_GUI_WAIT((drop_down = search(root, is_drop_down_named, name)));
  cw_gui_point(drop_down);
  click();
  GtkWidget *list = gtk_widget_get_last_child(drop_down);
  GtkWidget *scrolled = search(list, scrolls, NULL);
  GtkAdjustment *vertical = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scrolled));
  for (int page = 0; page < 20 && !cw_gui_find(list, label); page++) {
    gtk_adjustment_set_value(vertical, page * gtk_adjustment_get_page_size(vertical));
    cw_gui_settle();
  }
  cw_gui_press(list, label);
  CW_GUI_WAIT(!gtk_widget_get_mapped(list));
}

void cw_gui_command(const char *name) {
  cw_gui_keys("ctrl+shift+p");
  cw_gui_type(name);
  cw_gui_keys("Return");
}

static GtkWindow *find_dialog(const char *heading) {
  GListModel *windows = gtk_window_get_toplevels();
  for (unsigned i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
    const char *title = gtk_window_get_title(window);
    if (gtk_widget_get_mapped(GTK_WIDGET(window)) && g_strcmp0(title, heading) == 0)
      return window;
  }
  return NULL;
}

GtkWindow *cw_gui_dialog(const char *heading) {
  GtkWindow *dialog = NULL;
  for (int64_t since = g_get_monotonic_time();
       !(dialog = find_dialog(heading)) || !gtk_window_is_active(dialog);)
    cw_gui_wait_more(since, heading);
  cw_gui_settle();
  return dialog;
}

static bool some_window_is_active(void) {
  GListModel *windows = gtk_window_get_toplevels();
  bool active = g_list_model_get_n_items(windows) == 0;
  for (unsigned i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
    active |= gtk_widget_get_mapped(GTK_WIDGET(window)) && gtk_window_is_active(window);
  }
  return active;
}

static void await_closing(const char *heading) {
  CW_GUI_WAIT(!find_dialog(heading) && some_window_is_active());
  cw_gui_settle();
}

void cw_gui_answer(const char *heading, const char *button) {
  cw_gui_press(cw_gui_dialog(heading), button);
  await_closing(heading);
}

/* A chooser ignores Enter while it is still reading the folder, so that is pressed until it goes.
 */
void cw_gui_choose_file(const char *title, const char *path) {
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(cw_gui_dialog(title));
  bool saving = gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;
  cw_gui_keys(saving ? "ctrl+a" : "ctrl+l");
  cw_gui_type(path);
  for (int tries = 0; tries < 30 && find_dialog(title); tries++) {
    cw_gui_keys("Return");
    int64_t end = g_get_monotonic_time() + G_USEC_PER_SEC;
    CW_GUI_WAIT(!find_dialog(title) || g_get_monotonic_time() > end);
  }
  await_closing(title);
}
