/* Over the viewport: what the overlay's colours mean, and whether it is out of date. */
#include "app/navigation_panels.h"
#include "app/swatch.h"
#include "nav/draw/legend.h"

enum {
  ABOVE_SWITCHES = 40,
  HELP_CHARACTERS = 26
};

typedef struct {
  CwNavigator *navigator;
  GtkBox *card, *key;
  GtkWidget *stale;
  CwNavView listed;
} Legend;

static void list_colors(Legend *legend, CwNavView view) {
  g_autoptr(GArray) entries = cw_nav_view_legend(view);
  GtkWidget *help = cw_note(cw_nav_view_help(view));
  gtk_label_set_max_width_chars(GTK_LABEL(help), HELP_CHARACTERS);
  legend->listed = view;
  cw_box_clear(legend->key);
  gtk_box_append(legend->key, cw_label(_(cw_nav_views[view].label), "heading"));
  gtk_box_append(legend->key, help);
  for (guint i = 0; i < entries->len; i++) {
    const CwLegendEntry *entry = &g_array_index(entries, CwLegendEntry, i);
    gtk_box_append(legend->key, cw_swatch_row_new(entry->color, entry->label));
  }
}

static void refresh(GtkWidget *widget) {
  Legend *legend = cw_state(widget);
  CwNavigator *navigator = legend->navigator;
  bool has_key = navigator->shown && navigator->view != CW_NAV_VIEW_AREAS;
  bool waits = !cw_navigator_follows_edits(navigator) && cw_navigator_is_stale(navigator);
  if (legend->listed != navigator->view)
    list_colors(legend, navigator->view);
  gtk_widget_set_visible(GTK_WIDGET(legend->key), has_key);
  gtk_widget_set_visible(legend->stale, waits);
  gtk_widget_set_visible(GTK_WIDGET(legend->card), has_key || waits);
}

GtkWidget *cw_navigation_legend_new(CwWorkbench *workbench) {
  GtkBox *card =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "visible",
                   false, "css-classes", (const char *[]){"floating", "compact", NULL}, NULL);
  GtkWidget *widget =
      g_object_new(ADW_TYPE_BIN, "child", card, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_END,
                   "margin-bottom", ABOVE_SWITCHES, "can-target", false, NULL);
  Legend *legend = cw_state_new(widget, sizeof(Legend), NULL);
  *legend = (Legend){workbench->session->navigator, card,
                     GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2)),
                     cw_label(_("The navmesh is out of date"), "warning")};
  gtk_box_append(card, GTK_WIDGET(legend->key));
  gtk_box_append(card, legend->stale);
  cw_sync(widget, legend->navigator, "changed", refresh);
  return widget;
}
