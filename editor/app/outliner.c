/* Layers, groups and entities, with a search. Choosing a layer makes new entities go on it. */
#include "app/outline.h"
#include "app/panels.h"
#include "app/widgets.h"
#include "tools/commands.h"

static const struct {
  const char *field, *label, *icon, *icon_when_on;
} switches[] = {
    {"isolated", N_("Isolate"), "find-location-symbolic", "find-location-symbolic"},
    {"locked", N_("Lock"), "changes-allow-symbolic", "changes-prevent-symbolic"},
    {"hidden", N_("Hide"), "view-reveal-symbolic", "view-conceal-symbolic"},
};

typedef struct {
  CwWorkbench *workbench;
  CwOutline *outline;
  GHashTable *bound; /* the widgets of the rows in sight */
  GtkWidget *list;
  CwId revealed;
} Outliner;

typedef struct {
  Outliner *outliner;
  CwOutlineRow row;
  GtkWidget *fold, *icon, *title, *detail, *switches[G_N_ELEMENTS(switches)];
} RowView;

static void clear_outliner(void *data) {
  g_object_unref(((Outliner *)data)->outline);
  g_hash_table_unref(((Outliner *)data)->bound);
}

static const char *kind_of(const CwOutlineRow *row) {
  return row->group ? "group" : "layer";
}

static const char *name_of(const CwOutlineRow *row) {
  return g_quark_to_string(row->group ? row->group : row->layer);
}

static const char *icon_of(const CwEntity *entity) {
  return entity->type->icon ? entity->type->icon : "cw-point-symbolic";
}

static void set_style(GtkWidget *widget, const char *style, bool on) {
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, style);
}

static void show_heading(const RowView *view, const CwLevel *level) {
  const CwOutlineRow *row = &view->row;
  const CwValue *values = cw_catalog_find(level->catalog, kind_of(row), name_of(row));
  g_autofree char *count = g_strdup_printf("%u", row->count);
  gtk_label_set_text(GTK_LABEL(view->title), name_of(row));
  gtk_label_set_text(GTK_LABEL(view->detail), count);
  gtk_button_set_icon_name(GTK_BUTTON(view->fold),
                           row->open ? "pan-down-symbolic" : "pan-end-symbolic");
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
    bool on = cw_value_get_bool(values, switches[i].field);
    g_autofree char *name = g_strdup_printf("%s %s", _(switches[i].label), name_of(row));
    g_object_set(view->switches[i], "active", on, "icon-name",
                 on ? switches[i].icon_when_on : switches[i].icon, NULL);
    cw_describe(view->switches[i], name, NULL);
  }
}

static void show_row(GtkWidget *widget) {
  const RowView *view = cw_state(widget);
  const CwOutlineRow *row = &view->row;
  CwWorkbench *workbench = view->outliner->workbench;
  const CwLevel *level = cw_document_level(workbench->document);
  const CwEntity *entity = cw_level_entity(level, row->id);
  bool is_layer = !row->id && !row->group;
  gtk_widget_set_margin_start(widget, (row->id ? 12 : 0) + (row->group ? 12 : 0));
  gtk_widget_set_visible(view->fold, !row->id);
  gtk_widget_set_visible(view->icon, row->id);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    gtk_widget_set_visible(view->switches[i], !row->id);
  set_style(view->title, "heading", is_layer);
  set_style(view->title, "accent", is_layer && g_str_equal(name_of(row), workbench->layer));
  set_style(view->title, "dim-label",
            entity && (cw_level_is_hidden(level, entity) || cw_level_is_locked(level, entity)));
  if (!row->id) {
    show_heading(view, level);
  } else if (entity) {
    g_autofree char *id = g_strdup_printf("#%u", entity->id);
    gtk_image_set_from_icon_name(GTK_IMAGE(view->icon), icon_of(entity));
    gtk_label_set_text(GTK_LABEL(view->title), cw_entity_title(entity));
    gtk_label_set_text(GTK_LABEL(view->detail), id);
  }
}

static void on_fold(const RowView *view) {
  CwOutlineRow row = view->row;
  cw_outline_fold(view->outliner->outline, &row);
}

static void on_switch(GtkWidget *button, const RowView *view) {
  CwWorkbench *workbench = view->outliner->workbench;
  size_t index = GPOINTER_TO_SIZE(g_object_get_data(G_OBJECT(button), "index"));
  bool on = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button));
  g_autoptr(CwValue) operation = cw_definition_change(
      cw_document_level(workbench->document), kind_of(&view->row), name_of(&view->row),
      switches[index].field, on ? cw_value_new_bool(true) : NULL);
  if (g_str_equal(switches[index].field, "isolated"))
    cw_command_isolate(workbench, kind_of(&view->row), name_of(&view->row));
  else
    cw_workbench_apply(workbench, _(switches[index].label), operation);
}

static void set_up(GtkListItemFactory *factory, GtkListItem *item, Outliner *outliner) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 1);
  RowView *view = cw_state_new(box, sizeof(RowView), NULL);
  *view = (RowView){outliner, .fold = cw_icon_button("pan-down-symbolic", _("Open or close")),
                    .icon = g_object_new(GTK_TYPE_IMAGE, "margin-end", 5, "opacity", 0.6, NULL),
                    .title = cw_label("", NULL), .detail = gtk_label_new("")};
  gtk_widget_set_hexpand(view->title, true);
  g_object_set(view->detail, "margin-end", 4, "css-classes",
               (const char *[]){"dim-label", "caption", NULL}, NULL);
  g_signal_connect_swapped(view->fold, "clicked", G_CALLBACK(on_fold), view);
  gtk_box_append(GTK_BOX(box), view->fold);
  gtk_box_append(GTK_BOX(box), view->icon);
  gtk_box_append(GTK_BOX(box), view->title);
  gtk_box_append(GTK_BOX(box), view->detail);
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
    view->switches[i] = cw_icon_toggle(switches[i].icon, _(switches[i].label));
    g_object_set_data(G_OBJECT(view->switches[i]), "index", GSIZE_TO_POINTER(i));
    gtk_widget_add_css_class(view->switches[i], "switch");
    g_signal_connect(view->switches[i], "clicked", G_CALLBACK(on_switch), view);
    gtk_box_append(GTK_BOX(box), view->switches[i]);
  }
  gtk_list_item_set_child(item, box);
}

static void bind(GtkListItemFactory *factory, GtkListItem *item, Outliner *outliner) {
  GtkWidget *widget = gtk_list_item_get_child(item);
  ((RowView *)cw_state(widget))->row = *cw_outline_row(gtk_list_item_get_item(item));
  g_hash_table_add(outliner->bound, widget);
  show_row(widget);
}

static void unbind(GtkListItemFactory *factory, GtkListItem *item, Outliner *outliner) {
  g_hash_table_remove(outliner->bound, gtk_list_item_get_child(item));
}

/* Scrolls to an object that is selected alone, once. */
static void reveal_selection(Outliner *outliner) {
  const GArray *ids = cw_document_selection(outliner->workbench->document)->ids;
  CwId id = ids->len == 1 ? g_array_index(ids, CwId, 0) : 0;
  if (id && id != outliner->revealed) {
    g_autoptr(GtkBitset) rows =
        gtk_selection_model_get_selection(GTK_SELECTION_MODEL(outliner->outline));
    if (!gtk_bitset_is_empty(rows))
      gtk_widget_activate_action(outliner->list, "list.scroll-to-item", "u",
                                 gtk_bitset_get_minimum(rows));
  }
  outliner->revealed = id;
}

static void refresh(GtkWidget *panel) {
  Outliner *outliner = cw_state(panel);
  cw_outline_update(outliner->outline);
  g_autoptr(GList) widgets = g_hash_table_get_keys(outliner->bound);
  for (GList *item = widgets; item; item = item->next)
    show_row(item->data);
  reveal_selection(outliner);
}

static void on_activate(GtkListView *list, unsigned position, Outliner *outliner) {
  g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(outliner->outline), position);
  const CwOutlineRow *row = cw_outline_row(item);
  if (row->id)
    cw_command_frame(outliner->workbench);
  else
    cw_workbench_inspect(outliner->workbench, kind_of(row), name_of(row));
}

static void on_search(GtkEditable *entry, CwOutline *outline) {
  cw_outline_search(outline, gtk_editable_get_text(entry));
}

static void add_layer(CwWorkbench *workbench) {
  cw_ask_new_definition(workbench, "layer", NULL);
}

static GtkWidget *search_bar_new(const Outliner *outliner) {
  GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", 4, "margin-start", 6, "margin-end", 6,
                                "margin-top", 6, "margin-bottom", 6, NULL);
  GtkWidget *search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search objects"),
                                   "hexpand", true, "width-chars", 8, NULL);
  GtkWidget *add = cw_icon_button("list-add-symbolic", _("New layer"));
  cw_describe(search, _("Search objects"), _("By name, model or type"));
  g_signal_connect_object(search, "search-changed", G_CALLBACK(on_search), outliner->outline, 0);
  g_signal_connect_swapped(add, "clicked", G_CALLBACK(add_layer), outliner->workbench);
  gtk_box_append(GTK_BOX(bar), search);
  gtk_box_append(GTK_BOX(bar), add);
  return bar;
}

GtkWidget *cw_outliner_new(CwWorkbench *workbench) {
  GtkWidget *panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  Outliner *outliner = cw_state_new(panel, sizeof(Outliner), clear_outliner);
  *outliner = (Outliner){workbench, cw_outline_new(workbench), g_hash_table_new(NULL, NULL)};
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up), outliner);
  g_signal_connect(factory, "bind", G_CALLBACK(bind), outliner);
  g_signal_connect(factory, "unbind", G_CALLBACK(unbind), outliner);
  GtkWidget *list =
      gtk_list_view_new(GTK_SELECTION_MODEL(g_object_ref(outliner->outline)), factory);
  outliner->list = list;
  gtk_widget_add_css_class(list, "outliner");
  cw_describe(list, _("Outliner"),
              _("Double-click an object to frame it, or a layer or group to edit it"));
  g_signal_connect(list, "activate", G_CALLBACK(on_activate), outliner);
  gtk_box_append(GTK_BOX(panel), search_bar_new(outliner));
  gtk_box_append(GTK_BOX(panel), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "vexpand",
                                              true, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  /* Rows don't change in the middle of a drag in any way that is worth its frames. */
  cw_sync(panel, workbench->document, "state-changed", refresh);
  cw_sync(panel, workbench->document, "selection-changed", refresh);
  cw_sync(panel, workbench, "tool-changed", refresh);
  return panel;
}
