#include "app/shell/editor.h"

#include "app/panels/bots_page.h"
#include "app/panels/comparison_card.h"
#include "app/panels/ending_card.h"
#include "app/panels/history_page.h"
#include "app/panels/inspector.h"
#include "app/panels/library.h"
#include "app/panels/map_panels.h"
#include "app/panels/navigation_legend.h"
#include "app/panels/navigation_page.h"
#include "app/panels/outliner.h"
#include "app/panels/play_bar.h"
#include "app/panels/play_page.h"
#include "app/panels/problems.h"
#include "app/panels/signal_list.h"
#include "app/panels/status_line.h"
#include "app/panels/storey_switcher.h"
#include "app/panels/surface_legend.h"
#include "app/panels/swarm_bar.h"
#include "app/panels/tool_options.h"
#include "app/panels/tool_rail.h"
#include "app/panels/view_switches.h"
#include "app/panels/world_page.h"
#include "app/viewport/play_hud.h"
#include "app/viewport/viewport.h"
#include "app/widgets/library_item.h"
#include "app/widgets/preferences.h"
#include "app/widgets/wire_popover.h"

typedef enum {
  CW_PANEL_LEFT,   /* a page beside the tool rail */
  CW_PANEL_RIGHT,  /* a page beside the viewport */
  CW_PANEL_BOTTOM, /* under the viewport */
  CW_PANEL_OVER, /* over the viewport, where its alignment puts it; the style "floating" suits it */
  CW_PANEL_OVER_PLAY, /* the same, but it stays while a play-test runs */
} CwPanelPlace;

typedef struct {
  const char *name, *title; /* the action win.show-panel takes the name */
  CwPanelPlace place;
  const CwPanelInfo *info;
  GtkWidget *(*create)(CwWorkbench *workbench); /* for one that is generated, or drawn */
} Entry;

static const Entry panels[] = {
    {"outliner", N_("Outliner"), CW_PANEL_LEFT, &cw_outliner},
    {"library", N_("Library"), CW_PANEL_LEFT, &cw_library},
    {"history", N_("History"), CW_PANEL_LEFT, &cw_history_page},
    {"world", N_("World"), CW_PANEL_LEFT, &cw_world_page},
    {"inspector", N_("Inspector"), CW_PANEL_RIGHT, &cw_inspector},
    {"navigation", N_("Navigation"), CW_PANEL_RIGHT, &cw_navigation_page},
    {"play", N_("Play"), CW_PANEL_RIGHT, &cw_play_page},
    {"bots", N_("Bots"), CW_PANEL_RIGHT, &cw_bots_page},
    {"hud", NULL, CW_PANEL_OVER_PLAY, .create = cw_play_hud_new},
    {"play-bar", NULL, CW_PANEL_OVER_PLAY, &cw_play_bar},
    {"signals", NULL, CW_PANEL_OVER, &cw_signal_list},
    {"ending", NULL, CW_PANEL_OVER_PLAY, &cw_ending_card},
    {"swarm-bar", NULL, CW_PANEL_OVER, &cw_swarm_bar},
    {"tool-options", NULL, CW_PANEL_OVER, .create = cw_tool_options_new},
    {"comparison", NULL, CW_PANEL_BOTTOM, &cw_comparison_card},
    {"problems", NULL, CW_PANEL_BOTTOM, &cw_problems},
    {"legend", NULL, CW_PANEL_OVER, &cw_navigation_legend},
    {"surface-legend", NULL, CW_PANEL_OVER, &cw_surface_legend},
    {"minimap", NULL, CW_PANEL_OVER, .create = cw_minimap_new},
    {"view-switches", NULL, CW_PANEL_OVER, &cw_view_switches},
    {"storeys", NULL, CW_PANEL_OVER, &cw_storey_switcher},
    {"wire", NULL, CW_PANEL_OVER, .create = cw_wire_card_new},
    {"map", NULL, CW_PANEL_OVER, .create = cw_full_map_new},
};

/* By CwPanelPlace. These also name the sides in editor.ui and in the remembered layout. */
static const char *const sides[] = {"left", "right"};
static const char *const side_switches[] = {"show_left", "show_right"};

typedef struct {
  CwPanel panel;
  GtkBox *editor, *body, *centre;
  GtkWidget *viewport;
  GtkNotebook *notebooks[2];
  GtkPaned *splits[2];
  GtkWidget *widgets[G_N_ELEMENTS(panels)];
} Self;

static void show_page(const Self *editor, const char *name, bool reveal) {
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
  CwWorkbench *workbench = ((Self *)editor)->panel.workbench;
  if (!g_str_equal(name, "level")) {
    show_page((Self *)editor, name, true);
    return;
  }
  /* The inspector shows the level while nothing is selected. */
  cw_document_select(workbench->document, NULL, CW_SELECT_REPLACE);
  cw_workbench_inspect(workbench, NULL, NULL);
}

static void show_inspector(GtkWidget *editor) {
  cw_editor_show_panel(editor, "inspector");
}

static void show_library(GtkWidget *editor) {
  cw_editor_show_panel(editor, "library");
}

static void show_siblings(GtkWidget *kept, bool shown) {
  for (GtkWidget *child = gtk_widget_get_first_child(gtk_widget_get_parent(kept)); child;
       child = gtk_widget_get_next_sibling(child))
    gtk_widget_set_visible(child, shown || child == kept);
}

/* A running play-test has the whole window. */
static void show_sides(GtkWidget *widget) {
  const Self *editor = (Self *)widget;
  bool edits = editor->panel.workbench->session->playtest->mode != CW_PLAY_RUNNING;
  for (int side = 0; side < 2; side++)
    gtk_widget_set_visible(GTK_WIDGET(editor->notebooks[side]),
                           edits && cw_preference_on(side_switches[side]));
  show_siblings(GTK_WIDGET(editor->body), edits);
  show_siblings(GTK_WIDGET(editor->splits[CW_PANEL_LEFT]), edits);
  show_siblings(gtk_widget_get_parent(editor->viewport), edits);
}

/* The play-test and the map each have the viewport to themselves. */
static void clear_viewport(GtkWidget *widget) {
  const Self *editor = (Self *)widget;
  bool running = editor->panel.workbench->session->playtest->mode == CW_PLAY_RUNNING;
  for (size_t i = 0; i < G_N_ELEMENTS(panels); i++)
    if (panels[i].place == CW_PANEL_OVER)
      gtk_widget_set_child_visible(
          editor->widgets[i],
          !running && (!editor->panel.workbench->shows_map || g_str_equal(panels[i].name, "map")));
}

void cw_editor_remember_layout(GtkWidget *editor) {
  const Self *state = (Self *)editor;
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

static int remembered_width(const Self *editor, int side) {
  int least = 0;
  gtk_widget_get_size_request(GTK_WIDGET(editor->notebooks[side]), &least, NULL);
  return (int)fmax(
      least, fmin(1000, cw_value_get_number(cw_value_get(cw_preference("layout"), sides[side]),
                                            CW_KEY_WIDTH)));
}

/* A split's position counts from its left, so the right panel's waits until there is a width. */
static gboolean place_right_split(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
  const Self *editor = (Self *)widget;
  int width = gtk_widget_get_width(GTK_WIDGET(editor->splits[CW_PANEL_RIGHT]));
  if (width > 0)
    gtk_paned_set_position(editor->splits[CW_PANEL_RIGHT],
                           width - remembered_width(editor, CW_PANEL_RIGHT) - 1);
  return width == 0;
}

/* A notebook can turn its pages only once it is in a window. */
static void show_remembered_pages(GtkWidget *widget) {
  for (int side = 0; side < 2; side++)
    show_page((Self *)widget,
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

static void add_panels(Self *editor, GtkOverlay *overlay, GtkBox *centre) {
  for (size_t i = 0; i < G_N_ELEMENTS(panels); i++) {
    GtkWidget *widget = editor->widgets[i] =
        panels[i].info ? cw_panel_new(panels[i].info, editor->panel.workbench)
                       : panels[i].create(editor->panel.workbench);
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

static void attach(Self *editor) {
  GtkWidget *widget = GTK_WIDGET(editor);
  CwWorkbench *workbench = editor->panel.workbench;
  for (int side = 0; side < 2; side++)
    g_signal_connect_object(editor->notebooks[side], "switch-page", G_CALLBACK(on_page_switched),
                            widget, 0);
  GtkWidget *overlay = cw_viewport_new(workbench, &editor->viewport);
  cw_accept_library_items(editor->viewport, workbench);
  gtk_box_append(editor->centre, overlay);
  gtk_box_prepend(editor->body, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
  gtk_box_prepend(editor->body, cw_tool_rail_new(workbench));
  gtk_box_append(editor->editor, cw_panel_new(&cw_status_line, workbench));
  add_panels(editor, GTK_OVERLAY(overlay), editor->centre);

  g_signal_connect(widget, "realize", G_CALLBACK(show_remembered_pages), NULL);
  gtk_paned_set_position(editor->splits[CW_PANEL_LEFT], remembered_width(editor, CW_PANEL_LEFT));
  gtk_widget_add_tick_callback(widget, place_right_split, NULL, NULL);
  show_sides(widget);
  cw_sync(widget, cw_preferences(), "changed", show_sides);
  g_signal_connect_object(workbench->session->playtest, "changed", G_CALLBACK(clear_viewport),
                          widget, G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench->session->playtest, "changed", G_CALLBACK(show_sides), widget,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "redraw", G_CALLBACK(clear_viewport), widget,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "browse", G_CALLBACK(show_library), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "inspect", G_CALLBACK(show_inspector), widget,
                          G_CONNECT_SWAPPED);
}

static const CwTemplateBinding bindings[] = {
    CW_CHILD(editor),
    CW_CHILD(body),
    CW_CHILD(centre),
    {"left", offsetof(Self, notebooks[CW_PANEL_LEFT])},
    {"right", offsetof(Self, notebooks[CW_PANEL_RIGHT])},
    {"left_split", offsetof(Self, splits[CW_PANEL_LEFT])},
    {"right_split", offsetof(Self, splits[CW_PANEL_RIGHT])},
    {NULL}};

const CwPanelInfo cw_editor = {"CwEditor", "editor.ui", sizeof(Self), bindings, G_CALLBACK(attach)};

GtkWidget *cw_editor_viewport(GtkWidget *editor) {
  return ((Self *)editor)->viewport;
}
