/* A drop-down whose items have a name as well as a label. */
#include "app/field_editor.h"

enum {
  SEARCHABLE_FROM = 12
};

typedef struct {
  void (*chosen)(const char *name, void *data);
  void *data;
  GStrv names, labels;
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

/* The default label doesn't shorten, so one long name would widen the whole panel. A width of 0 is
 * for the list, where names are shown whole. */
static void set_up_label(GtkListItemFactory *factory, GtkListItem *item, void *width) {
  GtkWidget *label = cw_label("", NULL);
  if (width)
    gtk_label_set_max_width_chars(GTK_LABEL(label), GPOINTER_TO_INT(width));
  else
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_NONE);
  gtk_list_item_set_child(item, label);
}

static void bind_label(GtkListItemFactory *factory, GtkListItem *item) {
  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static GtkListItemFactory *label_factory(int width) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_label), GINT_TO_POINTER(width));
  g_signal_connect(factory, "bind", G_CALLBACK(bind_label), NULL);
  return factory;
}

GtkWidget *cw_choices_new(void (*chosen)(const char *name, void *data), void *data) {
  GtkWidget *drop_down =
      gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)),
                        gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
  g_autoptr(GtkListItemFactory) in_button = label_factory(18);
  g_autoptr(GtkListItemFactory) in_list = label_factory(0);
  gtk_drop_down_set_factory(GTK_DROP_DOWN(drop_down), in_button);
  gtk_drop_down_set_list_factory(GTK_DROP_DOWN(drop_down), in_list);
  *(Choices *)cw_state_new(drop_down, sizeof(Choices), clear_choices) = (Choices){chosen, data};
  g_signal_connect(drop_down, "notify::selected", G_CALLBACK(on_selected), NULL);
  return drop_down;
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
