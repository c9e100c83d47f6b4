#include "app/widgets/choices.h"

#include "app/widgets/portrait.h"
#include "app/widgets/widgets.h"
#include "render/thumbnail.h"

enum {
  SEARCHABLE_FROM = 12,
  PICTURE_SIDE = 28
};

typedef struct {
  void (*chosen)(const char *name, void *data);
  void *data;
  GStrv names, labels;
  const char *kind; /* of the definitions that are named, if they have pictures */
  bool showing;
} Choices;

static void clear_choices(void *data) {
  g_strfreev(((Choices *)data)->names);
  g_strfreev(((Choices *)data)->labels);
}

static void on_selected(GtkDropDown *drop_down) {
  Choices *choices = cw_state(drop_down);
  unsigned index = gtk_drop_down_get_selected(drop_down);
  if (!choices->showing && choices->names && index < g_strv_length(choices->names))
    choices->chosen(g_intern_string(choices->names[index]), choices->data);
}

static const char *label_of(GtkListItem *item) {
  return gtk_string_object_get_string(gtk_list_item_get_item(item));
}

/* The default label doesn't shorten, so one long name would widen the whole panel. */
static void set_up_label(GtkListItemFactory *factory, GtkListItem *item) {
  GtkWidget *label = cw_label("", NULL);
  gtk_label_set_max_width_chars(GTK_LABEL(label), 18);
  gtk_list_item_set_child(item, label);
}

static void bind_label(GtkListItemFactory *factory, GtkListItem *item) {
  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)), label_of(item));
}

/* A list has its rows long before it opens, so they get their pictures and ticks only then. */
static void complete_row(GtkWidget *row) {
  GtkWidget *drop_down = gtk_widget_get_ancestor(row, GTK_TYPE_DROP_DOWN);
  const Choices *choices = cw_state(drop_down);
  AdwBin *frame = ADW_BIN(gtk_widget_get_first_child(row));
  const char *label = gtk_label_get_text(GTK_LABEL(gtk_widget_get_next_sibling(GTK_WIDGET(frame))));
  GtkStringObject *chosen = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(drop_down));
  gtk_widget_set_opacity(gtk_widget_get_last_child(row),
                         chosen && g_str_equal(gtk_string_object_get_string(chosen), label));
  CwWorkbench *workbench = choices->kind ? cw_workbench_of(drop_down) : NULL;
  bool has_picture = workbench && g_strv_contains((const char *const *)choices->names, label);
  adw_bin_set_child(frame, has_picture ? cw_portrait_new(workbench, PICTURE_SIDE) : NULL);
  if (has_picture)
    cw_portrait_show(adw_bin_get_child(frame), choices->kind, label);
}

static void set_up_row(GtkListItemFactory *factory, GtkListItem *item) {
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  gtk_box_append(row, adw_bin_new());
  gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", true, NULL));
  gtk_box_append(row, gtk_image_new_from_icon_name("object-select-symbolic"));
  /* Pointing at a row binds it anew, and GTK can't bear to lose the widget that it is entering. */
  gtk_widget_set_can_target(GTK_WIDGET(row), false);
  g_signal_connect(row, "map", G_CALLBACK(complete_row), NULL);
  gtk_list_item_set_child(item, GTK_WIDGET(row));
}

static void bind_row(GtkListItemFactory *factory, GtkListItem *item, const Choices *choices) {
  GtkWidget *row = gtk_list_item_get_child(item);
  GtkWidget *frame = gtk_widget_get_first_child(row);
  gtk_widget_set_visible(frame, choices->kind != NULL);
  gtk_widget_set_size_request(frame, PICTURE_SIDE, PICTURE_SIDE);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(frame)), label_of(item));
  if (gtk_widget_get_mapped(row))
    complete_row(row);
}

static GtkListItemFactory *factory_new(GCallback set_up, GCallback bind, Choices *choices) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", set_up, NULL);
  g_signal_connect(factory, "bind", bind, choices);
  return factory;
}

static void *descendant(GtkWidget *widget, GType type) {
  void *found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = descendant(child, type);
  return found;
}

/* GTK 4.8 matches only the start of a label, and has no property to change that. */
static void search_anywhere(GtkEditable *search, GtkListView *list) {
  GtkSelectionModel *selection = gtk_list_view_get_model(list);
  GListModel *model = GTK_IS_SINGLE_SELECTION(selection)
                          ? gtk_single_selection_get_model(GTK_SINGLE_SELECTION(selection))
                          : NULL;
  GtkFilter *filter = GTK_IS_FILTER_LIST_MODEL(model)
                          ? gtk_filter_list_model_get_filter(GTK_FILTER_LIST_MODEL(model))
                          : NULL;
  if (GTK_IS_STRING_FILTER(filter))
    g_object_set(filter, "match-mode", GTK_STRING_FILTER_MATCH_MODE_SUBSTRING, "search",
                 gtk_editable_get_text(search), NULL);
}

/* Pointing at a row gives it the focus, and so Enter. Typing takes that back. */
static void keep_focus(GtkEditable *search) {
  if (gtk_editable_get_text(search)[0])
    gtk_text_grab_focus_without_selecting(GTK_TEXT(gtk_editable_get_delegate(search)));
}

/* The label that was typed, or else the first that is left. */
static void take_match(GtkEditable *search, GtkListView *list) {
  GListModel *left = G_LIST_MODEL(gtk_list_view_get_model(list));
  unsigned best = 0;
  for (unsigned i = 0; i < g_list_model_get_n_items(left); i++) {
    g_autoptr(GtkStringObject) item = g_list_model_get_item(left, i);
    if (g_ascii_strcasecmp(gtk_string_object_get_string(item), gtk_editable_get_text(search)) == 0)
      best = i;
  }
  if (!gtk_editable_get_text(search)[0] || best >= g_list_model_get_n_items(left))
    return;
  gtk_selection_model_select_item(gtk_list_view_get_model(list), best, true);
  g_signal_emit_by_name(list, "activate", best);
}

/* While the list is open, keys go to its search, and the button's tooltip would lie over it. */
static void sync_popover(GtkWidget *popover, GParamSpec *property, GtkWidget *drop_down) {
  gtk_widget_set_has_tooltip(drop_down, !gtk_widget_get_visible(popover));
  gtk_search_entry_set_key_capture_widget(
      descendant(popover, GTK_TYPE_SEARCH_ENTRY),
      gtk_widget_get_visible(popover) && gtk_drop_down_get_enable_search(GTK_DROP_DOWN(drop_down))
          ? popover
          : NULL);
}

static void scroll_to_choice(GtkWidget *list) {
  unsigned chosen =
      gtk_drop_down_get_selected(GTK_DROP_DOWN(gtk_widget_get_ancestor(list, GTK_TYPE_DROP_DOWN)));
  if (chosen != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action(list, "list.scroll-to-item", "u", chosen);
}

static void improve_list(GtkWidget *drop_down) {
  GtkWidget *popover = descendant(drop_down, GTK_TYPE_POPOVER);
  GtkWidget *search = descendant(drop_down, GTK_TYPE_SEARCH_ENTRY);
  GtkListView *list = descendant(drop_down, GTK_TYPE_LIST_VIEW);
  if (!popover || !search || !list)
    return;
  g_signal_connect_object(popover, "notify::visible", G_CALLBACK(sync_popover), drop_down, 0);
  g_signal_connect_object(search, "changed", G_CALLBACK(search_anywhere), list, 0);
  g_signal_connect_after(list, "map", G_CALLBACK(scroll_to_choice), NULL);
  g_signal_connect(search, "changed", G_CALLBACK(keep_focus), NULL);
  g_signal_connect_object(search, "activate", G_CALLBACK(take_match), list, 0);
}

GtkWidget *cw_choices_new(void (*chosen)(const char *name, void *data), void *data) {
  GtkWidget *drop_down =
      gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)),
                        gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
  Choices *choices = cw_state_new(drop_down, sizeof(Choices), clear_choices);
  *choices = (Choices){chosen, data};
  g_autoptr(GtkListItemFactory) in_button =
      factory_new(G_CALLBACK(set_up_label), G_CALLBACK(bind_label), choices);
  g_autoptr(GtkListItemFactory) in_list =
      factory_new(G_CALLBACK(set_up_row), G_CALLBACK(bind_row), choices);
  gtk_drop_down_set_factory(GTK_DROP_DOWN(drop_down), in_button);
  gtk_drop_down_set_list_factory(GTK_DROP_DOWN(drop_down), in_list);
  improve_list(drop_down);
  g_signal_connect(drop_down, "notify::selected", G_CALLBACK(on_selected), NULL);
  return drop_down;
}

void cw_choices_illustrate(GtkWidget *drop_down, const char *kind) {
  if (cw_thumbnail_can_show(kind) || g_str_equal(kind, "area"))
    ((Choices *)cw_state(drop_down))->kind = g_intern_string(kind);
}

void cw_choices_show(GtkWidget *drop_down, const CwChoice *choices, const char *shown, bool mixed) {
  Choices *state = cw_state(drop_down);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autoptr(GStrvBuilder) labels = g_strv_builder_new();
  int count = 0;
  for (; choices[count].name; count++) {
    g_strv_builder_add(names, choices[count].name);
    g_strv_builder_add(labels, choices[count].label);
  }
  int index = mixed ? -1 : cw_choice_index(choices, shown);
  /* This item has no name, so choosing it does nothing. */
  if (index < 0)
    g_strv_builder_add(labels, mixed ? _("Mixed") : shown);
  g_auto(GStrv) old_labels = state->labels;
  g_strfreev(state->names);
  state->names = g_strv_builder_end(names);
  state->labels = g_strv_builder_end(labels);

  state->showing = true;
  GListModel *model = gtk_drop_down_get_model(GTK_DROP_DOWN(drop_down));
  if (!old_labels ||
      !g_strv_equal((const char *const *)old_labels, (const char *const *)state->labels))
    gtk_string_list_splice(GTK_STRING_LIST(model), 0, g_list_model_get_n_items(model),
                           (const char *const *)state->labels);
  gtk_drop_down_set_enable_search(GTK_DROP_DOWN(drop_down), count >= SEARCHABLE_FROM);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(drop_down), (unsigned)(index < 0 ? count : index));
  state->showing = false;
}
