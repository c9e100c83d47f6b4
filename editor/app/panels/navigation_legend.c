#include "app/panels/navigation_legend.h"

#include "app/widgets/swatch.h"
#include "nav/draw/legend.h"

enum {
  HELP_CHARACTERS = 26
};

typedef struct {
  CwPanel panel;
  CwNavigator *navigator;
  GtkBox *card, *key;
  GtkWidget *stale;
  CwNavView listed;
} Self;

static void list_colors(Self *self, CwNavView view) {
  g_autoptr(GArray) entries = cw_nav_view_legend(view);
  GtkWidget *help = cw_note(cw_nav_view_help(view));
  gtk_label_set_max_width_chars(GTK_LABEL(help), HELP_CHARACTERS);
  self->listed = view;
  cw_box_clear(self->key);
  gtk_box_append(self->key, cw_label(_(cw_nav_views[view].label), "heading"));
  gtk_box_append(self->key, help);
  for (guint i = 0; i < entries->len; i++) {
    const CwLegendEntry *entry = &g_array_index(entries, CwLegendEntry, i);
    gtk_box_append(self->key, cw_swatch_row_new(entry->color, entry->label));
  }
}

static void refresh(Self *self) {
  CwNavigator *navigator = self->navigator;
  bool has_key = navigator->shown && navigator->view != CW_NAV_VIEW_AREAS;
  bool waits = !cw_navigator_follows_edits(navigator) && cw_navigator_is_stale(navigator);
  if (self->listed != navigator->view)
    list_colors(self, navigator->view);
  gtk_widget_set_visible(GTK_WIDGET(self->key), has_key);
  gtk_widget_set_visible(self->stale, waits);
  gtk_widget_set_visible(GTK_WIDGET(self->card), has_key || waits);
}

static void attach(Self *self) {
  self->navigator = self->panel.workbench->session->navigator;
  CW_PANEL_SYNC(self, self->navigator, "changed", refresh);
}

static const CwTemplateBinding bindings[] = {
    CW_CHILD(card), CW_CHILD(key), CW_CHILD(stale), {NULL}};

const CwPanelInfo cw_navigation_legend = {"CwNavigationLegend", "navigation-legend.ui",
                                          sizeof(Self), bindings, G_CALLBACK(attach)};
