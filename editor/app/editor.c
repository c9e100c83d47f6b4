#include "app/editor.h"

#include "app/effects.h"
#include "app/library.h"
#include "app/navigation_panels.h"
#include "app/play.h"
#include "app/preferences.h"
#include "app/viewport.h"
#include "app/widgets.h"
#include "app/world.h"

static const CwPanel panels[] = {
    {"outliner", N_("Outliner"), CW_PANEL_LEFT, cw_outliner_new},
    {"library", N_("Library"), CW_PANEL_LEFT, cw_library_new},
    {"history", N_("History"), CW_PANEL_LEFT, cw_history_page_new},
    {"world", N_("World"), CW_PANEL_LEFT, cw_world_page_new},
    {"inspector", N_("Inspector"), CW_PANEL_RIGHT, cw_inspector_new},
    {"navigation", N_("Navigation"), CW_PANEL_RIGHT, cw_navigation_page_new},
    {"play", N_("Play"), CW_PANEL_RIGHT, cw_play_page_new},
    {"level", N_("Level"), CW_PANEL_RIGHT, cw_level_page_new},
    {"hud", NULL, CW_PANEL_OVER_PLAY, cw_play_hud_new},
    {"play-bar", NULL, CW_PANEL_OVER_PLAY, cw_play_bar_new},
    {"swarm-bar", NULL, CW_PANEL_OVER, cw_swarm_bar_new},
    {"tool-options", NULL, CW_PANEL_OVER, cw_tool_options_new},
    {"problems", NULL, CW_PANEL_BOTTOM, cw_problems_new},
    {"legend", NULL, CW_PANEL_OVER, cw_navigation_legend_new},
    {"surface-legend", NULL, CW_PANEL_OVER, cw_surface_legend_new},
    {"minimap", NULL, CW_PANEL_OVER, cw_minimap_new},
    {"view-switches", NULL, CW_PANEL_OVER, cw_view_switches_new},
    {"map", NULL, CW_PANEL_OVER, cw_full_map_new},
};

/* By CwPanelPlace. These also name the sides in editor.ui and in the remembered layout. */
static const char *const sides[] = {"left", "right"};
static const char *const side_switches[] = {"show_left", "show_right"};

typedef struct {
  CwWorkbench *workbench;
  GtkWidget *viewport;
  GtkNotebook *notebooks[2];
  GtkPaned *splits[2];
  GtkWidget *widgets[G_N_ELEMENTS(panels)];
} Editor;

static void clear_editor(void *editor) {
  g_object_unref(((Editor *)editor)->workbench->session);
}

static void show_page(const Editor *editor, const char *name, bool reveal) {
  for (size_t i = 0; i < G_N_ELEMENTS(panels); i++) {
    if (panels[i].place > CW_PANEL_RIGHT || !g_str_equal(panels[i].name, name))
      continue;
    GtkNotebook *notebook = editor->notebooks[panels[i].place];
    gtk_notebook_set_current_page(notebook, gtk_notebook_page_num(notebook, editor->widgets[i]));
    if (reveal)
      cw_preference_set(side_switches[panels[i].place], NULL);
  }
}

void cw_editor_show_panel(GtkWidget *editor, const char *name) {
  show_page(cw_state(editor), name, true);
}

static void show_inspector(GtkWidget *editor) {
  cw_editor_show_panel(editor, "inspector");
}

static void show_sides(GtkWidget *widget) {
  const Editor *editor = cw_state(widget);
  for (int side = 0; side < 2; side++)
    gtk_widget_set_visible(GTK_WIDGET(editor->notebooks[side]),
                           cw_preference_on(side_switches[side]));
}

/* The play-test and the map each have the viewport to themselves. */
static void clear_viewport(GtkWidget *widget) {
  const Editor *editor = cw_state(widget);
  bool running = editor->workbench->session->playtest->mode == CW_PLAY_RUNNING;
  for (size_t i = 0; i < G_N_ELEMENTS(panels); i++)
    if (panels[i].place == CW_PANEL_OVER)
      gtk_widget_set_child_visible(
          editor->widgets[i],
          !running && (!editor->workbench->shows_map || g_str_equal(panels[i].name, "map")));
}

void cw_editor_remember_layout(GtkWidget *editor) {
  const Editor *state = cw_state(editor);
  for (size_t i = 0; i < G_N_ELEMENTS(panels); i++) {
    GtkNotebook *notebook =
        panels[i].place <= CW_PANEL_RIGHT ? state->notebooks[panels[i].place] : NULL;
    if (!notebook || !gtk_widget_get_mapped(state->widgets[i]))
      continue;
    CwValue *side = cw_value_new_map();
    cw_value_set_text(side, "page", panels[i].name);
    cw_value_set_number(side, "width", gtk_widget_get_width(GTK_WIDGET(notebook)));
    cw_preference_set_key("layout", sides[panels[i].place], side);
  }
}

static int remembered_width(const Editor *editor, int side) {
  int least = 0;
  gtk_widget_get_size_request(GTK_WIDGET(editor->notebooks[side]), &least, NULL);
  return (int)fmax(
      least, fmin(1000, cw_value_get_number(cw_value_get(cw_preference("layout"), sides[side]),
                                            CW_KEY_WIDTH)));
}

/* A split's position counts from its left, so the right panel's waits until there is a width. */
static gboolean place_right_split(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
  const Editor *editor = cw_state(widget);
  int width = gtk_widget_get_width(GTK_WIDGET(editor->splits[CW_PANEL_RIGHT]));
  if (width > 0)
    gtk_paned_set_position(editor->splits[CW_PANEL_RIGHT],
                           width - remembered_width(editor, CW_PANEL_RIGHT) - 1);
  return width == 0;
}

/* A notebook can turn its pages only once it is in a window. */
static void show_remembered_pages(GtkWidget *widget) {
  for (int side = 0; side < 2; side++)
    show_page(cw_state(widget),
              cw_value_get_text(cw_value_get(cw_preference("layout"), sides[side]), "page"), false);
}

static gboolean focus_viewport(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
  gtk_widget_grab_focus(cw_editor_viewport(widget));
  return G_SOURCE_REMOVE;
}

/* After a click on a tab GTK focuses the page's first field, where a tool's key would be typed. */
static void on_page_switched(GtkWidget *notebook, GtkWidget *page, unsigned number,
                             GtkWidget *widget) {
  if (gtk_widget_get_mapped(notebook) && !gtk_widget_is_focus(notebook))
    gtk_widget_add_tick_callback(widget, focus_viewport, NULL, NULL);
}

static void add_panels(Editor *editor, GtkOverlay *overlay, GtkBox *centre) {
  for (size_t i = 0; i < G_N_ELEMENTS(panels); i++) {
    GtkWidget *widget = editor->widgets[i] = panels[i].create(editor->workbench);
    if (panels[i].place >= CW_PANEL_OVER) {
      gtk_overlay_add_overlay(overlay, widget);
    } else if (panels[i].place == CW_PANEL_BOTTOM) {
      gtk_box_append(centre, widget);
    } else {
      GtkNotebook *notebook = editor->notebooks[panels[i].place];
      gtk_notebook_append_page(notebook, widget, gtk_label_new(_(panels[i].title)));
      g_object_set(gtk_notebook_get_page(notebook, widget), "tab-expand", true, NULL);
    }
  }
}

GtkWidget *cw_editor_new(CwWorkbench *workbench) {
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_RESOURCES "editor.ui");
  GtkBox *root = GTK_BOX(gtk_builder_get_object(builder, "editor"));
  GtkBox *body = GTK_BOX(gtk_builder_get_object(builder, "body"));
  GtkBox *centre = GTK_BOX(gtk_builder_get_object(builder, "centre"));
  GtkWidget *widget = g_object_new(ADW_TYPE_BIN, "child", root, NULL);
  Editor *editor = cw_state_new(widget, sizeof(Editor), clear_editor);
  editor->workbench = workbench;
  g_object_ref(workbench->session);
  for (int side = 0; side < 2; side++) {
    g_autofree char *split = g_strconcat(sides[side], "_split", NULL);
    editor->notebooks[side] = GTK_NOTEBOOK(gtk_builder_get_object(builder, sides[side]));
    editor->splits[side] = GTK_PANED(gtk_builder_get_object(builder, split));
    g_signal_connect_object(editor->notebooks[side], "switch-page", G_CALLBACK(on_page_switched),
                            widget, 0);
  }
  GtkWidget *overlay = cw_viewport_new(workbench, &editor->viewport);
  cw_accept_library_items(editor->viewport, workbench);
  gtk_box_append(centre, overlay);
  gtk_box_prepend(body, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
  gtk_box_prepend(body, cw_tool_rail_new(workbench));
  gtk_box_append(root, cw_status_line_new(workbench));
  add_panels(editor, GTK_OVERLAY(overlay), centre);

  g_signal_connect(widget, "realize", G_CALLBACK(show_remembered_pages), NULL);
  gtk_paned_set_position(editor->splits[CW_PANEL_LEFT], remembered_width(editor, CW_PANEL_LEFT));
  gtk_widget_add_tick_callback(widget, place_right_split, NULL, NULL);
  show_sides(widget);
  cw_sync(widget, cw_preferences(), "changed", show_sides);
  g_signal_connect_object(workbench->session->playtest, "changed", G_CALLBACK(clear_viewport),
                          widget, G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "redraw", G_CALLBACK(clear_viewport), widget,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "inspect", G_CALLBACK(show_inspector), widget,
                          G_CONNECT_SWAPPED);
  return widget;
}

GtkWidget *cw_editor_viewport(GtkWidget *editor) {
  return ((Editor *)cw_state(editor))->viewport;
}
