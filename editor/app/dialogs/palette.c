#include "app/dialogs/palette.h"

#include "app/widgets/actions.h"
#include "app/widgets/widgets.h"

enum {
  MOST_SHOWN = 10
};

typedef struct {
  CwWindow *window;
  GtkWidget *widget;
  GtkListBox *list;
} Palette;

/* Lower is better, and negative is no match. Every word must be there; a label that begins with
 * what was typed comes first. */
static int rank(const char *query, const CwActionTable *table, const CwAction *action) {
  g_autofree char *label = g_utf8_casefold(_(action->label), -1);
  g_autofree char *title = g_utf8_casefold(_(table->title), -1);
  g_auto(GStrv) words = g_strsplit(query, " ", -1);
  int score = g_str_has_prefix(label, query) ? 0 : 1;
  for (size_t i = 0; words[i]; i++) {
    if (!strstr(label, words[i]) && !strstr(title, words[i]))
      return -1;
    score = strstr(label, words[i]) ? score : 2;
  }
  return score;
}

static GtkWidget *row_new(const CwActionTable *table, const CwAction *action) {
  g_autofree char *keys = cw_action_keys_label(action);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *section = cw_label(_(table->title), "dim-label");
  gtk_widget_set_hexpand(section, true);
  gtk_box_append(GTK_BOX(box), cw_label(_(action->label), NULL));
  gtk_box_append(GTK_BOX(box), section);
  gtk_box_append(GTK_BOX(box), cw_label(keys, "dim-label"));
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", false, NULL);
  g_object_set_data(G_OBJECT(row), "action", (void *)action);
  return row;
}

static void on_typed(GtkEditable *entry, Palette *palette) {
  g_autofree char *query = g_strstrip(g_utf8_casefold(gtk_editable_get_text(entry), -1));
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(palette->list, 0));)
    gtk_list_box_remove(palette->list, GTK_WIDGET(row));
  int shown = 0;
  for (int wanted = 0; wanted <= 2; wanted++)
    CW_EACH_ACTION (action) {
      if (shown == MOST_SHOWN || rank(query, table, action) != wanted ||
          !g_action_group_get_action_enabled(G_ACTION_GROUP(palette->window), action->name))
        continue;
      gtk_list_box_append(palette->list, row_new(table, action));
      shown++;
    }
  gtk_list_box_select_row(palette->list, gtk_list_box_get_row_at_index(palette->list, 0));
}

static gboolean remove_palette(void *widget) {
  GtkWidget *overlay = gtk_widget_get_parent(widget);
  if (overlay)
    gtk_overlay_remove_overlay(GTK_OVERLAY(overlay), widget);
  return G_SOURCE_REMOVE;
}

/* Removed later, since this runs within its own handlers. */
static void dismiss(Palette *palette) {
  if (!gtk_widget_get_mapped(palette->widget) || !gtk_widget_get_can_target(palette->widget))
    return;
  gtk_widget_set_can_target(palette->widget, false);
  g_idle_add_full(G_PRIORITY_HIGH_IDLE, remove_palette, g_object_ref(palette->widget),
                  g_object_unref);
}

static void leave(Palette *palette) {
  dismiss(palette);
  gtk_widget_activate_action(GTK_WIDGET(palette->window), "win.focus-viewport", NULL);
}

static void run_row(Palette *palette, GtkListBoxRow *row) {
  if (!row)
    return;
  const CwAction *action = g_object_get_data(G_OBJECT(row), "action");
  leave(palette);
  g_action_group_activate_action(G_ACTION_GROUP(palette->window), action->name, NULL);
}

static gboolean on_key(GtkEventControllerKey *controller, unsigned key, unsigned code,
                       GdkModifierType state, Palette *palette) {
  GtkListBoxRow *row = gtk_list_box_get_selected_row(palette->list);
  int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  GtkListBoxRow *next =
      row && step ? gtk_list_box_get_row_at_index(palette->list,
                                                  MAX(0, gtk_list_box_row_get_index(row) + step))
                  : NULL;
  bool accepts = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  if (next)
    gtk_list_box_select_row(palette->list, next);
  if (accepts)
    run_row(palette, row);
  if (key == GDK_KEY_Escape)
    leave(palette);
  return step || accepts || key == GDK_KEY_Escape;
}

/* A focus controller would also report the moment in which a closing menu gives the keyboard back.
 */
static void on_focus_moved(GtkWindow *window, GParamSpec *property, GtkWidget *widget) {
  GtkWidget *focus = gtk_window_get_focus(window);
  if (!focus || !gtk_widget_is_ancestor(focus, widget))
    dismiss(cw_state(widget));
}

void cw_show_palette(CwWindow *window) {
  GtkWidget *widget = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   6, "width-request", 480, "halign", GTK_ALIGN_CENTER, "valign",
                                   GTK_ALIGN_START, NULL);
  GtkWidget *entry =
      g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Type a command"), NULL);
  GtkEventController *keys = gtk_event_controller_key_new();
  Palette *palette = cw_state_new(widget, sizeof(Palette), NULL);
  *palette = (Palette){window, widget, GTK_LIST_BOX(gtk_list_box_new())};
  gtk_widget_add_css_class(widget, "palette");
  cw_describe(entry, _("Type a command"), NULL);
  gtk_list_box_set_placeholder(palette->list, cw_note(_("No such command")));
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect(entry, "changed", G_CALLBACK(on_typed), palette);
  g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), palette);
  g_signal_connect_swapped(palette->list, "row-activated", G_CALLBACK(run_row), palette);
  gtk_widget_add_controller(widget, keys);
  gtk_box_append(GTK_BOX(widget), entry);
  gtk_box_append(GTK_BOX(widget), GTK_WIDGET(palette->list));
  gtk_overlay_add_overlay(window->overlay, widget);
  on_typed(GTK_EDITABLE(entry), palette);
  gtk_widget_grab_focus(entry);
  g_signal_connect_object(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), widget, 0);
}
